"""Compiles the search, or loads it from the cache, before anyone is waiting for a move."""

from random import Random

from games.bots.search import endgame, expert, strong
from games.bots.search.compiling import alone
from games.bots.search.position import BIT, position_of
from games.engine import Action, Card, Move, Rules, Setup, apply, start, view_for


@alone()
def warm_up() -> None:
    hands = [["2H", "KH", "5C"], ["3H", "6C"], ["4H", "7C"]]
    state = start(Setup(Rules(), tuple(tuple(map(Card, hand)) for hand in hands), leader=0))
    for bot in (strong, expert):
        bot.choose(view_for(state, 0, show_counts=True), (), Random(0))
    state, history = apply(state, Move(0, Action.PLAY, (Card("2H"),)))
    position = position_of(view_for(state, 1, show_counts=True), history, Random(0))
    endgame.chances_of_losing(position.game, [BIT[Card("3H")]])
