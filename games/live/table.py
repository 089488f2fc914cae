"""A room, its members and its latest game, loaded together."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.queries import built_once, first
from games.bots.roster import CAN_SEARCH
from games.display.gatherings import Call
from games.display.scene import TallyLine
from games.engine import Action, Ending, State
from games.engine.snapshot import state_from_json
from games.errors import ForbiddenError, RefusedError
from games.live import rotation, two_tables
from games.live.gatherings import calls_at
from games.live.tally import tally_of
from games.models import Cause, Controller, Game, Member, Player, Room, StoredMove
from games.tableview.narration import Step
from games.tableview.sight import Drop, Named, Sitter

_READS = 4


@built_once
def _room(room_id: int) -> QuerySet[Room]:
    return Room.objects.filter(pk=room_id)


def read_room(room_id: int) -> Room:
    if (room := first(_room(room_id))) is None:
        raise Room.DoesNotExist
    return room


@built_once
def _version_of(room_id: int) -> QuerySet[Room, int]:
    return Room.objects.filter(pk=room_id).values_list("version", flat=True)


@built_once
def _members_in(room_id: int) -> QuerySet[Member]:
    return Member.objects.filter(room=room_id, left_at=None).select_related("user")


@built_once
def _latest_game_in(room_id: int) -> QuerySet[Game]:
    """Given an equality, PostgreSQL may walk back through every room's games to find it."""
    at_the_room = Game.objects.filter(room__gte=room_id, room__lte=room_id)
    return at_the_room.order_by("room_id", "-id")[:1]


@built_once
def _players_of(game_id: int) -> QuerySet[Player]:
    return Player.objects.filter(game=game_id)


@dataclass
class Deal:
    """A stored game with its state unpacked."""

    game: Game
    players: list[Player]
    state: State

    @classmethod
    def of(cls, game: Game) -> "Deal":
        players = _players_of(game.pk)
        for player in players:
            player.game = game
        return cls(game, players, state_from_json(game.snapshot))

    def seat_of(self, member: Member) -> int | None:
        return next((p.seat for p in self.players if p.member_id == member.pk), None)

    @property
    def mover(self) -> Player:
        return self.players[self.state.turn]

    @property
    def to_move(self) -> Controller:
        return self.mover.controller

    def player_of(self, member: Member) -> Player | None:
        return next((p for p in self.players if p.member_id == member.pk), None)

    def check_not_paused(self) -> None:
        if self.game.paused_at:
            raise RefusedError(_("The game is paused."))

    def has_queued_take(self, seat: int | None) -> bool:
        return any(taker == seat for taker, _giver in self.game.queued_takes)

    def still_plays(self, member: Member) -> bool:
        seat = self.seat_of(member)
        return seat is not None and self.state.is_in(seat) and not self.state.outcome

    @cached_property
    def drops(self) -> dict[int, Drop]:
        """Why seats dropped out, where that is known. Ask only once the game is over."""
        assert self.state.outcome is not None
        if not self.state.dropped and self.state.outcome.ending is not Ending.DROP:
            return {}
        removed = self.game.players.filter(member__removed_from=self.game.key)
        drops = {}
        for seat, cause in self.game.moves.filter(action=Action.DROP).values_list("seat", "cause"):
            if cause == Cause.TIMEOUT:
                drops[seat] = Drop.TIMEOUT
            elif cause == Cause.LEAVING and removed.filter(seat=seat).exists():
                drops[seat] = Drop.REMOVED
            # A bot account also forfeits by an illegal move.
            elif cause == Cause.LEAVING and not self.players[seat].is_bot:
                drops[seat] = Drop.LEFT
        return drops


class Notice(NamedTuple):
    """News that is told once and not stored. `wording` is translated for each reader."""

    wording: str
    name: str = ""
    only_for: Member | None = None
    # One for a single member is written on their page as well as spoken, unless this is False.
    inline: bool = True
    # It is taken off the page when this member is no longer offline in the room.
    about: Member | None = None


class Company(NamedTuple):
    """All that people's coming and going can alter: see `games.live.comings`."""

    # If this differs, the change is more than that.
    setting: object
    # What the seats and the prompts show.
    table: object
    # By each member's id: what their line under People shows, and their place in the wait.
    lines: dict[int, object]
    places: dict[int, int]


