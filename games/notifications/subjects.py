"""What the personal socket tells the bell, and the page of notifications."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from accounts.queries import built_once
from games.models import Notification
from games.news.subjects import States, Subject, Watches, people_among, version_of


@built_once
def _unread_counts(user_ids: Collection[int]) -> QuerySet[Notification, Any]:
    unread = Notification.objects.current().filter(user__in=user_ids, is_read=False)
    return unread.values_list("user").annotate(Count("pk"))


def _read_bell(watches: Watches) -> States:
    people = people_among(watches)
    counts = dict(_unread_counts({user.pk for user in people.values()}))
    # Whatever is new in Notices counts as one, as the page shows it as one.
    return {watch: _bell(counts.get(user.pk, 0) + user.has_news) for watch, user in people.items()}


def _bell(unread: int) -> dict[str, Any]:
    label = _("Notifications: %(count)d unread") % {"count": unread}
    return {"unread": unread, "label": label if unread else _("Notifications")}


def _read_list(watches: Watches) -> States:
    people = people_among(watches)
    current = Notification.objects.current().filter(user__in=people.values()).order_by("pk")
    ids = defaultdict(list)
    for user_id, pk in current.values_list("user", "pk"):
        ids[user_id].append(pk)
    return {watch: version_of(ids[user.pk], user.has_news) for watch, user in people.items()}


BELL = Subject("bell", _read_bell)
LIST = Subject("notifications", _read_list)
