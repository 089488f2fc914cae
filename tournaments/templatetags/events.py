from django import template

from tournaments.display.rounds import TableSheet
from tournaments.display.words import format_name
from tournaments.models import Entry

register = template.Library()
register.filter(format_name)


@register.filter
def paired_with(first: list[object], second: list[object]) -> list[tuple[object, object]]:
    return list(zip(first, second, strict=True))


@register.filter
def seats(sheet: TableSheet, entry: Entry | None) -> bool:
    return any(line.entry == entry and not line.seat.is_absent for line in sheet.seats)
