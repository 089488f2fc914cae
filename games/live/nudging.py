"""With no timer, the others may nudge whoever keeps them waiting, and then call in a bot."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import RefusedError
from games.live import standing_in
from games.live.changes import NoChangeError, changing_table
from games.live.clocks import is_kept_waiting, patience_ends_at
from games.live.pacing import HAND_OVER_AFTER_SECONDS, NUDGE_AFTER_SECONDS
from games.live.table import Deal, LiveTable
from games.models import Controller


def nudge(room_id: int, user_id: int) -> None:
    """Once in a turn, however many people ask."""
    with changing_table(room_id) as table:
        deal, is_due = _waiting(table, user_id)
        if deal.game.nudged_at:
            raise NoChangeError
        if not is_due:
            wording = _("A player can be nudged once their turn has taken %(seconds)d seconds.")
            raise RefusedError(wording % {"seconds": NUDGE_AFTER_SECONDS})
        deal.game.nudged_at = timezone.now()
        deal.game.save(update_fields=["nudged_at"])


def hand_over(room_id: int, user_id: int) -> None:
    with changing_table(room_id) as table:
        if table.running and table.running.to_move is Controller.STAND_IN:
            raise NoChangeError
        deal, is_due = _waiting(table, user_id)
        if not (deal.game.nudged_at and is_due):
            wording = _("A seat can be handed to a bot %(seconds)d seconds after a nudge.")
            raise RefusedError(wording % {"seconds": HAND_OVER_AFTER_SECONDS})
        standing_in.begin(table, deal)


def _waiting(table: LiveTable, user_id: int) -> tuple[Deal, bool]:
    member, deal, due_at = table.member(user_id), table.running, patience_ends_at(table)
    if not (deal and due_at and is_kept_waiting(table, deal, member)):
        raise RefusedError(_("There is nobody for you to nudge just now."))
    return deal, due_at <= timezone.now()
