"""What a site's address decides: its safety checks, HSTS, the admin's link and invitations."""

from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from accounts import first_admin
from config import addresses
from config.management.commands import serve
from tests.support.environment import settings_from
from tests.support.tables import Party, person, signed_in

PUBLIC = {
    "GETAWAY_URL": "https://cards.example.org",
    "GETAWAY_PROXIES": 1,
    "EMAIL_HOST": "127.0.0.1",
    "EMAIL_FROM": "getaway@example.org",
}


@pytest.mark.parametrize(
    ("variables", "complaint"),
    [
        ({"GETAWAY_URL": "https://cards.example.org"}, "PROXIES, EMAIL_HOST, EMAIL_FROM must be"),
        ({"GETAWAY_URL": "https://192.168.1.5"}, "must be set when GETAWAY_URL is a public"),
        ({"GETAWAY_URL": "http://cards.example.org"}, "GETAWAY_URL must begin with https://"),
        ({"GETAWAY_URL": "http://local.example.org."}, "GETAWAY_URL must begin with https://"),
        ({"GETAWAY_URL": "http://93.184.216.34:8000"}, "GETAWAY_URL must begin with https://"),
        ({"GETAWAY_URL": "http://[2606:2800::1]"}, "GETAWAY_URL must begin with https://"),
        (PUBLIC | {"GETAWAY_PROXIES": 0}, "GETAWAY_PROXIES must be at least 1"),
        (PUBLIC | {"SECRET_KEY": "short"}, "SECRET_KEY must have at least 50"),
        (PUBLIC | {"SECRET_KEY": "a" * 60}, "SECRET_KEY must have at least 50 random"),
        (PUBLIC | {"GETAWAY_HSTS_PRELOAD": "yes"}, "PRELOAD needs GETAWAY_HSTS_SUBDOMAINS=yes"),
        (PUBLIC | {"GETAWAY_HSTS_SUBDOMAINS": "1"}, "SUBDOMAINS must be one of no, yes"),
    ],
)
def test_a_public_address_gets_the_safety_checks(variables, complaint):
    with pytest.raises(SystemExit, match=complaint):
        settings_from("site", **variables)


@pytest.mark.parametrize(
    "host",
    [
        *("localhost", "127.0.0.1", "[::1]", "192.168.1.5", "169.254.0.9", "100.64.0.7"),
        *("[fd00::5]", "laptop", "Laptop.LOCAL.", "club.lan", "cards.home.arpa"),
    ],
)
def test_an_address_at_home_needs_nothing_else(host):
    assert not settings_from("site", GETAWAY_URL=f"http://{host}:8000")["IS_PUBLIC"]


def test_hsts_binds_other_sites_only_when_asked():
    def chosen(**variables):
        found = settings_from("site", **PUBLIC | variables)
        return found["SECURE_HSTS_INCLUDE_SUBDOMAINS"], found["SECURE_HSTS_PRELOAD"]

    wide = {"GETAWAY_HSTS_SUBDOMAINS": "yes", "GETAWAY_HSTS_SECONDS": 31_536_000}
    assert (chosen(), chosen(**wide)) == ((False, False), (True, False))
    assert chosen(**wide, GETAWAY_HSTS_PRELOAD="yes") == (True, True)


@pytest.fixture
def announced(settings, monkeypatch, db):
    """What `serve` prints, with no server behind it."""
    settings.ALLOWED_HOSTS, settings.NETWORK_ORIGIN, settings.NETWORK_ORIGINS = ["*"], "", []
    monkeypatch.delenv("JOURNAL_STREAM", raising=False)

    def announce(host="127.0.0.1", invite_host="", on_terminal=False):
        output = StringIO()
        output.isatty = lambda: on_terminal
        shared = serve._shared_hosts(host, invite_host)
        serve.Command(stdout=output)._announce(host, 8000, shared, first_admin.invitation_path())
        return output.getvalue()

    return announce


