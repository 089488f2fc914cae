"""Making admins and moderators."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import StaffAction, StaffDeed, User
from accounts.models.user import Role
from games.errors import RefusedError, check_unchanged
from games.moderation import authority


@transaction.atomic
def set_role(actor: User, target: User, role: Role, reason: str) -> None:
    # Both are read again under lock, so that two admins cannot demote each other at once.
    locked = (
        User.objects.select_for_update(no_key=True).order_by("pk").in_bulk([actor.pk, target.pk])
    )
    check_unchanged(locked[target.pk], ["role"], {"role": target.role})
    actor, target = locked[actor.pk], locked[target.pk]
    authority.check_admin(actor)
    authority.check_may_act_on(actor, target)
    if target.is_guest or not target.is_active:
        raise RefusedError(_("Only someone with an account can have a role."))
    if role != target.role:
        target.is_superuser = target.is_staff = role is Role.ADMIN
        target.is_moderator = role is Role.MODERATOR
        target.save(update_fields=["is_superuser", "is_staff", "is_moderator"])
        StaffAction.record(actor, StaffDeed.ROLE, reason, target, detail=str(role.label))
