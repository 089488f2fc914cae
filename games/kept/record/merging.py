"""The owner says that two lines are one person. Roles and replays stay with each one's own user."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Sanction, SanctionKind, User
from games.errors import RefusedError
from games.kept.owning import as_owner
from games.live.changes import NoChangeError, changing_table
from games.models import LineMerge, Member, Regular, Room
from games.rooms import regulars


class Merged(NamedTuple):
    row: LineMerge
    moved: list[Member]
    others: list[Member]


def merge(room_id: int, owner: User, one_id: int, other_id: int) -> None:
    with as_owner(room_id, owner) as table:
        room = table.room
        if one_id == other_id:
            raise RefusedError(_("Choose two different lines."))
        both = regulars.people_among(
            room.regulars.filter(pk__in=[one_id, other_id], is_banned=False)
        )
        if len(both) < 2:
            raise RefusedError(_("They are no longer one of this room’s people."))
        kept, moved = sorted(both, key=lambda each: (not each.account, each.regular.joined_at))
        _check_may_be_one(kept, moved)
        regulars.merge_undoably(kept.regular, moved.regular)
        _read_again(table.members)


def _check_may_be_one(kept: regulars.Person, moved: regulars.Person) -> None:
    if moved.account:
        raise RefusedError(_("Those are two different accounts, so they cannot be merged."))
    if regulars.have_met_in_a_game(kept.regular.pk, moved.regular.pk):
        raise RefusedError(_("They sat in the same game, so they are two people."))
    # What keeps one of a line's rows out keeps them all out, and could lock out the owner.
    rows = Member.objects.filter(regular__in=[kept.regular, moved.regular])
    suspended = Sanction.objects.in_force(SanctionKind.SUSPENSION).values("user")
    if rows.filter(Q(barred_until__gt=timezone.now()) | Q(user__in=suspended)).exists():
        raise RefusedError(_("One of them may not come in just now. Merge them when they may."))
    if kept.present and moved.present:
        raise RefusedError(_("Both are in the room now. One must leave it first."))


def latest_merge(room: Room) -> Merged | None:
    """The one that can be undone. Those before it can be once it is."""
    for row in room.line_merges.order_by("-pk"):
        listed = Member.objects.filter(pk__in=row.member_ids, user__is_guest=True)
        moved = list(listed.exclude(name="").order_by("-seen_at"))
        line = Member.objects.filter(regular=moved[0].regular_id or 0) if moved else listed.none()
        others = line.exclude(user__in=[member.user_id for member in moved]).exclude(name="")
        if others := others.order_by("user__is_guest", "-seen_at"):
            return Merged(row, moved, list(others))
    return None


def undo(room_id: int, owner: User, merge_id: int) -> None:
    with as_owner(room_id, owner) as table:
        latest = latest_merge(table.room)
        if latest is None or latest.row.pk != merge_id:
            raise RefusedError(_("That merge can no longer be undone."))
        _part(latest.row, latest.moved)
        _read_again(table.members)


def _part(row: LineMerge, moved: Collection[Member]) -> None:
    """A ban is not shed. Rows that the same users have since had at a second table go too."""
    line = Regular.objects.get(members=next(iter(moved)))
    theirs = line.members.filter(user__in=[member.user_id for member in moved])
    own = Regular.objects.create(
        room_id=row.room_id,
        joined_at=row.joined_at,
        has_left=row.has_left and not theirs.filter(seen_at__gt=row.made_at).exists(),
        came_from_lobby=row.came_from_lobby,
        is_banned=line.is_banned,
    )
    theirs.update(regular=own)
    line.joined_at, line.came_from_lobby = row.other_joined_at, row.other_came_from_lobby
    line.save(update_fields=["joined_at", "came_from_lobby"])
    row.delete()


def _read_again(members: Collection[Member]) -> None:
    """The table is drawn from these rows once the change is committed."""
    stored = dict(
        Member.objects.filter(pk__in=[m.pk for m in members]).values_list("pk", "regular")
    )
    for member in members:
        member.regular_id = stored[member.pk]


def part_from_other_accounts(guest: User, account: User, **kwargs: Any) -> None:
    """A guest who was merged into one account's line, and signs in to another, is not that person.

    It runs before their rows move, which would leave both accounts on one line.
    """
    for own in guest.memberships.filter(room__line_merges__isnull=False).distinct():
        with changing_table(own.room_id) as table:
            accounts = Member.objects.filter(regular=own.regular_id or 0, user__is_guest=False)
            rows = [row for row in table.room.line_merges.all() if own.pk in row.member_ids]
            if not (rows and accounts.exclude(user=account).exists()):
                raise NoChangeError
            row = max(rows, key=lambda each: each.pk)
            _part(row, Member.objects.filter(pk__in=row.member_ids, regular=own.regular_id))
            _read_again(table.members)
