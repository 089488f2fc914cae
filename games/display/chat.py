"""A chat message as one member is shown it."""

from typing import TypedDict

from django.utils.translation import gettext as _

from games.display.fragments import fragment
from games.display.names import isolated
from games.models import ChatMessage, Reaction


class ChatItem(TypedDict):
    id: int
    html: str
    spoken: str
    # The seat to show it at for a moment, if its author has one.
    place: str


def chat_item(message: ChatMessage, place: str = "", *, own: bool = False) -> ChatItem:
    reaction = str(Reaction(message.text).label) if message.text in Reaction.values else ""
    watching = message.watching_id is not None
    name = message.author.name
    html = fragment(
        "rooms/chat_message",
        name=name,
        text=message.text,
        reaction=reaction,
        watching=watching,
        to_report=0 if own else message.pk,
    )
    said = {"name": isolated(name), "text": isolated(reaction or message.text)}
    return {
        "id": message.pk,
        "html": html,
        "spoken": _("%(name)s says: %(text)s") % said,
        "place": place,
    }
