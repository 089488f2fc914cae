"""What a person has entered and has yet to finish. Another app says, as `games` knows no events."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from accounts.models import User


class Engagement(NamedTuple):
    starts_at: datetime
    name: str
    url: str
    # Such as that it has begun.
    note: str = ""


Diary = Callable[[User], Engagement | None]
_DIARIES: list[Diary] = []


def add_diary(diary: Diary) -> None:
    _DIARIES.append(diary)


def next_for(user: User) -> Engagement | None:
    diaries = () if user.is_guest else _DIARIES
    return min(filter(None, (diary(user) for diary in diaries)), default=None)
