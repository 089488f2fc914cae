"""A person's accuracy and blunders, which nobody else is told."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import throttle
from accounts.deletion import delete_account
from games.coach import accuracy, reviews, views
from games.coach.blunders import blunders_of
from games.coach.mistakes import Mistake
from games.models import Game, Review
from tests.ranked.test_profiles import downloaded
from tests.support.reviews import game_with_a_slip, judge_as_given, review
from tests.support.tables import signed_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def party(sent, monkeypatch):
    judge_as_given(monkeypatch)
    return game_with_a_slip()


def test_only_a_persons_own_choices_that_mattered_are_counted(party):
    review(party)
    review(party, seat=0)
    found = accuracy.accuracy_of(party.users[1])
    assert (found.percent, found.choices, len(found.games)) == (50, 2, 1)
    assert found.habit == (Mistake.MISSED_VOID, 1, party.game.key, 1, 4)
    assert accuracy.accuracy_of(party.users[0]) is None
    Game.objects.update(is_practice=True)
    assert accuracy.accuracy_of(party.users[1]) is None


def test_blunders_come_newest_first_and_are_ones_own(party):
    later = game_with_a_slip()
    review(party)
    review(later)
    first, second = blunders_of(party.users[1])
    assert first == (later.game, 1, 5, "QH", ("3H", "6H"), Mistake.MISSED_VOID, 0.4, False)
    assert (second.game, blunders_of(party.users[0])) == (party.game, [])


def test_only_its_owner_sees_it(party):
    review(party)
    own = signed_in(party.users[1]).get("/players/Bilal/").text
    assert "good choices: 1 of 2" in own
    assert str(Mistake.MISSED_VOID.label) in own
    other = signed_in(party.users[0])
    assert "ccuracy" not in other.get("/players/Bilal/").text
    assert "good choices" not in other.get("/games/accuracy/").text


def test_more_reviews_cost_a_profile_no_more_queries(party):
    client = signed_in(party.users[1])

    def queries():
        client.get("/games/")
        with CaptureQueriesContext(connection) as made:
            client.get("/games/")
        return len(made)

    review(party)
    with_one = queries()
    for _ in range(2):
        review(game_with_a_slip())
    assert queries() == with_one


def test_one_button_reviews_the_latest_games_within_the_limits(party, monkeypatch):
    games = [party.game, *(game_with_a_slip().game for _ in range(3))]
    monkeypatch.setattr(accuracy, "REVIEWED_AT_ONCE", 2)
    monkeypatch.setattr(views, "NEW_REVIEWS", throttle.Limit("reviews", times=3, seconds=3600))
    client = signed_in(party.users[1])
    assert "Review 2 recent games" in client.get("/games/").text
    for _tap in range(2):
        assert client.post("/games/review/").status_code == 204
    assert {(r.game, r.seat) for r in Review.objects.all()} == {(g, 1) for g in games[2:]}
    assert "has yet to review: 2" in client.get("/games/accuracy/").text
    reviews.work_through_due()
    assert client.post("/games/review/").status_code == 429
    assert Review.objects.count() == 3


def test_a_review_that_somebody_is_watching_goes_first(party, monkeypatch):
    order, work_on = [], reviews._work_on
    monkeypatch.setattr(reviews, "_work_on", lambda r: (order.append(r.seat), work_on(r)))
    reviews.request(party.game, 1, can_wait=True)
    review(party, seat=0)
    assert order == [0, 1]


def test_the_chart_follows_the_latest_games_and_ends_at_100():
    wrong = [{"kind": "ending", "cost": 0.1, "move": 3}]
    games = [accuracy.Reviewed("a", 0, None, 2, wrong * n) for n in (0, 0, 0, 0, 0, 2, 1)]
    found = accuracy.Accuracy(games)
    assert found.course == [50, 25, 50, 62, 70, 80, 100]
    assert found.chart.ticks == [100, 60, 20]


def test_reviews_are_in_the_download_and_go_with_the_account(party):
    review(party)
    review(party, seat=0)
    data = json.loads(downloaded(signed_in(party.users[1]), "/account/data.json"))
    assert data["accuracy"] == {"percent": 50, "games": 1}
    assert [(r["seat"], r["mistakes"][0]["played"]) for r in data["reviews"]] == [(1, "QH")]
    delete_account(party.users[1])
    assert [r.seat for r in Review.objects.all()] == [0]
