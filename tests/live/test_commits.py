"""Nobody hears of a change before it is committed, or of one that is rolled back."""

from contextlib import suppress

import pytest
from django.db import transaction

from games.live import background
from games.models import Member
from games.rooms import hosting
from tests.support.tables import Party


@pytest.fixture
def party(sent):
    party = Party("Asha Bilal", bots=1)
    Member.objects.update(online=True)
    sent.clear()
    return party


def test_a_change_is_broadcast_only_once_it_is_committed(party, sent):
    with transaction.atomic():
        hosting.start_game(party.id, party.host)
        assert sent == []
    assert {name for name, _ in sent} == {"Asha", "Bilal"}


def test_a_bot_is_nudged_only_once_its_turn_is_committed(party, monkeypatch):
    tasks = []
    party.deal("QH 5C", "2H 6C", "KH 7C", leader=1)
    monkeypatch.setattr(background, "run_task_later", lambda _, name, *args: tasks.append(name))
    with transaction.atomic():
        party.move("1 2H")
        assert tasks == []
    assert tasks == ["games.tasks.make_due_move"]


def test_a_change_that_is_rolled_back_is_never_broadcast(party, sent):
    with transaction.atomic(), suppress(LookupError), transaction.atomic():
        hosting.start_game(party.id, party.host)
        raise LookupError
    assert sent == []


@pytest.mark.parametrize("way_out", ["run_on_loop", "run_task", "run_task_later"])
def test_any_test_fails_if_the_site_sends_before_a_commit(sent, way_out):
    with pytest.raises(pytest.fail.Exception, match="before the commit"), transaction.atomic():
        getattr(background, way_out)("anything")
