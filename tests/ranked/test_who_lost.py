"""The rating model's promises, for any table and any way that its game can end."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import Rules, deal
from games.ratings import luck
from games.ratings.skill import ESTABLISHED_WITHIN, NEWCOMER, Skill, anchored
from games.ratings.who_lost import Fate, Seat, after_game, games_to_establish, risks

AWAY, BHAABI, DROPPED = Fate.GOT_AWAY, Fate.BHAABI, Fate.DROPPED
skills = st.builds(Skill, st.floats(-20, 80), st.floats(0.3, NEWCOMER.sigma))
tables = st.lists(st.builds(Seat, skills, st.just(AWAY), st.floats(-3, 3)), min_size=4, max_size=4)
endings = st.sampled_from(
    [
        *([BHAABI, *[DROPPED] * quits, *[AWAY] * (3 - quits)] for quits in range(3)),
        *([DROPPED] * quits + [AWAY] * (4 - quits) for quits in range(1, 4)),
    ]
).flatmap(st.permutations)


def ending_so(table, fates):
    return after_game([seat._replace(fate=fate) for seat, fate in zip(table, fates, strict=True)])


def ordinary(table, loser):
    return ending_so(table, [BHAABI if seat == loser else AWAY for seat in range(4)])


def gains(table, fates):
    after = ending_so(table, fates)
    return [new.points - seat.skill.points for seat, new in zip(table, after, strict=True)]


@given(tables, endings)
def test_getting_away_never_costs_a_point_and_losing_or_dropping_never_gains_one(table, fates):
    for fate, gain in zip(fates, gains(table, fates), strict=True):
        assert gain >= 0 if fate is AWAY else gain <= 0


@given(tables, endings)
def test_dropping_costs_the_most_and_quitters_add_nothing_to_anyones_gain(table, fates):
    for seat, (fate, new) in enumerate(zip(fates, ending_so(table, fates), strict=True)):
        if fate is AWAY:
            assert new.mu == ordinary(table, (seat + 1) % 4)[seat].mu
        elif fate is DROPPED:
            assert new.mu == ordinary(table, seat)[seat].mu
            assert new.sigma >= table[seat].skill.sigma
        else:
            assert new.mu >= ordinary(table, seat)[seat].mu


@given(tables, st.integers(0, 2))
def test_whoever_stays_expects_no_change_however_many_quit(table, quits):
    table = [seat._replace(skill=Skill(seat.skill.mu, NEWCOMER.sigma)) for seat in table]
    stayers, expected = range(4 - quits), 0
    for loser in stayers:
        fates = [BHAABI if seat == loser else AWAY for seat in stayers] + [DROPPED] * quits
        expected += risks(table)[loser] * (ending_so(table, fates)[0].mu - table[0].skill.mu)
    assert expected == pytest.approx(0, abs=1e-9)


def test_a_poor_hand_earns_more_and_costs_less():
    even = [Seat(NEWCOMER, AWAY)] * 4
    poor = [Seat(NEWCOMER, AWAY, -0.7), *even[1:]]
    for fates in ([AWAY, AWAY, AWAY, BHAABI], [BHAABI, AWAY, AWAY, AWAY]):
        assert gains(poor, fates)[0] > gains(even, fates)[0]


def test_stored_ratings_rest_on_these_numbers():
    """If this fails, no site's ledger recomputes. A new model needs a carry-over of its own."""
    lucks = luck.of_deal(deal(Rules(), 4, 0, Random(1)))
    table = [NEWCOMER, Skill(30, 1.5).after_days_away(100), Skill(22, 3), anchored(28)]
    seats = map(Seat, table, [AWAY, BHAABI, DROPPED, AWAY], lucks)
    figures = [figure for skill in after_game(list(seats)) for figure in skill]
    expected = [26.187268, 4.815401, 29.725063, 1.667228, 21.08205, 3.001666, 28.038351, 1.003389]
    assert figures == pytest.approx(expected, abs=1e-6)


def after_games(games, rivals_ahead):
    """Of a newcomer who loses as often as is expected, against bots so many points ahead."""
    skill = NEWCOMER
    for _ in range(games):
        bots = [Seat(anchored(NEWCOMER.plus(rivals_ahead).mu), AWAY)] * 3
        skill = skill._replace(sigma=after_game([Seat(skill, BHAABI), *bots])[0].sigma)
    return skill


def test_close_games_establish_a_rating_and_walkovers_do_not():
    assert 20 <= (games := games_to_establish(NEWCOMER)) <= 40
    assert after_games(10, 0).is_provisional
    assert after_games(games, 0).margin <= ESTABLISHED_WITHIN
    assert after_games(100, -600).is_provisional


def test_a_long_absence_makes_a_rating_provisional_again():
    settled = after_games(200, 0)
    assert settled.after_days_away(30) == settled
    assert not settled.after_days_away(90).is_provisional
    assert settled.after_days_away(730).is_provisional
    assert settled.after_days_away(100_000) == NEWCOMER
