from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.preferences import LoserWord
from games.engine import OPTIONS, PRESETS, Rules
from games.engine.options import Option
from games.engine.rules import USUAL_RULES


def set_by_a_preset(rules: Rules) -> dict[str, Any]:
    return {
        name: getattr(rules, name)
        for name, option in OPTIONS.items()
        if not option.goes_with_any_preset
    }


PRESET_OPTIONS = {name: set_by_a_preset(rules) for name, rules in PRESETS.items()}


class RuleOptions(models.Model):
    """The options that change which moves are legal: a field for each that the engine declares."""

    class Meta:
        abstract = True

    @property
    def rules(self) -> Rules:
        settings: dict[str, Any] = {
            name: option.kind(getattr(self, name)) for name, option in OPTIONS.items()
        }
        return Rules(**settings)

    @property
    def preset(self) -> str:
        """The preset that these rules match, or "" for house rules."""
        chosen = set_by_a_preset(self.rules)
        return next((name for name, options in PRESET_OPTIONS.items() if options == chosen), "")


def _field_for(option: Option) -> "models.Field[Any, Any]":
    default = getattr(USUAL_RULES, option.name)
    if option.kind is bool:
        return models.BooleanField(_(option.label), default=default)
    choices = {str(setting): _(value.label) for setting, value in option.values.items()}
    return models.CharField(_(option.label), max_length=10, choices=choices, default=str(default))


for _option in OPTIONS.values():
    _field_for(_option).contribute_to_class(RuleOptions, _option.name)


class Customs(models.Model):
    """How a table is drawn and spoken of. A game keeps those that it was played with."""

    is_anticlockwise = models.BooleanField(_("Play goes anticlockwise"), default=False)
    loser_word = models.CharField(
        _("The last player left is the"), max_length=10, choices=LoserWord, default=LoserWord.BHAABI
    )

    class Meta:
        abstract = True


# What a person saves under a name.
RULE_FIELDS = (*OPTIONS, *(field.name for field in Customs._meta.fields))


def rule_values(row: models.Model) -> dict[str, Any]:
    return {name: getattr(row, name) for name in RULE_FIELDS}
