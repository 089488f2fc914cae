"""The table on the device draws and says, byte for byte, what a live one does."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from django.core.serializers.json import DjangoJSONEncoder
from django.template import Engine
from django.utils import translation

from games.display.catalogue import CATALOGUE
from games.display.lessons import LESSONS
from games.display.reason_catalogue import VERDICT_REASONS
from games.display.sentences import sentence
from games.engine import TakeCards
from games.offline import markup
from games.offline.handbook import handbook
from tests.offline.live_twin import LiveTwin, varied_games
from tests.support.games import position
from tests.support.node import answers_of

SCRIPT = Path(__file__).with_name("device_table.js")
LANGUAGES = ("en", "ur", "hi", "pa")
# A live room also has a host's buttons, a chat, a clock, and a replay at once.
SHARED_PARTS = {
    "people": r"<bdi>.*?</bdi>|<small class=\"record\">.*?</small>",
    "rules": r'<p class="differences">.*?</p>|<dl.*?(?=<div><dt>(?:%(end)s))|id="leave[^ ]*',
    "between": r'(?<=<button id="start").*?"button primary"',
    "result": r'^.*?(?=<p class="afterwards">|</div>$)',
    "room-name": r'data-stage="\w+"|<bdi>.*',
}
FREE_TAKES = position(
    "2H 9C 3S", "5H 8C", "9H 7C 4S", "3H 2C 5S", leader=1, take_cards=TakeCards.FREE
)
SCRIPTED = [
    (
        FREE_TAKES,
        "1 5H, 0 take, 0 take, 0 cancel_take, 0 cancel_take, 0 take, 2 9H, 3 3H, 0 9C, 0 2H",
    ),
    (FREE_TAKES, "0 2H, 0 ask, 0 offer, 1 5H, 2 9H, 0 take late, 3 3H, 0 2H late, 0 AS, 0 2H"),
    (
        position("2H 9C", "5H", "9H 7C", "3H 2C", leader=1, take_cards=TakeCards.FREE),
        "1 5H, 0 take, 2 9H, 3 3H, 0 2H, 0 take late",
    ),
    (position("2H 9C", "5H 3C", "9H 7C"), "0 take, 0 2H, 0 2H late, 0 9C"),
]


@pytest.fixture(scope="module")
def games():
    return list(varied_games(1500))


def as_json(value):
    return json.loads(json.dumps(value, cls=DjangoJSONEncoder))


def on_the_device(*, messages=(), scripts=(), **changes):
    question = {"handbook": handbook() | changes, "messages": messages, "scripts": scripts}
    return answers_of(SCRIPT, as_json(question))


def comparable(answer, ids):
    parts = {name: answer["html"][name] for name in ids} if "html" in answer else {}
    ends = "|".join(map(translation.gettext, ["Turn timer", "Played on"]))
    for name in parts.keys() & SHARED_PARTS:
        parts[name] = re.findall(SHARED_PARTS[name] % {"end": ends}, parts[name])
    told = {key: value for key, value in answer.items() if key not in ("html", "game")}
    return parts | {key: value for key, value in told.items() if value is not None}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_update_is_the_live_tables(language, games, sent, settings):
    settings.TABLE_PAUSE_FACTOR = 1
    numbers = iter(range(first := 1000 * LANGUAGES.index(language), first + 1000))

    def twin(**dealt):
        return LiveTwin(sent, language, next(numbers), **dealt)

    def share(items):
        return items[LANGUAGES.index(language) :: len(LANGUAGES)]

    with translation.override(language):
        twins = [twin(setup=game.setup).follow(game.moves) for game in share(games)]
        twins += [twin(setup=setup).act_out(script) for setup, script in share(SCRIPTED)]
        twins += [twin(slug=slug).play_anyhow(Random(language)) for slug in LESSONS]
        seconds = handbook()["seconds"] | {"factor": 1}
        _known, *played = on_the_device(scripts=[each.script for each in twins], seconds=seconds)
        for live, answers in zip(twins, played, strict=True):
            for expected, answer in zip(as_json(live.answers), answers, strict=True):
                ids = answer.get("html", ())
                assert comparable(answer, ids) == comparable(expected, ids), json.dumps(live.script)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_sentence_is_the_live_tables_for_any_count(language, db):
    person = {"name": "Koel", "is_bot": True, "is_you": False}
    args = {
        **dict.fromkeys(["name", "other", "neighbour", "asked_by"], person),
        "names": [person] * 2,
        "card": "QH",
        "other_card": "2D",
        "suit": "C",
        "other_suit": "D",
        "against": 4,
        "tochoo": "thulla",
        "bhaabi": "loser",
        "most": 3,
        "seconds": 40,
        "minutes": 15,
        "reason": {"key": "dealt", "args": {}},
        "plays": [{"key": "dealt", "args": {}}] * 2,
    }
    with translation.override(language):
        counted = [key for key, text in handbook()["sentences"].items() if "%(count)s" in str(text)]
        cases = [(key, 5) for key in CATALOGUE if key not in VERDICT_REASONS]
        cases += [(k, n) for k in counted for n in range(53)]
        messages = [{"key": key, "args": args | {"count": count}} for key, count in cases]
        (known,) = on_the_device(messages=messages)
        assert known["sentences"] == list(map(sentence, messages))
        used = re.findall(r'"(?:filter|test)": "([^"]+)"', json.dumps(handbook()["templates"]))
        assert set(used) == set(known["operations"])


@pytest.mark.parametrize("text", ["{% now 'Y' %}", "{% include name %}", "{% translate word %}"])
def test_markup_that_the_device_cannot_draw_is_refused(text, monkeypatch):
    template = Engine.get_default().from_string(text)
    monkeypatch.setattr(Engine, "get_template", lambda *given: template)
    with pytest.raises(markup.UnsharedMarkupError, match=text[3:-3]):
        markup.compiled("any.html", {})
