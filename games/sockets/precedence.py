"""Picks out the players of running games from a crowd, with a few queries for all who ask."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import DatabaseError

from accounts.players import GUEST_SESSION_KEY
from games.models import Player
from games.sockets.lanes import Lane, Rank
from games.sockets.threads import beside_sockets

_GATHERING_SECONDS = 0.05
_PATIENCE_SECONDS = 1
_AT_ONCE = 400


class Person(NamedTuple):
    session_key: str
    room_code: str


class Bot(NamedTuple):
    token_hash: str


_asking: dict[Person | Bot, asyncio.Future[bool]] = {}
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
    return Rank.PLAYING if answer.done() and answer.result() else otherwise


async def _answer_all() -> None:
    try:
        while _asking:
            await asyncio.sleep(_GATHERING_SECONDS)
            asked = {who: _asking.pop(who) for who in list(_asking)[:_AT_ONCE]}
            playing: set[Person | Bot] = set()
            with suppress(DatabaseError):
                playing = await beside_sockets(playing_among, asked.keys())
            for who, answer in asked.items():
                answer.set_result(who in playing)
    finally:
        _lookups.clear()


def playing_among(asked: Collection[Person | Bot]) -> set[Person | Bot]:
    seats = Player.objects.filter(game__finished_at=None, leaving=False)
    people = [who for who in asked if isinstance(who, Person)]
    sessions = Session.objects.filter(pk__in=[person.session_key for person in people])
    users = {session.pk: _user_in(session) for session in sessions}
    theirs = seats.filter(user__in=users.values())
    # The room's own link leads to its second table too.
    rooms = theirs.values_list("user", "game__room__code", "game__room__parent__code")
    seated = {(user, code) for user, *codes in rooms for code in codes}
    hashes = [who.token_hash for who in asked if isinstance(who, Bot)]
    token = "user__bot_account__token_hash"
    return {
        *(each for each in people if (users.get(each.session_key), each.room_code) in seated),
        *map(Bot, seats.filter(**{f"{token}__in": hashes}).values_list(token, flat=True)),
    }


def _user_in(session: Session) -> int:
    data = session.get_decoded()
    return int(data.get(SESSION_KEY) or data.get(GUEST_SESSION_KEY) or 0)
