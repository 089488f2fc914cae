import pytest
from django.db import transaction

from accounts.models import Block, Sanction, SanctionKind, User
from games.models import Notification, NotificationChoices
from games.notifications.telling import notify, withdraw
from tests.notifications.conftest import TEA


@pytest.fixture
def people(sent):
    return [
        User.objects.create(username=name) for name in ["Asha", "Bilal", "Chand", "Dev", "Esha"]
    ]


def test_only_the_willing_are_told_and_once(people):
    sender, blocker, uninterested, suspended, willing = people
    Block.objects.create(blocker=blocker, blocked=sender)
    NotificationChoices.objects.create(user=uninterested, kinds_off=["tea"])
    Sanction.objects.create(user=suspended, kind=SanctionKind.SUSPENSION)

    assert notify(people, TEA, "four", {}, by=sender) == {willing.pk}
    assert notify(people, TEA, "four", {}, by=sender) == set()
    assert [row.user for row in Notification.objects.current()] == [willing]


def test_a_transaction_that_is_undone_has_told_nobody(people):
    with transaction.atomic():
        notify(people, TEA, "four", {})
        transaction.set_rollback(True)
    assert not Notification.objects.exists()


def test_withdrawing_does_not_get_round_the_rate(people, wait):
    def is_pushed(key):
        notify(people[:1], TEA, key, {})
        pushed = Notification.objects.current().get().awaits_push
        withdraw(TEA, key)
        return pushed

    assert [is_pushed(key) for key in "abc"] == [True, True, False]
    wait(3601)
    assert is_pushed("d")
