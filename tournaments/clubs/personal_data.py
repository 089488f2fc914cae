"""One person's part in clubs and events: handed to them, or erased with their account."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from tournaments.events import entries
from tournaments.events.lock import locked_event, store
from tournaments.models import Club, EntryStatus, ListedRow, Membership, Role, SentResult, Status


def export(user: User, **kwargs: Any) -> dict[str, Any]:
    return {
        "clubs": list(user.club_roles.values("club__name", "role", "since")),
        "announcements": list(user.announcements.values("club__name", "posted_at", "text")),
        "events": list(
            user.entries.values("event__name", "event__starts_at", "name", "status", "final_rank")
        ),
        "results_sent": list(
            SentResult.objects.filter(sender__user=user).values(
                "table__round__event__name",
                "table__round__number",
                "table__number",
                "number",
                "finishes",
                "verdict",
                "sent_at",
            )
        ),
    }


def _heir_of(club: Club) -> Membership | None:
    oldest_first = club.memberships.order_by("since")
    return (
        oldest_first.filter(role=Role.ORGANISER).first()
        or oldest_first.filter(role=Role.MEMBER).first()
    )


def losses(user: User, **kwargs: Any) -> list[str]:
    lines = []
    for club in Club.objects.filter(memberships__user=user, memberships__role=Role.OWNER):
        heir = _heir_of(club)
        wording = (
            _("Your club %(club)s passes to %(name)s.")
            if heir
            else _("Your club %(club)s is left with nobody in it.")
        )
        lines.append(wording % {"club": club.name, "name": heir and heir.user.name})
    if user.announcements.exists():
        lines.append(_("Your announcements in clubs are deleted."))
    ahead = user.entries.filter(event__status__in=(Status.OPEN, Status.RUNNING))
    wording = _("You are withdrawn from %(name)s.")
    names = ahead.exclude(status=EntryStatus.OUT).values_list("event__name", flat=True)
    return lines + [wording % {"name": name} for name in names]


def erase(user: User, **kwargs: Any) -> None:
    """Their results stay, with no name. A club of theirs passes to whoever has served longest."""
    owned = [role.club for role in user.club_roles.filter(role=Role.OWNER)]
    user.club_roles.all().delete()
    user.announcements.all().delete()
    for club in owned:
        if heir := _heir_of(club):
            heir.role = Role.OWNER
            heir.save()
    SentResult.objects.filter(sender__user=user).delete()
    entered = list(user.entries.values_list("event", "pk"))
    ListedRow.objects.filter(entry__user=user).delete()
    user.entries.update(name="", user=None)
    # Afterwards, because the deletion holds rooms' locks, and an event's must come before those.
    transaction.on_commit(lambda: _withdraw(entered), robust=True)


def _withdraw(entered: list[tuple[int, int]]) -> None:
    for event_id, entry_id in entered:
        with locked_event(event_id) as event:
            if not event.is_over:
                entries.withdraw(event, None, event.entries.get(pk=entry_id))
            store(event)
