"""The one write path: every move, whoever or whatever makes it, is stored by `make_move`."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import disk
from accounts.models import Switches
from games import engine
from games.bots.daily import replies
from games.display.sentences import sentence
from games.engine import Action, Move, Phase, Refusal, Setup
from games.engine.cards import Cards
from games.engine.chance import SYSTEM_RANDOM
from games.engine.record import Record
from games.engine.snapshot import state_to_json
from games.errors import RefusedError
from games.live import (
    capacity,
    one_clock,
    pacing,
    reserves,
    result_counts,
    rotation,
    standing_in,
    takes,
)
from games.live.anchors import anchors
from games.live.changes import changing_table
from games.live.results import record_result
from games.live.rows import insert_row, update_row
from games.live.table import ChangingTable, Deal
from games.models import Audience, Cause, Controller, Game, Member, Player, StoredMove
from games.tableview.messages import message
from games.tableview.narration import Step

# Moves that may land between a click and its arrival without changing what it meant.
HARMLESS_BEFORE = {
    Action.PLAY: {Action.OFFER, Action.DECLINE},
    Action.TAKE: {Action.PLAY, Action.DRAW},
    Action.OFFER: {Action.PLAY},
    Action.ACCEPT: {Action.PLAY},
    Action.DECLINE: {Action.PLAY},
}


def submit_move(
    room_id: int, user_id: int, game_key: str, seen_seq: int, action: Action, cards: Cards = ()
) -> None:
    """A person's move, made on the table as it stood after move number `seen_seq`."""
    with changing_table(room_id, by_a_move=True) as table:
        take_move(table, user_id, game_key, seen_seq, action, cards)


def take_move(
    table: ChangingTable, user_id: int, game_key: str, seen_seq: int, action: Action, cards: Cards
) -> None:
    deal, seat = _seat_in(table, user_id)
    deal.check_not_paused()
    move = Move(seat, action, cards)
    if game_key != deal.game.key or _is_stale(deal, seen_seq, move):
        raise RefusedError(sentence(message("reply.moved_on")))
    standing_in.end(table, deal, table.member(user_id))
    refusal = engine.refusal_of(deal.state, move)
    if action is Action.TAKE and takes.must_wait(deal, refusal):
        takes.queue(table, deal, seat)
    elif refusal:
        raise RefusedError(_(refusal.value))
    else:
        make_move(table, move)


def cancel_take(room_id: int, user_id: int) -> None:
    with changing_table(room_id) as table:
        deal, seat = _seat_in(table, user_id)
        takes.cancel(table, deal, seat)


def games_may_start() -> bool:
    has_room = not (capacity.is_site_full() or disk.is_kept_for_running_games())
    return Switches.current().new_games_allowed and has_room


def too_busy_for_a_game() -> str:
    return _("The site is too busy to start a new game just now. Games in progress come first.")


def check_games_may_start(*, even_if_full: bool = False) -> None:
    if not Switches.current().new_games_allowed:
        raise RefusedError(
            _("No new games can start just now, as the site is about to be updated.")
        )
    if not even_if_full and disk.is_kept_for_running_games():
        raise RefusedError(
            _("No new games can start until this site’s admin makes room on its disk.")
        )
    if not even_if_full and capacity.is_site_full():
        capacity.SHED.labels("games").inc()
        raise RefusedError(too_busy_for_a_game())


def begin_game(
    table: ChangingTable,
    lineup: list[Member],
    setup: Setup,
    dealer: int | None,
    *,
    practice_after: tuple[Move, ...] | None = None,
    sealed: bool = False,
    **fields: object,
) -> None:
    """`practice_after` makes it a practice game, in which those moves have already been made.

    `fields` are any more of the game's own.
    """
    check_games_may_start(even_if_full=table.room.kind.is_dealt_when_full)
    if busy := one_clock.busy_among(lineup, table.room):
        raise one_clock.refusal_for(busy[0])
    room, record = table.room, Record(setup, practice_after or ())
    game = Game.create_from(
        record,
        None,
        room=room,
        dealer=dealer,
        show_counts=room.show_counts,
        is_anticlockwise=room.is_anticlockwise,
        loser_word=room.loser_word,
        audience=Audience.EVERYONE if room.has_public_games else Audience.PLAYERS,
        is_ranked=room.kind.is_rated,
        awaits_rating=room.kind.is_rated,
        is_practice=practice_after is not None or room.kind.is_for_the_queue,
        is_sealed=sealed,
        counts=result_counts.counts_after(len(record.moves), record.history()),
        **fields,
    )
    strengths = anchors() if room.kind.is_rated else {}
    players = Player.objects.bulk_create(
        Player(
            game=game,
            seat=seat,
            member=member,
            user=member.user,
            bot=member.bot,
            name=member.name,
            is_remote=member.is_remote,
            is_on_the_way=room.kind.waits_for_arrivals and not member.is_bot,
            anchor=strengths.get(member.bot),
        )
        for seat, member in enumerate(lineup)
    )
    if room.kind.is_hosted:
        rotation.note_deal(table.members, lineup)
    table.deal = Deal(game, players, record.last_state())
    table.just_dealt, table.stopped = True, None
    _store(table, table.deal)


