"""How one person likes the site to look, sound and speak."""

from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.dispatch import Signal
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _


class Theme(models.TextChoices):
    AUTO = "auto", _("Match my device")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


class CardSize(models.TextChoices):
    SMALL = "small", _("Small")
    MEDIUM = "medium", _("Medium")
    LARGE = "large", _("Large")


class HandLayout(models.TextChoices):
    GRID = "grid", _("Grid")
    LIST = "list", _("List")


class HandSort(models.TextChoices):
    SUIT = "suit", _("By suit")
    RANK = "rank", _("By rank")


class Speaker(models.TextChoices):
    SCREEN_READER = "reader", _("My screen reader, if I use one")
    BUILT_IN = "built_in", _("Built-in speech")
    BOTH = "both", _("Both at once")


class Detail(models.IntegerChoices):
    EVERYTHING = 3, _("Every card")
    KEY_MOMENTS = 2, _("Key moments and chat")
    ESSENTIAL = 1, _("Only what concerns me")


class BotPace(models.TextChoices):
    SLOW = "slow", _("Slow")
    NORMAL = "normal", _("Normal")
    QUICK = "quick", _("Quick")


class TochooWord(models.TextChoices):
    TOCHOO = "tochoo", _("tochoo")
    THULLA = "thulla", _("thulla")


class LoserWord(models.TextChoices):
    BHAABI = "bhaabi", _("Bhaabi")
    LOSER = "loser", _("loser")


class Words(NamedTuple):
    tochoo: str
    bhaabi: str


def _languages() -> list[tuple[str, object]]:
    return [("", _("Match my browser")), *settings.LANGUAGES]


class Preferences(models.Model):
    language = models.CharField(
        _("Language"),
        max_length=10,
        choices=_languages,
        blank=True,
        default="",
        help_text=_(
            "Urdu, Hindi and Punjabi are model-translated, and may have mistakes. To correct one, "
            "tell whoever runs this site, or see docs/contributing.md in its source code."
        ),
    )
    speaker = models.CharField(
        _("Who reads the game aloud"),
        max_length=10,
        choices=Speaker,
        default=Speaker.SCREEN_READER,
        help_text=_("Built-in speech is for playing by ear without a screen reader."),
    )
    speech_speed = models.PositiveSmallIntegerField(
        _("Speech speed"),
        default=120,
        validators=[MinValueValidator(50), MaxValueValidator(300)],
        help_text=_("If your screen reader is fast, raise this too, and the table says more."),
    )
    voice = models.CharField(_("Voice"), max_length=200, blank=True)
    detail = models.PositiveSmallIntegerField(
        _("How much is said"), choices=Detail, default=Detail.EVERYTHING
    )
    volume = models.PositiveSmallIntegerField(
        _("Sound volume"), default=50, validators=[MaxValueValidator(100)]
    )
    vibrate = models.BooleanField(_("Vibrate on my turn"), default=True)
    bot_pace = models.CharField(
        _("Bot pace"),
        max_length=10,
        choices=BotPace,
        default=BotPace.NORMAL,
        help_text=_("Slow leaves time to hear each card. A table keeps to its slowest player."),
    )
    theme = models.CharField(_("Theme"), max_length=10, choices=Theme, default=Theme.AUTO)
    card_size = models.CharField(
        _("Card size"), max_length=10, choices=CardSize, default=CardSize.MEDIUM
    )
    four_colours = models.BooleanField(_("Four-colour cards"), default=False)
    hand_layout = models.CharField(
        _("Show my hand as"), max_length=10, choices=HandLayout, default=HandLayout.GRID
    )
    hand_sort = models.CharField(
        _("Sort my hand"), max_length=10, choices=HandSort, default=HandSort.SUIT
    )
    playable_first = models.BooleanField(
        _("List playable cards first"),
        default=False,
        help_text=_("For a screen reader and the arrow keys. No card moves on the screen."),
    )
    confirm_play = models.BooleanField(
        _("Confirm before playing a card"),
        default=False,
        help_text=_("The first tap chooses a card and the second plays it."),
    )
    letter_keys = models.BooleanField(_("Single-letter keys at the table"), default=True)
    tochoo_word = models.CharField(
        _("A card of another suit is a"),
        max_length=10,
        choices=TochooWord,
        default=TochooWord.TOCHOO,
    )
    loser_word = models.CharField(
        _("The last player left is the"),
        max_length=10,
        choices=LoserWord,
        default=LoserWord.BHAABI,
        help_text=_("Bhaabi, “brother’s wife”, is the traditional word. Many find it offensive."),
    )

    class Meta:
        abstract = True

    @property
    def words(self) -> Words:
        return _words(self.tochoo_word, self.loser_word, get_language())


@cache
def _words(tochoo: str, loser: str, language: str) -> Words:
    return Words(str(TochooWord(tochoo).label), str(LoserWord(loser).label))


PREFERENCE_FIELDS = [field.name for field in Preferences._meta.fields]
# Sent with `user`.
preferences_saved = Signal()
