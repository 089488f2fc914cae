"""Ratings from before the change of model. tests/site/upgrading.py tests the marks on them."""

import json

import pytest
from openskill.models import PlackettLuce

from games.models import Game, Rating, RatingChange
from games.moderation import sanctions
from games.profiles import export
from games.ranked import leaderboard, ledger
from games.ratings.by_order import carried_over
from games.ratings.skill import NEWCOMER, Skill
from tests.support.events import someone
from tests.support.staff import make_moderator, punish
from tests.support.tables import ranked_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def four():
    return [someone(name) for name in ("Asha", "Bilal", "Chand", "Dua")]


def play(users, *, by_order=False):
    """Returns the game's ledger rows, first to last."""
    party = ranked_game(users).finish()
    Game.objects.filter(room=party.room).update(is_rated_by_order=by_order)
    ledger.rate_finished_games()
    return list(RatingChange.objects.filter(player__game=party.game).order_by("player__place"))


def test_a_game_dealt_before_the_change_is_rated_as_it_would_have_been(four):
    model = PlackettLuce()
    expected = [(one.mu, one.sigma) for (one,) in model.rate([[model.rating()] for _ in four])]
    assert [(row.mu, row.sigma) for row in play(four, by_order=True)] == expected
    assert ledger.recompute() == (1, set())


def test_the_points_carry_over_and_are_held_loosely():
    assert carried_over(Skill(31, 8)) == Skill(31, NEWCOMER.sigma)
    assert carried_over(Skill(31, 1)).is_provisional


def test_a_veteran_keeps_their_rows_points_and_place_and_is_told_why(four, client):
    for _ in range(11):
        play(four, by_order=True)
    old_rows = list(RatingChange.objects.order_by("id").values())
    before = Rating.objects.get(user=four[0])
    assert before.is_provisional
    assert before.month_games == 1
    eighth, tenth = (four[0].rating_changes.get(games=games) for games in (8, 10))
    assert (eighth.is_provisional, tenth.is_provisional) == (True, False)

    play(four)
    change, after = four[0].rating_changes.get(games=12), Rating.objects.get(user=four[0])
    assert (change.points - change.gain, after.month_gain) == (before.points, before.month_gain)
    assert list(RatingChange.objects.order_by("id").values())[:44] == old_rows
    assert len(leaderboard.all_time().top()) == 4
    assert client.get("/leaderboard/").text.count('title="provisional"') == 4
    page = client.get("/players/Asha/").text
    assert "Up to game 11, this rating followed the finishing order." in page
    assert page.count(">by order<") == 11
    data = json.loads("".join(export.all_data(four[0])))
    assert [row["is_by_order"] for row in data["rating_changes"]] == [True] * 11 + [False]

    assert ledger.recompute() == (12, set())
    Rating.objects.update(games_by_order=0)
    assert len(ledger.recompute(repair=True)[1]) == 4
    assert Rating.objects.get(user=four[0]).games_by_order == 11


@pytest.mark.parametrize("games_before_the_mark", [0, 2])
def test_refunds_cover_both_kinds_of_game_and_can_be_undone_later(
    four, games_before_the_mark, monkeypatch
):
    monkeypatch.setattr("games.ranked.refunds.MOST_POINTS", 10_000)
    games = [play(four, by_order=True), *(play(four) for _ in range(games_before_the_mark))]
    cheat, owed = games[-1][0].user, dict.fromkeys([user.pk for user in four], 0)
    for rows in games:
        for row in rows[[row.user for row in rows].index(cheat) + 1 :]:
            owed[row.user_id] += max(0, -row.gain)

    def points():
        return dict(Rating.objects.values_list("user", "points"))

    before, mod = points(), make_moderator("Meher")
    mark = punish(mod, cheat, "cheat")
    assert points() == {user: before[user] + owed[user] for user in owed} != before
    play([someone("Eman"), *(user for user in four if user != cheat)])
    assert ledger.recompute() == (len(games) + 1, set())
    before = points()
    sanctions.lift(mod, mark, "A mistake")
    assert points() == {user: before[user] - owed.get(user, 0) for user in before}
    assert ledger.recompute() == (len(games) + 1, set())
