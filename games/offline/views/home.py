"""The home page and How to play, as the browser keeps them. They are the same for everyone."""

from typing import cast

from django import forms
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from accounts.models import User
from accounts.preferences import LoserWord, TochooWord
from games.display.lessons import LESSONS
from games.display.levels import LEVELS
from games.rooms.views.bot_table import BotTableForm


class _DeviceTableForm(BotTableForm):
    def __init__(self) -> None:
        super().__init__(reader=None)
        widget = cast("forms.RadioSelect", self.fields["loser_word"].widget)
        usual = _word(LoserWord.BHAABI.label, "loser_word", LoserWord.LOSER, _("usual word"))
        widget.choices = [(LoserWord.BHAABI, usual), (LoserWord.LOSER, LoserWord.LOSER.label)]

    def levels(self) -> dict[str, StrOrPromise]:
        """A device has its own Strong, even where the site has none, and no Expert."""
        return {bot: name for bot, name in LEVELS.items() if bot != "expert"}


def _word(usual: StrOrPromise, setting: str, value: str, instead: StrOrPromise) -> SafeString:
    """`home/reader.js` changes it for a reader whose setting has that value."""
    # Not a span, which among a form's choices is drawn as a button of its own.
    markup = '<bdi data-setting="{}" data-if="{}" data-then="{}">{}</bdi>'
    return format_html(markup, setting, value, instead, usual)


def _kept_page(template: str, **context: object) -> HttpResponse:
    """Rendered without the request, so that it can name nobody."""
    thulla, loser = TochooWord.THULLA, LoserWord.LOSER
    words = {
        "tochoo": _word(TochooWord.TOCHOO.label, "tochoo_word", thulla, thulla.label),
        "bhaabi": _word(LoserWord.BHAABI.label, "loser_word", loser, loser.label),
    }
    lessons = [
        (slug, mark_safe(escape(_(lesson.title)) % words)) for slug, lesson in LESSONS.items()
    ]
    context |= {"is_on_device": True, "lessons": lessons, "me": User(), **words}
    return HttpResponse(render_to_string(template, context))


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return _kept_page("offline/home.html", table=_DeviceTableForm())


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    return _kept_page("offline/how_to_play.html")
