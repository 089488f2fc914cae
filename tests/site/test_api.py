import pytest
from django.core.cache import cache

from games.engine.record import record_from_json
from games.ladder.standings import site_entries
from games.models import Game, LadderEntry, Rating
from games.ranked import ledger
from tests.support.events import Evening
from tests.support.tables import Party, person, ranked_game, signed_in

API = "/api/v1"


def test_a_public_game_is_its_record_and_is_listed(sent, client):
    game = Party(is_public=True).start().finish().game
    reply = client.get(f"{API}/games/{game.key}")
    assert reply["Access-Control-Allow-Origin"] == "*"
    assert record_from_json(reply.json()) == game.record()
    assert reply.json()["moves"][0].keys() == {"seat", "do", "card"}
    for path in ("games", "players/asha/games"):
        (listed,) = client.get(f"{API}/{path}").json()["items"]
        assert (listed["id"], listed["players"][0]["name"]) == (game.key, "Asha")


def test_a_games_rules_are_those_of_its_format(sent, client):
    def reply_for(**rules):
        game = Party(is_public=True, **rules).start().finish().game
        reply = client.get(f"{API}/games/{game.key}").json()
        assert record_from_json(reply) == game.record()
        return reply

    usual, never, shoot_out = reply_for(), reply_for(power="never"), reply_for(shoot_out=True)
    assert usual["rules"] == {"power": "last_two", "take_cards": "ask", "hide_ace": False}
    assert (usual["format"], never["format"], shoot_out["format"]) == (1, 2, 2)
    assert (never["rules"]["power"], shoot_out["rules"]["shoot_out"]) == ("never", True)


@pytest.mark.parametrize("kind", ["running", "private", "sealed"])
def test_no_other_game_is_shown_even_to_its_players(sent, kind):
    party = Party(is_public=kind != "private").start()
    if kind != "running":
        party.finish()
    Game.objects.update(is_sealed=kind == "sealed")
    client = signed_in(party.users[0])
    assert client.get(f"{API}/games/{party.game.key}").status_code == 404
    for path in ("games", "players/Asha/games"):
        assert client.get(f"{API}/{path}").json() == {"items": [], "count": 0}
    assert client.get(f"{API}/players/Asha").json()["games"] == 0


def test_players_and_leaderboards(sent, client):
    party = ranked_game([person(name) for name in ("Asha", "Bilal", "Chand", "Dua")]).finish()
    ledger.rate_game_in(party.id)
    Rating.objects.update(sigma=1)
    best = Rating.objects.order_by("-points").first()
    first, *_ = client.get(f"{API}/leaderboard").json()
    assert (first["place"], first["name"], first["points"]) == (1, best.user.name, best.points)
    reply = client.get(f"{API}/players/{best.user.name}")
    assert (reply.json()["rating"]["place"], reply.json()["games"]) == (1, 1)
    assert (reply.json()["rating"]["margin"], first["is_provisional"]) == (79, False)
    assert "@" not in reply.text
    site_entries()
    LadderEntry.objects.filter(bot="expert").update(games=40, margin=1)
    (row,) = client.get(f"{API}/ladder").json()
    assert (row["name"], row["margin"], row["owner"]) == ("expert", 40, None)


@pytest.mark.parametrize("options", [{}, {"format": "knockout"}])
def test_standings_match_the_download(sent, client, options):
    evening = Evening(8, **options)
    url = f"{API}/events/{evening.event.key}/standings"
    assert client.get(url).status_code == 200
    evening.play_rounds(1)
    lines = client.get(f"{evening.url}standings.csv").text.splitlines()[1:]
    rows = client.get(url).json()["standings"]
    assert [f'{row["place"]},"{row["name"]}"' for row in rows] == [
        ",".join(line.split(",")[:2]) for line in lines
    ]
    assert client.get(f"{API}/events").json()["items"][0]["id"] == evening.event.key


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("players/nobody", 404),
        ("players/%00", 404),
        ("games/none", 404),
        ("events/none/standings", 404),
        ("leaderboard?period=ever", 422),
        ("games?limit=101", 422),
        ("games?offset=-1", 422),
        (f"games?offset={10**30}", 422),
    ],
)
def test_bad_input_gets_json_that_says_why(db, client, path, status):
    reply = client.get(f"{API}/{path}")
    assert (reply.status_code, bool(reply.json()["detail"])) == (status, True)


def test_it_is_described_read_only_and_limited(db, client):
    paths = client.get(f"{API}/openapi.json").json()["paths"]
    assert len(paths) == 8
    assert {method for path in paths.values() for method in path} == {"get"}
    assert client.post(f"{API}/games").status_code == 405
    cache.set("throttle:api:127.0.0.1", 300)
    reply = client.get(f"{API}/games")
    assert (reply.status_code, reply["Retry-After"]) == (429, "60")
