"""A ranked game is rated by the bots that really played it."""

from collections import Counter
from collections.abc import Sequence

from games.bots import DEFAULT_BOT, thinking
from games.engine import apply, start, view_for
from games.live.anchors import anchors
from games.models import Cause, Game, Player


def settle_anchors(game: Game, players: Sequence[Player]) -> None:
    """Each bot's anchor moves towards `steady`'s, by the share of its choices that `steady` made.

    It is stored, so the ledger recomputes from it whatever becomes of `steady`'s own.
    """
    if not any(player.bot and player.cards_by_a_bot for player in players):
        return
    steady = anchors()[DEFAULT_BOT]
    for player, share in _shares_by_steady(game, players).items():
        if player.anchor is not None:
            player.anchor += share * (steady - player.anchor)
            player.save(update_fields=["anchor"])


def _shares_by_steady(game: Game, players: Sequence[Player]) -> dict[Player, float]:
    """Once no person holds cards, no move can change a rating."""
    choices, by_steady = Counter[Player](), Counter[Player]()
    seated, state = {player.seat: player for player in players}, start(game.record().setup)
    for row in game.moves.all():
        if all(seated[seat].bot for seat in state.still_in):
            break
        mover, view = seated[row.seat], view_for(state, row.seat)
        if row.cause != Cause.CHANCE and thinking.needs_search(mover.bot, view):
            choices[mover] += 1
            by_steady[mover] += row.cause == Cause.FALLBACK
        state, _events = apply(state, row.move)
    return {player: times / choices[player] for player, times in by_steady.items() if times}
