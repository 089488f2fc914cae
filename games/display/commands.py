"""The one table behind the keys, the buttons and the help. `static/js/commands.js` runs them."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Command(NamedTuple):
    name: str
    key: str
    group: str
    label: StrOrPromise
    help: StrOrPromise


COMMANDS = (
    Command("hand", "h", "read", _("Hand"), _("Read out your hand")),
    Command("trick", "t", "read", _("Trick"), _("Read out the trick and whose turn it is")),
    Command("counts", "c", "read", _("Counts"), _("Read out how many cards everyone holds")),
    Command("clock", "k", "read", _("Clock"), _("Read out the time left")),
    Command("last-move", "l", "read", _("Last move"), _("Read out the last move again")),
    Command("cards", "g", "go", _("Go to my cards"), _("Go to your first playable card")),
    Command("chat", "m", "go", _("Go to chat"), _("Go to the chat")),
    Command("layout", "v", "switch", _("List view"), _("Show your hand as a list or a grid")),
    Command("sort", "s", "switch", _("Sort by rank"), _("Sort your hand by rank or by suit")),
    Command("last-trick", "r", "show", _("Last trick"), _("Look at the last trick again")),
    Command("help", "?", "show", _("Keys"), _("Show or hide this list")),
)
