"""What the end of a daily hand does to its player's entry."""

from datetime import date

from django.utils import timezone

from games.bots.daily.replies import SEAT
from games.live.table import Deal
from games.models import Audience, DailyEntry, Game
from games.models.daily import AWAY, HANDS_A_DAY, LOST, first_open_day


def note_result(deal: Deal) -> None:
    entries = DailyEntry.objects.select_for_update()
    if (entry := entries.filter(pk=deal.game.daily_entry_id or 0).first()) is None:
        return
    entry.results += LOST if deal.players[SEAT].lost else AWAY
    entry.escapes = entry.results.count(AWAY)
    if len(entry.results) == HANDS_A_DAY:
        entry.finished_at = timezone.now()
        entry.is_practice |= entry.day < first_open_day()
        unseal(entry.user_id, entry.day)
        deal.game.is_sealed = False
        if not (entry.is_practice or entry.user.is_guest):
            entry.games.update(audience=Audience.LINK)
    entry.save()


def unseal(user_id: int, day: date) -> None:
    """Their own games of that day, now that they have finished it."""
    Game.objects.filter(players__user=user_id, daily_hand__day=day).update(is_sealed=False)
