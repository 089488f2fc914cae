from datetime import timedelta
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone
from openskill.models import PlackettLuce

from games.models import Rating, RatingChange
from games.ranked import leaderboard, ledger
from games.ratings import skill
from tests.support.backstage import play_ranked_games
from tests.support.races import at_once
from tests.support.tables import Party, person, ranked_game, signed_in

pytestmark = pytest.mark.django_db


def people(count):
    return [person(f"player{number}") for number in range(count)]


def test_ratings_follow_openskill_on_the_finishing_order_and_the_result_shows_them():
    party = ranked_game(people(4)).finish()
    assert "Working out" in party.seen_by(0)["html"]["between"]
    for _ in range(2):
        ledger.rate_finished_games()
        ledger.rate_game_in(party.id)
    model = PlackettLuce()
    expected = [team[0].mu for team in model.rate([[model.rating()] for _ in range(4)])]
    players = party.game.players.order_by("place")
    assert [player.user.rating.mu for player in players] == expected
    assert RatingChange.objects.count() == 4
    result = party.seen_by(players[0].seat)["html"]["result"]
    gain = players[0].rating_change.gain
    assert f"Your rating goes up by {gain} to {1500 + gain}. It is provisional" in result
    assert result.count('class="standing"') == 4


def test_a_casual_game_moves_no_rating():
    Party().start().finish()
    ledger.rate_finished_games()
    assert not RatingChange.objects.exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("no_nudges")
def test_games_ending_together_are_each_rated_once_by_racing_tasks():
    users = people(8)
    for party in [ranked_game(users[:4]), ranked_game(users[4:])]:
        party.finish()
    at_once(*[ledger.rate_finished_games] * 4)
    assert list(Rating.objects.values_list("games", flat=True)) == [1] * 8
    assert ledger.recompute() == (2, set())


def test_recomputing_gives_the_same_numbers_though_anchors_change_and_it_repairs(
    monkeypatch, capsys
):
    users, rng = people(6), Random(0)
    for _ in range(3):
        ranked_game(rng.sample(users, 4)).finish()
        ledger.rate_finished_games()
        play_ranked_games(users[0].name, 1)
    monkeypatch.setitem(skill.ANCHORS, "baseline", 40)
    before = list(Rating.objects.order_by("pk").values())
    call_command("recompute_ratings")
    assert "Ranked games: 6. Players whose stored figures differed: 0." in capsys.readouterr().out

    Rating.objects.filter(user=users[0]).update(mu=99)
    RatingChange.objects.exclude(user=users[0]).first().delete()
    with pytest.raises(CommandError, match="differed: 2"):
        call_command("recompute_ratings")
    call_command("recompute_ratings", "--repair")
    assert list(Rating.objects.order_by("pk").values()) == before
    assert ledger.recompute() == (6, set())


def test_recomputing_leaves_alone_whoever_is_in_a_ranked_game():
    users = people(4)
    play_ranked_games(users[0].name, 1)
    Rating.objects.update(mu=99)
    ranked_game(users)
    assert ledger.recompute(repair=True) == (1, set())
    assert Rating.objects.get(user=users[0]).mu == 99


def test_a_game_that_cannot_be_rated_holds_up_no_other(caplog):
    users = people(8)
    broken, sound = (ranked_game(four).finish() for four in (users[:4], users[4:]))
    RatingChange.objects.create(
        player=broken.game.players.first(),
        user=users[0],
        mu=0,
        sigma=0,
        points=0,
        gain=0,
        games=1,
        played_at=timezone.now(),
    )
    ledger.rate_finished_games()
    assert (broken.game.awaits_rating, sound.game.awaits_rating) == (True, False)
    assert "could not be rated" in caplog.text


def test_a_rating_is_established_after_ten_games_and_only_later_ones_count_for_the_month():
    (user,) = people(1)
    play_ranked_games(user.name, 9)
    assert leaderboard.all_time().top() == []
    play_ranked_games(user.name, 2)
    ((place, rating),) = leaderboard.this_month().top()
    assert (place, rating.month_gain) == (1, user.rating_changes.get(games=11).gain)
    assert rating.points == 1500 + sum(user.rating_changes.values_list("gain", flat=True))


def test_the_leaderboard_lists_the_established_and_active_and_gives_ones_own_place(monkeypatch):
    monkeypatch.setattr(leaderboard, "LENGTH", 3)
    users, now = people(7), timezone.now()
    rows = [
        (1900, 9, 0),
        (1800, 50, 31),
        (1750, 50, 0),
        (1700, 10, 29),
        (1700, 10, 0),
        (1600, 10, 0),
        (1400, 99, 0),
    ]
    for user, (points, games, days) in zip(users, rows, strict=True):
        Rating.objects.create(
            user=user, points=points, games=games, last_played_at=now - timedelta(days)
        )
    users[2].is_active = False
    users[2].save()
    assert [(row.place, row.rating.user) for row in leaderboard.all_time().top()] == [
        (1, users[3]),
        (1, users[4]),
        (3, users[5]),
    ]
    assert "Your place: <strong>4</strong>" in signed_in(users[6]).get("/leaderboard/").text
    assert "played 9 of the 10" in signed_in(users[0]).get("/leaderboard/").text
