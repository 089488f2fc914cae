from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Case, Game, Rating, Refund
from games.moderation import fair_play, sanctions
from games.ranked import leaderboard, ledger, refunds
from games.ratings.collusion import suspicions
from tests.support.community import simulate
from tests.support.events import someone
from tests.support.staff import punish
from tests.support.tables import end_by_leaving, ranked_game, signed_in


@pytest.mark.one_database
def test_simulated_feeders_are_flagged_and_honest_people_hardly_ever():
    people, sittings = simulate(300, {"feeder": 5, "friend": 15}, seed=7)
    flagged = {number for suspicion in suspicions(sittings) for number in suspicion.pair}
    feeders = {person.id for person in people[:10]}
    assert len(flagged & feeders) >= 8
    assert len(flagged - feeders) <= 2


def play(users, dropping=()):
    party = ranked_game(users)
    end_by_leaving(party, [party.users.index(user) for user in dropping])
    ledger.rate_finished_games()
    return party


def points():
    return dict(Rating.objects.values_list("user__username", "points"))


def test_the_job_opens_cases_once_with_the_games_as_evidence(mod, monkeypatch):
    monkeypatch.setattr("games.ranked.queue._MINUTES_AFTER_QUITS", (0,))
    giver, gainer = someone("Giver"), someone("Gainer")
    for number in range(6):
        others = [someone(f"Other{number}{letter}") for letter in "ab"]
        play([giver, gainer, *others], dropping=[giver, *others])
    fair_play.check()
    fair_play.check()
    assert {case.subject: case.reports.get().games.count() for case in Case.objects.all()} == {
        giver: 6,
        gainer: 6,
    }
    page = signed_in(mod).get(giver.cases.get().get_absolute_url()).text
    assert "dropped or surrendered in 6 of their 6 games" in page
    assert not giver.sanctions.exists()


def test_a_surrender_favours_only_the_player_who_accepted_it(sent):
    users = [someone(name) for name in "ABCD"]
    party = play(users)
    Game.objects.update(started_at=timezone.now() - timedelta(days=1))
    players = list(party.game.players.order_by("place"))
    party.game.moves.filter(seq=party.game.seq).update(action="accept", seat=players[2].seat)
    (sitting,) = fair_play._recent_sittings()
    assert sitting.favours == {(players[3].user_id, players[2].user_id)}


@pytest.fixture
def cheated(mod):
    users = [someone(name) for name in "ABCD"]
    order = [p.user for p in play(users).game.players.order_by("place")]
    return order[0], order[-1], users


def test_marking_a_cheat_refunds_opponents_through_the_ledger(mod, cheated, monkeypatch):
    monkeypatch.setattr(refunds, "MOST_POINTS", 1000)
    cheat, victim, users = cheated
    before = points()
    mark = punish(mod, cheat, "cheat")
    assert points() == {name: max(rating, 1500) for name, rating in before.items()}
    assert "For a game with someone who cheated" in signed_in(victim).get("/account/notices/").text
    sanctions.lift(mod, punish(mod, cheat, "cheat"), "Marked twice")
    assert points()[victim.name] == 1500

    play([someone("E"), *(user for user in users if user != cheat)])
    assert ledger.recompute() == (2, set())
    after = points()[victim.name]
    sanctions.lift(mod, mark, "A mistake")
    assert points()[victim.name] == after - (1500 - before[victim.name])
    assert ledger.recompute() == (2, set())


def test_a_refund_is_capped_and_a_cheat_leaves_the_leaderboard(mod, cheated, monkeypatch):
    monkeypatch.setattr(refunds, "MOST_POINTS", 10)
    cheat, victim, _ = cheated
    punish(mod, cheat, "cheat")
    assert Refund.objects.get(user=victim).points == 10
    Rating.objects.update(sigma=1)
    assert cheat.pk not in [row.user_id for row in leaderboard.all_time().top()]
    assert len(leaderboard.all_time().top()) == 3


def test_a_mark_stops_the_cheats_game_and_a_second_cheats_refund_survives_an_undo(mod, cheated):
    first, victim, users = cheated
    second = Game.objects.get().players.get(place=2).user
    running, mark = ranked_game(users), punish(mod, first, "cheat")
    assert running.game.is_aborted
    punish(mod, second, "cheat")
    refunded = points()[victim.name]
    sanctions.lift(mod, mark, "A mistake")
    assert points()[victim.name] == refunded
    assert ledger.recompute() == (1, set())
