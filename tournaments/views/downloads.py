"""An event's files, and a season's."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from games.pages.links import qr_image, shareable_url
from tournaments.display import files
from tournaments.display.season import csv_rows
from tournaments.views.access import Visit, event_page
from tournaments.views.season_access import SeasonVisit, season_page


def _attachment(
    visit: Visit, ending: str, pieces: Iterable[str | bytes], kind: str
) -> HttpResponse:
    return _file(f"{slugify(visit.event.name) or visit.event.key}{ending}", pieces, kind)


def _file(name: str, pieces: Iterable[str | bytes], kind: str) -> HttpResponse:
    """One of several pieces is streamed, so that it gives way to moves and is never whole here."""
    start = list(islice(rest := iter(pieces), 2))
    sender: Any = StreamingHttpResponse if len(start) > 1 else HttpResponse
    response: HttpResponse = sender(chain(start, rest), content_type=f"{kind}; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def _spreadsheet(visit: Visit, what: str, rows: Iterable[Sequence[object]]) -> HttpResponse:
    return _attachment(visit, f"-{what}.csv", files.as_csv(rows), "text/csv")


@require_safe
@event_page
def standings(visit: Visit) -> HttpResponse:
    return _spreadsheet(visit, "standings", files.standings_rows(visit.book))


@require_safe
@event_page
def results(visit: Visit) -> HttpResponse:
    return _spreadsheet(visit, "results", files.results_rows(visit.book))


@require_safe
@event_page
def calendar(visit: Visit) -> HttpResponse:
    url = shareable_url(visit.request, visit.event.get_absolute_url())
    return _attachment(visit, ".ics", [files.as_calendar(visit.event, url)], "text/calendar")


@require_safe
@event_page
def qr_code(visit: Visit) -> HttpResponse:
    return qr_image(visit.request, visit.event.get_absolute_url())


@require_safe
@season_page
def season(visit: SeasonVisit) -> HttpResponse:
    rows = csv_rows(visit.table, drops=bool(visit.season and visit.season.best))
    name = slugify(f"{visit.club.name} {visit.title}") or visit.club.key
    return _file(f"{name}.csv", files.as_csv(rows), "text/csv")
