"""Who may moderate whom, and where."""

from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import ForbiddenError
from games.live.table import LiveTable
from games.models import Report, Room
from games.rooms.keepers import APPOINTED


def rooms_of(user: User) -> QuerySet[Room] | None:
    """None for someone who moderates nothing."""
    if user.moderates:
        return Room.objects.all()
    scopes = [scope for keeper in APPOINTED.values() if (scope := keeper.rooms_moderated_by(user))]
    return Room.objects.filter(reduce(or_, scopes, Q())) if scopes else None


def check_moderates(actor: User) -> None:
    if not actor.moderates:
        raise ForbiddenError(_("Only a moderator can do that."))


def check_admin(actor: User) -> None:
    if not actor.is_superuser:
        raise ForbiddenError(_("Only an admin can do that."))


def why_not_act_on(actor: User, target: User) -> str:
    if actor == target:
        return _("This concerns you, so someone else must decide it.")
    if target.is_superuser and not actor.is_superuser:
        return _("Only an admin can act on an admin.")
    if target.moderates and not actor.moderates:
        return _("An organiser cannot act on the site’s staff.")
    return ""


def check_may_act_on(actor: User, target: User | None) -> None:
    if target and (refusal := why_not_act_on(actor, target)):
        raise ForbiddenError(refusal)


def why_not_act_in(actor: User, table: LiveTable) -> str:
    if table.running and any(player.user_id == actor.pk for player in table.running.players):
        return _("You are playing in this game, so someone else must moderate it.")
    return ""


def why_not_judge(actor: User, target: User) -> str:
    """An admin may judge a case that they had a part in, as a small site has nobody else."""
    if refusal := why_not_act_on(actor, target):
        return refusal
    if actor.seats.filter(game__finished_at=None, game__players__user=target).exists():
        return _("You are playing against them, so someone else must decide this.")
    own_part = Q(reporter=actor) | Q(games__players__user=actor)
    reports = Report.objects.filter(own_part, case__subject=target, case__resolved_at=None)
    if not actor.is_superuser and reports.exists():
        return _("You made a report or played a game in this case, so someone else must decide it.")
    return ""


def check_may_judge(actor: User, target: User) -> None:
    check_moderates(actor)
    if refusal := why_not_judge(actor, target):
        raise ForbiddenError(refusal)
