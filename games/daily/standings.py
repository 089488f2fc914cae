"""How a day went, for a reader who has finished it."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet

from accounts.models import Block, Sanction, SanctionKind, User
from games.models import Audience, DailyEntry, Game, Member
from games.models.daily import AWAY, HANDS_A_DAY
from games.rooms import regulars

MOST_LISTED = 50
_UNLISTING = (SanctionKind.CHEAT, SanctionKind.SUSPENSION, SanctionKind.RANKED)


@dataclass(frozen=True)
class Field:
    """How many people had each line of results."""

    lines: Counter[str]

    @property
    def size(self) -> int:
        return self.lines.total()

    def with_escapes(self, escapes: int) -> int:
        return sum(people for line, people in self.lines.items() if line.count(AWAY) == escapes)

    def away_in(self, number: int) -> int:
        return sum(people for line, people in self.lines.items() if line[number - 1] == AWAY)

    def against(self, escapes: int) -> dict[str, int]:
        return {
            "behind": sum(map(self.with_escapes, range(escapes))),
            "level": self.with_escapes(escapes),
            "ahead": sum(map(self.with_escapes, range(escapes + 1, HANDS_A_DAY + 1))),
        }


class Row(NamedTuple):
    place: int
    entry: DailyEntry
    # For each hand: whether they got away, and its replay if they share it.
    hands: list[tuple[bool, Game | None]]


def everyone_else(day: date, reader: User) -> Field:
    """Guests too."""
    others = _counted(day).filter(is_second_look=False).exclude(user=reader)
    return Field(Counter(dict(others.values_list("results").annotate(Count("pk")))))


def board(day: date, reader: User) -> list[Row]:
    return _rows(_listed_for(day, reader).filter(is_second_look=False))


def among_own_rooms(day: date, reader: User) -> list[Row]:
    """Empty unless one of their kept rooms' people has finished. A family that shares a phone is
    listed here, as its people can judge that for themselves."""
    rooms = regulars.memberships_of(reader).filter(room__is_kept=True).values("room")
    people = Member.objects.filter(
        ~regulars.blocked_by_the_owner(),
        ~Exists(_blocks_between(reader, "memberships__regular", OuterRef("regular"))),
        room__in=rooms,
        regular__has_left=False,
        regular__is_banned=False,
    )
    rows = _rows(_listed_for(day, reader).filter(user__in=people.values("user")))
    return rows if any(row.entry.user != reader for row in rows) else []


def _counted(day: date) -> QuerySet[DailyEntry]:
    sanctioned = Sanction.objects.in_force(*_UNLISTING).order_by().values("user")
    finished = DailyEntry.objects.filter(day=day, is_practice=False, finished_at__isnull=False)
    return finished.exclude(user__in=sanctioned)


def _listed_for(day: date, reader: User) -> QuerySet[DailyEntry]:
    is_blocked = Exists(_blocks_between(reader, "pk", OuterRef("user")))
    return _counted(day).filter(~is_blocked, user__is_guest=False, user__is_active=True)


def _blocks_between(reader: User, field: str, value: OuterRef) -> QuerySet[Block]:
    """Either way round, with whoever has that value in that field."""
    by_reader = Q(blocker=reader, **{f"blocked__{field}": value})
    return Block.objects.filter(by_reader | Q(blocked=reader, **{f"blocker__{field}": value}))


def _rows(entries: QuerySet[DailyEntry]) -> list[Row]:
    """Equal results share a place, and whoever finished first is written first."""
    played = Game.objects.filter(is_aborted=False).only("key", "audience", "daily_entry")
    best = entries.select_related("user").order_by("-escapes", "finished_at")[:MOST_LISTED]
    rows: list[Row] = []
    for place, entry in enumerate(
        best.prefetch_related(Prefetch("games", played.order_by("pk"))), 1
    ):
        is_tied = rows and rows[-1].entry.escapes == entry.escapes
        shared = (game if game.audience == Audience.LINK else None for game in entry.games.all())
        hands = list(zip(entry.got_away, shared, strict=True))
        rows.append(Row(rows[-1].place if is_tied else place, entry, hands))
    return rows
