"""A subject is something stored that pages follow. They are sent its state, never a command."""

import hashlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from channels.layers import get_channel_layer
from django.db import transaction

from accounts.models import User
from games.live import background

GROUP = "news"
ROLL_CALL_SECONDS = 3


class Watch(NamedTuple):
    """One reader's wish to hear "subject" or "subject:key". A visitor has no `user`."""

    user: User | None
    key: str = ""
    session_key: str = ""


Watches = Collection[Watch]
States = Mapping[Watch, Any]


@dataclass(frozen=True)
class Subject:
    name: str
    # The states of many watches at once, as JSON. Whoever is left out may not hear it.
    read: Callable[[Watches], States]
    # It is read this often even if nobody says that it has changed, so a lost word costs only time.
    seconds: int = ROLL_CALL_SECONDS
    is_for_the_suspended: bool = False
    # Given the ids of the people whose pages have just shown that they are awake and listening.
    attend: Callable[[Collection[int]], None] | None = None
    # For a version that a crowd may follow, and is then told of in turn: all that most concerns
    # each reader. Someone for whom this has changed goes first. It is never sent.
    concerns: Callable[[Watches], States] | None = None

    def state_for(self, user: User | None, key: str = "") -> Any:
        """For a page to carry. Read it before what the page shows, so that it is never newer."""
        watch = Watch(user, key)
        return self.read([watch]).get(watch)


OFFERED: dict[str, Subject] = {}


def offer(*subjects: Subject) -> None:
    OFFERED.update({subject.name: subject for subject in subjects})


def changed(*names: str) -> None:
    """After the commit, every web process reads these at once for the pages that follow them."""
    transaction.on_commit(lambda: background.run_on_loop(_post(names)), robust=True)


async def _post(names: tuple[str, ...]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    await layer.group_send(GROUP, {"type": "news.changed", "group": GROUP, "names": list(names)})


def version_of(*facts: object) -> str:
    """For what has no number of its own. It changes when they do, and says nothing of them."""
    return hashlib.blake2b(repr(facts).encode(), digest_size=6).hexdigest()


def people_among(watches: Watches) -> dict[Watch, User]:
    return {watch: watch.user for watch in watches if watch.user}
