import json
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.deletion import delete_account
from accounts.models import User
from games.engine.referee import verdicts
from games.models import ChatMessage, Room
from games.profiles.careers import figures_of
from games.profiles.opponents import opponents_in
from games.profiles.totals import Summary
from games.ranked import ledger
from games.rooms import chat, hosting
from tests.support.accounts import sign_up, signs_in
from tests.support.backstage import play_ranked_games
from tests.support.client import PASSWORD, ROOM_DEFAULTS
from tests.support.races import at_once
from tests.support.tables import Party, end_by_leaving, person, ranked_game, signed_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def party():
    """Asha gets away twice, is the Bhaabi after taking a tochoo, and gets away by giving one."""
    party = Party("Asha Bilal Chand", name="Asha’s den")
    for hands in (
        ("2H", "3H", "4H"),
        ("2H", "4H", "3H"),
        ("4H", "3H", "2C"),
    ):
        party.deal(*hands).finish()
    return party.deal("2C", "3H", "4H", leader=1).finish()


def downloaded(client, path):
    response = client.get(path)
    assert response.streaming
    return response.getvalue()


def test_the_figures_of_a_known_history(party):
    totals = figures_of(party.host, party.host).totals
    assert totals.summary() == Summary(4, 25, pytest.approx(100 / 3), 1.75, 2, 1, 2, 1, 1, 0, 0, 0)
    assert [(o.name, o.games, o.ahead, o.behind) for o in opponents_in(totals)] == [
        ("Bilal", 4, 2, 2),
        ("Chand", 4, 3, 1),
    ]


def test_private_games_are_on_a_profile_only_for_their_players(client, party):
    public = (
        Party("Asha Dev Esha", name="Open table", is_public=True).deal("2H", "3H", "4H").finish()
    )
    stranger = client.get("/players/ASHA/")
    assert (stranger.context["summary"].games, public.game.key in stranger.text) == (1, True)
    assert "Bilal" not in stranger.text
    assert signed_in(party.users[1]).get("/players/Asha/").context["summary"].games == 5


def test_history_filters_and_pages(party):
    expected = {
        "": 15,
        "page=2": 1,
        "page=nonsense": 15,
        "kind=casual": 4,
        "kind=practice": 0,
        "kind=casual&result=lost": 1,
        "opponent=bilal": 4,
        "opponent=%00": 15,
        "kind=bogus": 15,
    }
    for _ in range(12):
        Party("Asha Dev Esha").deal("2H", "3H", "4H").finish().room.games.update(is_ranked=True)
    client = signed_in(party.users[0])
    found = {query: len(client.get(f"/games/?{query}").context["page"]) for query in expected}
    assert found == expected


def test_more_games_cost_a_profile_no_more_queries_and_the_chart_has_its_text(client):
    person("Asha")
    counts = []
    for games in (1, 3):
        play_ranked_games("Asha", games)
        with CaptureQueriesContext(connection) as queries:
            page = client.get("/players/Asha/").text
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert f"From 1500 to {User.objects.get().rating.points} over the last 4 ranked games." in page


def test_downloads_hold_every_finished_game_and_no_unfinished_one(party):
    chat.say(party.id, party.host, "سلام")
    party.deal("QD 5C", "2H 6C", "KD 7C")
    client = signed_in(party.users[0])
    lines = downloaded(client, "/games/all.jsonl")
    assert [verdict["bhaabi"] for verdict in verdicts(lines)] == [2, 1, 0, 2]
    data = json.loads(downloaded(client, "/account/data.json"))
    assert data["games"] == [json.loads(line) for line in lines.splitlines()]
    assert (data["name"], data["chat"][0]["text"], data["settings"]["theme"]) == (
        "Asha",
        "سلام",
        "auto",
    )


def test_deleting_an_account_removes_the_name_and_leaves_others_whole(client, party):
    asha, bilal = party.users[:2]
    ranked = ranked_game([*party.users, person("Dev")]).finish()
    ledger.rate_finished_games()
    chat.say(party.id, asha.pk, "bye")
    party.deal("QD 5C", "2H 6C", "KD 7C")
    hers, before = signed_in(asha), bilal.rating_changes.get().points

    assert "not your password" in hers.post("/account/delete/", {"proof": "wrong"}).text
    hers.post("/account/delete/", {"proof": PASSWORD})

    assert (signs_in("Asha"), client.get("/players/Asha/").status_code) == (False, 404)
    assert (party.state.dropped, ChatMessage.objects.exists()) == ((0,), False)
    his = signed_in(bilal)
    replay = ranked.game.get_absolute_url()
    for path in ("/", "/games/", replay, f"{replay}record.json", party.room.get_absolute_url()):
        page = his.get(path)
        assert (page.status_code, "Asha" in page.text) == (200, False)
    assert "Deleted player" in his.get(replay).text
    assert (bilal.rating_changes.get().points, ledger.recompute()) == (before, (1, set()))
    assert sign_up(client, "Asha", asha.email).status_code == 302


def test_deleting_renames_the_rooms_they_named_under_any_name_and_no_others(client):
    client.post("/rooms/new/", ROOM_DEFAULTS | {"nickname": "Zainab Khan"})
    sign_up(client, "Ed")
    Party("Fred Ed")
    client.post("/account/delete/", {"proof": PASSWORD})
    assert list(Room.objects.order_by("id").values_list("name", flat=True)) == [
        "A table",
        "Fred’s table",
    ]


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("no_nudges")
def test_deleting_while_the_last_card_is_played_ends_the_game_once():
    for number in range(6):
        party = Party(f"Gone{number} Bilal Chand").deal("2H", "3H", "4H")
        party.move("0 2H, 1 3H")
        assert at_once(partial(delete_account, party.users[0]), partial(party.move, "2 4H")) == []
        assert list(party.game.players.values_list("name", "place")) == [
            ("", 1),
            ("Bilal", 2),
            ("Chand", 3),
        ]


def test_dropping_out_never_improves_the_bhaabi_rate():
    party = end_by_leaving(Party("Asha Bilal Chand Dev").start(), [1])
    assert figures_of(party.users[1].pk, party.users[1].pk).totals.summary().bhaabi_percent == 100


def test_the_only_admin_cannot_delete_themselves():
    root = User.objects.create_superuser("Root", "root@example.org", PASSWORD)
    assert "only admin" in signed_in(root).post("/account/delete/", {"proof": PASSWORD}).text


def test_a_bot_is_counted_once_a_game_under_the_name_that_the_game_list_gives_it():
    party = Party("Asha")
    for level in ("steady", "steady", "careless"):
        hosting.add_bot(party.id, party.host, level)
    party.deal("3H", "2H", "4H", "5H").finish()
    page = signed_in(party.users[0]).get("/games/")
    assert page.context["summary"].games == 1
    assert [(o.name, o.level, o.games, o.ahead) for o in page.context["opponents"]] == [
        ("Bulbul", "Gentle", 1, 1),
        ("Koel", "Steady", 1, 1),
        ("Mynah", "Steady", 1, 1),
    ]
    assert page.text.count("<bdi>Koel</bdi>") == 2
