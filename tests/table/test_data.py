"""The table as plain data, which is all that a page is drawn from."""

import json
import re
from random import Random

import pytest
from django.utils import translation

from accounts.preferences import Detail
from games.display.catalogue import CATALOGUE
from games.display.felt import hand_fragments, table_fragments
from games.display.sentences import sentence
from games.engine import Ending, Happened, Power, Rules, TakeCards, view_for
from games.engine.rules import FirstDiscard
from games.tableview import narration
from games.tableview.actions import Circumstances
from games.tableview.narration import Step
from games.tableview.sight import Drop, Manner, Sight, Sitter
from games.tableview.whole import table_view
from tests.support.games import after, position, random_game, with_hidden_cards_shuffled

SITTERS = (Sitter("Asha"), Sitter("Koel", is_bot=True), *(Sitter(name) for name in "CDEFGH"))
GAMES = [
    (Rules(Power.LAST_TWO, TakeCards.ASK, shoot_out=True), 4),
    (Rules(Power.ALWAYS, TakeCards.FREE, hide_ace=True), 3),
    (Rules(Power.NEVER, first_discard=FirstDiscard.HIGHEST), 8),
]


def sight_of(state, seat, *, counts=True, sitters=SITTERS, **manner):
    return Sight(view_for(state, seat, show_counts=counts), sitters, 0, Manner(**manner))


def everything(sight, events):
    return {
        "table": table_view(sight, Circumstances(may_have_hints=True)),
        "said": narration.narrate(sight, [Step(events, "timeout")], dealt=True),
        "summary": narration.summary(sight),
    }


def moments(rules, players):
    for state, events in random_game(rules, players, Random(3)).steps():
        yield from ((state, events, seat) for seat in {events[0].seat, state.turn, None})


def messages_in(data):
    if isinstance(data, dict) and "key" in data:
        yield data
    elif isinstance(data, dict | list):
        for value in data.values() if isinstance(data, dict) else data:
            yield from messages_in(value)


@pytest.mark.parametrize(("rules", "players"), GAMES)
def test_it_is_plain_json_with_no_markup_and_every_message_has_a_sentence(rules, players):
    samples = {}
    for state, events, seat in moments(rules, players):
        data = everything(sight_of(state, seat), events)
        text = json.dumps(data)
        assert repr(json.loads(text)) == repr(data)
        assert not re.search("[<>]", text)
        samples |= {message["key"]: message for message in messages_in(data)}
    for language in ("en", "ur", "hi", "pa"):
        with translation.override(language):
            assert all(re.fullmatch("[^%]+", sentence(message)) for message in samples.values())


@pytest.mark.parametrize("counts", [True, False])
@pytest.mark.parametrize(("rules", "players"), GAMES)
def test_it_does_not_change_when_hidden_cards_are_shuffled(rules, players, counts):
    rng = Random(1)
    for state, events, seat in moments(rules, players):
        twin = with_hidden_cards_shuffled(state, seat, rng, keep_counts=counts)
        one, other = (everything(sight_of(s, seat, counts=counts), events) for s in (state, twin))
        assert one == other


def test_the_catalogue_has_every_happening_and_every_way_to_lose():
    keys = [*Happened, *(f"loss.{cause}" for cause in (*Ending, *Drop))]
    assert {f"{key}.{whom}" for key in keys for whom in ("you", "other")} <= set(CATALOGUE)


def test_its_levels_of_detail_are_those_of_the_setting():
    levels = {name: getattr(narration, name) for name in Detail.names}
    assert levels == {detail.name: detail.value for detail in Detail}


def test_a_tochoo_as_data():
    state, _ = after(position("QH 5C", "2H 6C", "3D 7C"), "0 QH, 1 2H, 2 3D")
    table = table_view(sight_of(state, 1, tochoo_word="thulla"))
    asha = {"name": "Asha", "is_bot": False, "is_you": False}
    assert [(s["place"], s["count"]) for s in table["seats"]] == [("ne", 4), ("s", 1), ("nw", 1)]
    assert table["trick"]["plays"][0] == {"place": "ne", "by": asha, "card": "QH", "winning": True}
    assert table["trick"]["cry"] == {"key": "cry", "args": {"tochoo": "thulla"}}
    assert table["prompt"] == {
        "says": [{"key": "their_turn.lead", "args": {"name": asha}}],
        "before": {"key": "picked_up.other", "args": {"name": asha, "count": 3}},
        "turn": "ne",
        "is_mine": False,
    }


def test_a_name_stays_text_in_every_part():
    state, _ = after(position("QH 5C", "2H 6C", "3D 7C"), "0 QH, 1 2H, 2 3D")
    table = table_view(sight_of(state, 1, sitters=(Sitter('<x>"%s'),) * 3))
    parts = table_fragments(table) | hand_fragments(table["hand"])
    assert not any("<x>" in html for html in parts.values())
    named = {key for key, html in parts.items() if "&lt;x&gt;&quot;%s" in html}
    assert named == {"seat-s", "seat-nw", "seat-ne", "trick", "status", "last-trick"}