def make_move(table: ChangingTable, move: Move, cause: Cause = Cause.CHOICE) -> None:
    """Apply a legal move and all that follows from it at once."""
    assert table.deal is not None
    if move.action not in (Action.OFFER, Action.DECLINE):
        reserves.charge(table, table.deal)
    _append(table, table.deal, move, cause)
    _follow_through(table, table.deal)
    _store(table, table.deal)


def withdraw(table: ChangingTable, member: Member) -> None:
    """Rule 18: someone who leaves a game drops as soon as it is their turn."""
    deal = table.running
    if deal is None or (seat := deal.seat_of(member)) is None:
        return
    deal.players[seat].leaving = True
    deal.players[seat].save(update_fields=["leaving"])
    takes.unqueue(deal, seat)
    move_for_leaver(table, deal)


def move_for_leaver(table: ChangingTable, deal: Deal) -> None:
    if deal.to_move is Controller.NOBODY and not deal.game.paused_at:
        make_move(table, *_leavers_move(deal))


def _seat_in(table: ChangingTable, user_id: int) -> tuple[Deal, int]:
    member = table.member(user_id)
    if not (deal := table.running):
        raise RefusedError(_("No game is being played."))
    seat = deal.seat_of(member)
    if seat is None or deal.players[seat].controller is Controller.NOBODY:
        raise RefusedError(_(Refusal.NOT_IN.value))
    return deal, seat


def _is_stale(deal: Deal, seen_seq: int, move: Move) -> bool:
    game = deal.game
    if not 0 <= seen_seq < game.seq:
        return seen_seq != game.seq
    harmless = HARMLESS_BEFORE.get(move.action, set())
    missed = game.moves.filter(seq__gt=seen_seq).values_list("action", flat=True)
    if not set(missed) <= harmless:
        return True
    if move.action is not Action.TAKE:
        return False
    # A take is of one particular hand, and a trick that has just ended may have changed whose.
    record = game.record()
    seen = Record(record.setup, record.moves[:seen_seq]).last_state()
    return seen.clockwise_from(move.seat)[:1] != deal.state.clockwise_from(move.seat)[:1]


def _append(table: ChangingTable, deal: Deal, move: Move, cause: Cause) -> None:
    trick_was_open = bool(deal.state.trick)
    deal.state, events = engine.apply(deal.state, move)
    deal.game.seq += 1
    result_counts.count_last_move(deal.game, events)
    table.unstored.append(StoredMove.of(deal.game, deal.game.seq, move, cause))
    table.steps.append(Step(events, cause))
    if trick_was_open and not deal.state.trick:
        for take in takes.due(table, deal):
            _append(table, deal, take, Cause.CHOICE)


def _follow_through(table: ChangingTable, deal: Deal) -> None:
    while not deal.state.outcome and deal.to_move is Controller.NOBODY:
        _append(table, deal, *_leavers_move(deal))


def _leavers_move(deal: Deal) -> tuple[Move, Cause]:
    state, hand, moves = deal.state, deal.game.daily_hand, deal.game.seq
    if state.phase is Phase.DRAW:
        draw = replies.draw(hand.seed, moves, state) if hand else engine.random_draw(state)
        return draw, Cause.CHANCE
    if state.phase is Phase.ANSWER:
        return Move(state.turn, Action.REFUSE), Cause.LEAVING
    rng = replies.chance_after(hand.seed, moves) if hand else SYSTEM_RANDOM
    return engine.shuffled_drop(state, rng), Cause.LEAVING


def _store(table: ChangingTable, deal: Deal) -> None:
    game = deal.game
    game.snapshot = state_to_json(deal.state)
    pacing.reschedule(table, deal)
    if not (table.is_locked or deal.state.outcome):
        return  # `at_once` stores it.
    while table.unstored:
        insert_row(table.unstored.pop(0))
    if deal.state.outcome:
        game.finished_at = timezone.now()
        record_result(table, deal)
    update_row(game, Game.MOVING)
