"""Short endings for two, with both hands known, that one player can force with no draw."""

from functools import cache, lru_cache
from typing import NamedTuple

from games.bots.reasons.situation import Situation, above
from games.engine import Card, Power
from games.engine.cards import Cards, of_suit, suit_of
from games.engine.rules import MAX_DRAWS

# A longer line is more than a player can follow.
MOST_TRICKS = 4


class Forced(NamedTuple):
    """`tricks` include the present one. `reply` is the winner's next card, if they play next."""

    tricks: int
    reply: Card | None = None


def _without(hand: Cards, card: Card) -> Cards:
    return tuple(each for each in hand if each != card)


def _answers(hand: Cards, lead: Card) -> Cards:
    return of_suit(hand, suit_of(lead)) or hand


def _distinct(cards: Cards, others: Cards) -> Cards:
    """One of each run that none of `others` breaks, as such cards lead to the same game."""
    return tuple({(suit_of(card), above(card, others)): card for card in cards}.values())


def _after(leader: Cards, lead: Card, other: Cards, answer: Card) -> tuple[Cards, Cards, bool]:
    """Both hands when the trick has ended, and whether the lead has passed."""
    leader, other = _without(leader, lead), _without(other, answer)
    if suit_of(answer) != suit_of(lead):
        return tuple(sorted((*leader, lead, answer))), other, False
    return leader, other, bool(above(lead, (answer,)))


class _Search:
    """Whether `winner` can get away within so many tricks, whatever `loser` plays."""

    def __init__(self, power: Power) -> None:
        self.has_draws = power is not Power.NEVER
        self.between_tricks = cache(self._between_tricks)

    def _between_tricks(self, winner: Cards, loser: Cards, leads: bool, tricks: int) -> bool:
        if not winner:
            return not leads or (bool(loser) and not self.has_draws)
        if not loser or len(winner) > tricks:
            return False
        if leads:
            return any(self.leading(winner, loser, lead, tricks) for lead in winner)
        return all(self.answer(winner, loser, lead, tricks) for lead in _distinct(loser, winner))

    def leading(self, winner: Cards, loser: Cards, lead: Card, tricks: int) -> bool:
        ends = (_after(winner, lead, loser, answer) for answer in _answers(loser, lead))
        return all(
            self.between_tricks(won, lost, not passed, tricks - 1) for won, lost, passed in ends
        )

    def answering(self, winner: Cards, loser: Cards, lead: Card, answer: Card, tricks: int) -> bool:
        lost, won, passed = _after(loser, lead, winner, answer)
        return self.between_tricks(won, lost, passed, tricks - 1)

    def answer(self, winner: Cards, loser: Cards, lead: Card, tricks: int) -> Card | None:
        answers = _answers(winner, lead)
        return next((a for a in answers if self.answering(winner, loser, lead, a, tricks)), None)


# A position's cards share what the search has found.
@lru_cache(maxsize=1)
def _search(now: Situation) -> _Search | None:
    """None where the hands are not known, or some other rule might end the game first."""
    view = now.view
    is_last_draw = view.rules.power is Power.LAST_TWO and max(view.draws) >= MAX_DRAWS
    is_shoot_out = view.rules.shoot_out and (view.lead_was_drawn or len(view.playable) == 1)
    if now.rival is None or now.pickups_left < MOST_TRICKS or is_last_draw or is_shoot_out:
        return None
    return _Search(view.rules.power)


def forced_win(now: Situation, card: Card) -> Forced | None:
    if not (search := _search(now)):
        return None
    mine, theirs, top = now.view.hand, now.rivals_hand, now.top
    for tricks in range(len(mine), MOST_TRICKS + 1):
        if (
            search.answering(mine, theirs, top.card, card, tricks)
            if top
            else search.leading(mine, theirs, card, tricks)
        ):
            return Forced(tricks)
    return None


def forced_loss(now: Situation, card: Card) -> Forced | None:
    if not (search := _search(now)):
        return None
    mine, theirs, top = now.view.hand, now.rivals_hand, now.top
    for tricks in range(1, MOST_TRICKS + 1):
        if not top:
            if reply := search.answer(theirs, mine, card, tricks):
                return Forced(tricks, reply)
            continue
        left, kept, passed = _after(theirs, top.card, mine, card)
        if search.between_tricks(left, kept, not passed, tricks - 1):
            leads = () if passed else left
            wins = (lead for lead in leads if search.leading(left, kept, lead, tricks - 1))
            return Forced(tricks, next(wins, None))
    return None
