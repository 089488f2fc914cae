"""Picks out of a crowd those who are playing or are called to a table, in a few queries."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import DatabaseError
from django.db.models import QuerySet

from accounts.players import GUEST_SESSION_KEY
from accounts.queries import built_once
from games.kinds import those_that
from games.models import Member, Player
from games.sockets.lanes import Lane, Rank
from games.sockets.threads import beside_sockets

_GATHERING_SECONDS = 0.05
_PATIENCE_SECONDS = 1
_AT_ONCE = 400


class Person(NamedTuple):
    session_key: str
    # Empty for the page from which they would be taken to a table.
    room_code: str


class Bot(NamedTuple):
    token_hash: str


_asking: dict[Person | Bot, asyncio.Future[Rank]] = {}
_lookups: set[asyncio.Task[None]] = set()


async def rank_in(lane: Lane, who: Person | Bot, otherwise: Rank) -> Rank:
    """It only orders a queue. Whoever is let in is still checked as usual."""
    if not (who[0].isascii() and who[0].isalnum()):
        return Rank.OTHER
    if not lane.waiting() and lane.inside < lane.most:
        return otherwise
    answer = _asking.setdefault(who, asyncio.Future())
    if not _lookups:
        _lookups.add(asyncio.create_task(_answer_all()))
    await asyncio.wait([answer], timeout=_PATIENCE_SECONDS)
    if not answer.done() and _asking.get(who) is answer:
        del _asking[who]
    return min(answer.result(), otherwise) if answer.done() else otherwise


async def _answer_all() -> None:
    try:
        while _asking:
            await asyncio.sleep(_GATHERING_SECONDS)
            asked = {who: _asking.pop(who) for who in list(_asking)[:_AT_ONCE]}
            ranks: dict[Person | Bot, Rank] = {}
            with suppress(DatabaseError):
                ranks = await beside_sockets(ranks_among, asked.keys())
            for who, answer in asked.items():
                answer.set_result(ranks.get(who, Rank.OTHER))
    finally:
        _lookups.clear()


def ranks_among(asked: Collection[Person | Bot]) -> dict[Person | Bot, Rank]:
    """Of those who go first."""
    people = [who for who in asked if isinstance(who, Person)]
    sessions = _sessions({person.session_key for person in people})
    users = {session.pk: _user_in(session) for session in sessions}
    calling = those_that("is_dealt_when_full")
    places = {}
    for user, is_there, code, kind, closed_at in _memberships(users.values()):
        if kind in calling:
            places[user, code] = Rank.CALLED
            if not (is_there or closed_at):
                places[user, ""] = Rank.CALLED
    rooms = _rooms_played_in(users.values())
    places |= {(user, code): Rank.PLAYING for user, *codes in rooms for code in codes}
    bots = _playing_bots([who.token_hash for who in asked if isinstance(who, Bot)])
    ranks: dict[Person | Bot, Rank] = dict.fromkeys(map(Bot, bots), Rank.PLAYING)
    for each in people:
        if (place := (users.get(each.session_key), each.room_code)) in places:
            ranks[each] = places[place]
    return ranks


@built_once
def _sessions(keys: Collection[str]) -> QuerySet[Session]:
    return Session.objects.filter(pk__in=keys)


@built_once
def _memberships(user_ids: Collection[int]) -> QuerySet[Member, Any]:
    members = Member.objects.filter(user__in=user_ids, left_at=None).order_by()
    return members.values_list("user", "online", "room__code", "room__kind_name", "room__closed_at")


def _seats_in_play() -> QuerySet[Player]:
    return Player.objects.filter(game__finished_at=None, leaving=False).order_by()


@built_once
def _rooms_played_in(user_ids: Collection[int]) -> QuerySet[Player, Any]:
    """The room's own link leads to its second table too."""
    theirs = _seats_in_play().filter(user__in=user_ids)
    return theirs.values_list("user", "game__room__code", "game__room__parent__code")


@built_once
def _playing_bots(token_hashes: Collection[str]) -> QuerySet[Player, str]:
    token = "user__bot_account__token_hash"
    return _seats_in_play().filter(**{f"{token}__in": token_hashes}).values_list(token, flat=True)


def _user_in(session: Session) -> int:
    data = session.get_decoded()
    return int(data.get(SESSION_KEY) or data.get(GUEST_SESSION_KEY) or 0)
