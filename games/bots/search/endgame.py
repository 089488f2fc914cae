"""Best play for the last two, who can each deduce the other's hand. Only the draws are chance.

Every line is searched to its end. Two short cuts touch only the odds of a later draw: cards of one
hand that no other live card parts count as one, and where draws have no limit a third one loses.
"""

from typing import Any

import numpy as np

from games.bots.search import kernel
from games.bots.search.compiling import Floats, Ints, count, highest, lowest, recursive
from games.bots.search.kernel import DRAWS, HAND, PACK, STILL_IN, TURN, suit_mask, without_twins
from games.engine.rules import MAX_DRAWS

# Not plain numbers: see `recursive`.
_TO_LEAD: Any = np.int64(-1)
_ANY: Any = np.int64(PACK)
_MEMORY = 1 << 16
_MOST_POSITIONS = 30_000
# A row of the memory is two hands and their draws. The last row holds the number of positions
# searched, and whether nobody draws.
_SEARCHED, _NO_DRAWS = (_MEMORY, 0), (_MEMORY, 1)


def chances_of_losing(game: Ints, cards: list[int]) -> list[float] | None:
    """For each card of the seat to move, or None if the position is too large to solve."""
    keys, values = np.zeros((_MEMORY + 1, 3), np.int64), np.zeros(_MEMORY, np.float32)
    me = int(game[TURN])
    rival = kernel.next_among(game[STILL_IN], me)
    mine, theirs = int(game[HAND + me]), int(game[HAND + rival])
    limited = not game[kernel.POWER_ALWAYS]
    drawn, rival_drawn = int(game[DRAWS + me]) * limited, int(game[DRAWS + rival]) * limited
    keys[_NO_DRAWS] = game[kernel.POWER_NEVER]
    led = int(game[kernel.TOP_CARD])
    # Under any rules, whoever meets a drawn card with a tochoo wins by giving their highest cards
    # and ducking. So all that the shoot-out changes is that any tochoo will do.
    on_a_drawn_card = game[kernel.DRAWN_LEAD] and game[kernel.TRICK]
    if game[kernel.SHOOT_OUT] and on_a_drawn_card and not mine & suit_mask(led):
        return [0.0] * len(cards)
    chances = [
        1 - _leader_loses(theirs, mine, led, 1 << card, rival_drawn, drawn, keys, values)
        if game[kernel.TRICK]
        else _leader_loses(mine ^ 1 << card, theirs, card, PACK, drawn, rival_drawn, keys, values)
        for card in cards
    ]
    return chances if keys[_SEARCHED] <= _MOST_POSITIONS else None


@recursive("f8(i8, i8, i8, i8, i8, i8, i8[:, ::1], f4[::1])")
def _leader_loses(
    leader: int,
    follower: int,
    led: int,
    allowed: int,
    drawn: int,
    follower_drawn: int,
    keys: Ints,
    values: Floats,
) -> float:
    """With a card `led`, the follower picks among the `allowed`. With none, the leader leads: from
    their hand, or if it is empty by a draw from the `allowed`."""
    if keys[_SEARCHED] > _MOST_POSITIONS:
        return 0.0
    if led != _TO_LEAD:
        following = follower & suit_mask(led)
        replies = (following or follower) & allowed
        replies = without_twins(replies, leader | follower | 1 << led)
        worst = 0.0
        while replies and worst < 1:
            reply = highest(replies)
            replies ^= 1 << reply
            rest, trick = follower ^ 1 << reply, 1 << led | 1 << reply
            beaten = following != 0 and reply > led
            if beaten and not leader:
                continue
            if drawn >= MAX_DRAWS or not (rest or beaten):
                return 1.0
            pile = PACK & ~(leader | rest | trick)
            if beaten:
                chance = 1 - _leader_loses(
                    rest, leader, _TO_LEAD, pile, follower_drawn, drawn, keys, values
                )
            else:
                hand = leader if following else leader | trick
                chance = _leader_loses(
                    hand, rest, _TO_LEAD, pile, drawn, follower_drawn, keys, values
                )
            worst = max(worst, chance)
        return worst

    if not leader:
        if keys[_NO_DRAWS]:
            return 0.0
        total, pile = 0.0, allowed
        while pile:
            # Drawn cards that none of the follower's part are alike.
            card = lowest(pile)
            above = follower & suit_mask(card) & -(2 << card)
            alike = pile & suit_mask(card) & ((above & -above) - 1)
            pile ^= alike
            total += count(alike) * _leader_loses(
                leader, follower, highest(alike), _ANY, drawn + 1, follower_drawn, keys, values
            )
        return total / count(allowed)

    draws = 4 * drawn + follower_drawn
    mixed = np.uint64(leader) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(follower + (draws << 61))
    row = np.int64(
        (mixed ^ mixed >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9) >> np.uint64(48)
    )
    if keys[row, 0] == leader and keys[row, 1] == follower and keys[row, 2] == draws:
        return float(values[row])
    keys[_SEARCHED] += 1
    best, leads = 1.0, without_twins(leader, leader | follower)
    while leads and best > 0:
        card = lowest(leads)
        leads &= leads - 1
        hand = leader ^ 1 << card
        chance = _leader_loses(hand, follower, card, _ANY, drawn, follower_drawn, keys, values)
        best = min(best, chance)
    keys[row, 0], keys[row, 1], keys[row, 2], values[row] = leader, follower, draws, best
    return best
