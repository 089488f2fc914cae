"""Telling a person that their Notices page has something new, on any page or at any table."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Sanction, User
from accounts.queries import built_once
from games.live.broadcast import send_aside
from games.models import Member, Report
from games.news.subjects import States, Subject, Watches, changed, people_among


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
            User.objects.filter(pk=user_id).update(has_news=True, news_number=F("news_number") + 1)
        changed(NOTICES.name)

    transaction.on_commit(store, robust=True)


@built_once
def _awaiting_an_answer(user_ids: Collection[int]) -> QuerySet[Any, Any]:
    reports = Report.objects.filter(reporter__in=user_ids, case__resolved_at=None).order_by()
    appeals = Sanction.objects.under_appeal().filter(user__in=user_ids).order_by()
    return reports.values_list("reporter", flat=True).union(appeals.values_list("user", flat=True))


def _read(watches: Watches) -> States:
    """A case against someone is never a reason to listen, as that would tell them of it."""
    people = people_among(watches)
    waiting = set(_awaiting_an_answer({user.pk for user in people.values()}))
    return {
        watch: {"expected": user.pk in waiting, "number": user.news_number, "unread": user.has_news}
        for watch, user in people.items()
    }


NOTICES = Subject("notices", _read, is_for_the_suspended=True)
