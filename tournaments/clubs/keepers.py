"""Who may enter, read and moderate a club's rooms and its events' tables."""

from datetime import datetime

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.door import Keeper
from games.errors import ClosedError, ForbiddenError
from games.models import Game, Room
from tournaments.clubs.privacy import events_for
from tournaments.models import Club, ClubRoom, Table
from tournaments.models.club import BELONGING, ORGANISING


class ClubRoomKeeper(Keeper):
    def check_admission(self, room: Room, user: User | None) -> None:
        club = Club.objects.filter(rooms__room=room).first()
        if club is None:
            raise ClosedError(_("This room’s club has been deleted, so nobody else can come in."))
        if club.role_of(user) in BELONGING:
            return
        if club.is_unlisted:
            raise ForbiddenError(_("This room is for the members of a club."))
        raise ForbiddenError(_("This room is for the members of %(club)s.") % {"club": club.name})

    def check_looking_on(self, room: Room, moderator: User) -> None:
        """Whoever moderates the room may."""

    def check_intervening(self, room: Room, moderator: User) -> None:
        """Whoever moderates the room may."""

    def excluded_until(self, room: Room, user: User) -> datetime | None:
        own = user.club_roles.filter(club__rooms__room=room, role__in=BELONGING).first()
        return own.since if own else timezone.now()

    def rooms_moderated_by(self, user: User) -> Q | None:
        clubs = _clubs_organised_by(user)
        return Q(pk__in=ClubRoom.objects.filter(club__in=clubs).values("room")) if clubs else None


class EventTableKeeper(Keeper):
    def check_admission(self, room: Room, user: User | None) -> None:
        _keep_duplicate_unseen(room, user)

    def check_looking_on(self, room: Room, moderator: User) -> None:
        _keep_duplicate_unseen(room, moderator)

    def check_intervening(self, room: Room, moderator: User) -> None:
        """An organiser who also plays is expected to run the event."""
        entry = moderator.entries.filter(event__rounds__tables__room=room).first()
        if entry and entry.event.club.role_of(moderator) not in ORGANISING:
            raise ForbiddenError(
                _("You are entered in this event, so someone else must moderate it.")
            )

    def excluded_until(self, room: Room, user: User) -> datetime | None:
        return None

    def vouches_for(self, game: Game, user: User) -> bool:
        """An unlisted event's replays open for its club and its entrants."""
        assert game.room is not None
        key = game.room.event_url.strip("/").rpartition("/")[2]
        return events_for(user).filter(key=key, is_unlisted=True).exists()

    def rooms_moderated_by(self, user: User) -> Q | None:
        clubs = _clubs_organised_by(user)
        tables = Table.objects.filter(round__event__club__in=clubs, room__isnull=False)
        return Q(pk__in=tables.values("room")) if clubs else None


def _clubs_organised_by(user: User) -> list[int]:
    return list(user.club_roles.filter(role__in=ORGANISING).values_list("club", flat=True))


def _keep_duplicate_unseen(room: Room, user: User | None) -> None:
    """A guest could be an entrant in another window, so watching takes an account."""
    table = Table.objects.select_related("round").filter(room=room).first()
    if table is None or not table.round.deals:
        return
    if user is None or user.is_guest:
        raise ForbiddenError(
            _(
                "Every table is playing the same cards, so only people who are signed in, and not "
                "entered, may watch."
            )
        )
    is_entrant = user.entries.filter(event=table.round.event_id).exists()
    if is_entrant and not table.seats.filter(entry__user=user).exists():
        raise ForbiddenError(
            _(
                "Every table is playing the same cards, so entrants may not watch. The replays "
                "open when the round ends."
            )
        )
