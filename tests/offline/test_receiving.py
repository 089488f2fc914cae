"""Games that were played offline, as the server takes them in."""

import html
import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from django.test import Client
from django.utils import timezone

from accounts.devices import key_of
from accounts.models import User
from games.coach.reviews import turns_of
from games.models import Arrival, BotTable, Game, Rating
from games.offline import owners, receiving
from games.profiles import export
from tests.support.accounts import sign_in, sign_up
from tests.support.client import PASSWORD
from tests.support.races import at_once
from tests.support.returning import key_in, saved_game, send
from tests.support.tables import person

pytestmark = pytest.mark.usefixtures("sent")


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def asha(db):
    return signed_in(person("Asha"))


@pytest.fixture
def guest(db):
    client = Client()
    client.post("/offline/guest/")
    return client


def test_version_1_of_the_saved_form_is_still_received(asha, time_machine):
    """Phones hold games in this form. Never change the sample: add another beside it."""
    time_machine.move_to(datetime(2027, 1, 2, tzinfo=UTC))
    asha.force_login(User.objects.get())
    for line in Path(__file__).with_name("saved-form-1.jsonl").read_text().splitlines():
        assert asha.get(send(asha, line).json()["replay"]).status_code == 200
    whole, left, lesson = Game.objects.order_by("id")
    assert (whole.is_anticlockwise, whole.loser_word) == (True, "loser")
    assert whole.finished_at == left.finished_at == datetime(2026, 12, 30, 5, 46, 2, 731000, UTC)
    assert [(p.name, p.bot) for p in whole.players.all()] == [
        ("Asha", ""),
        *((name, "strong") for name in ("Koel", "Mynah", "Bulbul")),
    ]
    assert sorted(p.place for p in whole.players.all()) == [1, 2, 3, 4]
    assert left.players.get(seat=0).lost
    assert "dropped out: left the table" in asha.get(left.get_absolute_url()).text
    assert [game.is_practice for game in (whole, left, lesson)] == [False, False, True]
    assert "Offline lesson" in asha.get("/games/?kind=practice").text


def test_a_game_is_in_its_players_history_and_in_nobody_elses_figures(asha):
    row = saved_game(players=8)
    row["record"] |= {"players": ["Admin"] * 8, "bots": ["expert"] * 8, "ranked": True}
    replay, game = send(asha, row).json()["replay"], Game.objects.get()
    listed = [replay in asha.get(f"/games/?kind={kind}").text for kind in ("", "offline", "casual")]
    assert listed == [True, True, False]
    assert "Offline game" in asha.get("/games/").text
    assert "so it is not rated" in asha.get(replay).text
    assert asha.get(f"{replay}review/", follow=True).status_code == 200
    assert {turn.cause for turn in turns_of(game, 0)} == {"choice"}
    (exported,) = map(json.loads, export.record_lines(User.objects.get()))
    assert (exported["offline"], exported["bots"][1:]) == (True, ["steady"] * 7)
    assert "Admin" not in exported["players"]

    other = signed_in(person("Bilal"))
    assert other.get(replay).status_code == 403
    asha.post(f"{replay}share/", {"shared": "yes"})
    assert other.get(f"/api/v1/games/{game.key}").json()["offline"] is True
    assert game.key not in other.get("/players/Asha/").text + other.get("/api/v1/games").text
    assert other.get("/api/v1/players/Asha").json()["games"] == 0
    assert (game.is_ranked, game.awaits_rating, Rating.objects.count()) == (False, False, 0)


def test_history_is_in_the_order_of_play(asha):
    yesterday = (timezone.now() - timedelta(days=1)).isoformat()
    later, earlier = (
        send(asha, row).json()["replay"]
        for row in (saved_game(), saved_game(finished_at=yesterday))
    )
    page = asha.get("/games/").text
    assert page.index(later) < page.index(earlier)


def test_a_game_comes_once_even_after_it_is_deleted(asha, guest):
    row = saved_game()
    assert send(asha, row).json() == send(asha, row).json() != {"replay": None}
    assert send(guest, row).json() == {"replay": None}
    key = key_in(asha)
    answer = asha.post("/account/delete/", {"proof": PASSWORD})
    assert answer.cookies["signed_out"].value == key
    assert send(guest, row).json() == {"replay": None}
    assert not Game.objects.exists()


def test_a_game_goes_only_to_its_owner(asha, guest):
    for sender in (guest, Client()):
        refusal = send(sender, saved_game(), owner=key_in(asha))
        assert (refusal.status_code, "Someone else played" in refusal.text) == (403, True)
    strict = Client(enforce_csrf_checks=True)
    assert strict.post("/offline/guest/").status_code == 403
    token = strict.get("/offline/player/").json()["token"]
    assert strict.post("/offline/guest/", headers={"X-CSRFToken": token}).status_code == 200
    assert not Game.objects.exists()


