"""Giving a sanction, appealing against it, and undoing it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import posing
from accounts.lookalikes import lookalike_key
from accounts.models import Sanction, SanctionKind, StaffAction, StaffDeed, User
from accounts.suspension import digest_of
from games.errors import RefusedError
from games.live import results
from games.live.changes import changing_table
from games.moderation import authority, news, renaming
from games.ranked import ledger, queue, refunds
from games.rooms import membership
from games.rooms.screens import links

# Sent with `user`, after the commit, for other apps to show them out too.
suspended = Signal()
# Sent after the commit, when someone is marked as a cheat or the mark is lifted.
marks_changed = Signal()


@contextmanager
def locked_person(user_id: int) -> Iterator[User]:
    """Held for anything done to a person's sanctions or case."""
    with transaction.atomic():
        person = User.objects.select_for_update(no_key=True).filter(pk=user_id).first()
        if person is None:
            raise RefusedError(
                _("That guest has just signed in. Look for them under their account.")
            )
        yield person


def give(
    actor: User, target_id: int, kind: SanctionKind, reason: str, length: timedelta | None
) -> Sanction:
    """With no `length` it is for good."""
    with locked_person(target_id) as target:
        authority.check_may_judge(actor, target)
        if target.is_superuser:
            raise RefusedError(_("An admin cannot be sanctioned. Take away the role first."))
        if not target.is_active:
            raise RefusedError(_("That account has been closed."))
        now = timezone.now()
        sanction = target.sanctions.create(
            kind=kind,
            reason=reason,
            given_by=actor,
            given_at=now,
            expires_at=now + length if length else None,
        )
        lasting = timeuntil(now + length, now) if length else _("for good")
        StaffAction.record(
            actor, StaffDeed.SANCTION, reason, target, detail=f"{sanction}, {lasting}"
        )
        _enforce(sanction, target)
        news.tell(
            [target.pk],
            gettext_noop("From a moderator: %(sanction)s. %(reason)s"),
            sanction=sanction,
            reason=reason,
        )
    return sanction


def _enforce(sanction: Sanction, target: User) -> None:
    kind = sanction.kind
    if kind in queue.BARRING:
        queue.leave(target)
    if kind == SanctionKind.CHEAT:
        _stop_ranked_game(target)
        _refund(sanction)
        _tell_of_marks()
    elif kind == SanctionKind.RENAME:
        sanction.former_name, sanction.former_key = target.name, lookalike_key(target.name)
        sanction.given_name = renaming.neutral_name()
        sanction.save()
        renaming.rename(target, sanction.given_name)
    elif kind == SanctionKind.SUSPENSION:
        sanction.former_key = target.lookalike_key
        sanction.email_digest = digest_of(target.email) if target.email else ""
        sanction.save()
        # Afterwards, so that the page which reloads finds the suspension.
        transaction.on_commit(lambda: show_out(target), robust=True)


def _tell_of_marks() -> None:
    transaction.on_commit(lambda: marks_changed.send(Sanction), robust=True)


def _stop_ranked_game(cheat: User) -> None:
    if room := queue.current_ranked_room(cheat):
        with changing_table(room.pk) as table:
            results.abort_game(table)
        # If it had just ended, it is rated now, so that it can be refunded.
        ledger.rate_game_in(room.pk)


def _refund(mark: Sanction) -> None:
    refunded = (row.user_id for row in refunds.refund_opponents(mark))
    news.tell(refunded, gettext_noop("You have rating points back from a game with a cheat."))


def show_out(user: User) -> None:
    for room_id in user.memberships.filter(left_at=None).values_list("room", flat=True):
        membership.leave(room_id, user.pk)
    links.end_those_of(user.pk)
    suspended.send(User, user=user)


@contextmanager
def _deciding(actor: User, sanction: Sanction) -> Iterator[User]:
    with locked_person(sanction.user_id) as target:
        authority.check_may_judge(actor, target)
        sanction.refresh_from_db()
        if sanction.lifted_at:
            raise RefusedError(_("That sanction has already been undone."))
        yield target


def lift(actor: User, sanction: Sanction, reason: str) -> None:
    with _deciding(actor, sanction) as target:
        sanction.lifted_at, sanction.answer = timezone.now(), reason
        sanction.save()
        StaffAction.record(actor, StaffDeed.LIFT, reason, target, detail=str(sanction))
        if sanction.kind == SanctionKind.CHEAT:
            _tell_of_marks()
            taken = refunds.take_back(sanction)
            news.tell(
                (row.user_id for row in taken),
                gettext_noop("A refund of rating points was taken back."),
            )
            # The same games may have had another cheat in them.
            others = Sanction.objects.in_force(SanctionKind.CHEAT)
            for mark in others.filter(
                user__seats__game__in=[row.player.game_id for row in taken]
            ).distinct():
                _refund(mark)
        elif target.name == sanction.given_name and _is_free(sanction.former_name, target):
            renaming.rename(target, sanction.former_name)
        news.tell(
            [target.pk],
            gettext_noop("A moderator has undone this: %(sanction)s."),
            sanction=sanction,
        )


def _is_free(name: str, holder: User) -> bool:
    return holder.is_guest or not User.objects.named(name)


def uphold(actor: User, sanction: Sanction, reason: str) -> None:
    with _deciding(actor, sanction) as target:
        if not sanction.appealed_at or sanction.answer:
            raise RefusedError(_("No appeal against that sanction is waiting."))
        staff = User.objects.filter(Q(is_moderator=True) | Q(is_superuser=True), is_active=True)
        if sanction.given_by == actor and staff.exclude(pk__in=[actor.pk, target.pk]).exists():
            raise RefusedError(
                _("You gave this sanction, so someone else must turn down its appeal.")
            )
        sanction.answer = reason
        sanction.save()
        StaffAction.record(actor, StaffDeed.UPHOLD, reason, target, detail=str(sanction))
        news.tell([target.pk], gettext_noop("Your appeal has an answer."))


def appeal(user: User, sanction_id: int, text: str) -> None:
    with locked_person(user.pk):
        open_to_appeal = user.sanctions.filter(pk=sanction_id, appealed_at=None, lifted_at=None)
        if not open_to_appeal.update(appeal=text, appealed_at=timezone.now()):
            raise RefusedError(_("Each sanction has one appeal, and none once it is undone."))


def may_choose_name(user: User) -> bool:
    return user.sanctions.filter(kind=SanctionKind.RENAME, given_name=user.name).exists()


def choose_name(user: User, name: str) -> None:
    """Once, in place of the name that a forced rename gave."""
    with locked_person(user.pk) as person:
        if not may_choose_name(person):
            raise RefusedError(_("Your name was not changed by a moderator."))
        try:
            posing.check_name(name, person)
        except ValidationError as error:
            raise RefusedError(error.messages[0]) from error
        if not _is_free(name, person):
            raise RefusedError(_("That name is taken."))
        renaming.rename(person, name)
