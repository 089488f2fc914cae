"""The one write path: every move, whoever or whatever makes it, is stored by `make_move`."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import engine
from games.display.narration import Step
from games.engine import Action, Move, Phase, Refusal, Setup
from games.engine.cards import Cards
from games.engine.record import Record, record_to_json
from games.engine.snapshot import state_to_json
from games.errors import RefusedError
from games.live import pacing
from games.live.broadcast import publish
from games.live.table import Deal, Notice, Table, locked_table
from games.models import Cause, Game, Member, Player, StoredMove

_TAKE_MUST_WAIT = (Refusal.TAKE_BETWEEN_TRICKS, Refusal.DRAWN_CARD_WAITING, Refusal.DRAW_FIRST)
# Others' moves that may land between a click and its arrival without changing what it meant.
_HARMLESS_BEFORE = {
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
    with locked_table(room_id) as table:
        deal, seat = _seat_in(table, user_id)
        move = Move(seat, action, cards)
        if game_key != deal.game.key or _is_stale(deal.game, seen_seq, move):
            raise RefusedError(_("The table had already moved on, so that was not played."))
        refusal = engine.refusal_of(deal.state, move)
        if action is Action.TAKE and refusal in _TAKE_MUST_WAIT and _may_take_later(deal):
            _set_queued_takes(deal, list(dict.fromkeys([*deal.game.queued_takes, seat])))
        elif refusal:
            raise RefusedError(_(refusal.value))
        else:
            make_move(table, move)
        publish(table)


def cancel_take(room_id: int, user_id: int) -> None:
    with locked_table(room_id) as table:
        deal, seat = _seat_in(table, user_id)
        if seat not in deal.game.queued_takes:
            raise RefusedError(_("You are not waiting to take cards."))
        _set_queued_takes(deal, [other for other in deal.game.queued_takes if other != seat])
        publish(table)


def begin_game(table: Table, lineup: list[Member], setup: Setup, dealer: int) -> None:
    state = engine.start(setup)
    game = Game.objects.create(
        room=table.room,
        dealer=dealer,
        show_counts=table.room.show_counts,
        setup=record_to_json(Record(setup)),
        snapshot=state_to_json(state),
    )
    players = Player.objects.bulk_create(
        Player(
            game=game, seat=seat, member=member, user=member.user, bot=member.bot, name=member.name
        )
        for seat, member in enumerate(lineup)
    )
    table.deal = Deal(game, players, state)
    table.just_dealt = True
    _store(table, table.deal)


def make_move(table: Table, move: Move, cause: Cause = Cause.CHOICE) -> None:
    """Apply a legal move and all that follows from it at once. The caller then publishes."""
    assert table.deal is not None
    _append(table, table.deal, move, cause)
    _follow_through(table, table.deal)
    _store(table, table.deal)


def withdraw(table: Table, member: Member) -> None:
    """Rule 18: someone who leaves a game drops as soon as it is their turn."""
    deal = table.running
    if deal is None or (seat := deal.seat_of(member)) is None:
        return
    deal.players[seat].leaving = True
    deal.players[seat].save(update_fields=["leaving"])
    _set_queued_takes(deal, [other for other in deal.game.queued_takes if other != seat])
    if deal.state.turn == seat:
        make_move(table, *_leavers_move(deal))


def _seat_in(table: Table, user_id: int) -> tuple[Deal, int]:
    member = table.member(user_id)
    if not (deal := table.running):
        raise RefusedError(_("No game is being played."))
    seat = deal.seat_of(member)
    if seat is None or deal.players[seat].leaving:
        raise RefusedError(_(Refusal.NOT_IN.value))
    return deal, seat


def _is_stale(game: Game, seen_seq: int, move: Move) -> bool:
    if not 0 <= seen_seq < game.seq:
        return seen_seq != game.seq
    harmless = _HARMLESS_BEFORE.get(move.action, set())
    missed = game.moves.filter(seq__gt=seen_seq).values_list("seat", "action")
    return any(seat == move.seat or action not in harmless for seat, action in missed)


def _may_take_later(deal: Deal) -> bool:
    return deal.state.rules.take_cards is engine.TakeCards.FREE and len(deal.state.still_in) > 2


def _set_queued_takes(deal: Deal, seats: list[int]) -> None:
    deal.game.queued_takes = seats
    deal.game.save(update_fields=["queued_takes"])


def _append(table: Table, deal: Deal, move: Move, cause: Cause) -> None:
    trick_was_open = bool(deal.state.trick)
    deal.state, events = engine.apply(deal.state, move)
    deal.game.seq += 1
    StoredMove.objects.create(
        game=deal.game,
        seq=deal.game.seq,
        seat=move.seat,
        action=move.action,
        cards=" ".join(move.cards),
        cause=cause,
    )
    table.steps.append(Step(events, cause))
    if trick_was_open and not deal.state.trick:
        _carry_out_takes(table, deal)


def _carry_out_takes(table: Table, deal: Deal) -> None:
    """Rule 15: a take pressed during a trick is made as the trick ends, if still legal."""
    seats, deal.game.queued_takes = deal.game.queued_takes, []
    for seat in seats:
        take = Move(seat, Action.TAKE)
        if engine.refusal_of(deal.state, take) is None:
            _append(table, deal, take, Cause.CHOICE)
        elif deal.state.is_in(seat) and (user_id := deal.players[seat].user_id):
            wording = gettext_noop("The cards could no longer be taken when the trick ended.")
            table.notices.append(Notice(wording, only_for=table.member(user_id)))


def _follow_through(table: Table, deal: Deal) -> None:
    while not deal.state.outcome and deal.players[deal.state.turn].leaving:
        _append(table, deal, *_leavers_move(deal))


def _leavers_move(deal: Deal) -> tuple[Move, Cause]:
    state = deal.state
    if state.phase is Phase.DRAW:
        return engine.random_draw(state), Cause.CHANCE
    if state.phase is Phase.ANSWER:
        return Move(state.turn, Action.REFUSE), Cause.LEAVING
    return engine.shuffled_drop(state), Cause.LEAVING


def _store(table: Table, deal: Deal) -> None:
    game = deal.game
    game.snapshot = state_to_json(deal.state)
    pacing.reschedule(table, deal)
    if deal.state.outcome:
        game.finished_at = timezone.now()
        _record_result(table, deal)
    moving = ["snapshot", "seq", "queued_takes", "resumes_at", "deadline", "wake_at", "finished_at"]
    game.save(update_fields=moving)


def _record_result(table: Table, deal: Deal) -> None:
    outcome = deal.state.outcome
    assert outcome is not None
    present = {member.pk: member for member in table.members}
    for player in deal.players:
        player.place = outcome.order.index(player.seat) + 1
        player.lost = player.seat == outcome.bhaabi or player.seat in deal.state.dropped
        if member := present.get(player.member_id or 0) or _absent_member(player):
            member.games_played += 1
            member.losses += player.lost
            member.save(update_fields=["games_played", "losses"])
    Player.objects.bulk_update(deal.players, ["place", "lost"])


def _absent_member(player: Player) -> Member | None:
    return Member.objects.filter(pk=player.member_id or 0).first()
