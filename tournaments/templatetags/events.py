from django import template

from tournaments.display.rounds import TableSheet
from tournaments.display.sent_results import WaitingGame, waiting_games
from tournaments.display.words import format_name
from tournaments.events.scorebook import scorebook_of
from tournaments.models import Entry, Event

register = template.Library()
register.filter(format_name)


@register.simple_tag
def results_sent_in(event: Event, organises: bool) -> list[WaitingGame]:
    if event.is_online or not organises:
        return []
    return waiting_games(event, scorebook_of(event).entries)


@register.filter
def paired_with(first: list[object], second: list[object]) -> list[tuple[object, object]]:
    return list(zip(first, second, strict=True))


@register.filter
def seats(sheet: TableSheet, entry: Entry | None) -> bool:
    return any(line.entry == entry and not line.seat.is_absent for line in sheet.seats)
