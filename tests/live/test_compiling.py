"""A compiled template draws what Django would."""

from random import Random

import pytest
from django.template import Context, Engine
from django.utils import translation

from games.display import compiling
from games.display.compiling import INDENTATION, NotSimpleError, compiled
from games.engine import Power, Rules, TakeCards, view_for
from games.tableview.actions import Circumstances
from games.tableview.delays import Delays
from games.tableview.sight import Manner, Sight, Sitter
from games.tableview.whole import table_view
from tests.support.games import random_game

SITTERS = (
    Sitter('<b>"Asha" & {{ co }}', offline=True),
    Sitter("بلال", has_stand_in=True),
    Sitter("Chand's very long name", is_bot=True),
    Sitter("Dev", shares_a_phone=True),
)
CIRCUMSTANCES = (
    Circumstances(may_have_hints=True, may_skip=True, delays=Delays(True, may_pause=True)),
    Circumstances(take_queued=True, delays=Delays(True, 40, True, True, SITTERS[0].named())),
)


def parts_of_a_move(table):
    for seat in table["seats"]:
        yield from (("seat", seat), ("occupant", seat["sitter"]))
    yield from (("play", play) for play in table["trick"]["plays"])
    yield from (("remedy", remedy) for remedy in table["actions"]["remedies"])
    yield from ((name, table["actions"]) for name in ("question", "actions", "onlooker"))
    yield from ((name, table[name]) for name in ("trick", "last_trick"))
    yield from (("status", table["prompt"]), ("why", table["hand"]))
    yield "hand", {**table["hand"], "unplayable": table["hand"]["playable"]}
    yield from (("held", {"card": card, "unplayable": True}) for card in table["hand"]["playable"])


def by_django(template, data):
    return INDENTATION.sub("", template.render(Context(data)))


@pytest.mark.parametrize(("language", "takes"), [("en", TakeCards.ASK), ("ur", TakeCards.FREE)])
def test_every_part_of_a_move_compiles_and_is_drawn_as_django_draws_it(language, takes):
    rng, drawings = Random(3), {}
    with translation.override(language):
        for state, _events in list(random_game(Rules(Power.ALWAYS, takes), 4, rng).steps())[::2]:
            seat = rng.choice([state.turn, rng.randrange(4), None])
            sight = Sight(view_for(state, seat, show_counts=True), SITTERS, 1, Manner())
            for name, data in parts_of_a_move(table_view(sight, rng.choice(CIRCUMSTANCES))):
                file = f"table/{name}.html"
                drawings[name] = drawings.get(name) or compiled(file)
                template = Engine.get_default().get_template(file)
                assert drawings[name](data) == by_django(template, data)
    assert len(drawings) == 13


def compiled_text(monkeypatch, text):
    template, find = Engine.get_default().from_string(text), compiling._template
    monkeypatch.setattr(
        compiling, "_template", lambda name: template if name == "text" else find(name)
    )
    return template, compiled("text")


@pytest.mark.parametrize("value", [None, 0, 1234, "", "<a href='b'>&", ["a", "<"], {"a": "<"}])
def test_odd_and_missing_values_are_drawn_as_django_draws_them(monkeypatch, value):
    template, drawing = compiled_text(
        monkeypatch,
        """'\\"{{ x }} {{ gone }} {{ x.a }} {{ gone.a }} {{ "<i>" }} {{ x|default:"<" }}
        {% if "a" in x %}in{% elif x < 2 %}less{% elif not x or x is None %}no{% endif %}
        {% for x in items %}{{ x }}{% endfor %}{% for y in gone %}{{ y }}{% endfor %}
        {% for a, b in pairs %}{% blocktranslate %}{{ a }} or {{ b }}{% endblocktranslate %}
        {% include "table/name.html" with name=a short_name=x %}{% endfor %}{{ a }}
        {% url "room" "ABCDEF" as to %}{{ to|capfirst }}{{ "<i>"|capfirst }}{{ who.name }}
        {{ who.named.name }}{{ who.0 }}{{ who.gone }}
        {% for key, each in x.items %}{{ key }}{{ each }}{% endfor %}""",
    )
    data = {"x": value, "items": [value, "&"], "pairs": [("<", value)], "who": SITTERS[0]}
    assert drawing(data) == by_django(template, dict(data))
    assert "to" not in data


@pytest.mark.parametrize(
    "text",
    [
        "{% for x in y %}{{ forloop.counter }}{% endfor %}",
        "{% with x=1 %}{% endwith %}",
        "{% for x in y %}{% translate 'Mute' as x %}{% endfor %}",
        "{% include name %}",
        "{% if x >= 1 %}{% endif %}",
    ],
)
def test_anything_else_is_left_to_django(monkeypatch, text):
    with pytest.raises(NotSimpleError):
        compiled_text(monkeypatch, text)