@dataclass
class LiveTable:
    room: Room
    members: list[Member]
    deal: Deal | None
    # The latest game, if it was stopped before its end.
    stopped: Game | None = None
    # At a second table, the members of the room itself.
    home_members: list[Member] = field(default_factory=list)

    @classmethod
    def load(cls, room: Room) -> Self:
        table = cls._load(room)
        if room.parent:
            table.home_members = list(
                room.parent.members.filter(left_at=None).select_related("user")
            )
        table.name_deputies()
        return table

    @classmethod
    def _load(cls, room: Room) -> Self:
        members = _members_in(room.pk)
        game = first(_latest_game_in(room.pk))
        for row in filter(None, (*members, game)):
            row.room = room
        # Last week's result is for the room's record, and not for its table.
        if room.is_kept and game and game.finished_at and game.finished_at < room.evening_began_at:
            return cls(room, members, None)
        if game and game.is_aborted:
            return cls(room, members, None, stopped=game)
        return cls(room, members, Deal.of(game) if game else None)

    @property
    def running(self) -> Deal | None:
        return self.deal if self.deal and not self.deal.state.outcome else None

    @property
    def people(self) -> list[Member]:
        return [member for member in self.members if not member.is_bot]

    @property
    def here(self) -> list[Member]:
        """`members` also has those who are in this room, but at its second table."""
        return [member for member in self.members if not member.is_at_second_table]

    @property
    def people_here(self) -> list[Member]:
        return [member for member in self.here if not member.is_bot]

    @property
    def everyone(self) -> list[Member]:
        """The members of the whole room, whichever of its tables this is."""
        return self.home_members if self.room.parent_id else self.members

    @property
    def is_split(self) -> bool:
        """Whether this room has a second table."""
        return any(member.is_at_second_table for member in self.members)

    def on_the_phone_of(self, member: Member) -> list[Member]:
        """They, and then any guest who plays from their phone."""
        if member.shares_with_id is None:
            return [member]
        return [member, *(each for each in self.members if each.pk == member.shares_with_id)]

    def has_cards_on_phone_of(self, member: Member) -> bool:
        deal = self.running
        return deal is not None and any(map(deal.still_plays, self.on_the_phone_of(member)))

    def home_row(self, member: Member) -> Member:
        """The row that holds their mutes, what they have not heard, and whether they may speak."""
        return next((row for row in self.home_members if row.pk == member.stands_for_id), member)

    def name_deputies(self) -> None:
        two_tables.name_deputies(self.everyone)
        for double in self.members if self.room.parent_id else ():
            double.is_deputy = (row := self.home_row(double)) != double and row.is_in_charge

    @property
    def host(self) -> Member | None:
        return next((member for member in self.members if member.is_host), None)

    @property
    def asking_for_a_pause(self) -> Member | None:
        """A request lapses when its maker leaves."""
        asker_id = self.running.game.pause_asked_by_id if self.running else None
        return next((member for member in self.members if member.pk == asker_id), None)

    @property
    def turns(self) -> rotation.Turns:
        return rotation.turns_among(self.here, self.room)

    @property
    def lineup(self) -> list[Member]:
        """Who is dealt in next: the people whose turn it is, then bots while seats last."""
        return self.turns.lineup

    @property
    def next_deal_differs(self) -> bool:
        """From the game that has finished, in who sits where."""
        if self.deal is None or self.running or not self.room.kind.is_hosted:
            return False
        seated = [player.member_id for player in self.deal.players]
        is_turned_round = self.deal.game.is_anticlockwise != self.room.is_anticlockwise
        return is_turned_round or seated != [member.pk for member in self.lineup]

    @cached_property
    def tally(self) -> tuple[TallyLine, ...]:
        """Only a room with a host keeps one."""
        if not self.room.kind.is_hosted:
            return ()
        just_played = [player.member_id or 0 for player in self.deal.players] if self.deal else []
        return tuple(tally_of(self.room, self.members, just_played))

    @cached_property
    def calls(self) -> tuple[Call, ...]:
        return calls_at(self.room)

    def is_on_the_way(self, member: Member) -> bool:
        player = self.running.player_of(member) if self.running else None
        return player is not None and player.is_on_the_way

    def no_shows(self, reader: Member) -> tuple[Named, ...]:
        """Those for want of whom the latest game was called off."""
        if not (self.stopped and self.room.kind.waits_for_arrivals):
            return ()
        absent = self.stopped.players.filter(is_no_show=True)
        return tuple(Sitter(p.shown_name).named(is_you=p.member_id == reader.pk) for p in absent)

    def may_skip(self, member: Member) -> bool:
        """Whether `member` may have the bots, who alone are left, finish the game at once."""
        deal = self.running
        only_bots = deal is not None and all(deal.players[s].bot for s in deal.state.still_in)
        in_charge = member.is_in_charge if self.room.kind.is_hosted else not member.only_watching
        return only_bots and in_charge and not self.room.kind.is_scripted

    def may_have_hints(self, member: Member) -> bool:
        """Only in a game in which every other seat was dealt to one of the site's bots."""
        deal = self.running
        if not (CAN_SEARCH and deal and self.room.kind.gives_hints):
            return False
        return [p.member_id for p in deal.players if not p.bot] == [member.pk]

    def find(self, user_id: int) -> Member | None:
        return next((member for member in self.members if member.user_id == user_id), None)

    def member(self, user_id: int) -> Member:
        if member := self.find(user_id):
            return member
        raise ForbiddenError(_("You are not in this room."))


@dataclass
class ChangingTable(LiveTable):
    """A table under its room's lock. `changing_table` or `at_once` stores and publishes it."""

    steps: list[Step] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    departed: list[Member] = field(default_factory=list)
    just_dealt: bool = False
    just_stopped: bool = False
    pause: float = 0
    # Nothing has happened but a move, so most of the page need not be drawn again.
    only_moved: bool = False
    # Set by a change in which people only come or go.
    company_before: Company | None = None
    # False only for `at_once`, which takes the lock as it stores the move that is `unstored`.
    is_locked: bool = True
    unstored: list[StoredMove] = field(default_factory=list)
    # Their only socket is about to be sent the whole table, so they need no update.
    newly_connected: Member | None = None

    def tell_everyone(self, wording: str, *, inline: bool = True) -> None:
        self.notices.extend(Notice(wording, only_for=p, inline=inline) for p in self.people_here)


def read_table(room_id: int, just_read: Room | None = None) -> LiveTable:
    """Takes no lock, and so reads again if the room changed meanwhile.

    Should it never hold still, the version is the older part, and a socket brings the page up.
    """
    for _attempt in range(_READS):
        room = just_read or read_room(room_id)
        table, just_read = LiveTable.load(room), None
        if _version_of(room_id) == [room.version]:
            break
    game_rows = [table.deal.game, *table.deal.players] if table.deal else []
    for row in [table.room, *table.members, *table.home_members, *game_rows]:
        row.is_read_only = True
    return table
