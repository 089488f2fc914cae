"""Checks a reason's claim against the real hands, by the engine alone."""

from dataclasses import astuple, replace
from functools import cache
from random import Random

from games import engine
from games.bots.reasons import Why
from games.engine import Action, Happened, IllegalMoveError, Move, Phase, view_for
from games.engine.cards import PACK, of_suit, rank_of
from games.engine.record import Record
from tests.support.games import EVERY_RULES, random_game_from

_ENDS = (Happened.WON_TRICK, Happened.PICKED_UP, Happened.STALEMATE)


@cache
def seeded_game(seed):
    """Some start from a position, in which nobody knows what has gone."""
    rng = Random(seed)
    setup = engine.deal(EVERY_RULES[seed % len(EVERY_RULES)], 3 + seed % 7 % 6, 0, rng)
    if seed % 11 % 3 == 2:
        setup = replace(setup, hands=tuple(hand[seed % 2 :: 2] for hand in setup.hands))
    return random_game_from(setup, rng)


def some_moments(record, rng, most):
    """The number of moves made, the state and the history. Endings have the most to tell."""
    moments, history = [(0, engine.start(record.setup), [])], []
    for move, (state, events) in enumerate(record.steps(), 1):
        history = [*history, *events]
        moments.append((move, state, history))
    return rng.sample(moments[:-12], min(len(moments[:-12]), most)) + moments[-12:]


def play(state, card):
    state, events = engine.apply(state, Move(state.turn, Action.PLAY, (card,)))
    return state, next((event for event in events if event.kind in _ENDS), None)


def playable(state):
    return view_for(state, state.turn).playable


def trick_ends(state, card):
    """Each way for the trick to end, if everyone plays their lowest or their highest."""
    state, end = play(state, card)
    if end:
        return [(state, end)]
    cards = sorted(playable(state), key=rank_of)
    return [each for one in {cards[0], cards[-1]} for each in trick_ends(state, one)]


def different_cards(state):
    """With two left, a card plays like its neighbour in the same hand, unless it is given away."""
    cards = playable(state)
    if state.trick and cards[0][1] != state.trick[0].card[1]:
        return cards
    live = {*(card for hand in state.hands for card in hand), *(play.card for play in state.trick)}
    in_order = [card for card in PACK if card in live]
    pairs = zip([None, *in_order], in_order, strict=False)
    return [
        card for low, card in pairs if card in cards and not (low in cards and low[1] == card[1])
    ]


def is_sure_to_get_away(seat, state, card, tricks):
    state, end = play(state, card)
    tricks -= bool(end)
    if state.outcome:
        return state.outcome.bhaabi != seat
    if not tricks or state.phase is Phase.DRAW or len(state.hands[seat]) > tricks:
        return False
    lines = (is_sure_to_get_away(seat, state, each, tricks) for each in different_cards(state))
    return any(lines) if state.turn == seat else all(lines)


