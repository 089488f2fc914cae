from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.preferences import LoserWord
from games.engine import PRESETS, Power, Rules, TakeCards

POWER_CHOICES = {
    Power.LAST_TWO.value: _("Only with two players left"),
    Power.ALWAYS.value: _("Always"),
}
TAKE_CARDS_CHOICES = {
    TakeCards.OFF.value: _("Not allowed"),
    TakeCards.ASK.value: _("The leader may ask"),
    TakeCards.FREE.value: _("Anyone may take"),
}
# Hide Ace goes with any preset.
_SET_BY_A_PRESET = ("power", "take_cards")
PRESET_OPTIONS = {
    name: {option: getattr(rules, option) for option in _SET_BY_A_PRESET}
    for name, rules in PRESETS.items()
}


class RuleOptions(models.Model):
    """The options that change which moves are legal."""

    power = models.CharField(
        _("Draw when your last card wins"),
        max_length=10,
        choices=POWER_CHOICES,
        default=Power.LAST_TWO.value,
    )
    take_cards = models.CharField(
        _("Take Cards"), max_length=10, choices=TAKE_CARDS_CHOICES, default=TakeCards.ASK.value
    )
    hide_ace = models.BooleanField(_("Hide Ace of Spades"), default=False)

    class Meta:
        abstract = True

    @property
    def rules(self) -> Rules:
        return Rules(Power(self.power), TakeCards(self.take_cards), self.hide_ace)

    @property
    def preset(self) -> str:
        """The preset that these rules match, or "" for house rules."""
        chosen = {option: getattr(self, option) for option in _SET_BY_A_PRESET}
        return next((name for name, options in PRESET_OPTIONS.items() if options == chosen), "")


class Customs(models.Model):
    """How a table is drawn and spoken of. A game keeps those that it was played with."""

    is_anticlockwise = models.BooleanField(_("Play goes anticlockwise"), default=False)
    loser_word = models.CharField(
        _("The last player left is the"), max_length=10, choices=LoserWord, default=LoserWord.BHAABI
    )

    class Meta:
        abstract = True
