"""The choices beside Play against bots: how many play, how well, and by what rules."""

import json
from functools import lru_cache
from typing import Any, cast

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import get_language, gettext_lazy, ngettext
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from accounts.models import User
from accounts.players import current_player
from accounts.preferences import LoserWord
from games.bots.roster import VERSIONS
from games.display.levels import LEVELS
from games.display.rules import avoids_bhaabi, preset_names
from games.engine import PRESETS
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, USUAL_RULES
from games.house_rules.forms import RulesForm
from games.house_rules.saving import sets_of
from games.models import BotTable, SavedRules
from games.models.rules import PRESET_OPTIONS, RULE_FIELDS, rule_values
from games.rooms import last_table

_SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)
_WRONG_SIZE = gettext_lazy("A game has three to eight players.")


class BotTableForm(RulesForm[BotTable]):
    """Whatever a post leaves out is as it was at the reader's last table.

    Presets and saved rules are one row of choices here, and each sets every option.
    """

    offers_saved_rules = False

    players = forms.IntegerField(
        label=gettext_lazy("Players"),
        min_value=MIN_PLAYERS,
        max_value=MAX_PLAYERS,
        error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], _WRONG_SIZE),
    )
    level = forms.ChoiceField(
        label=gettext_lazy("The bots’ level"),
        choices=lambda: [(bot, bot) for bot in VERSIONS],
        error_messages={"invalid_choice": gettext_lazy("There is no such bot.")},
    )

    class Meta:
        model = BotTable
        fields = ["players", "level", *RulesForm.names]

    def __init__(
        self,
        data: QueryDict | None = None,
        *,
        reader: User | None,
        last: BotTable | None = None,
        saved: list[SavedRules] | None = None,
    ) -> None:
        saved = sets_of(reader) if saved is None else saved
        self.last = last or last_table.of(reader, saved)
        super().__init__(data, reader=reader, start=self.last)
        self._offer_named_rules(saved)
        if data is not None:
            self.data = self._completed({name: value for name, value in data.items() if value})

    def _offer_named_rules(self, saved: list[SavedRules]) -> None:
        presets = {name: SavedRules(**options) for name, options in PRESET_OPTIONS.items()}
        # Their own come first, so that rules which they have named go by that name.
        rows = {each.key: each for each in saved} | presets
        self._named = {key: self._values_of(row) for key, row in rows.items()}
        self.presets_json = json.dumps(self._named)
        names = preset_names(self.reader)
        self._labels = {
            **{n: _("The usual game") if PRESETS[n] == USUAL_RULES else names[n] for n in presets},
            **{each.key: format_html("<bdi>{}</bdi>", each.name) for each in saved},
            "": names[""],
        }
        # Any text will do, as a set may be deleted while the form is open.
        widget = forms.RadioSelect(choices=list(self._labels.items()))
        self.fields["preset"] = forms.CharField(label=_("Rules"), required=False, widget=widget)
        alike = (key for key, each in self._named.items() if each.items() <= self.initial.items())
        self.initial["preset"] = next(alike, "")

    def _completed(self, posted: dict[str, Any]) -> dict[str, Any]:
        """A box that is not ticked is not posted, so with the other options there it means no."""
        boxes = [name for name in RULE_FIELDS if isinstance(self.fields[name], forms.BooleanField)]
        self._has_every_option = posted.keys() | boxes >= set(RULE_FIELDS)
        unticked = dict.fromkeys(boxes, False) if self._has_every_option else {}
        return self.last.choices | self._named.get(posted.get("preset", ""), {}) | unticked | posted

    def clean_preset(self) -> str:
        preset = cast("str", self.cleaned_data["preset"])
        if preset not in self._labels and not self._has_every_option:
            raise forms.ValidationError(_("There are no such rules."))
        return preset

    def is_unfolded(self) -> bool:
        return not self.initial["preset"]

    def sizes(self) -> dict[int, str]:
        return {
            size: ngettext("%(size)s player", "%(size)s players", size) % {"size": size}
            for size in _SIZES
        }

    def levels(self) -> dict[str, StrOrPromise]:
        return {bot: name for bot, name in LEVELS.items() if bot in VERSIONS}

    def in_words(self) -> dict[str, object]:
        return {
            "players": self.sizes()[self.last.players],
            "level": LEVELS.get(self.last.level, self.last.level),
            "preset": self._labels[self.initial["preset"]],
        }

    def rules_as_shown(self) -> dict[str, object]:
        return {name: getattr(self.last, name) for name in RULE_FIELDS}


def reader_who(*, says_loser: bool) -> User:
    """Stands for everyone who is sent the same drawing."""
    return User(loser_word=LoserWord.LOSER if says_loser else LoserWord.BHAABI)


def drawn_for(reader: User | None, last: BotTable, saved: list[SavedRules]) -> str:
    """The form, folded away, as the home page has it. Most people's are alike."""
    sets = [{"key": each.key, "name": each.name, **rule_values(each)} for each in saved]
    return _drawn(json.dumps([last.choices, sets]), get_language(), avoids_bhaabi(reader))


@lru_cache(maxsize=256)
def _drawn(rows: str, language: str, says_loser: bool) -> str:
    last, sets = json.loads(rows)
    reader, saved = reader_who(says_loser=says_loser), [SavedRules(**each) for each in sets]
    form = BotTableForm(reader=reader, last=BotTable(**last), saved=saved)
    return render_to_string("rooms/bot_table.html", {"table": form})


@require_safe
@never_cache
def bot_rules(request: HttpRequest) -> HttpResponse:
    """The part that the home page fetches only when the choices are opened."""
    form = BotTableForm(reader=current_player(request))
    return render(request, "house_rules/fields.html", {"form": form})
