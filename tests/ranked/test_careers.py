"""The totals that are kept for a long history say what adding it all up again would."""

from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.utils import timezone

from games.models import Audience, Career, Game, Player
from games.profiles import careers
from games.profiles.erasure import erase_player
from games.profiles.opponents import opponents_in
from games.rooms.adoption import adopt_guest_history
from tests.support import histories
from tests.support.staff import guest
from tests.support.tables import signed_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def people(monkeypatch):
    monkeypatch.setattr(careers, "KEPT_FROM_GAMES", 8)
    return histories.ranked_people(12)


def seen(owner, viewer):
    totals, met = careers.figures_of(owner.pk, viewer and viewer.pk)
    return totals.summary(), totals.latest, met, opponents_in(totals, careers.SHORT_LIST)


def check(owner, viewers, monkeypatch):
    """Twice, as the second is answered from what the first stored."""
    kept = [seen(owner, viewer) for viewer in viewers]
    assert [seen(owner, viewer) for viewer in viewers] == kept
    with monkeypatch.context() as patch:
        patch.setattr(careers, "KEPT_FROM_GAMES", 10**9)
        patch.setattr(careers, "_shown", lambda *ids: [])
        assert [seen(owner, viewer) for viewer in viewers] == kept


def test_games_that_end_late_are_sealed_or_come_from_a_device_count_once_and_in_order(
    people, monkeypatch
):
    random, clock, (owner, friend) = Random(1), timezone.now(), people[:2]
    for _step in range(70):
        clock += timedelta(seconds=random.choice([0, 60, 60]))
        fate = random.choice([*["ended"] * 6, "running", "sealed", "offline"])
        ended = {"running": None, "offline": clock - timedelta(minutes=30)}.get(fate, clock)
        facts = {"finished_at": ended, "is_sealed": fate == "sealed", "show_counts": True}
        audience = random.choice(Audience.values)
        game = Game.objects.create(setup={}, snapshot={}, audience=audience, **facts)
        Player.objects.bulk_create(
            Player(game=game, seat=n, user=user, place=ended and n + 1, is_bhaabi=n == 2)
            for n, user in enumerate(random.sample([owner, *random.sample(people[1:], 2)], 3))
        )
        if random.random() < 0.15:
            Game.objects.filter(finished_at=None).update(finished_at=clock)
            Game.objects.update(is_sealed=False)
            Player.objects.filter(place=None).update(place=2)
        if random.random() < 0.5:
            check(owner, [owner, None, friend], monkeypatch)
    assert Career.objects.filter(totals__games__gt=3).count() == 3


def test_a_deleted_opponent_and_an_adopted_guest_change_what_is_kept(
    people, monkeypatch, django_capture_on_commit_callbacks
):
    owner, visitor, *others = people[0], guest(), *people[1:]
    histories.give_history(visitor, 9, others[:4])
    histories.give_history(owner, 30, others[:4])
    for person in (owner, others[0]):
        check(person, [person, None], monkeypatch)
    with django_capture_on_commit_callbacks(execute=True):
        adopt_guest_history(guest=visitor, account=owner)
    for person in (owner, others[0]):
        check(person, [person, None], monkeypatch)
    assert seen(owner, owner)[0].games == 39
    with django_capture_on_commit_callbacks(execute=True):
        erase_player(others[1])
    assert not Career.objects.exists()


@pytest.mark.one_database
def test_a_profile_reads_no_more_of_a_long_history_than_of_a_short_one(people):
    """By the steps that SQLite takes."""
    steps = []
    for owner, games in zip(people, (200, 500), strict=False):
        histories.give_history(owner, games * 2, people[2:])
        client = signed_in(people[1] if owner is people[0] else people[0])
        assert client.get(f"/players/{owner.name}/").context["summary"].games == games
        taken = []
        connection.connection.set_progress_handler(lambda taken=taken: taken.append(1), 100)
        page = client.get(f"/players/{owner.name}/").context["page"]
        connection.connection.set_progress_handler(None, 0)
        assert (len(page), page.paginator.count) == (15, games)
        steps.append(len(taken))
    assert steps[1] < 1.2 * steps[0]
