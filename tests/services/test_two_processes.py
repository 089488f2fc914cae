"""Two web processes of one site, which the tests here share."""

import re
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
import requests
from websockets.exceptions import ConnectionClosed

from tests.support.client import PASSWORD, Visitor
from tests.support.pages import fields_of
from tests.support.processes import free_port, wait_until
from tests.support.screens import path_in, screen_socket, ticket_at
from tests.support.site import running_site

HANDS = ["QH 5C 9S", "2H 6C 3S", "KH 7C 4S", "3H 8C 5S"]


@pytest.fixture(scope="module")
def other_port():
    return free_port()


@pytest.fixture(scope="module")
def two_processes(tmp_path_factory, postgres, other_port):
    with running_site(tmp_path_factory.mktemp("two"), postgres) as site:
        site.serve("second web", other_port)
        yield site


@pytest.fixture
def full_site(two_processes):
    yield two_processes
    if two_processes.redis.popen.poll() is not None:
        two_processes.redis.start()
    two_processes.call("forget_guesses")


def test_sanctions_and_signing_out_bite_at_once_in_another_process(full_site, other_port):
    people = [Visitor(full_site, name) for name in ("Asha", "Bilal", "Chand", "Dua")]
    for visitor in people:
        visitor.sign_up()
    code = people[0].open_room()
    for visitor in people[1:]:
        visitor.join(code)
    asha, bilal, chand, dua = (
        v.socket(code, url=f"http://127.0.0.1:{other_port}").ready() for v in people
    )

    moderator = Visitor(full_site, "Meher")
    moderator.sign_up()
    full_site.call("make_staff", moderator.name, "moderator")

    def sanction(visitor, kind):
        page = re.search(r"/mod/people/\d+/", moderator.get(f"/mod/people/?q={visitor.name}").text)[
            0
        ]
        moderator.post(f"{page}sanction/", kind=kind, hours=1, reason="Rude")

    sanction(people[0], "chat")
    assert "Chat timeout" in asha.next("notice")
    asha.send(do="chat", text="hello")
    assert "chat timeout" in asha.next("refused")
    sanction(people[1], "suspension")
    people[2].post("/accounts/logout/")
    new = "another long walk"
    people[3].post("/accounts/password/change/", oldpassword=PASSWORD, password1=new, password2=new)
    for socket, close_code in ((bilal, 4403), (chand, 4401), (dua, 4401)):
        with pytest.raises(ConnectionClosed) as closed:
            socket.next("never")
        assert closed.value.rcvd.code == close_code

    # Limits are counted across the two processes.
    people[0].url = f"http://127.0.0.1:{other_port}"
    guesses = [people[n % 2 * 3].get("/r/BBBBBB/").status_code for n in range(21)]
    assert guesses[-2:] == [404, 429]
    assert full_site.tracebacks() == []


def test_one_table_across_two_web_processes_survives_a_redis_restart(full_site, other_port):
    asha, bilal = Visitor(full_site), Visitor(full_site, "Bilal")
    code = asha.open_room()
    bilal.join(code)
    for _ in range(2):
        asha.post(f"/r/{code}/bots/")
    full_site.call("deal_position", code, HANDS)
    here = asha.socket(code).ready()
    there = bilal.socket(code, url=f"http://127.0.0.1:{other_port}").ready()
    ticket = ticket_at(full_site, path_in(asha.post(f"/r/{code}/tv/link/")))
    tv = screen_socket(f"http://127.0.0.1:{other_port}", ticket)
    tv.next("version")
    here.play("QH")
    there.until(lambda: there.playable == ["2H"])
    tv.until(lambda: "Asha leads the Queen of Hearts." in tv.said)

    full_site.redis.kill()
    there.play("2H")
    here.until(lambda: here.shown["seq"] == 2)
    tv.until(lambda: "Two of Hearts" in tv.html["trick"])
    here.send(do="chat", text="Still here")
    assert here.next("chat_sent") == "Still here"
    full_site.redis.start()
    here.until(lambda: here.playable, seconds=120)
    assert here.said.count("Bilal plays the Two of Hearts.") == 1
    assert here.said.count("Koel (bot) plays the King of Hearts.") == 1
    asha.post(f"/r/{code}/tv/off/")
    with pytest.raises(ConnectionClosed):
        tv.next("never sent")


def test_copies_at_two_processes_open_one_room_even_without_redis(full_site, other_port):
    visitor = Visitor(full_site)
    data = fields_of(visitor.get("/").text, "post_key")
    rooms_before = full_site.call("posting.rooms_opened")
    full_site.redis.kill()

    def post(port):
        with requests.Session() as http:
            http.trust_env = False
            url, cookies = f"http://127.0.0.1:{port}/play/bots/", dict(visitor.http.cookies)
            reply = http.post(url, data, cookies=cookies, allow_redirects=False, timeout=60)
        return reply.status_code, reply.headers["Location"], str(dict(reply.cookies))

    with ThreadPoolExecutor(6) as pool:
        (answer,) = set(pool.map(post, [full_site.port, other_port] * 3))
    assert (answer[0], full_site.call("posting.rooms_opened")) == (302, rooms_before + 1)


def test_a_stuck_room_holds_up_no_other_and_then_plays_on(full_site):
    def table():
        people = [Visitor(full_site, name) for name in ("Asha", "Bilal", "Chand", "Dua")]
        code = people[0].open_room()
        for visitor in people[1:]:
            visitor.join(code)
        full_site.call("deal_position", code, HANDS)
        return code, people[0], [visitor.socket(code).ready() for visitor in people]

    (code, host, stuck), (_, _, free) = table(), table()
    with psycopg.connect(full_site.environment["DATABASE_URL"]) as holder:
        holder.execute("SELECT FROM games_room WHERE code = %s FOR UPDATE", [code])
        stuck[0].play("QH")
        for socket in stuck[1:]:
            socket.send(do="chat", text="Hello?")
        free[0].play("QH")
        free[1].until(lambda: free[1].playable == ["2H"])
        assert host.get(f"/r/{code}/").status_code == 200
        wait_until(lambda: holder.execute("SELECT FROM games_holdup").rowcount, "it to be noted")
    # On a machine so slow that it was refused meanwhile, its player taps again.
    stuck[0].play("QH")
    stuck[1].until(lambda: stuck[1].playable == ["2H"])
    assert full_site.call("latest_game", code)["causes"] == ["choice"]