def test_the_admins_link_is_kept_out_of_a_lasting_log(announced, settings, monkeypatch):
    def has_link(**options):
        text = announced(**options)
        assert ("/first-admin/" in text) != ("`getaway first_admin`" in text)
        return "/first-admin/" in text

    assert has_link()
    settings.IS_PUBLIC = True
    assert (has_link(), has_link(on_terminal=True)) == (False, True)
    settings.IS_PUBLIC = False
    monkeypatch.setenv("JOURNAL_STREAM", "8:1234")
    assert not has_link()


def test_the_command_prints_a_link_only_while_there_is_no_admin(db, client, capsys):
    call_command("first_admin")
    assert "Make me the admin" in client.get(capsys.readouterr().out.strip()).text
    first_admin.promote(person("Asha"))
    with pytest.raises(CommandError, match="already has an admin"):
        call_command("first_admin")


@pytest.fixture
def route(monkeypatch):
    """A laptop with Docker, a VPN, a cable and Wi-Fi. Call it with its routing table."""
    own = {"docker0": "172.17.0.1", "tun0": "192.168.0.2", "eth0": "192.168.7.3", "wl": "10.1.1.4"}
    adapters = [SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in own.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    return lambda table: monkeypatch.setattr(addresses, "_routing_table", lambda: table)


@pytest.mark.parametrize(
    "table",
    [
        "eth0\t0007A8C0\t00000000\t0001\nwl\t00000000\t0101010A\t0003",
        "default   10.1.1.1   UGScg   wl\n192.168.7   link#4   UCS   eth0",
        "   0.0.0.0   0.0.0.0   10.1.1.1   10.1.1.4   35\r\n"
        "192.168.7.0   255.255.255.0   On-link   192.168.7.3   281",
    ],
    ids=["Linux", "macOS", "Windows"],
)
def test_invitations_prefer_the_default_route(route, table):
    route(table)
    assert addresses.likeliest_first() == ["10.1.1.4", "192.168.7.3", "192.168.0.2", "172.17.0.1"]


@pytest.mark.parametrize("table", ["tun0\t00000000\t00000000\t0001", ""])
def test_unless_it_is_a_tunnel_or_there_is_none(route, table):
    route(table)
    assert addresses.likeliest_first()[0] == "192.168.7.3"


def test_the_host_chooses_the_invitations_address(route, announced):
    route("default wl")
    announced("0.0.0.0", "club.local")
    party = Party()
    host, room = signed_in(party.users[0]), party.room.get_absolute_url()

    def get(path, address="", opened_as="localhost:8000"):
        return host.get(path, {"address": address}, HTTP_HOST=opened_as).text

    other = "http://192.168.7.3:8000"
    assert f'value="http://club.local:8000{room}"' in get(room)
    assert "?address=http%3A%2F%2F192.168.7.3%3A8000#invite" in get(room)
    assert f'value="{other}{room}"' in get(room, other)
    assert "qr.svg?address=http%3A%2F%2F192.168.7.3%3A8000" in get(room, other)
    assert get(f"{room}qr.svg", other) == get(f"{room}qr.svg", opened_as="192.168.7.3:8000")
    assert "elsewhere.example" not in get(room, "http://elsewhere.example")
    assert "172.17.0.1" not in get(room, opened_as="10.1.1.4:8000")


@pytest.mark.parametrize(
    ("host", "chosen", "complaint"),
    [
        ("127.0.0.1", "club.local", "needs --host 0.0.0.0"),
        ("0.0.0.0", "http://club.local:80", "a name or an IPv4 address alone"),
        ("0.0.0.0", "cards.example.org", "Give it in GETAWAY_URL"),
    ],
)
def test_an_invitation_host_that_cannot_work_is_refused(route, announced, host, chosen, complaint):
    with pytest.raises(CommandError, match=complaint):
        announced(host, chosen)
