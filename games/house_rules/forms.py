"""The part of a form in which rules are chosen. `house_rules/fields.html` draws it."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar, cast

from django import forms
from django.db import models
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.forms import DecentField
from accounts.models import User
from accounts.preferences import LoserWord
from accounts.stale_forms import StaleFormMixin
from games.display.rules import avoids_bhaabi, preset_names
from games.engine import OPTIONS
from games.house_rules.saving import sets_of
from games.models import SavedRules
from games.models.rules import PRESET_OPTIONS, RULE_FIELDS, Customs, RuleOptions, rule_values
from games.models.saved_rules import MAX_NAME_LENGTH

_Row = TypeVar("_Row", bound=RuleOptions)
_USUAL = "usual"
_SHORTCUTS = ("saved", "preset")
_HELP = {name: gettext_lazy(option.help) for name, option in OPTIONS.items()} | {
    "is_anticlockwise": gettext_lazy("The turn passes to the right instead of the left."),
    "loser_word": gettext_lazy("Anyone who chose “loser” in their own settings still reads that."),
}


class RulesForm(StaleFormMixin, forms.ModelForm[_Row]):
    """List `RulesForm.names` among the fields. A new row starts from `start`, or the usual game."""

    names = (*_SHORTCUTS, *RULE_FIELDS)
    presets_json = json.dumps(PRESET_OPTIONS)
    offers_saved_rules = True

    # Only shortcuts: `static/js/presets.js` sets the options from them, and the options are stored.
    # Any text will do for `saved`, as a set may be deleted while the form is open.
    saved = forms.CharField(label=gettext_lazy("Saved rules"), required=False)
    preset = forms.ChoiceField(
        label=gettext_lazy("Preset"), required=False, widget=forms.RadioSelect
    )

    def __init__(
        self, *args: Any, reader: User | None, start: models.Model | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.reader = reader
        if self.instance.pk is None:
            for name, value in self._values_of(start or SavedRules()).items():
                setattr(self.instance, name, value)
                self.initial[name] = value
        self.initial["preset"] = self.instance.preset
        presets = preset_names(reader, cast("Customs", self.instance))
        cast("forms.ChoiceField", self.fields["preset"]).choices = presets
        for name in RULE_FIELDS:
            self._dress(name)
        self._offer_saved_rules(start)

    def _values_of(self, row: models.Model) -> dict[str, Any]:
        own_word = {"loser_word": LoserWord.LOSER} if avoids_bhaabi(self.reader) else {}
        return rule_values(row) | own_word

    def _dress(self, name: str) -> None:
        field = self.fields[name]
        field.help_text = _HELP[name]
        if isinstance(field, forms.TypedChoiceField):
            labels = dict(cast("Any", field.choices))
            if name == "loser_word" and avoids_bhaabi(self.reader):
                labels[LoserWord.BHAABI] = _("usual word")
            field.widget = forms.RadioSelect(choices=list(labels.items()))
            # A page that was opened before an option existed leaves it as it is.
            field.required, field.empty_value = False, self.initial[name]

    def _offer_saved_rules(self, start: models.Model | None) -> None:
        """`start` comes first, so that of two sets that are alike the one asked for is shown."""
        sets = [start] if isinstance(start, SavedRules) else []
        sets = [*sets, *sets_of(self.reader)] if self.offers_saved_rules else []
        self._sets = {each.key: self._values_of(each) for each in sets}
        self._sets[_USUAL] = self._values_of(SavedRules())
        labels = {each.key: format_html("<bdi>{}</bdi>", each.name) for each in sets}
        field = self.fields["saved"]
        field.widget = forms.RadioSelect(choices=[*labels.items(), (_USUAL, _("The usual game"))])
        field.initial = self._set_that_has(self.initial)
        if not sets:
            del self.fields["saved"]

    def _set_that_has(self, values: Mapping[str, Any]) -> str | None:
        return next((k for k, each in self._sets.items() if each.items() <= values.items()), None)

    def saved_json(self) -> str:
        return json.dumps(self._sets)

    def folded_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in RULE_FIELDS]

    def is_unfolded(self) -> bool:
        """Whether there is something in there that nothing outside tells of."""
        shown = {field.name: field.value() for field in self.folded_fields()}
        return any(field.errors for field in self.folded_fields()) or not self._set_that_has(shown)

    def values_to_store(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name not in _SHORTCUTS}


class TableRulesForm(RulesForm[_Row]):
    """With the clock as well. List `clock_names` among the fields."""

    clock_names = ("turn_seconds", "reserve_seconds", "on_timeout")
    # For a new row.
    first_clock: Mapping[str, object]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk is None:
            self.initial.update(self.first_clock)
            for name, value in self.first_clock.items():
                setattr(self.instance, name, value)
        reserve = cast("forms.TypedChoiceField", self.fields["reserve_seconds"])
        reserve.help_text = _(
            "With a timer, each player has this much more for the whole game. "
            "It runs only when a turn’s time is up."
        )
        # A page that was opened before there were reserves leaves it as it is.
        reserve.required, reserve.empty_value = False, self.initial["reserve_seconds"]


class SavedRulesForm(RulesForm[SavedRules]):
    offers_saved_rules = False

    name = DecentField(
        label=SavedRules._meta.get_field("name").verbose_name,
        max_length=MAX_NAME_LENGTH,
        help_text=gettext_lazy("Such as “Nani’s rules”. At most 40 characters."),
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )

    class Meta:
        model = SavedRules
        fields = ["name", "is_default", *RulesForm.names]

    def is_unfolded(self) -> bool:
        return True
