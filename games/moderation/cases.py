"""Claiming a case, and resolving it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import SanctionKind, StaffAction, StaffDeed, User
from games.errors import ForbiddenError, RefusedError
from games.models import Case, Report, Topic
from games.moderation import authority, news, sanctions

CLAIM_LASTS = timedelta(minutes=30)


def visible_to(actor: User) -> QuerySet[Case]:
    """Nobody reads who has reported them, or the fair-play check's suspicion of them."""
    cases = Case.objects.exclude(Q(subject=actor) | Q(reports__partner=actor))
    return cases if actor.is_superuser else cases.exclude(subject__is_superuser=True)


def why_not_handle(actor: User, case: Case) -> str:
    """An admin may settle a case that they had a part in, as a small site has nobody else."""
    own_part = Q(reporter=actor) | Q(games__players__user=actor)
    if not actor.is_superuser and case.reports.filter(own_part).exists():
        return _("You made a report or played a game in this case, so someone else must decide it.")
    return authority.why_not_act_on(actor, case.subject)


def is_held_against(actor: User, case: Case) -> bool:
    recent = case.claimed_at is not None and case.claimed_at > timezone.now() - CLAIM_LASTS
    return recent and case.handler_id != actor.pk


@contextmanager
def _handling(actor: User, case: Case) -> Iterator[None]:
    authority.check_moderates(actor)
    with sanctions.locked_person(case.subject_id):
        case.refresh_from_db()
        if refusal := why_not_handle(actor, case):
            raise ForbiddenError(refusal)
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
        outcome = case.sanction or _("No action")
        StaffAction.record(
            actor, StaffDeed.RESOLVE, reason, case.subject, detail=f"{case}: {outcome}"
        )
        reporters = case.reports.exclude(reporter=None).values_list("reporter", flat=True)
        news.tell(reporters, _("A moderator has handled your report. Thank you."))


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