def is_true(reason, state, shown_voids):
    """`shown_voids` are the pairs of seat and suit that the reader is told of."""
    why, card, seat, other, count, against = astuple(reason)
    me, hands = state.turn, state.hands
    hand, others = hands[me], state.clockwise_from(me)
    waiting = [each for each in others if each not in {play.seat for play in state.trick}]
    theirs = () if seat is None else hands[seat]
    top = view_for(state, me).winning
    suit = card and card[1]
    rest = [each for each in hand if each != card]
    everyones = [each for holder in others for each in hands[holder]]

    def over(one, cards):
        return [each for each in of_suit(cards, one[1]) if rank_of(each) > rank_of(one)]

    def must_beat(cards, one):
        return len(over(one, cards)) == len(of_suit(cards, one[1])) > 0

    def always(kind, by):
        return all((end.kind, end.seat) == (kind, by) for _, end in trick_ends(state, card))

    def is_never_picked_up_by_me():
        return not any(card in after.hands[me] for after, _ in trick_ends(state, card))

    def lacks(of):
        return seat in others and not of_suit(theirs, of)

    def ducks():
        return other == top.card and other in over(card, [other]) and is_never_picked_up_by_me()

    def is_on_top():
        return not top or bool(over(top.card, [card]))

    def figures(measure):
        return (count, against) == (len(measure(card)), len(measure(other)))

    after = play(state, card)[0] if card in playable(state) else None
    claims = {
        Why.ONLY_CARD: lambda: playable(state) == (card,),
        Why.GETS_AWAY: lambda: others == (seat,) and is_sure_to_get_away(me, state, card, count),
        Why.NO_WAY_OUT: lambda: all(
            is_sure_to_get_away(seat, state, each, count) for each in different_cards(state)
        ),
        Why.MUST_FOLLOW: lambda: (
            waiting == [seat] and of_suit(theirs, suit) and is_never_picked_up_by_me()
        ),
        Why.SHEDS_ITS_BEST: lambda: card in after.hands[seat] and not over(card, hand),
        Why.CANNOT_DUCK: lambda: (
            other == top.card and must_beat(playable(state), other) and not over(card, hand)
        ),
        Why.LED_BACK: lambda: (
            after.turn == seat and is_sure_to_get_away(seat, after, card, count - 1)
        ),
        Why.FREE_TO_SHED: lambda: (
            over(other, [card])
            and not any(
                one in ended.hands[me]
                for one in (card, other)
                for ended, _ in trick_ends(state, one)
            )
        ),
        Why.KEEPS_THE_STRONGER: lambda: (
            figures(lambda one: over(one, everyones)) and count > against
        ),
        Why.SHOOTS_OUT: lambda: (after.outcome.bhaabi, after.outcome.ending) == (seat, "shoot_out"),
        Why.FIRST_TRICK: lambda: state.first_trick,
        Why.DUCKS_A_VOID: lambda: ducks() and lacks(suit) and seat in waiting,
        Why.DUCKS: ducks,
        Why.HIGHEST_DUCK: lambda: ducks() and over(card, hand) == over(other, hand),
        Why.LEAVES_STRANDED: lambda: (
            after.turn == seat != me
            and after.hands[seat]
            and not any(of_suit(after.hands[me], each[1]) for each in after.hands[seat])
        ),
        Why.LAST_TO_PLAY: lambda: not waiting and always(Happened.WON_TRICK, me),
        Why.MUST_BE_BEATEN: lambda: (
            must_beat(theirs, card)
            and all(
                seat in {play.seat for play in ended.last_trick.plays}
                for ended, _ in trick_ends(state, card)
            )
        ),
        Why.ALL_FOLLOW: lambda: (
            all(of_suit(hands[each], suit) for each in waiting) and is_never_picked_up_by_me()
        ),
        Why.DRAWS_OUT: lambda: (
            after.turn == seat and playable(after) == (other,) == of_suit(theirs, suit)
        ),
        Why.MAKES_AN_EXIT: lambda: (
            other in rest
            and of_suit(after.hands[seat], other[1]) == (card,)
            and over(other, [card])
        ),
        Why.KEEPS_AN_EXIT: lambda: other in rest and must_beat(after.hands[seat], other),
        Why.LAST_OF_SUIT: lambda: rest and not of_suit(rest, suit),
        Why.SHEDS_A_RISK: lambda: (
            lacks(suit) and not of_suit(after.hands[seat], suit) and is_never_picked_up_by_me()
        ),
        Why.SHEDS_THE_TOP: lambda: not over(card, everyones) and is_never_picked_up_by_me(),
        Why.SHEDS_THE_HIGHEST: lambda: (
            card in after.hands[seat] and all(rank_of(each) <= rank_of(card) for each in hand)
        ),
        Why.AVOIDS_A_VOID: lambda: (
            lacks(other[1])
            and other in hand
            and not {(each, suit) for each in others} & shown_voids
        ),
        Why.CANNOT_ESCAPE: lambda: (
            lacks(suit)
            and all(
                (end.kind, end.seat) == (Happened.PICKED_UP, me)
                for each in playable(state)
                for _, end in trick_ends(state, each)
            )
        ),
        Why.FETCHES_A_CARD: lambda: (
            lacks(suit)
            and after.turn == seat
            and always(Happened.PICKED_UP, me)
            and all(ended.turn == me and not ended.outcome for ended, _ in trick_ends(state, card))
        ),
        Why.LOWEST_OUT: lambda: must_beat(everyones, card) and len(over(card, everyones)) == count,
        Why.NO_VOID_SHOWN: lambda: (
            len(of_suit(everyones, suit)) == count > 1
            and not {(each, suit) for each in waiting} & shown_voids
        ),
        Why.BEATEN_BY: lambda: (
            (count, count + against) == (len(over(card, everyones)), len(of_suit(everyones, suit)))
        ),
        Why.TAKES_A_VOID: lambda: seat == others[0] and lacks(suit) and card in hand,
        Why.TAKES_A_LOW_CARD: lambda: (
            seat == others[0] and card in theirs and must_beat(hand, card)
        ),
        Why.TAKES_FEW: lambda: seat == others[0] and len(theirs) == count,
        Why.LETS_AWAY: lambda: (
            after.turn == seat and is_sure_to_get_away(seat, after, other, count - bool(top))
        ),
        Why.KEEPS_THE_LEAD: lambda: (
            always(Happened.WON_TRICK, me) and is_sure_to_get_away(seat, state, card, count)
        ),
        Why.SUIT_IS_GONE: lambda: not of_suit(everyones, suit) and always(Happened.PICKED_UP, me),
        Why.SURE_PICKUP: lambda: lacks(suit) and seat in waiting and always(Happened.PICKED_UP, me),
        Why.VOID_BEHIND: lambda: (
            lacks(suit)
            and is_on_top()
            and all(end.kind is Happened.PICKED_UP for _, end in trick_ends(state, card))
        ),
        Why.TOO_FEW_OUT: lambda: len(of_suit(everyones, suit)) == count < against == len(waiting),
        Why.CAN_BE_DUCKED: lambda: (
            waiting == [seat] and other in theirs and play(after, other)[1].seat == me
        ),
        Why.GIVES_AN_EXIT: lambda: card in after.hands[seat] and must_beat(after.hands[me], card),
        Why.SPENDS_AN_EXIT: lambda: [each for each in hand if must_beat(theirs, each)] == [card],
        Why.EASIER_TO_BEAT: lambda: figures(lambda one: over(one, everyones)) and count > against,
        Why.HARDER_TO_LOSE: lambda: figures(lambda one: over(one, everyones)) and count < against,
        Why.SAFER_SUIT: lambda: figures(lambda one: of_suit(everyones, one[1])) and count > against,
        Why.SHORTER_SUIT: lambda: figures(lambda one: of_suit(hand, one[1])) and count < against,
        Why.KEEPS_THE_LOWER: lambda: other in rest and rank_of(other) < rank_of(card),
    }
    return bool(claims[why]())


