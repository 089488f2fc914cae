"""One person's part in clubs and events: handed to them, or erased with their account."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from tournaments.clubs import players, privacy
from tournaments.events import entries
from tournaments.events.lock import locked_event, store
from tournaments.models import (
    Club,
    ClubPlayer,
    Entry,
    EntryStatus,
    ListedRow,
    Membership,
    Role,
    SentResult,
    Status,
)
from tournaments.models.club import BELONGING


def export(user: User, **kwargs: Any) -> dict[str, Any]:
    return {
        "clubs": list(user.club_roles.values("club__name", "role", "since")),
        "announcements": list(user.announcements.values("club__name", "posted_at", "text")),
        "events": _entries(user),
        "club_lists": _lines(user),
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


def _entries(user: User) -> list[dict[str, Any]]:
    """A claimed result is theirs, but claiming it does not tell them of an unlisted event."""
    own = Entry.objects.filter(players.entries_of(user))
    told = Q(user=user) | Q(event__in=privacy.events_for(user))
    facts = ("name", "status", "final_rank")
    return [
        *own.filter(told).values("event__name", "event__starts_at", *facts),
        *own.exclude(told).values(*facts),
    ]


def _lines(user: User) -> list[dict[str, Any]]:
    lines = ClubPlayer.objects.filter(pk__in=players.lines_of(user)).select_related("club")
    return [
        {
            "club__name": line.club.name
            if not line.club.is_unlisted or line.club.role_of(user) in BELONGING
            else None,
            "name": line.name,
            "merged_by": line.merged_by,
            "stopped_coming": line.is_retired,
        }
        for line in lines
    ]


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
    if user.club_lines.exists():
        lines.append(_("Your name goes from clubs’ lists and seasons, with any that you claimed."))
    matched = list(players.matched_by_name(user))
    wording = _(
        "An organiser typed “%(name)s” into a club’s list before your account was matched to it. "
        "That may be someone else, so the name and its results stay. Ask an organiser to change it."
    )
    lines += [wording % {"name": name} for name in sorted({line.name for line in matched})]
    ahead = Entry.objects.filter(
        Q(user=user) | Q(club_player__user=user, event__in=privacy.events_for(user)),
        event__status__in=(Status.OPEN, Status.RUNNING),
    ).exclude(pk__in=players.entries_typed_as(user, matched))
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
    given_back = players.let_go_of_matches(user)
    own = Entry.objects.filter(players.entries_of(user))
    entered = list(own.values_list("event", "pk"))
    SentResult.objects.filter(sender__in=own).delete()
    ListedRow.objects.filter(entry__in=own).delete()
    own.update(name="", user=None, entered_as=None)
    user.club_lines.all().delete()
    # Afterwards, because the deletion holds rooms' locks, and an event's must come before those.
    transaction.on_commit(lambda: _withdraw(entered), robust=True)
    transaction.on_commit(lambda: _redraw(given_back), robust=True)


def _redraw(event_ids: list[int]) -> None:
    for event_id in event_ids:
        with locked_event(event_id) as event:
            store(event)


def _withdraw(entered: list[tuple[int, int]]) -> None:
    for event_id, entry_id in entered:
        with locked_event(event_id) as event:
            if not event.is_over and (entry := event.entries.filter(pk=entry_id).first()):
                entries.withdraw(event, None, entry)
            store(event)
