"""The search on bit masks, against a brute force on the real engine."""

from dataclasses import replace
from itertools import permutations
from random import Random

from games.bots import POLICIES
from games.bots.arena import play_recorded
from games.engine import IllegalMoveError, Power, Rules, TakeCards, deal, view_for
from games.engine.cards import in_pack_order
from games.engine.rules import USUAL_RULES
from games.puzzles.endings.position import Position, position_of
from games.puzzles.endings.proof import prove
from games.puzzles.endings.search import Goal, Search
from tests.puzzles.brute_force import every_deal, is_sure
from tests.puzzles.small_endings import compare, random_ending


def position(*possible, counts=None, rules=USUAL_RULES):
    cards = tuple(in_pack_order(hand.split()) for hand in possible)
    counts = counts or tuple(map(len, cards))
    away = tuple(seat for seat, count in enumerate(counts) if not count)
    return Position(rules, 0, cards, counts, away, (), (0,) * len(cards))


def sure_cards(ending, deals=None):
    states = [ending.state(each) for each in deals or ending.deals()]
    search = Search(ending.rules, 0, Goal.AWAY, 10_000)
    return [card for card in ending.playable if search.forces(states, card, 6)]


def test_both_solvers_agree_on_random_endings_under_every_rule():
    answers = [compare(random_ending(Random(seed)), tricks=3) for seed in range(120)]
    assert [each for pairs in answers for each in pairs if each.found != each.expected] == []
    kinds = {(each.goal, each.found) for pairs in answers for each in pairs}
    assert len(kinds) == 4


def test_a_last_card_that_wins_a_duel_is_not_sure_as_the_draw_may_lose():
    duel = position("2H AS", "3H 3S", "")
    assert prove(duel).right == ("AS",)
    assert sure_cards(replace(duel, rules=Rules(Power.NEVER))) == ["AS"]
    last = position("KS AS", "2S 3S 4S", "")
    assert sure_cards(last) == []
    assert sure_cards(replace(last, rules=Rules(Power.NEVER))) == ["KS", "AS"]


def test_a_card_is_not_sure_if_what_follows_it_depends_on_the_hidden_cards():
    ending = position("KS 2H 2D", "3H 3D AD", "3H AD", "3H 3D AD", counts=(3, 1, 1, 1))
    deals = list(ending.deals())
    assert all("2H" in sure_cards(ending, [each]) for each in deals)
    assert "2H" not in sure_cards(ending)
    assert not is_sure([ending.state(each) for each in deals], "2H", 6)


def test_a_card_is_not_sure_if_the_others_can_beat_it_by_handing_over_their_cards():
    ending = position("KS KD", "AS 3D AD", "2S AD", "", counts=(2, 2, 2, 0))
    assert "KS" in sure_cards(replace(ending, rules=Rules()))
    assert "KS" not in sure_cards(ending)


def test_two_cards_that_are_as_good_make_no_puzzle_unless_both_are_accepted():
    twins = position("KS AS 2H", "3S 4S 3H", "")
    assert prove(twins) is None
    assert prove(twins, only_one=False).right == ("KS", "AS")


def test_where_hands_may_be_taken_freely_only_a_duel_is_proved():
    free = Rules(take_cards=TakeCards.FREE)
    assert prove(position("2H AS", "3H 3S", "", rules=free))
    assert prove(position("2H AS", "3H 3S", "4H 4S"))
    assert prove(position("2H AS", "3H 3S", "4H 4S", rules=free)) is None


def hidden_endings(rng):
    while True:
        record, _ = play_recorded(deal(USUAL_RULES, 4, 0, rng), [POLICIES["baseline"]] * 4, rng)
        history = []
        for made, (state, events) in enumerate(record.steps(), 1):
            history += events
            unseen = {card for hand in state.hands for card in hand}
            unseen -= {*state.hands[state.turn], *(c for event in history for c in event.cards)}
            if 2 <= len(unseen) <= 4 and not any(state.draws) and len(state.still_in) > 2:
                view = view_for(state, state.turn, show_counts=True)
                if (ending := position_of(view, history)) and ending.hidden:
                    yield replace(record, moves=record.moves[:made]), sorted(unseen), ending
                    break


def test_the_deals_that_fit_are_those_in_which_the_whole_game_could_have_been_played():
    games = hidden_endings(Random(1))
    for record, unseen, ending in (next(games) for _ in range(4)):
        legal = set()
        for order in permutations(unseen):
            swap = dict(zip(unseen, order, strict=True))
            hands = tuple(tuple(swap.get(card, card) for card in h) for h in record.setup.hands)
            try:
                legal.add(
                    replace(record, setup=replace(record.setup, hands=hands)).last_state().hands
                )
            except IllegalMoveError:
                continue
        assert set(ending.deals()) == legal == every_deal(ending)
        assert len(legal) > 1
