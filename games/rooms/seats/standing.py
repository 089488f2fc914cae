"""Neither another browser nor another guest of the same one sheds a ban or a mute."""

from collections.abc import Collection, Sequence

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Block, Sanction, SanctionKind, User
from games.errors import ForbiddenError
from games.live.table import ChangingTable, LiveTable
from games.models import Member


def carry_over(table: ChangingTable, earlier: Sequence[Member], member: Member) -> None:
    """`member` is silenced and muted wherever one of these rows is."""
    if not earlier:
        return
    if not member.is_silenced and any(row.is_silenced for row in earlier):
        member.is_silenced = True
        member.save(update_fields=["is_silenced"])
    ids = {row.pk for row in earlier}
    blocks = Block.objects.filter(blocked__in=[row.user_id for row in earlier])
    blockers = set(blocks.values_list("blocker", flat=True))
    present = {person.pk: person for person in table.people}
    for row in table.room.members.filter(~Q(muted_ids=[]) | Q(user__in=blockers)):
        other = present.get(row.pk, row)
        is_deaf = other.user_id in blockers or not ids.isdisjoint(other.muted_ids)
        if is_deaf and other != member and member.pk not in other.muted_ids:
            other.muted_ids = [*other.muted_ids, member.pk]
            other.save(update_fields=["muted_ids"])


def check_browser(table: LiveTable | None, user: User | None, housemates: Collection[int]) -> None:
    """`housemates` have used this browser. With no `table`, it is for a room yet to be chosen."""
    others = set(housemates) - {user.pk if user else 0}
    if not others or (user and not user.is_guest):
        return
    rows = table.room.members.all() if table else Member.objects.none()
    if table and table.room.is_public and rows.filter(user__in=others, left_at=None).exists():
        raise ForbiddenError(_("Someone else is in this public room from this browser."))
    if user and rows.filter(user=user).exists():
        return
    now = timezone.now()
    sanctions = Sanction.objects.in_force(SanctionKind.SUSPENSION, SanctionKind.CHAT)
    earlier = sanctions.filter(user__in=others, given_at__lt=user.date_joined if user else now)
    against = Q(regular__is_banned=True) | Q(barred_until__gt=now) | Q(is_silenced=True)
    if rows.filter(against, user__in=others).exists() or earlier.exists():
        raise ForbiddenError(
            _(
                "Someone who has used this browser is removed, silenced or suspended, "
                "so no new guest can come in from it."
            )
        )
