"""A person's entries: in their download, into their account, and gone with it."""

from typing import Any

from accounts.models import User
from games.live.daily import unseal
from games.models import DailyEntry, Game
from games.rooms import membership


def export(user: User, **kwargs: Any) -> dict[str, Any]:
    """Their hands are among their games, once they have finished that day."""
    return {
        "daily_deals": [
            {
                "day": entry.day,
                "got_away": entry.got_away,
                "is_practice": entry.is_practice,
                "is_second_look": entry.is_second_look,
                "started_at": entry.started_at,
                "finished_at": entry.finished_at,
            }
            for entry in user.daily_entries.order_by("day", "pk")
        ]
    }


def erase(user: User, **kwargs: Any) -> None:
    user.daily_entries.all().delete()


def adopt(guest: User, account: User, **kwargs: Any) -> None:
    """On a day that both have begun, the account's entry stands, whichever did better."""
    User.objects.filter(pk=account.pk).select_for_update(no_key=True).get()
    counted = account.daily_entries.filter(is_practice=False)
    for own in counted.filter(day__in=guest.daily_entries.values("day")):
        _give_way(guest, own)
    guest.daily_entries.update(user=account)


def _give_way(guest: User, own: DailyEntry) -> None:
    games = Game.objects.filter(daily_entry__user=guest, daily_entry__day=own.day)
    for room_id in games.filter(finished_at=None).values_list("room", flat=True):
        membership.leave(room_id, guest.pk)
    if own.finished_at:
        unseal(guest.pk, own.day)
    else:
        if games.count() > own.games.count():
            DailyEntry.objects.filter(pk=own.pk).update(is_second_look=True)
        games.update(is_sealed=True)
    guest.daily_entries.filter(day=own.day).delete()
