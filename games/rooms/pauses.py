"""A pause that anyone in a room may ask for, and that its host grants and ends."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import throttle
from games.errors import RefusedError
from games.live import pausing
from games.live.changes import NoChangeError, changing_table
from games.live.table import Deal, LiveTable, Notice
from games.rooms.hosting import check_host

ASKING = throttle.Limit("pause", times=3, seconds=300)


def ask(room_id: int, user_id: int) -> None:
    with changing_table(room_id) as table:
        member, deal = table.member(user_id), _pausable(table)
        if deal.game.paused_at or table.asking_for_a_pause:
            raise NoChangeError
        try:
            throttle.spend(ASKING, user_id)
        except throttle.ThrottledError as error:
            raise RefusedError(_("You can ask for a pause three times in five minutes.")) from error
        deal.game.pause_asked_by = member
        deal.game.save(update_fields=["pause_asked_by"])


def turn_down(room_id: int, user_id: int) -> None:
    """By the host, or by whoever asked."""
    with changing_table(room_id) as table:
        deal, asker = _pausable(table), table.asking_for_a_pause
        if asker is None:
            raise NoChangeError
        if asker.user_id != user_id:
            check_host(table, user_id)
            wording = gettext_noop("The host chose not to pause the game.")
            table.notices.append(Notice(wording, only_for=asker))
        deal.game.pause_asked_by = None
        deal.game.save(update_fields=["pause_asked_by"])


def grant(room_id: int, user_id: int) -> None:
    with changing_table(room_id) as table:
        deal = _pausable(table)
        check_host(table, user_id)
        if deal.game.paused_at:
            raise NoChangeError
        pausing.pause(deal, by_host=True)


def end(room_id: int, user_id: int) -> None:
    with changing_table(room_id) as table:
        deal = _pausable(table)
        check_host(table, user_id)
        if not deal.game.paused_at:
            raise NoChangeError
        if not deal.game.is_paused_by_host:
            raise RefusedError(
                _("A moderator or an organiser paused this game, and must end that.")
            )
        pausing.resume(table, deal)


def _pausable(table: LiveTable) -> Deal:
    if not table.room.kind.is_hosted:
        raise RefusedError(_("Only a game that has a host can be paused."))
    if not table.running:
        raise RefusedError(_("No game is being played."))
    return table.running
