from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.players import current_player
from accounts.preferences import LoserWord
from games.display.customs import loser_word_for, words_of
from games.display.rules import preset_names
from games.engine import OPTIONS, PRESETS
from games.engine.options import Option
from games.engine.rules import STALEMATE_PICKUPS, USUAL_RULES, Rules
from games.guide import strategy as advice
from games.guide.examples import examples
from games.pages import indexing
from games.pages.links import shareable_url
from games.tableview.sight import Manner


def _manner(request: HttpRequest) -> Manner:
    """A room that has given up the word Bhaabi links here with `?loser`."""
    reader = current_player(request) or User()
    word = LoserWord.LOSER.value if "loser" in request.GET else loser_word_for(reader)
    return Manner(loser_word=word, tochoo_word=str(reader.tochoo_word))


def _words(manner: Manner) -> dict[str, Any]:
    return {**words_of(manner)._asdict(), "says_loser": manner.loser_word == LoserWord.LOSER}


def _setting(rules: Rules, option: Option) -> str:
    if label := rules.value_of(option).label:
        return gettext(label)
    return gettext("Yes") if getattr(rules, option.name) else gettext("No")


@require_safe
@indexing.public(
    gettext_lazy(
        "The complete rules of the card game Getaway, with tricks to step through, "
        "every house rule, and a sheet to print."
    )
)
def rules(request: HttpRequest) -> HttpResponse:
    manner = _manner(request)
    names = preset_names(User(loser_word=manner.loser_word))
    context = {
        "examples": examples(manner),
        "stalemate": STALEMATE_PICKUPS,
        "presets": [names[preset] for preset in PRESETS],
        "options": [
            (gettext(option.label), [_setting(preset, option) for preset in PRESETS.values()])
            for option in OPTIONS.values()
        ],
    }
    return render(request, "guide/rules.html", context | _words(manner))


@require_safe
def sheet(request: HttpRequest) -> HttpResponse:
    context = {
        "link": shareable_url(request, reverse("game_rules")),
        "house_rules": [
            gettext(value.clause)
            for option in OPTIONS.values()
            for value in option.values.values()
            if value != USUAL_RULES.value_of(option)
        ],
        **_words(_manner(request)),
    }
    return render(request, "guide/sheet.html", context)


@require_safe
@indexing.public(
    gettext_lazy("How not to lose at Getaway: tips that were each tested in thousands of games.")
)
def strategy(request: HttpRequest) -> HttpResponse:
    words = _words(_manner(request))
    return render(request, "guide/strategy.html", advice.page(words["tochoo"]) | words)
