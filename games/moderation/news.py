"""Telling a person that their Notices page has something new, on any page or at any table."""

from collections.abc import Iterable

from accounts.models import User
from games.live.broadcast import aside, send_on_commit
from games.models import Member


def tell(user_ids: Iterable[int], text: str) -> None:
    told = set(user_ids)
    User.objects.filter(pk__in=told).update(has_news=True)
    notice = aside(notice=text)
    send_on_commit([(m, notice) for m in Member.objects.filter(user__in=told, left_at=None)])
