"""The pages of an event that anyone may read. Each keeps itself up to date."""

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.names import name_key
from games.pages import indexing
from games.pages.links import shareable_url
from games.pages.search import searched_for
from tournaments.clubs import privacy, series
from tournaments.display import bracket, log, rounds, standings, words
from tournaments.events import calls, clashes, drawing, entries, people, stages, ticking, vacancies
from tournaments.events.lock import draft_of
from tournaments.events.tenures import Tenures
from tournaments.formats.standings import knockout_columns
from tournaments.formats.tables import MAX_ENTRANTS, duplicate_sizes
from tournaments.models import Deed, Entry, EntryStatus, Event, LogLine, Round, Seat, Status
from tournaments.models.club import BELONGING, ORGANISING
from tournaments.views.access import Visit, account_of, event_page
from tournaments.views.forms import PenaltyForm
from tournaments.views.phones import sign_for

_TABLES_ON_THE_OVERVIEW = 16
_TABLES_A_PAGE = 30
_PAGE = 100


@require_safe
@never_cache
@indexing.public(
    gettext_lazy("Getaway tournaments that you can enter or follow, and the results of past ones.")
)
def event_list(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    roles = user.club_roles if user else None
    own_clubs = roles.filter(role__in=BELONGING).values("club") if roles else []
    entered = user.entries.exclude(status=EntryStatus.OUT).values("event") if user else []
    events = privacy.events_for(user).select_related("club")
    ahead = events.filter(status__in=(Status.OPEN, Status.RUNNING)).order_by("-status", "starts_at")
    soonest = series.without_later_dates(ahead)
    mine = Q(pk__in=entered) | Q(club__in=own_clubs)
    finished = events.filter(status=Status.FINISHED).order_by("-starts_at")
    context = {
        "own": ahead.filter(Q(pk__in=entered) | Q(pk__in=soonest.filter(mine)))[:50],
        "others": soonest.exclude(mine).exclude(calls.long_overdue())[:50],
        "page": Paginator(finished, 10).get_page(request.GET.get("page")),
        "organised": roles.filter(role__in=ORGANISING).select_related("club") if roles else (),
    }
    return render(request, "events/list.html", context)


@require_safe
@event_page
def overview(visit: Visit) -> HttpResponse:
    event, book, user, own = visit.event, visit.book, account_of(visit.request), visit.own_entry
    if not (event.is_unlisted or event.club.is_unlisted):
        about = event.about or _("A tournament of the card game Getaway: its players and results.")
        indexing.allow(visit.request, about, event.get_absolute_url())
    latest = visit.latest_round
    playing = latest if latest and latest.is_being_played else None
    sheets = []
    if latest:
        tables = book.rounds[-1].tables if book.rounds else []
        few = len(tables) <= _TABLES_ON_THE_OVERVIEW
        sheets = rounds.sheets_of(
            book, latest, None if few else latest.tables.filter(seats__entry=own or 0)
        )
    waiting = [entry for entry in book.entries.values() if entry.status == EntryStatus.WAITING]
    is_in = own is not None and own.is_in
    leaders, tied_below = standings.top_of(standings.leaders(book))
    return visit.render(
        "overview",
        refusal=entries.why_not_register(event, user, own) if user and not is_in else "",
        clash=clashes.warning_for(event, user),
        namesake=people.typed_namesake(event, user) if user and not own else None,
        entered=len(book.active),
        waiting=len(waiting),
        own_wait=waiting.index(own) + 1 if own in waiting else 0,
        own_seat=_own_seat_among(sheets, own) if playing else None,
        sheets=sheets,
        more_rounds=drawing.has_round_after(event, latest) and not (latest and latest.is_knockout),
        round=latest,
        leaders=leaders,
        tied_below=tied_below,
        withdrawal=_unasked_withdrawal(event, own),
        heading=words.heading_of(book.columns[0]),
        has_no_winner=standings.has_no_winner(book),
        facts=words.facts_of(event, user),
        link=shareable_url(visit.request, event.get_absolute_url()),
        **(_next_step(visit, playing) if visit.organises else {}),
    )


def _own_seat_among(sheets: list[rounds.TableSheet], own: Entry | None) -> Seat | None:
    """Someone who was moved has also left an empty one."""
    seats = (line.seat for sheet in sheets for line in sheet.seats if line.seat.entry == own)
    return min(seats, key=lambda seat: seat.is_absent, default=None)


def _unasked_withdrawal(event: Event, own: Entry | None) -> LogLine | None:
    """If they are out because they did not come."""
    if own is None or own.status != EntryStatus.OUT:
        return None
    unasked = (Deed.NO_SHOW, Deed.NOT_CHECKED_IN)
    latest = event.log.filter(entry=own, deed__in=(*unasked, Deed.WITHDREW, Deed.ENTERED)).first()
    return latest if latest and latest.deed in unasked else None


def _next_step(visit: Visit, playing: Round | None) -> dict[str, object]:
    event, book = visit.event, visit.book
    players = len(stages.starters(event)) if event.status == Status.OPEN else len(book.active)
    empty_seats = 0
    if event.is_duplicate and not event.is_over and not entries.why_closed_to_newcomers(event):
        empty_seats = len(duplicate_sizes(players, event.table_size)) * event.table_size - players
    unseated: list[Entry] = []
    if playing and not event.is_online and not playing.is_knockout and book.rounds:
        unseated = [book.entries[pk] for pk in sorted(book.active - book.rounds[-1].entrants)]
    return {
        "starters": players,
        "left_out": sum(e.is_in and not e.checked_in for e in book.entries.values())
        if event.needs_check_in
        else 0,
        "empty_seats": empty_seats,
        "unseated": unseated,
        "draft": draft_of(event),
        "next_date": series.date_after(event) if event.is_over else None,
        "playing": playing,
        "tables_left": playing.tables.filter(finished_at=None).count() if playing else 0,
    }


@require_safe
@event_page
def standings_page(visit: Visit) -> HttpResponse:
    book = visit.book
    lines, placings = standings.standing_lines(book), standings.placing_lines(book)
    page = Paginator(lines or placings, _PAGE).get_page(visit.request.GET.get("page"))
    return visit.render(
        "standings",
        page=page,
        rows=standings.rows_of(book, page.start_index() - 1, page.end_index(), visit.own_entry)
        if lines
        else "",
        knockout_places=[line for line in placings if line.reached][:_PAGE] if lines else [],
        has_columns=bool(lines),
        own_place=standings.place_of(book, visit.own_entry),
        has_no_winner=standings.has_no_winner(book),
        has_knockout=bool(book.knockout),
        headings=[words.heading_of(column) for column in book.columns],
    )


def _visible_rounds(visit: Visit) -> dict[int, Round]:
    every = visit.event.rounds.defer("deals")
    return {each.number: each for each in every if each.released_at or visit.organises}


def _gone(visit: Visit) -> HttpResponse:
    """A round may be taken back while its page is open."""
    url = visit.event.get_absolute_url()
    return (
        HttpResponseClientRedirect(url) if "X-Version" in visit.request.headers else redirect(url)
    )


@require_safe
@event_page
def round_page(visit: Visit, number: int) -> HttpResponse:
    event, every = visit.event, _visible_rounds(visit)
    if (round_ := every.get(number)) is None:
        return _gone(visit)
    unsettled = round_.released_at is None or (round_.is_being_played and not event.is_online)
    may_swap = visit.organises and unsettled and not event.is_over
    # A swap may be between any two tables, so an organiser then has them all on one page.
    pages = Paginator(
        round_.tables.values_list("pk", flat=True), MAX_ENTRANTS if may_swap else _TABLES_A_PAGE
    )
    page = pages.get_page(visit.request.GET.get("page"))
    return visit.render(
        "round",
        page=page,
        round=round_,
        rounds=list(every.values()),
        sheets=rounds.sheets_of(visit.book, round_, round_.tables.filter(pk__in=list(page))),
        may_swap=may_swap,
    )


@require_safe
@event_page
def printed_round(visit: Visit, number: int) -> HttpResponse:
    if (round_ := _visible_rounds(visit).get(number)) is None:
        return _gone(visit)
    sheets = rounds.sheets_of(visit.book, round_)
    seated = [(line.entry, s.table) for s in sheets for line in s.seats if not line.seat.is_absent]
    by_name = sorted(seated, key=lambda pair: name_key(pair[0].name))
    return visit.render("print", round=round_, sheets=sheets, by_name=by_name, sign=sign_for(visit))


@require_safe
@event_page
def bracket_page(visit: Visit) -> HttpResponse:
    book = visit.book
    return visit.render(
        "bracket",
        stages=bracket.bracket_of(book) if visit.event.has_knockout else [],
        headings=[words.heading_of(column) for column in knockout_columns(book.scoring)],
    )


@require_safe
@event_page
def players(visit: Visit) -> HttpResponse:
    wanted, everyone = searched_for(visit.request), list(visit.book.entries.values())
    everyone = [entry for entry in everyone if not entry.status_before_merge]
    last = ticking.last_time(visit.event) if visit.organises else None

    def order(entry: Entry) -> tuple[int, str]:
        waits = entry.status == EntryStatus.WAITING
        return EntryStatus.values.index(entry.status), "" if waits else name_key(entry.name)

    listed = sorted((e for e in everyone if name_key(wanted) in name_key(e.name)), key=order)
    return visit.render(
        "players",
        page=Paginator(listed, _PAGE).get_page(visit.request.GET.get("page")),
        wanted=wanted,
        entered=len(visit.book.active),
        checked_in=sum(entry.is_in and entry.checked_in for entry in everyone),
        has_last_time=last is not None and visit.event.status == Status.OPEN,
        closed=entries.why_closed_to_newcomers(visit.event),
    )


@require_safe
@event_page
def player(visit: Visit, entry_id: int) -> HttpResponse:
    event, book = visit.event, visit.book
    entry = event.entries.filter(pk=entry_id).select_related("user", "replaced_in").first()
    if entry is None:
        return _gone(visit)
    place_id = entry.replaced_in_id or entry.pk
    current = event.rounds.filter(finished_at=None).first() if visit.organises else None
    movable = current and not (
        current.is_knockout or event.is_duplicate or (event.is_online and current.released_at)
    )
    seat = entry.seats.filter(
        table__round=current, table__finished_at=None, is_absent=False
    ).first()
    return visit.render(
        "player",
        entry=entry,
        place=standings.place_of(book, entry),
        heir=vacancies.next_in_line(event, entry) if visit.organises and entry.is_in else None,
        line=next((line for line in standings.standing_lines(book) if line.entry == entry), None),
        heading=words.heading_of(book.columns[0]),
        history=[
            (each.round, sheet)
            for each in book.rounds
            if place_id in each.entrants
            for sheet in rounds.sheets_of(
                book, each.round, each.round.tables.filter(seats__entry=place_id)
            )
            if entry in rounds.people_in(book, sheet, place_id)
        ],
        seat=seat,
        current=current,
        open_tables=current.tables.filter(finished_at=None)
        .exclude(pk=seat.table_id if seat else 0)
        .annotate(players=Count("seats", filter=Q(seats__is_absent=False)))
        .order_by("players", "number")
        if current and movable
        else (),
        penalty_form=PenaltyForm(),
    )


@require_safe
@event_page
def log_page(visit: Visit) -> HttpResponse:
    page = Paginator(visit.event.log.select_related("actor"), _PAGE).get_page(
        visit.request.GET.get("page")
    )
    listed, names = list(page), visit.event.entries.in_bulk()
    tenures = Tenures(visit.event, names)
    return visit.render(
        "log", page=page, lines=[(line, log.sentence_of(line, names, tenures)) for line in listed]
    )
