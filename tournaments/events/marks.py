"""Who is marked as a cheat, and so has no part in any event."""

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Sanction, SanctionKind, User
from games.errors import RefusedError
from tournaments.models import Entry


def of_cheats() -> Q:
    """Entries by their account, or by a line in a club's list that they have claimed."""
    cheats = Sanction.objects.in_force(SanctionKind.CHEAT).order_by().values("user")
    return Q(user__in=cheats) | Q(club_player__user__in=cheats)


def is_marked(user: User | None) -> bool:
    return user is not None and user.sanctions.in_force(SanctionKind.CHEAT).exists()


def why_barred(entry: Entry) -> str:
    person = entry.user or (entry.club_player.user if entry.club_player else None)
    if entry.is_disqualified or is_marked(person):
        return _("A moderator has barred %(name)s from events.") % {"name": entry.shown_name}
    return ""


def check_unmarked(entry: Entry) -> None:
    if refusal := why_barred(entry):
        raise RefusedError(refusal)
