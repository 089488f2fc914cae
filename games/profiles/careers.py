"""Adds up a person's real games. A long history is kept as a `Career`, so few are read."""

from collections import defaultdict
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple

from django.db.models import Case, Q, QuerySet, Value, When

from accounts.queries import built_once, first
from games.models import Career, Player
from games.news.subjects import version_of
from games.profiles.totals import Rival, Seat, Totals, most_met_first
from games.replays.access import listed_for

SHORT_LIST = 8
KEPT_FROM_GAMES = 60
# The newest are never added for good, as a game with a lower id may have yet to be committed.
_UNSETTLED_GAMES = 5
_EVERYONE = 0


class Figures(NamedTuple):
    totals: Totals
    # `totals` may hold only the most often met.
    opponents_met: int


class _Mark(NamedTuple):
    """The totals have every game up to `through`, but for those that are `open`."""

    through: int = 0
    open: tuple[int, ...] = ()
    # When the last of them finished.
    ended: float = 0


def figures_of(owner_id: int, viewer_id: int | None, *, whole: bool = False) -> Figures:
    """Of the games that the viewer may be told of. Ask for them `whole` to have every opponent."""
    if viewer_id == owner_id:
        return _figures(owner_id, owner_id, whole)
    public = _figures(owner_id, _EVERYONE, whole)
    if viewer_id and str(viewer_id) in public.totals.met_unlisted:
        return _figures(owner_id, viewer_id, whole)
    return public


def _figures(owner_id: int, reader_id: int, whole: bool) -> Figures:
    shown = first(_shown(owner_id, reader_id))
    mark = _Mark(*shown["mark"]) if shown else _Mark()
    seats = _seats_after(mark, owner_id, reader_id)
    if shown and shown["version"] == version_of(seats) and not whole:
        return Figures(Totals(**shown["totals"]), shown["met"])
    if shown or len(seats) >= KEPT_FROM_GAMES:
        totals = _brought_up(owner_id, reader_id)
    else:
        totals = _added(Totals(), _finished(seats), _rivals_after(mark, owner_id))
    return Figures(totals, len(totals.met))


def _brought_up(owner_id: int, reader_id: int) -> Totals:
    """The row comes before the reading, so `Career.forget` is sure to delete one that is stale."""
    career, _is_new = Career.objects.get_or_create(owner_id=owner_id, reader_id=reader_id)
    mark = _Mark(*career.shown["mark"]) if career.shown else _Mark()
    totals, seats = Totals(**career.totals or {}), _seats_after(mark, owner_id, reader_id)
    if any(_end_of(seat) <= mark.ended for seat in _finished(seats)):  # It was played offline.
        mark, totals = _Mark(), Totals()
        seats = _seats_after(mark, owner_id, reader_id)
    rivals, finished = _rivals_after(mark, owner_id), _finished(seats)
    settled = _settled_among(finished)
    _added(totals, settled, rivals)
    if settled:
        done = {seat.game_id for seat in settled}
        seats = [seat for seat in seats if seat.game_id not in done]
        through = max(mark.through, *done)
        still_open = tuple(seat.game_id for seat in seats if seat.game_id <= through)
        mark = _Mark(through, still_open, _end_of(settled[-1]))
    whole = replace(totals, met=dict(totals.met), met_unlisted=dict(totals.met_unlisted))
    _added(whole, finished[len(settled) :], rivals)
    most_met = dict(sorted(whole.met.items(), key=most_met_first)[:SHORT_LIST])
    brief = vars(replace(whole, met=most_met))
    shown = {"mark": mark, "version": version_of(seats), "totals": brief, "met": len(whole.met)}
    if not career.shown or career.shown["version"] != shown["version"] or settled:
        Career.objects.filter(pk=career.pk).update(shown=shown, totals=vars(totals))
    return whole


def _settled_among(finished: list[Seat]) -> list[Seat]:
    """Streaks need them in order, so none is settled after one that is not."""
    newest = sorted(seat.game_id for seat in finished)[-_UNSETTLED_GAMES:]
    settled = [*takewhile(lambda s: not s.is_sealed and s.game_id not in newest, finished)]
    while settled and _end_of(settled[-1]) == _end_of(finished[len(settled)]):
        settled.pop()
    return settled


def _finished(seats: list[Seat]) -> list[Seat]:
    return sorted((seat for seat in seats if seat.place), key=lambda s: (_end_of(s), s.game_id))


def _end_of(seat: Seat) -> float:
    return seat.finished_at.timestamp() if seat.finished_at else 0


def _added(totals: Totals, seats: list[Seat], rivals: dict[int, list[Rival]]) -> Totals:
    for seat in seats:
        totals.add(seat, rivals[seat.game_id])
    return totals


def _seats_after(mark: _Mark, owner_id: int, reader_id: int) -> list[Seat]:
    rows = _seats(owner_id, mark.through, mark.open, reader_id == owner_id, reader_id or None)
    return [*map(Seat._make, rows)]


def _rivals_after(mark: _Mark, owner_id: int) -> dict[int, list[Rival]]:
    rivals = defaultdict(list)
    for game_id, *rival in _rivals(owner_id, mark.through, mark.open):
        rivals[game_id].append(Rival(*rival))
    return rivals


def _own(owner_id: int, through: int, still_open: tuple[int, ...]) -> QuerySet[Player]:
    """Two conditions that each name the owner, so that each is read from the index."""
    after = Q(user=owner_id, game__gt=through) | Q(user=owner_id, game__in=still_open)
    return Player.objects.filter(after).order_by("game_id")


@built_once
def _shown(owner_id: int, reader_id: int) -> QuerySet[Career, Any]:
    kept = Career.objects.filter(owner=owner_id, reader_id=reader_id)
    return kept.values_list("shown", flat=True)


@built_once
def _seats(
    owner_id: int, through: int, still_open: tuple[int, ...], is_own: bool, viewer_id: int | None
) -> QuerySet[Player, Any]:
    is_listed = Case(When(listed_for(viewer_id), then=True), default=False)
    seats: QuerySet[Any] = _own(owner_id, through, still_open)
    return seats.filter(game__is_practice=False, game__is_aborted=False).values_list(
        *("game", "game__finished_at", "game__is_sealed", Value(True) if is_own else is_listed),
        *Seat._fields[4:],
    )


@built_once
def _rivals(owner_id: int, through: int, still_open: tuple[int, ...]) -> QuerySet[Player, Any]:
    others = Player.objects.filter(game__in=_own(owner_id, through, still_open).values("game"))
    told = ("user", "bot", "name", "is_remote", "user__is_active", "place")
    return others.exclude(user=owner_id).order_by().values_list("game", *told)
