"""A room, its members and its latest game, loaded together under the room's lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from games.bots.roster import CAN_SEARCH
from games.display.narration import Step
from games.engine import State
from games.engine.snapshot import state_from_json
from games.errors import RefusedError
from games.models import Game, Member, Player, Room


@dataclass
class Deal:
    """A stored game with its state unpacked."""

    game: Game
    players: list[Player]
    state: State

    @classmethod
    def of(cls, game: Game) -> "Deal":
        return cls(game, list(game.players.all()), state_from_json(game.snapshot))

    def seat_of(self, member: Member) -> int | None:
        return next((p.seat for p in self.players if p.member_id == member.pk), None)

    def check_not_paused(self) -> None:
        if self.game.paused_at:
            raise RefusedError(_("A moderator has paused the game."))

    def has_queued_take(self, seat: int | None) -> bool:
        return any(taker == seat for taker, _giver in self.game.queued_takes)

    def still_plays(self, member: Member) -> bool:
        seat = self.seat_of(member)
        return seat is not None and self.state.is_in(seat) and not self.state.outcome


class Notice(NamedTuple):
    """News that is told once and not stored. `wording` is translated for each reader."""

    wording: str
    name: str = ""
    only_for: Member | None = None
    # One for a single member is written on their page as well as spoken, unless this is False.
    inline: bool = True
    # It is taken off the page when this member is no longer offline in the room.
    about: Member | None = None


@dataclass
class Table:
    room: Room
    members: list[Member]
    deal: Deal | None
    # What has happened under this lock, for `publish` to tell.
    steps: list[Step] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    departed: list[Member] = field(default_factory=list)
    just_dealt: bool = False
    pause: float = 0
    # Nothing has happened but a move, so most of the page need not be drawn again.
    only_moved: bool = False
    # The room's version was raised as it was locked.
    is_numbered: bool = False

    @property
    def running(self) -> Deal | None:
        return self.deal if self.deal and not self.deal.state.outcome else None

    @property
    def people(self) -> list[Member]:
        return [member for member in self.members if not member.is_bot]

    @property
    def host(self) -> Member | None:
        return next((member for member in self.members if member.is_host), None)

    @property
    def lineup(self) -> list[Member]:
        """Who is dealt in next: people in order of arrival, then bots while seats last."""
        willing = (member for member in self.members if not member.only_watching)
        chosen = sorted(willing, key=lambda member: (member.is_bot, bool(member.bot)))[
            : self.room.seats
        ]
        return sorted(chosen, key=lambda member: member.position)

    def may_skip(self, member: Member) -> bool:
        """Whether `member` may have the bots, who alone are left, finish the game at once."""
        deal = self.running
        only_bots = deal is not None and all(deal.players[s].bot for s in deal.state.still_in)
        in_charge = member.is_host if self.room.is_hosted else not member.only_watching
        return only_bots and in_charge and not self.room.lesson

    def may_have_hints(self, member: Member) -> bool:
        """Only in a casual game in which every other seat was dealt to one of the site's bots."""
        deal = self.running
        if not (CAN_SEARCH and deal and self.room.is_hosted) or self.room.lesson:
            return False
        return [p.member_id for p in deal.players if not p.bot] == [member.pk]

    def tell_everyone(self, wording: str, *, inline: bool = True) -> None:
        self.notices.extend(Notice(wording, only_for=p, inline=inline) for p in self.people)

    def find(self, user_id: int) -> Member | None:
        return next((member for member in self.members if member.user_id == user_id), None)

    def member(self, user_id: int) -> Member:
        if member := self.find(user_id):
            return member
        raise RefusedError(_("You are not in this room."))


@contextmanager
def locked_table(room_id: int) -> Iterator[Table]:
    """Every change to a room or its game happens inside this. An exception undoes it all."""
    with transaction.atomic():
        yield read_table(Room.objects.select_for_update().get(pk=room_id))


def read_table(room: Room) -> Table:
    # Separate queries: rows joined to a locked one are read as they were before the wait.
    members = list(room.members.filter(left_at=None).select_related("user"))
    game = room.games.order_by("-id").first()
    return Table(room, members, Deal.of(game) if game and not game.is_aborted else None)
