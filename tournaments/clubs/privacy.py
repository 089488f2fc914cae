"""What a club did while it was joined by link alone stays among those who were in it."""

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games import door
from games.models import Audience, Career, Game, Room
from tournaments.events.lock import locked_event, store
from tournaments.models import Club, Event, Joining, Membership, Role
from tournaments.models.club import ORGANISING


def _trusted_roles(user: User) -> QuerySet[Membership]:
    """Whoever walks into a club once it is listed is not thereby shown its past."""
    was_let_in = (
        Q(club__joining=Joining.INVITATION)
        | Q(club__listed_at=None)
        | Q(since__lt=F("club__listed_at"))
    )
    return user.club_roles.filter(Q(role__in=ORGANISING) | Q(was_let_in, role=Role.MEMBER))


def is_trusted(club: Club, user: User | None) -> bool:
    return user is not None and _trusted_roles(user).filter(club=club).exists()


def events_for(user: User | None) -> QuerySet[Event]:
    """Those that they may be told of. Any event opens for someone who has its address."""
    visible = Q(is_unlisted=False) & ~Q(club__joining=Joining.INVITATION)
    if user:
        entered = user.entries.exclude(event__club__in=_banning(user)).values("event")
        visible |= Q(club__in=_trusted_roles(user).values("club")) | Q(pk__in=entered)
    return Event.objects.filter(visible)


def _banning(user: User) -> QuerySet[Club]:
    return Club.objects.filter(memberships__user=user, memberships__role=Role.BANNED)


def follow_joining(club: Club, *, was_unlisted: bool) -> None:
    """Call under the club's lock, once its way of joining is saved."""
    if club.is_unlisted and not was_unlisted:
        _unlist_everything(club)
    elif was_unlisted and not club.is_unlisted:
        club.listed_at = timezone.now()
        club.save(update_fields=["listed_at"])


def _unlist_everything(club: Club) -> None:
    addresses = []
    for event_id in club.events.order_by("pk").values_list("pk", flat=True):
        with locked_event(event_id) as event:
            event.is_unlisted = True
            store(event)
            addresses.append(event.get_absolute_url())
    # By address, as a round that was taken back leaves rooms with no table.
    rooms = Room.objects.filter(event_url__in=addresses)
    for room_id in rooms.order_by("pk").values_list("pk", flat=True):
        with door.changing_table(room_id) as table:
            table.room.is_unlisted = True
            table.room.save(update_fields=["is_unlisted"])
    public = Game.objects.filter(room__in=rooms, audience=Audience.EVERYONE)
    with transaction.atomic():
        Career.forget(public)
        public.update(audience=Audience.PLAYERS)
