"""A second solver that shares nothing with the first: it tries every move on the real engine."""

from collections import defaultdict
from functools import cache
from itertools import product

from games.engine import Action, Move, Phase, apply, refusal_of, view_for
from games.engine.cards import in_pack_order
from games.puzzles.endings.position import position_of
from games.puzzles.endings.puzzle import seen_in


def every_deal(position):
    """Each card in turn goes to each seat that may hold it."""
    seats = range(len(position.counts))
    cards = sorted({card for possible in position.possible for card in possible})
    holders = [[seat for seat in seats if card in position.possible[seat]] for card in cards]
    deals = (
        tuple(in_pack_order(c for c, at in zip(cards, way, strict=True) if at == s) for s in seats)
        for way in product(*holders)
    )
    return {deal for deal in deals if tuple(map(len, deal)) == position.counts}


def moves_in(state, me, *, with_asking):
    if state.phase is Phase.DRAW:
        return [Move(state.turn, Action.DRAW, (card,)) for card in state.drawable]
    moves = [Move(state.turn, Action.PLAY, (card,)) for card in state.hands[state.turn]]
    if with_asking and state.turn != me:
        moves += [Move(state.turn, action) for action in (Action.ASK, Action.GIVE, Action.REFUSE)]
    elif state.phase is Phase.ANSWER:
        moves = [Move(me, Action.GIVE)]
    return [move for move in moves if refusal_of(state, move) is None]


def is_sure(states, card, tricks):
    """Whether one way of playing, which goes only by what its seat sees, always gets away."""
    me = states[0].turn

    def after(pairs, left):
        alike = defaultdict(set)
        for state, move in pairs:
            later, events = apply(state, move)
            ended = move.action is Action.PLAY and not later.trick
            view = view_for(later, me, show_counts=True) if len(pairs) > 1 else None
            alike[view, events, ended].add(later)
        return all(sure(frozenset(group), left - ended) for (*_, ended), group in alike.items())

    @cache
    def sure(group, left):
        state = next(iter(group))
        if state.outcome or not state.is_in(me):
            return me in state.away
        if not left:
            return False
        if state.turn == me and state.phase is not Phase.DRAW:
            moves = moves_in(state, me, with_asking=False)
            return any(after([(each, move) for each in group], left) for move in moves)
        makers = defaultdict(list)
        for each in group:
            for move in moves_in(each, me, with_asking=True):
                makers[move].append((each, move))
        # A draw is not seen until it is led, which is at once.
        return all(after(pairs, left) for pairs in makers.values())

    return after([(state, Move(me, Action.PLAY, (card,))) for state in states], tricks)


def is_doomed(start, card, tricks):
    """Whether the others and the draws can make a seat lose that sees every card."""
    me = start.turn

    def after(state, move, left):
        later = apply(state, move)[0]
        return doomed(later, left - (move.action is Action.PLAY and not later.trick))

    @cache
    def doomed(state, left):
        if state.outcome or not state.is_in(me):
            return me not in state.away
        if not left:
            return False
        results = (after(state, move, left) for move in moves_in(state, me, with_asking=False))
        return all(results) if state.turn == me and state.phase is not Phase.DRAW else any(results)

    return after(start, Move(me, Action.PLAY, (card,)), tricks)


def faults_in(puzzle):
    """What is untrue of a puzzle, by this solver."""
    position, proof = position_of(*seen_in(puzzle.game)), puzzle.proof
    deals = every_deal(position)
    states = [position.state(deal) for deal in deals]
    for card, line in proof.lines.items():
        if line.deal not in deals:
            yield f"{puzzle.key}: the deal for {card} does not fit"
        elif card in proof.right:
            if not is_sure(states, card, proof.tricks):
                yield f"{puzzle.key}: {card} is not sure"
        elif not is_doomed(position.state(line.deal), card, _tricks_in(position, line)):
            yield f"{puzzle.key}: {card} need not lose"


def _tricks_in(position, line):
    state, tricks = position.state(line.deal), 0
    for card in line.cards:
        if state.phase is Phase.DRAW:
            state = apply(state, Move(state.turn, Action.DRAW, (card,)))[0]
        state = apply(state, Move(state.turn, Action.PLAY, (card,)))[0]
        tricks += not state.trick
    return tricks