def test_an_unfit_game_is_refused_for_good_with_its_cause(asha):
    def with_record(**changes):
        return saved_game(record=saved_game()["record"] | changes)

    moves = saved_game()["record"]["moves"]
    cases = {
        "“game”": ["", "[]", "[" * 50_000],
        "“id”": [saved_game(id=wrong) for wrong in (None, "A" * 32, "a" * 33)],
        "“version”": [saved_game(version=2)],
        "“seat”": [saved_game(seat=1)],
        "“level”": [saved_game(level=wrong) for wrong in ("expert", "<b>", [], None)],
        "“hands”": [with_record(hands=[["AS"], ["2S"], ["3S"]], leader=0, moves=[])],
        "over 200 KB": [saved_game(padding="x" * 200_000)],
        "stops before the end": [saved_game(moves=9)],
        "Move 2 is against the rules": [with_record(moves=moves[:1] * 2)],
        "2000": [with_record(moves=moves[:1] * 2001)],
        "record": [saved_game(record=None)],
    }
    for cause, rows in cases.items():
        for row in rows:
            refusal = send(asha, row)
            assert (refusal.status_code, cause in refusal.text) == (422, True), refusal.text
    assert not Arrival.objects.exists()


def test_a_wrong_clock_or_custom_loses_no_game(asha, wait):
    for time in ("1970-01-01T00:00:00Z", "9999-12-31T23:59:59-23:00", "2026-01-01", "soon", 7):
        row = saved_game(started_at=time, finished_at=time, dealer=9, loser_word=["x"])
        assert send(asha, row).status_code == 200
    stored = set(Game.objects.values_list("started_at", "finished_at", "dealer", "loser_word"))
    assert stored == {(timezone.now(), timezone.now(), None, "bhaabi")}


def test_too_many_at_once_wait_and_too_many_in_all_are_refused(asha, monkeypatch):
    monkeypatch.setattr(receiving, "NEW_GAMES", receiving.NEW_GAMES._replace(times=2))
    monkeypatch.setattr(receiving, "MOST_GAMES", 1)
    first = saved_game()
    rows = (first, saved_game(), saved_game(), first)
    assert [send(asha, row).status_code for row in rows] == [200, 422, 429, 200]


def test_a_guests_games_follow_them_into_a_new_account(guest):
    key = key_in(guest)
    send(guest, saved_game(by_a_visitor=True))
    sign_up(guest)
    assert Game.objects.get().players.get(seat=0).user == User.objects.get(username="Asha")
    assert guest.get("/offline/player/").json()["former"] == {key: []}


def test_a_visitors_games_are_not_given_to_an_older_account_unasked(guest, wait):
    owner, key = person("Asha"), key_in(guest)
    own, claimed, never = saved_game(), *(saved_game(by_a_visitor=True) for _ in range(2))
    for row in (own, claimed, never):
        send(guest, row)
    sign_in(guest, "Asha")
    assert [seat.game.arrival.id for seat in owner.seats.all()] == [own["id"]]
    former = guest.get("/offline/player/").json()["former"]
    assert set(former[key]) == {claimed["id"], never["id"]}
    assert send(guest, {"id": claimed["id"]}).json()["replay"]
    wait(366 * 24 * 3600)
    owners.delete_unclaimed()
    assert owner.seats.count() == Game.objects.count() == 2


def test_only_what_was_changed_offline_is_saved(asha):
    def change(**fields):
        data = {name: json.dumps(value) for name, value in fields.items()}
        return asha.post("/offline/changes/", {"owner": key_in(asha), **data})

    User.objects.update(card_size="large")
    table = BotTable(players=6, level="careless", is_anticlockwise=True).choices
    settings = {"theme": "dark", "vibrate": False, "volume": 900, "is_superuser": True}
    answer = change(settings=settings, table=table).json()
    assert (answer["unsaved"], answer["player"]["table"]) == (["Sound volume"], table)
    kept = User.objects.values_list("theme", "vibrate", "volume", "card_size", "is_superuser")
    assert kept.get() == ("dark", False, 50, "large", False)
    assert change(table=table | {"players": 80}).json()["player"]["table"] == table
    assert change(table=table | {"is_anticlockwise": False}).status_code == 200
    assert not BotTable.objects.get().is_anticlockwise
    assert {change(settings=wrong).status_code for wrong in ([], {"theme": {}})} == {422}


def test_online_pages_say_who_is_playing(asha):
    def shown_on(response):
        found = re.search(r' data-player="([^"]*)"', response.text)
        return found and json.loads(html.unescape(found[1]))

    room = asha.post("/play/bots/", {"players": 5}, follow=True)
    for page in (room, asha.get("/")):
        shown = shown_on(page)
        assert (shown["name"], shown["key"], shown["table"]["players"]) == ("Asha", key_in(asha), 5)
    assert shown_on(asha.get("/leaderboard/"))["preferences"]["hand_sort"] == "suit"
    assert shown_on(Client().get("/")) is shown_on(asha.get("/offline/")) is None


def test_every_way_of_signing_out_tells_the_device(asha, guest):
    key, name = key_in(guest), guest.get("/offline/player/").json()["player"]["name"]
    assert guest.post("/account/delete/", {"proof": name}).cookies["signed_out"].value == key
    assert asha.post("/admin/logout/")["Location"] == "/accounts/logout/"
    key = key_of(User.objects.get(username="Asha"))
    assert asha.post("/accounts/logout/").cookies["signed_out"].value == key
    assert "signed_out" not in Client().post("/accounts/logout/").cookies


@pytest.mark.django_db(transaction=True)
def test_two_processes_store_one_game():
    player, row, games = person("Asha"), saved_game(), []
    assert at_once(*[lambda: games.append(receiving.receive(row, player))] * 3) == []
    assert games == [Game.objects.get()] * 3
