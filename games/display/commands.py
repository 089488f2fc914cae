"""The one table behind the keys, the buttons and the help. The page's scripts run them."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Command(NamedTuple):
    name: str
    key: str
    group: str
    label: StrOrPromise
    help: StrOrPromise

    @property
    def key_cap(self) -> str:
        return {"ArrowLeft": "←", "ArrowRight": "→"}.get(self.key, self.key.capitalize())


_READ_TABLE = (
    Command("trick", "t", "read", _("Trick"), _("Read out the trick and whose turn it is")),
    Command("counts", "c", "read", _("Counts"), _("Read out how many cards everyone holds")),
    Command("last-move", "l", "read", _("Last move"), _("Read out the last move again")),
)
READ_KNOWN = Command("known", "w", "read", _("What is known"), _("Read out what is known"))
_SHOW = (
    Command("last-trick", "r", "show", _("Last trick"), _("Look at the last trick again")),
    Command("help", "?", "show", _("Keys"), _("Show or hide this list")),
)
COMMANDS = (
    Command("hand", "h", "read", _("Hand"), _("Read out your hand")),
    *_READ_TABLE,
    Command("clock", "k", "read", _("Clock"), _("Read out the time left")),
    Command("cards", "g", "go", _("Go to my cards"), _("Go to your first playable card")),
    Command("chat", "m", "go", _("Go to chat"), _("Go to the chat")),
    Command("known", "w", "go", _("What is known"), _("Against bots, show what is known")),
    Command("layout", "v", "switch", _("List view"), _("Show your hand as a list or a grid")),
    Command("sort", "s", "switch", _("Sort by rank"), _("Sort your hand by rank or by suit")),
    Command("pace", "b", "switch", _("Slow bots"), _("Slow the bots, to hear each card")),
    *_SHOW,
)
REPLAY_COMMANDS = (
    Command("first", "Home", "step", _("Start"), _("Go to the deal")),
    Command("previous-trick", "[", "step", _("Previous trick"), _("Go back one trick")),
    Command("previous", "ArrowLeft", "step", _("Previous move"), _("Go back one move")),
    Command("autoplay", "p", "step", _("Autoplay"), _("Start or stop playing by itself")),
    Command("next", "ArrowRight", "step", _("Next move"), _("Go on one move")),
    Command("next-trick", "]", "step", _("Next trick"), _("Go on one trick")),
    Command("last", "End", "step", _("End"), _("Go to the last move")),
    Command("previous-mistake", "b", "coach", _("Previous mistake"), _("Go back to a mistake")),
    Command("next-mistake", "n", "coach", _("Next mistake"), _("Go on to a mistake")),
    Command("hand", "h", "read", _("Hands"), _("Read out the hands on show")),
    *_READ_TABLE,
    READ_KNOWN,
    *_SHOW,
)
