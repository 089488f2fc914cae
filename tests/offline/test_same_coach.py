"""The device's panel of what is known, and its hints' reasons, are the live table's."""

from pathlib import Path
from random import Random

import pytest
from django.utils import translation

from games.coach.hints import in_words
from games.display.knowledge import knowledge_panel
from games.engine import Action, view_for
from games.engine.record import record_to_json
from games.offline.handbook import handbook
from games.tableview.sight import Manner, Sight, Sitter
from tests.bots.checking import seeded_game, some_moments
from tests.offline.test_same_table import LANGUAGES, as_json
from tests.support.games import EVERY_RULES
from tests.support.node import answers_of

SCRIPT = Path(__file__).with_name("device_coach.js")
SITTERS = (Sitter("<Asha>"), *(Sitter(name, is_bot=True) for name in "BCDEFGH"))


def sight_of(state, seat):
    return Sight(view_for(state, seat, show_counts=True), SITTERS, 0, Manner(tochoo_word="thulla"))


def questions_about(record, rng):
    """Each with the live table's answer."""
    for move, state, history in some_moments(record, rng, 8):
        sight = sight_of(state, state.turn)
        if playable := sight.view.playable:
            cards = rng.sample(playable, min(2, len(playable)))
            cards += [""] * bool(sight.view.actions & {Action.ASK, Action.TAKE})
            hints = [in_words(sight, history, card or Action.TAKE)["text"] for card in cards]
            yield {"move": move, "seat": state.turn, "cards": cards}, hints
        if not state.outcome and rng.random() < 0.15:
            seat = rng.choice(state.still_in)
            yield {"move": move, "seat": seat}, knowledge_panel(sight_of(state, seat), history)


def compare(seeds):
    games, expected = [], []
    for seed in seeds:
        record = seeded_game(seed)
        questions, answers = zip(*questions_about(record, Random(seed)), strict=True)
        games.append({"record": record_to_json(record), "questions": questions})
        expected += answers
    sitters = [{"name": each.name, "is_bot": each.is_bot} for each in SITTERS]
    asked = as_json({"handbook": handbook(), "games": games, "sitters": sitters})
    for answer, live in zip(answers_of(SCRIPT, asked), expected, strict=True):
        assert answer == live
    return len(expected)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_panel_and_reason_is_the_live_tables(language, db):
    with translation.override(language):
        assert compare(range(LANGUAGES.index(language), len(EVERY_RULES), len(LANGUAGES))) > 100
