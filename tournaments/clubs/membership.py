"""Founding, joining and leaving a club, and what its owner and organisers do to its members."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import RefusedError
from tournaments.clubs import privacy, rooms
from tournaments.events import entries
from tournaments.events.acting import changing
from tournaments.models import Club, Entry, EntryStatus, Joining, Membership, Role, Status
from tournaments.models.club import BELONGING, ORGANISING, new_invitation

MAX_MEMBERS = 5000


@contextmanager
def locked_club(club_id: int) -> Iterator[Club]:
    with transaction.atomic():
        yield Club.objects.select_for_update(no_key=True).get(pk=club_id)


@transaction.atomic
def found(club: Club, owner: User) -> Club:
    club.save()
    club.memberships.create(user=owner, role=Role.OWNER)
    return club


def change_settings(club_id: int, values: Mapping[str, object]) -> None:
    with locked_club(club_id) as club:
        was_unlisted = club.is_unlisted
        for name, value in values.items():
            setattr(club, name, value)
        club.save(update_fields=list(values))
        privacy.follow_joining(club, was_unlisted=was_unlisted)


def join(club_id: int, user: User, invitation: str = "") -> str:
    """Returns the role that they now have."""
    with locked_club(club_id) as club:
        role, invited = club.role_of(user), constant_time_compare(invitation, club.invitation)
        if role in BELONGING:
            return role
        if role == Role.BANNED:
            raise RefusedError(_("You are banned from this club."))
        if club.joining == Joining.INVITATION and not invited:
            raise RefusedError(_("This club is joined by invitation link."))
        if not role and club.memberships.count() >= MAX_MEMBERS:
            raise RefusedError(_("A club holds %(limit)d people.") % {"limit": MAX_MEMBERS})
        role = Role.MEMBER if invited or club.joining == Joining.OPEN else Role.ASKING
        club.memberships.update_or_create(
            user=user, defaults={"role": role, "since": timezone.now()}
        )
        return role


def leave(club_id: int, user: User) -> None:
    with locked_club(club_id) as club:
        if club.role_of(user) == Role.OWNER:
            raise RefusedError(_("Hand the club over to another member first."))
        club.memberships.filter(user=user).exclude(role=Role.BANNED).delete()
    _shut_out(club, user, user)


def change_role(
    club_id: int, actor: User, membership_id: int, role: Role | None, *, was: str = ""
) -> None:
    """None removes someone, turns down a request or lifts a ban. `OWNER` hands the club over."""
    with locked_club(club_id) as club:
        target = club.memberships.filter(pk=membership_id).first()
        if target is None:
            raise RefusedError(_("They are no longer in this club."))
        if was and was != target.role:
            wording = _("That has changed since you looked. %(name)s is now: %(role)s.")
            raise RefusedError(
                wording % {"name": target.user.name, "role": target.get_role_display()}
            )
        _check_may_change(club.role_of(actor), target, role)
        if role is None:
            target.delete()
        else:
            if role is Role.OWNER:
                club.memberships.filter(user=actor).update(role=Role.ORGANISER)
            if target.role not in BELONGING:
                target.since = timezone.now()
            target.role = role
            target.save()
    if role not in BELONGING:
        _shut_out(club, target.user, actor)


def _check_may_change(own_role: str, target: Membership, role: Role | None) -> None:
    if own_role not in ORGANISING:
        raise RefusedError(_("Only the club’s organisers can do that."))
    if target.role == Role.OWNER:
        raise RefusedError(_("The owner stays until they hand the club over."))
    if own_role != Role.OWNER and (target.role in ORGANISING or role in ORGANISING):
        raise RefusedError(_("Only the owner chooses the organisers."))
    if role is Role.ASKING or (role in ORGANISING and target.role not in BELONGING):
        raise RefusedError(_("Only a member can be given that role."))
    if role is Role.MEMBER and target.role == Role.BANNED:
        raise RefusedError(_("Lift the ban, and they can join again."))


def _shut_out(club: Club, user: User, actor: User) -> None:
    """From the club's rooms and its members-only events; after a ban, from all its events."""
    rooms.show_out(club, user)
    entered = Entry.objects.filter(
        Q(user=user) | Q(club_player__user=user),
        event__club=club,
        event__status__in=(Status.OPEN, Status.RUNNING),
    )
    if club.role_of(user) != Role.BANNED:
        entered = entered.filter(event__members_only=True)
    for entry in entered.exclude(status=EntryStatus.OUT):
        # It may have been cancelled just now.
        with suppress(RefusedError), changing(entry.event_id) as event:
            entry.refresh_from_db()
            # What keeps them out is their role, so they may enter again once that changes.
            entries.withdraw(event, actor, entry, may_rejoin=True)


def renew_invitation(club: Club) -> None:
    club.invitation = new_invitation()
    club.save(update_fields=["invitation"])


def disband(club_id: int, actor: User) -> None:
    with locked_club(club_id) as club:
        if club.role_of(actor) != Role.OWNER:
            raise RefusedError(_("Only the owner can delete the club."))
        if club.events.filter(status__in=(Status.RUNNING, Status.FINISHED)).exists():
            raise RefusedError(
                _("A club that has played events is kept, for its players’ results.")
            )
        club.delete()
