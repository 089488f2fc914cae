"""A knockout as columns: the rounds released so far, and the shape of those to come."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.display.rounds import TableSheet, sheets_of
from tournaments.events.scorebook import Scorebook
from tournaments.formats import knockout


class Box(NamedTuple):
    sheet: TableSheet
    # For each seat, the number of the table that its player went on to.
    onward: list[int | None]


class Stage(NamedTuple):
    title: str
    boxes: list[Box]
    # For a round that is still to come: each table's size, and how many go through from it.
    planned: list[tuple[int, int]]
    is_final: bool
    leads_to_final: bool = False


def bracket_of(book: Scorebook) -> list[Stage]:
    stages = []
    for played in book.knockout:
        following = book.rounds[played.round.number : played.round.number + 1]
        next_table = {
            entrant: number
            for each in following
            for number, table in enumerate(each.seating, 1)
            for entrant in table
        }
        boxes = [
            Box(sheet, [next_table.get(line.seat.entry_id) for line in sheet.seats])
            for sheet in sheets_of(book, played.round)
        ]
        stages.append(Stage(str(played.round), boxes, [], played.round.is_final))
    stages += [] if book.event.is_over else _still_to_come(book)
    if len(stages) > 1 and stages[-1].is_final:
        stages[-2] = stages[-2]._replace(leads_to_final=True)
    return stages


def _still_to_come(book: Scorebook) -> list[Stage]:
    event = book.event
    if book.knockout:
        first = book.knockout[-1].round.number + 1
        players = sum(table.advancing for table in book.knockout[-1].tables)
    else:
        first = event.round_count + 1 if event.cut else 1
        players = min(len(book.active), event.cut or len(book.active))
    return [
        Stage(
            _("Final") if len(stage.sizes) == 1 else _("Round %(number)d") % {"number": number},
            [],
            list(zip(stage.sizes, stage.advancing, strict=True)),
            is_final=len(stage.sizes) == 1,
        )
        for number, stage in enumerate(
            knockout.stages(players, event.table_size, event.advancing), first
        )
    ]
