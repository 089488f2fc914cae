"""What the door says to someone who was in the room, and may not know why they are out."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from games.display import measures
from games.display.room import calling_off
from games.display.sentences import sentence, sentences
from games.live.table import LiveTable
from games.live.updates import sight_from
from games.models import Member, Parting
from games.tableview.result import loss_of

_REASONS: dict[str, str] = {
    Parting.HOST: gettext_noop("The host removed you from this room."),
    Parting.ABSENCE: gettext_noop("You were offline for 30 minutes, so you left this room."),
    Parting.NO_SHOW: gettext_noop(
        "You were not at this table in time for the deal, and were withdrawn from the tournament."
    ),
    Parting.REPLACED: gettext_noop("An organiser gave your seat at this table to someone else."),
    Parting.SHUT_OUT: gettext_noop("You were taken out of this room while it was closed to you."),
    Parting.CARRIED: gettext_noop("Your personal link moved your seat to another browser."),
    Parting.CLAIMED: gettext_noop(
        "While you were offline, someone in another browser said that they were you. "
        "The other players agreed, and your seat moved there."
    ),
    Parting.ELSEWHERE: gettext_noop("You came into this room in another browser."),
    Parting.RETAKEN: gettext_noop("The seat was taken back by the browser that had it before."),
}


def what_happened(table: LiveTable, user: User | None, *, is_refused: bool) -> list[str]:
    """Whatever the door's refusal does not say already."""
    former = table.room.members.filter(user=user).first() if user else None
    if user is None or former is None:
        return []
    is_barred = former.barred_until is not None and former.barred_until > timezone.now()
    is_told = is_barred or (is_refused and former.left_because == Parting.SHUT_OUT)
    return list(filter(None, ["" if is_told else _reason(former), _fate(table, former, user)]))


def _reason(former: Member) -> str:
    # In a kept room that is how every evening ends, for someone who only closes the page.
    is_usual = former.left_because == Parting.ABSENCE and former.room.is_kept
    if is_usual or former.left_because == Parting.BANNED:
        return ""
    if former.left_because == Parting.STAFF:
        return measures.removal_of(former)
    return _(_REASONS[former.left_because]) if former.left_because else ""


def _fate(table: LiveTable, former: Member, user: User) -> str:
    """In the room's latest game, if they did not stay to see it."""
    if table.stopped and table.stopped.players.filter(member=former).exists():
        if no_shows := table.no_shows(former):
            return sentences(calling_off(no_shows))
        return _("The game was stopped, and counts for nobody.")
    deal = table.deal
    seat = deal.seat_of(former) if deal else None
    if deal is None or seat is None or seat in deal.state.away:
        return ""
    if deal.still_plays(former):
        return _("You left this game or were removed, so you drop out when your turn comes.")
    return sentence(loss_of(sight_from(table, deal, seat, user), seat))
