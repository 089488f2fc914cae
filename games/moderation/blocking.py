"""Blocking someone: their chat goes, and they are kept from one's queue table and rooms."""

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import RefusedError
from games.live.changes import changing_table
from games.models import Parting
from games.ranked import matchmaking
from games.rooms import admission, chat, earshot, membership

MAX_BLOCKS = 100


def set_blocked(user: User, other: User, *, blocked: bool) -> None:
    if other == user:
        raise RefusedError(_("You cannot block yourself."))
    lifted = 0
    if not blocked:
        lifted = user.blocks.filter(blocked=other).delete()[0]
    elif user.blocks.exclude(blocked=other).count() >= MAX_BLOCKS:
        raise RefusedError(
            _("You can block %(limit)d people. Unblock someone first.") % {"limit": MAX_BLOCKS}
        )
    else:
        user.blocks.get_or_create(blocked=other)
        matchmaking.keep_apart(user, other)
    owned = Q(room__owner=user, room__is_kept=True, room__closed_at=None)
    rows = user.memberships.filter(Q(left_at=None) | owned, room__parent=None)
    for room_id in rows.values_list("room", flat=True):
        with changing_table(room_id) as table:
            if lifted and admission.doorkeeper_of(table) == user.pk:
                earshot.note_widening(table.room)
            for person in admission.unwelcome(table):
                membership.depart(table, person, Parting.SHUT_OUT)
            if reader := table.find(user.pk):
                chat.resend_history(table, reader)
