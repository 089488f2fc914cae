"""Bots that play from their owners' machines: what they are told, and their moves."""

from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.utils import timezone

from games import engine
from games.engine import OPTIONS, Action, Move, SeatView
from games.live import pacing, play
from games.live.changes import NoChangeError, changing_table
from games.live.history import events_of
from games.live.table import Deal
from games.models import Game

Message = dict[str, Any]
# Surrender is left out: a program need not give up, and an offer to one is accepted for it.
ACTIONS = (Action.PLAY, Action.ASK, Action.TAKE, Action.GIVE, Action.REFUSE)


def turns_of(user_id: int) -> list[tuple[float, Deal]]:
    """The games that wait for this bot, each with the seconds until it is to be asked."""
    games = Game.objects.filter(players__user=user_id, deadline__isnull=False, finished_at=None)
    turns = []
    for deal in map(Deal.of, games):
        if deal.players[deal.state.turn].user_id == user_id and deal.game.deadline:
            asked_at = deal.game.deadline - timedelta(seconds=pacing.REMOTE_SECONDS)
            turns.append(((asked_at - timezone.now()).total_seconds(), deal))
    return turns


def turn_message(deal: Deal, known_format: int) -> Message:
    """An error instead, if the bot has come back in mid-game as a program that knows less."""
    game = deal.game
    assert game.deadline is not None
    if (needed := deal.state.rules.format) > known_format:
        reason = f"This game has house rules. Connect with format={needed} in time, or forfeit it."
        about = {"game": game.key, "seq": game.seq}
        return {"type": "error", "code": "unknown_rules", "reason": reason} | about
    view = engine.view_for(deal.state, deal.state.turn, show_counts=game.show_counts)
    return {
        "type": "turn",
        "game": game.key,
        "seq": game.seq,
        "seconds": round((game.deadline - timezone.now()).total_seconds(), 1),
        "legal": [{"do": Action.PLAY, "card": card} for card in view.playable]
        + [{"do": action} for action in ACTIONS[1:] if action in view.actions],
        "view": _view_to_json(view, known_format),
        "history": [asdict(event) for event in events_of(game)],
    }


def _view_to_json(view: SeatView, known_format: int) -> Message:
    known = [name for name, option in OPTIONS.items() if option.format <= known_format]
    plain = ("seat", "players", "hand", "counts", "others_in", "leader", "first_trick", "away")
    return {name: getattr(view, name) for name in (*plain, "dropped", "draws")} | {
        "rules": {name: getattr(view.rules, name) for name in known},
        "trick": [play._asdict() for play in view.trick],
    }


def submit(user_id: int, game_key: str, seq: int, action: Action | None, card: str) -> str:
    """Make the move, or say why not: "stale" costs nothing, and "illegal" forfeits the game."""
    games = Game.objects.filter(key=game_key, players__user=user_id, finished_at=None)
    if (room_id := games.values_list("room", flat=True).first()) is None:
        return "stale"
    with changing_table(room_id, by_a_move=True) as table:
        deal = table.running
        if not deal or (deal.game.key, deal.game.seq, deal.game.paused_at) != (game_key, seq, None):
            raise NoChangeError
        seat = deal.state.turn
        if deal.players[seat].user_id != user_id or not deal.game.deadline:
            raise NoChangeError
        cards = (engine.Card(card),) if action is Action.PLAY else ()
        if action is None or engine.refusal_of(deal.state, move := Move(seat, action, cards)):
            table.only_moved = False
            play.withdraw(table, table.member(user_id))
            return "illegal"
        play.make_move(table, move)
        return ""
    return "stale"
