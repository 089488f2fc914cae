"""Claiming a case, and resolving it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import SanctionKind, StaffAction, StaffDeed, User
from games.errors import RefusedError
from games.models import Case, Report, Room, Topic
from games.moderation import authority, news, sanctions
from games.moderation.room_tools import Intervention

CLAIM_LASTS = timedelta(minutes=30)


def visible_to(actor: User) -> QuerySet[Case]:
    """Nobody reads who has reported them. Only an admin sees their fair-play partner's case."""
    cases = Case.objects.exclude(subject=actor)
    return (
        cases
        if actor.is_superuser
        else cases.exclude(Q(subject__is_superuser=True) | Q(reports__partner=actor))
    )


def is_held_against(actor: User, case: Case) -> bool:
    recent = case.claimed_at is not None and case.claimed_at > timezone.now() - CLAIM_LASTS
    return recent and case.handler_id != actor.pk


@contextmanager
def _handling(actor: User, case: Case) -> Iterator[None]:
    with sanctions.locked_person(case.subject_id):
        case.refresh_from_db()
        authority.check_may_judge(actor, case.subject)
        if case.resolved_at:
            raise RefusedError(_("This case has already been resolved."))
        if is_held_against(actor, case):
            raise RefusedError(_("%(name)s has claimed this case.") % {"name": case.handler})
        yield
        case.save()


def claim(actor: User, case: Case, *, claimed: bool = True) -> None:
    with _handling(actor, case):
        case.handler, case.claimed_at = (actor, timezone.now()) if claimed else (None, None)
        deed = StaffDeed.CLAIM if claimed else StaffDeed.UNCLAIM
        StaffAction.record(actor, deed, "", case.subject, detail=str(case))


def resolve(
    actor: User,
    case: Case,
    reports_read: int,
    kind: SanctionKind | None,
    reason: str,
    length: timedelta | None,
) -> None:
    with _handling(actor, case):
        if case.reports.count() != reports_read:
            raise RefusedError(_("Another report has just come in. Read it, and then decide."))
        if kind:
            case.sanction = sanctions.give(actor, case.subject_id, kind, reason, length)
        case.handler, case.resolved_at = actor, timezone.now()
        if not kind and reason in map(suggested_reason, case.reports.all()):
            reason = _("Not upheld: %(reason)s") % {"reason": reason}
        outcome = case.sanction or _("No action")
        StaffAction.record(
            actor, StaffDeed.RESOLVE, reason, case.subject, detail=f"{case}: {outcome}"
        )
        reporters = case.reports.exclude(reporter=None).values_list("reporter", flat=True)
        news.tell(reporters, gettext_noop("A moderator has handled your report. Thank you."))


def take_down(actor: User, case: Case, reason: str) -> None:
    """Deletes the reported messages and resets the reported names of rooms."""
    for report in case.reports.filter(topic__in=(Topic.MESSAGE, Topic.ROOM_NAME)).select_related(
        "room"
    ):
        assert report.room is not None
        acting, message_id = (
            Intervention(actor, report.room.pk, reason),
            report.evidence["about"][0],
        )
        # The decision stands even where this cannot be done.
        with suppress(RefusedError):
            if report.room.messages.filter(pk=message_id, is_hidden=False).exists():
                acting.set_hidden(message_id, hidden=True)
            elif (
                not message_id
                and Room.objects.filter(
                    pk=report.room.pk, name=report.evidence["room_name"]
                ).exists()
            ):
                acting.rename(report.room.name, _("A table"))


def suggested_reason(report: Report) -> str:
    if report.topic == Topic.ROOM_NAME:
        return _("An offensive name for a room.")
    return {
        "abuse": _("Abuse or threats towards other players."),
        "spam": _("Spam in chat."),
        "name": _("An offensive or misleading name."),
        "cheating": _("Playing for another player’s benefit, or with their help."),
        "spoiling": _("Spoiling games for other players."),
    }.get(report.ground, "")


def template_context(request: HttpRequest) -> dict[str, object]:
    """Counted only if a page shows it, which it does to staff."""

    def open_cases() -> int:
        assert isinstance(request.user, User)
        return visible_to(request.user).filter(resolved_at=None).count()

    return {"open_cases": open_cases}
