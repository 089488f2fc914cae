"""Finding a stranger a seat. The queue's lock is held, so two who ask at once meet at one table."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import Block, User
from games.engine.rules import USUAL_RULES
from games.errors import RefusedError
from games.kinds import those_that
from games.live.play import check_games_may_start
from games.live.table import LiveTable, read_table
from games.models import Room
from games.models.room import CASUAL_CLOCK, LOBBY_TURN_SECONDS
from games.ranked.matchmaking import locked_queue
from games.rooms import admission, lobby, membership, opening
from games.strangers import dealing

OPEN_TABLE = gettext_noop("Open table")
# Whoever walks away from a table is not put straight back at it.
_AVOIDED_FOR = timedelta(minutes=10)
_MOST_TRIED = 10


def seat(user: User, *, at_once: bool = False) -> Room:
    """`at_once` is for someone who has waited already: only a table that they may deal will do."""
    admission.check_may_play(user)
    check_games_may_start()
    with locked_queue():
        own = _own_table(user)
        if own and (own.running or any(p.online and p.user != user for p in own.people)):
            return own.room
        rooms = (room for room in _best_first(user, at_once=at_once) if _sit_at(room, user))
        room = next(rooms, None) or (own.room if own else _open_for(user))
    if own and own.room != room:
        membership.leave(own.room.pk, user.pk)
    return room


def _own_table(user: User) -> LiveTable | None:
    """So that a second tap, or Back and another, finds the seat that the first one did."""
    seats = user.memberships.filter(
        Q(room__kind_name__in=those_that("anyone_may_deal"))
        | Q(is_host=False, is_cohost=False, room__is_kept=False),
        left_at=None,
        only_watching=False,
        room__is_public=True,
        room__closed_at=None,
    )
    room_id = seats.order_by("-seen_at").values_list("room", flat=True).first()
    return read_table(room_id) if room_id else None


def _best_first(user: User, *, at_once: bool) -> Iterator[Room]:
    """One that is waiting before one in play, and then the one that has the most people."""
    lately = user.memberships.filter(left_at__gt=timezone.now() - _AVOIDED_FOR)
    avoided = set(lately.values_list("room", flat=True))
    ranked = []
    for room in _usual_games(lobby.public_rooms(user)):
        people, is_playing = vars(room)["people"], vars(room)["in_progress"]
        is_prompt = room.kind.anyone_may_deal and not is_playing
        if people < room.seats and (is_prompt or not (at_once or room.pk in avoided)):
            ranked.append(((is_playing, -people, not is_prompt, room.pk), room))
    yield from (room for _rank, room in sorted(ranked, key=lambda pair: pair[0])[:_MOST_TRIED])


def _usual_games(rooms: QuerySet[Room]) -> list[Room]:
    """They skip the door, which is where a room's own rules are told."""
    return [room for room in rooms if room.rules == USUAL_RULES]


def _sit_at(room: Room, user: User) -> bool:
    with suppress(RefusedError), transaction.atomic():
        # Under the room's own lock until the end, as anyone may be coming in by its door.
        Room.objects.select_for_update(no_key=True).filter(pk=room.pk).values_list("pk").get()
        table = read_table(room.pk)
        if not _suits(table, user):
            return False
        membership.join(room.pk, user)
        dealing.deal_if_full(room.pk)
        return True
    return False


def _suits(table: LiveTable, user: User) -> bool:
    room, others = table.room, [person.user_id for person in table.people]
    if table.find(user.pk) or not room.is_public or room.is_locked or room.rules != USUAL_RULES:
        return False
    if table.is_split or sum(not person.only_watching for person in table.people) >= room.seats:
        return False
    if table.running and not room.allow_spectators:
        return False
    if not (room.kind.anyone_may_deal or any(p.online and p.is_in_charge for p in table.people)):
        return False
    kept_apart = Q(blocker=user, blocked__in=others) | Q(blocker__in=others, blocked=user)
    return not Block.objects.filter(kept_apart).exists()


def _open_for(user: User) -> Room:
    room = Room(
        kind_name="open_table",
        name=OPEN_TABLE,
        has_default_name=True,
        is_public=True,
        **CASUAL_CLOCK | {"turn_seconds": LOBBY_TURN_SECONDS},
    )
    with opening.new_table(room) as table:
        membership.add_person(table, user)
    return room
