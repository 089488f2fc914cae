"""Results and penalties from organisers, and what a correction does to the rounds after it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.rules import MIN_PLAYERS
from games.errors import RefusedError
from tournaments.events import drawing, online, stages, tally
from tournaments.events.acting import check_running, entry_in, organising, table_in
from tournaments.events.lineups import lineup_of
from tournaments.events.lock import latest_round, note
from tournaments.events.scorebook import Scorebook
from tournaments.formats.knockout import ALL_BUT_THE_LAST
from tournaments.formats.scoring import Finish, bears_out
from tournaments.models import (
    Deed,
    Entry,
    Event,
    Format,
    Penalty,
    Result,
    Round,
    Seat,
    SentResult,
    Status,
    Table,
    Verdict,
)

MAX_PENALTY = 100


class ClashError(RefusedError):
    """Another organiser has dealt with this game since the page was drawn."""

    def __init__(self) -> None:
        super().__init__(_("This game’s result was changed while you were looking."))


def players_of(table: Table, result: Result | None) -> list[int | None]:
    """The entry ids that an order for this game must hold. A stand-in bot is None."""
    if result and result.was_played:
        return [finish.entrant for finish in result.outcome.finishes]
    return list(table.seats.filter(is_absent=False).values_list("entry", flat=True))


def fewest_players(round_: Round) -> int:
    """Nobody else can be seated in a knockout, so the last two settle it between them."""
    return 2 if round_.is_knockout else MIN_PLAYERS


def needs_whole_order(event: Event, round_: Round) -> bool:
    """Where the loser alone would leave open who goes through, or who has won."""
    if round_.is_knockout:
        return round_.is_final or event.advancing != ALL_BUT_THE_LAST
    return event.is_duplicate


def record(
    event_id: int,
    organiser: User,
    table_id: int,
    number: int,
    order: list[int | None],
    *,
    replaces: int | None = None,
    lineup: str | None = None,
) -> None:
    """`order` is everyone as they finished, or the loser alone.

    `replaces` and `lineup` are the result and the players that the organiser was shown.
    """
    with organising(event_id, organiser) as event:
        table = table_in(event, table_id)
        earlier = result_of(event, table, number)
        if event.is_online and not (earlier and earlier.was_played):
            raise RefusedError(
                _("Online, results come from the games. Only a played one can be corrected.")
            )
        players = players_of(table, earlier)
        if lineup is not None:
            check_lineup(players, lineup)
        finishes = finishes_from(event, table, players, order)
        if earlier and earlier.pk != replaces and bears_out(earlier.outcome.finishes, finishes):
            return
        check_on_show(earlier, replaces)
        store_result(event, organiser, table, number, finishes, earlier)


def store_result(
    event: Event,
    organiser: User,
    table: Table,
    number: int,
    finishes: list[Finish],
    earlier: Result | None,
    sent: SentResult | None = None,
) -> None:
    """It also answers everyone who has sent in a result for that game."""
    with _correcting(event, organiser, table.round):
        if earlier:
            earlier.delete()
        tally.write_result(event, table, number, finishes, earlier.game if earlier else None)
        if sent:
            note(event, organiser, Deed.CONFIRMED, sent.sender, at=table, game=number)
        deed, was = (Deed.CORRECTED, earlier.finishes) if earlier else (Deed.RECORDED, None)
        note(event, organiser, deed, at=table, game=number, result=finishes, was=was)
    for each in table.sent_results.filter(number=number):
        if bears_out(finishes, each.outcome):
            each.verdict = Verdict.CONFIRMED
        elif each.verdict == Verdict.WAITING:
            each.verdict = Verdict.TURNED_DOWN
        each.save()


def result_of(event: Event, table: Table, number: int) -> Result | None:
    """Refuses if that game cannot be given one."""
    if table.round.released_at is None:
        raise RefusedError(_("That round has not been released."))
    if table.round.deals and table.round.is_being_played:
        raise RefusedError(_("A duplicate result can be changed once every table has finished."))
    if not 1 <= number <= event.games_per_round:
        raise RefusedError(_("A round has games 1 to %(last)d.") % {"last": event.games_per_round})
    return table.results.filter(number=number).first()


def check_on_show(result: Result | None, shown_id: int | None) -> None:
    if (result and result.pk) != shown_id:
        raise ClashError


def check_lineup(players: list[int | None], shown: str) -> None:
    if lineup_of(players) != shown:
        raise RefusedError(_("The players at this table have changed. Nothing was saved."))


def finishes_from(
    event: Event, table: Table, players: list[int | None], order: list[int | None]
) -> list[Finish]:
    size = len(players)
    if size < fewest_players(table.round):
        raise RefusedError(_("A game needs three. Seat someone else here, or end the table."))
    if len(order) == 1 and order[0] in players:
        if needs_whole_order(event, table.round) or None in players:
            raise RefusedError(_("This table needs the whole finishing order."))
        return [Finish(p, size if p in order else None, p in order) for p in players]
    if sorted(p or 0 for p in order) != sorted(p or 0 for p in players):
        raise RefusedError(_("The order must name everyone at the table, once each."))
    unplaced = list(enumerate(order, 1))
    finishes = []
    for player in players:
        place = unplaced.pop([each for _place, each in unplaced].index(player))[0]
        finishes.append(Finish(player, place, place == size))
    return finishes


def undo(event_id: int, organiser: User, table_id: int, number: int, result_id: int | None) -> None:
    """Online, the game is then played again."""
    with organising(event_id, organiser) as event:
        table = table_in(event, table_id)
        result, last = result_of(event, table, number), latest_round(event)
        if result is None:
            raise RefusedError(_("That game has no result to undo."))
        check_on_show(result, result_id)
        if last != table.round:
            wording = _(
                "%(round)s has been released. Correct this result, or take back that round first."
            )
            raise RefusedError(wording % {"round": last})
        if table.round.deals:
            raise RefusedError(_("A duplicate deal cannot be played again. Correct its result."))
        if table.game_id:
            raise RefusedError(_("This table is playing its next game. Wait for that to end."))
        if not event.is_online and not set(players_of(table, result)) <= set(
            players_of(table, None)
        ):
            raise RefusedError(
                _("Someone who played that game has left the table. Correct its result instead.")
            )
        if _has_gained_a_mover(table, result):
            raise RefusedError(
                _("Someone has moved to this table since that game. Correct its result instead.")
            )
        note(event, organiser, Deed.UNDONE, at=table, game=number, was=result.finishes)
        result.delete()
        if table.finished_at:
            table.finished_at = table.room = table.round.finished_at = None
            table.save()
            table.round.save()
        drawing.discard_draft(event)
        event.status, event.release_at = Status.RUNNING, None
        stages.store_final_ranks(event)


def _has_gained_a_mover(table: Table, result: Result) -> bool:
    """Entered again, the game would count twice for someone who played it at another table."""
    others = Result.objects.filter(table__round=table.round, number=result.number).exclude(
        table=table
    )
    elsewhere = {finish.entrant for other in others for finish in other.outcome.finishes}
    return not elsewhere.isdisjoint(players_of(table, None))


def end_table(event_id: int, organiser: User, table_id: int) -> None:
    with organising(event_id, organiser) as event:
        check_running(event)
        table = table_in(event, table_id)
        if table.finished_at or table.round.released_at is None:
            raise RefusedError(_("That table is not in play."))
        if table.room_id:
            online.close_room(table)
            # Read after the room's lock, so a game that has just ended is sure to be counted.
            if table.game:
                online.collect(event, table, table.game)
        tally.call_off_the_rest(event, table)
        note(event, organiser, Deed.TABLE_ENDED, at=table)


def penalise(event_id: int, organiser: User, entry_id: int, amount: int, reason: str) -> None:
    with organising(event_id, organiser) as event:
        entry = entry_in(event, entry_id)
        round_ = event.rounds.filter(released_at__isnull=False, tables__seats__entry=entry).last()
        if round_ is None:
            raise RefusedError(_("%(name)s has not played yet.") % {"name": entry.shown_name})
        with _correcting(event, organiser, round_):
            entry.penalties.create(round=round_, amount=amount, reason=reason)
            note(event, organiser, Deed.PENALISED, entry, count=amount, reason=reason)


def pardon(event_id: int, organiser: User, penalty_id: int) -> None:
    with organising(event_id, organiser) as event:
        if penalty := Penalty.objects.filter(round__event=event, pk=penalty_id).first():
            with _correcting(event, organiser, penalty.round):
                penalty.delete()
                note(event, organiser, Deed.PARDONED, penalty.entry, count=penalty.amount)


@contextmanager
def _correcting(event: Event, organiser: User, changed: Round) -> Iterator[None]:
    """Round a change to the scores of `changed`: keeps what was drawn from them in step."""
    later = event.rounds.filter(
        number__gt=changed.number, is_knockout=True, released_at__isnull=False
    )
    following = later.first()
    before = _qualifiers_for(event, following) if following else []
    withdrawn = _withdrawn_qualifiers(event, following) if following else set()
    yield
    if following:
        for entry in _withdrawn_qualifiers(event, following) - withdrawn:
            wording = _(
                "That would put %(name)s through, who has withdrawn. Bring them back in first."
            )
            raise RefusedError(wording % {"name": entry.shown_name})
        for was, now in zip(before, _qualifiers_for(event, following), strict=True):
            _replace(
                event,
                organiser,
                following,
                [e for e in was if e not in now],
                [e for e in now if e not in was],
            )
    if (
        event.format != Format.LEAGUE
        or event.rounds.filter(released_at=None, is_knockout=True).exists()
    ):
        drawing.discard_draft(event)
    if event.is_over:
        stages.store_final_ranks(event)


def _qualifiers_for(event: Event, knockout_round: Round) -> list[list[int]]:
    book = Scorebook(event)
    before, itself = book.rounds[knockout_round.number - 2 : knockout_round.number]
    return book.qualifiers(before, book.active | itself.entrants)


def _withdrawn_qualifiers(event: Event, knockout_round: Round) -> set[Entry]:
    book = Scorebook(event)
    before, itself = book.rounds[knockout_round.number - 2 : knockout_round.number]
    through = {pk for group in book.qualifiers(before, book.entries) for pk in group}
    return {
        book.entries[pk]
        for pk in through - book.active - itself.entrants
        if book.entries[pk].name and not book.entries[pk].is_disqualified
    }


def _replace(
    event: Event, organiser: User, following: Round, out: list[int], through: list[int]
) -> None:
    """Whoever now goes through takes the seat of whoever no longer does."""
    seats = Seat.objects.filter(table__round=following).select_related("entry", "table__round")
    newcomers = [entry_id for entry_id in through if not seats.filter(entry=entry_id).exists()]
    for seat, entry_id in zip(seats.filter(entry__in=out), newcomers, strict=False):
        former, last = seat.entry, latest_round(event)
        if seat.table.game_id or seat.table.results.exists():
            raise RefusedError(_what_to_undo(event, seat, last))
        seat.entry, seat.is_absent = entry_in(event, entry_id), False
        seat.save()
        online.change_occupant(seat)
        note(event, organiser, Deed.REPLACED, seat.entry, former, at=following)


def _what_to_undo(event: Event, seat: Seat, last: Round | None) -> str:
    following = seat.table.round
    if following != last:
        remedy = _("First take back every round from %(last)s down to %(round)s.")
    elif event.is_online:
        remedy = _("First take back %(round)s.")
    else:
        remedy = _("First undo the results at that table.")
    cause = _("That would put out %(name)s, who has begun to play in %(round)s at table %(table)d.")
    names = {
        "name": seat.entry.shown_name,
        "round": following,
        "table": seat.table.number,
        "last": last,
    }
    return f"{cause % names} {remedy % names}"
