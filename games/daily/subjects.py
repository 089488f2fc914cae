"""How much of a day the workers have made ready. Its key is the date, and it is no secret."""

from datetime import date

from django.db.models import Count

from games.models import DailyHand
from games.news.subjects import States, Subject, Watches


def _read(watches: Watches) -> States:
    days = {key: day for key in {watch.key for watch in watches} if (day := day_named(key))}
    hands = DailyHand.objects.filter(day__in=days.values()).order_by().values_list("day")
    counts = hands.annotate(picked=Count("pk"), played=Count("bots_game"))
    ready = {day: f"{picked}.{played}" for day, picked, played in counts}
    return {watch: ready.get(days[watch.key], "0.0") for watch in watches if watch.key in days}


def day_named(text: str) -> date | None:
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None


DAILY = Subject("daily", _read, seconds=1)
