from datetime import timedelta
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import User
from accounts.queries import built_once
from games.models import Rating, RatingChange
from games.ranked import leaderboard, ledger
from games.ratings import luck, skill
from games.ratings.who_lost import Fate, Seat, after_game
from tests.support.backstage import play_ranked_games
from tests.support.races import at_once
from tests.support.tables import Party, end_by_leaving, person, ranked_game, signed_in

pytestmark = pytest.mark.django_db


def people(count):
    return [person(f"player{number}") for number in range(count)]


def test_ratings_follow_who_lost_and_the_deal_and_the_result_shows_them():
    party = ranked_game(people(4)).finish()
    assert "Working out" in party.seen_by(0)["html"]["between"]
    for _ in range(2):
        ledger.rate_finished_games()
        ledger.rate_game_in(party.id)
    players, lucks = party.game.players.order_by("place"), luck.of_deal(party.game.record().setup)
    fates = [*[Fate.GOT_AWAY] * 3, Fate.BHAABI]
    seats = [Seat(skill.NEWCOMER, f, lucks[p.seat]) for p, f in zip(players, fates, strict=True)]
    assert [player.user.rating.skill for player in players] == after_game(seats)
    assert RatingChange.objects.count() == 4
    result = party.seen_by(players[0].seat)["html"]["result"]
    gain = players[0].rating_change.gain
    assert f"Your rating goes up by {gain} to {1500 + gain}. It is provisional" in result
    assert result.count('class="standing"') == 4


@pytest.mark.parametrize("quitters", [[2], [3, 0], [1, 2, 0], [0, 1, 2, 3]])
def test_whoever_drops_out_loses_points_however_many_went_before(quitters):
    party = ranked_game(people(4))
    if len(quitters) > 2:
        party.run_out_of_time()
        party.run_out_of_time()
    end_by_leaving(party, quitters)
    ledger.rate_finished_games()
    assert party.game.players.filter(dropped=True).exists()
    for player in party.game.players.all():
        assert player.rating_change.gain < 0 if player.lost else player.rating_change.gain > 0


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


def test_a_rating_is_established_once_it_is_sure_and_only_later_games_count_for_the_month():
    (user,) = people(1)
    play_ranked_games(user.name, 1)
    Rating.objects.update(games=500)
    assert leaderboard.all_time().top() == []
    Rating.objects.update(sigma=skill.ESTABLISHED_SIGMA - 0.1)
    assert (len(leaderboard.all_time().top()), leaderboard.this_month().top()) == (1, [])
    play_ranked_games(user.name, 1)
    (rating,) = leaderboard.this_month().top()
    assert (rating.place, rating.month_gain) == (1, user.rating_changes.get(games=501).gain)
    assert rating.points == 1500 + sum(user.rating_changes.values_list("gain", flat=True))

    Rating.objects.update(last_played_at=timezone.now() - timedelta(days=700))
    assert Rating.objects.get().is_provisional
    play_ranked_games(user.name, 1)
    assert (leaderboard.all_time().top(), Rating.objects.get().month_games) == ([], 1)


def test_the_leaderboard_lists_the_established_and_active_and_gives_ones_own_place(monkeypatch):
    monkeypatch.setattr(leaderboard, "LENGTH", 3)
    monkeypatch.setattr(leaderboard, "_best", built_once(leaderboard._best.__wrapped__))
    users, now = people(7), timezone.now()
    rows = [
        (1900, 2.0, 0),
        (1800, 1.0, 31),
        (1750, 1.0, 0),
        (1700, 1.9, 29),
        (1700, 1.9, 0),
        (1600, 1.9, 0),
        (1400, 1.0, 0),
    ]
    for user, (points, sigma, days) in zip(users, rows, strict=True):
        Rating.objects.create(
            user=user, points=points, sigma=sigma, games=50, last_played_at=now - timedelta(days)
        )
    users[2].is_active = False
    users[2].save()
    assert [
        (row.place, User.objects.get(pk=row.user_id)) for row in leaderboard.all_time().top()
    ] == [
        (1, users[3]),
        (1, users[4]),
        (3, users[5]),
    ]
    assert "Your place: <strong>4</strong>" in signed_in(users[6]).get("/leaderboard/").text
    unsure = signed_in(users[0]).get("/leaderboard/").text
    assert "Known to within 157 points." in unsure
    assert "provisional for about 3 more ranked games" in unsure
    assert "You are not listed yet" in signed_in(person("Newcomer")).get("/leaderboard/").text