def twin_of(record, seat, rng):
    """The end of another legal game in which `seat` saw just the same, or None if this try fails.

    Unseen cards change places in the deal, and dropped hands are dealt out afresh.
    """
    state, history = record.last_state(), record.history()
    seen = {card for event in history for card in event.cards} | set(state.hands[seat])
    unseen = [card for card in PACK if card not in seen]
    some = rng.sample(unseen, min(len(unseen), rng.choice([2, 2, 3, 52])))
    swaps = dict(zip(some, some[1:] + some[:1], strict=True))

    def swapped(cards):
        return tuple(swaps.get(card, card) for card in cards)

    moves = [replace(move, cards=swapped(move.cards)) for move in record.moves]
    for index, move in enumerate(moves):
        if move.action is Action.DROP and rng.random() < 0.3:
            moves[index] = replace(move, cards=tuple(rng.sample(move.cards, len(move.cards))))
    twin = Record(
        replace(record.setup, hands=tuple(map(swapped, record.setup.hands))), tuple(moves)
    )
    try:
        steps = list(twin.steps())
    except (IllegalMoveError, engine.ImpossibleDealError):
        return None
    end = steps[-1][0] if steps else engine.start(twin.setup)
    looks_the_same = view_for(end, seat, show_counts=True) == view_for(
        state, seat, show_counts=True
    )
    return end if looks_the_same and [e for _, events in steps for e in events] == history else None


def voids_in(knowledge):
    return {(seat, suit) for seat, holding in knowledge.seats.items() for suit in holding.lacks}
