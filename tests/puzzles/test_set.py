"""The shipped puzzles, and the command that makes them. A benchmark proves them all."""

import re
from collections import Counter
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from games.display.cards import card_name
from games.engine import Phase
from games.engine.cards import of_suit, rank_of, suit_of
from games.engine.legality import playable_cards
from games.puzzles import telling
from games.puzzles.endings.collection import SHIPPED, entries_in, shipped
from games.puzzles.endings.levels import EASIEST, HARDEST, level_after
from games.puzzles.endings.proof import play
from games.puzzles.endings.puzzle import holds
from games.puzzles.endings.themes import Theme
from games.puzzles.exercises import puzzle_for
from tests.puzzles.brute_force import every_deal, faults_in


@pytest.fixture(scope="module")
def exercises():
    return [puzzle_for(User(), key) for key in shipped()]


def test_there_are_enough_of_every_sort(exercises):
    assert len(exercises) >= 300
    assert sum(bool(e.position.hidden) and len(e.position.others) > 1 for e in exercises) >= 150
    assert {each.theme for each in exercises} == set(Theme)
    assert {each.difficulty for each in exercises} == set(range(EASIEST, HARDEST + 1))
    assert all(entry.puzzle.key == key for key, entry in shipped().items())


def test_a_sample_is_proved_again_by_both_solvers():
    puzzles = Random(1).sample([entry.puzzle for entry in shipped().values()], 30)
    assert [each.key for each in puzzles if not holds(each)] == []
    by_length = sorted(
        puzzles, key=lambda p: max(len(each.cards) for each in p.proof.lines.values())
    )
    assert [fault for each in by_length[:6] for fault in faults_in(each)] == []


def test_every_line_can_be_played_in_a_deal_that_fits_and_ends_as_it_is_told(exercises):
    for exercise in exercises:
        position, proof = exercise.position, exercise.proof
        assert len(proof.right) == 1
        assert tuple(proof.lines) == exercise.sight.view.playable
        deals = set(position.deals())
        for card, line in proof.lines.items():
            assert line.deal in deals
            state = position.state(line.deal)
            for each in line.cards:
                state = play(state, each)[0]
            assert (position.seat in state.away) == (card in proof.right)
            assert card in proof.right or state.outcome.bhaabi == position.seat


def test_what_the_page_lists_is_enough_to_find_every_deal(exercises):
    for exercise in exercises[::4]:
        position, listed = exercise.position, telling.unplaced(exercise)
        deals = every_deal(position)
        for card in position.out:
            names = {
                exercise.sight.sitters[s].name
                for d in deals
                for s in position.others
                if card in d[s]
            }
            labels = [row.label for row in listed if card in row.cards]
            said = [set(re.findall(r"\b(?!Each)[A-Z]\w+", label)) for label in labels]
            assert said == ([names] if len(names) > 1 else [])


def test_a_wrong_card_is_told_to_its_loss_with_no_reason_that_names_the_right_one(exercises):
    for exercise in exercises[::10]:
        for card in exercise.sight.view.playable:
            outcome, is_right = telling.outcome_of(exercise, card), card in exercise.right
            assert card_name(card) in outcome.tricks[0].words
            assert ("You get away!" if is_right else "You lose") in outcome.tricks[-1].words
            assert is_right or card_name(exercise.right[0]) not in " ".join(outcome.reasons)
            assert bool(outcome.hands) == bool(exercise.position.hidden)


def trick_ends(position, card):
    waiting = [play(position.state(deal), card)[0] for deal in every_deal(position)]
    while waiting:
        state = waiting.pop()
        if state.trick and state.phase is Phase.PLAY:
            waiting += [play(state, reply)[0] for reply in playable_cards(state)[0]]
        else:
            yield state.last_trick


def is_true(theme, exercise):
    position, view, (right,) = exercise.position, exercise.sight.view, exercise.right
    top, me = view.winning, position.seat
    follows = top and suit_of(right) == suit_of(top.card)
    over = [rank_of(card) > rank_of(top.card) for card in view.playable] if follows else []
    lower = [card for card in of_suit(view.hand, suit_of(right)) if rank_of(card) < rank_of(right)]

    def is_lacked(card):
        deals = every_deal(position)
        return any(not any(of_suit(d[s], suit_of(card)) for d in deals) for s in position.others)

    return {
        Theme.GIVE_AWAY: lambda: top and not follows,
        Theme.OVER_OR_UNDER: lambda: any(over) and not all(over),
        Theme.WHAT_TO_KEEP: lambda: follows and len(set(over)) == 1,
        Theme.PICK_UP: lambda: all(
            end.picked_up and end.winner == me for end in trick_ends(position, right)
        ),
        Theme.MISSING_SUIT: lambda: not is_lacked(right) and any(map(is_lacked, view.hand)),
        Theme.LOSE_THE_LEAD: lambda: all(end.winner != me for end in trick_ends(position, right)),
        Theme.WAY_OUT: lambda: not top and lower,
        Theme.LEAD_LOW: lambda: not top and not lower,
    }[theme]()


def test_each_theme_is_true_of_its_puzzle(exercises):
    assert [each.key for each in exercises if not is_true(each.theme, each)] == []


def test_a_level_settles_where_a_solver_begins_to_miss():
    for ability in (3, 8):
        results = []
        for _ in range(60):
            difficulty = round(level_after(results))
            results.append((difficulty, difficulty <= ability))
        assert set(Counter(difficulty for difficulty, _ in results[30:])) <= {ability, ability + 1}


def make(file, *arguments):
    said = StringIO()
    call_command("make_puzzles", "--file", str(file), *arguments, stdout=said)
    return said.getvalue()


def test_the_command_makes_the_shipped_set_again_and_only_ever_adds(tmp_path):
    file = tmp_path / "set.jsonl"
    assert "has 1 puzzles" in make(file, "--count", "1")
    first = file.read_text()
    assert first == SHIPPED.read_text().splitlines(keepends=True)[0]
    file.write_text(first.strip())
    make(file, "--count", "1")
    assert file.read_text().startswith(first)
    assert len(entries_in(file)) == 2
    assert "All 2 puzzles are proved." in make(file, "--check")


def test_the_command_names_a_false_puzzle_or_a_bad_argument(tmp_path):
    key, entry = next(iter(shipped().items()))
    (right,), lines = entry.puzzle.proof.right, entry.puzzle.proof.lines
    wrong, file = next(card for card in lines if card != right), tmp_path / "set.jsonl"
    for text, arguments, reason in (
        (entry.text.replace(f'"right":"{right}"', f'"right":"{wrong}"'), ["--check"], key),
        ("a shopping list", [], "not a set of puzzles"),
        ("", ["--count", "0"], "from 1 to 10,000"),
    ):
        file.write_text(text)
        with pytest.raises(CommandError, match=reason):
            make(file, *arguments)
        assert file.read_text() == text
    with pytest.raises(CommandError, match="No such file"):
        make(tmp_path / "missing", "--check")
