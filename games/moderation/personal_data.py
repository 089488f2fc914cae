"""A person's reports, sanctions and blocks: carried into an account, exported, or erased."""

from typing import Any

from django.db import transaction

from accounts.models import Block, SanctionKind, User
from games.models import Measure
from games.moderation import sanctions


def adopt(guest: User, account: User, **kwargs: Any) -> None:
    """Signing up sheds nothing. An older account may be someone else's, on a shared phone."""
    if guest.heir_id == account.pk and not account.is_superuser:
        guest.sanctions.update(user=account)
    if own := account.cases.filter(resolved_at=None).first():
        for case in guest.cases.filter(resolved_at=None):
            case.reports.update(case=own)
            case.delete()
    guest.cases.update(subject=account)
    guest.reports.update(reporter=account)
    pairs = [(account.pk, block.blocked_id) for block in guest.blocks.all()]
    pairs += [(block.blocker_id, account.pk) for block in guest.blocked_by.all()]
    Block.objects.bulk_create(
        (Block(blocker_id=a, blocked_id=b) for a, b in pairs if a != b), ignore_conflicts=True
    )
    if guest.has_news:
        User.objects.filter(pk=account.pk).update(has_news=True)
    if account.sanctions.in_force(SanctionKind.SUSPENSION).exists():
        transaction.on_commit(lambda: sanctions.show_out(account), robust=True)


def export(user: User, **kwargs: Any) -> dict[str, Any]:
    return {
        "sanctions": list(
            user.sanctions.values(
                "kind", "reason", "given_at", "expires_at", "lifted_at", "appeal", "answer"
            )
        ),
        "room_measures": list(
            Measure.objects.filter(member__user=user).values("deed", "reason", "at")
        ),
        "reports_made": list(user.reports.values("topic", "ground", "comment", "made_at")),
        "blocked": [block.blocked.name for block in user.blocks.select_related("blocked")],
        "refunds": list(user.refunds.values("points", "made_at")),
    }


def erase(user: User, **kwargs: Any) -> None:
    """Cases, their evidence and the staff log stay."""
    user.blocks.all().delete()
    user.blocked_by.all().delete()
    user.sanctions.update(appeal="", appealed_at=None)
