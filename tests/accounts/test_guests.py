import pytest
from django.contrib.auth import get_user
from django.forms import model_to_dict
from django.test import Client

from accounts.models import User
from accounts.preferences import PREFERENCE_FIELDS
from games.models import Player
from tests.support.accounts import link_in, sign_in, sign_up
from tests.support.client import PASSWORD
from tests.support.pages import fields_of
from tests.support.tables import Party, person

pytestmark = pytest.mark.django_db
DEFAULTS = {k: v for k, v in model_to_dict(User(), PREFERENCE_FIELDS).items() if v is not False}


@pytest.fixture
def party(client):
    """A room of two accounts and the client's guest, in the third seat."""
    party = Party("Bilal Chand", name="Eid night")
    client.post(party.room.get_absolute_url(), {"nickname": "Ash"})
    party.users.append(User.objects.get(is_guest=True))
    return party


def test_a_guest_keeps_history_settings_and_seat_on_signing_up(client, party):
    client.post("/settings/", DEFAULTS | {"theme": "dark", "nickname": "Ash"})
    party.deal("2H", "3H", "4H").finish().deal("QH", "2H", "KH 7C")
    sign_up(client)
    account = User.objects.get(username="Asha")
    assert (account.theme, account.seats.count()) == ("dark", 2)
    assert not User.objects.filter(is_guest=True).exists()
    assert "Eid night" in client.get("/games/").text
    assert "Seven of Clubs" in client.get(party.room.get_absolute_url()).text


def test_history_follows_even_if_the_email_is_verified_in_another_browser(
    client, party, settings, mailoutbox
):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    party.deal("2H", "3H", "4H").finish()
    sign_up(client)
    assert 'id="room"' in client.get(party.room.get_absolute_url()).text
    elsewhere = Client()
    elsewhere.post(link_in(mailoutbox[0]))
    elsewhere.post("/accounts/login/", {"login": "Asha", "password": PASSWORD})
    assert "Eid night" in elsewhere.get("/games/").text


def test_a_guest_who_begins_a_sign_up_and_then_signs_in_keeps_their_games(client, party, settings):
    party.deal("2H", "3H", "4H").finish()
    older = person("Dev")
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    sign_up(client)
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"
    sign_in(client, "Dev")
    assert older.seats.count() == 1


def test_signing_in_to_an_account_at_the_same_table_never_gives_two_seats(client, party):
    party.deal("QH 5C", "2H 6C", "KH 7C")
    client.post("/accounts/login/", {"login": "Chand", "password": PASSWORD})
    page = client.get(party.room.get_absolute_url()).text
    assert "Six of Clubs" in page
    assert "Seven of Clubs" not in page
    assert Player.objects.get(seat=2).leaving


def test_signing_in_to_an_account_that_is_only_watching_keeps_the_guests_seat(client, party):
    party.deal("QH 5C", "2H 6C", "KH 7C")
    party.arrive("Dev")
    client.post("/accounts/login/", {"login": "Dev", "password": PASSWORD})
    assert get_user(client).username == "Dev"
    assert "Seven of Clubs" in client.get(party.room.get_absolute_url()).text
    assert not Player.objects.get(seat=2).leaving


def test_a_guest_is_not_signed_in(client, party):
    for path in ("/account/", "/accounts/password/set/", "/admin/"):
        assert "login" in client.get(path).url


def test_a_visitors_settings_last(client):
    client.post(
        "/settings/", DEFAULTS | {"theme": "dark", "tochoo_word": "thulla", "loser_word": "loser"}
    )
    page = client.get("/how-to-play/").text
    assert 'data-theme="dark"' in page
    assert "The thulla" in page
    assert "tochoo<" not in page
    assert "the loser" in page


def test_a_setting_out_of_range_is_refused(client):
    page = client.post("/settings/", DEFAULTS | {"speech_speed": 999}).text
    assert "less than or equal to 300" in page


@pytest.mark.parametrize(
    ("back", "goes_to"), [("/r/BBBBBB/", "/r/BBBBBB/"), ("//evil.example", "/settings/")]
)
def test_settings_return_only_to_this_site(client, back, goes_to):
    assert client.post(f"/settings/?next={back}", DEFAULTS).url == goes_to


def test_settings_left_open_undo_no_later_change(client, party):
    left_open = fields_of(client.get("/settings/").text, "theme")
    client.post("/settings/", left_open | {"hand_sort": "rank", "nickname": "Gul"})
    client.post("/settings/", left_open | {"theme": "dark"})
    guest = User.objects.get(is_guest=True)
    assert (guest.hand_sort, guest.nickname, guest.theme) == ("rank", "Gul", "dark")
