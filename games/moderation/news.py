"""Telling a person that their Notices page has something new, on any page or at any table."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.live.broadcast import send_aside
from games.models import Member


def tell(user_ids: Iterable[int], text: str, **values: object) -> None:
    """`text` is translated for each reader, and then given any `values`."""
    told = set(user_ids)
    flag(told)
    at_tables = Member.objects.filter(user__in=told, left_at=None, is_remote=False)
    send_aside(at_tables, lambda member: {"notice": _(text) % values})


def flag(user_ids: Iterable[int]) -> None:
    def store() -> None:
        # After the commit and one at a time: two cases may each be about the other's reporter.
        for user_id in user_ids:
            User.objects.filter(pk=user_id).update(has_news=True)

    transaction.on_commit(store, robust=True)
