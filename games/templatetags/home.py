from typing import Any

from django import template

from accounts.models import User
from games.home import engagements, own_rooms

register = template.Library()
# More are folded away, so that the ways to play stay near the top of a phone's page.
_SHOWN_AT_ONCE = 3


@register.simple_tag
def homecoming(reader: User) -> dict[str, Any]:
    """Empty for someone who has nothing to come back to."""
    if not reader.pk:
        return {}
    rooms, event = own_rooms.rooms_of(reader), engagements.next_for(reader)
    if not (rooms or event):
        return {}
    game = own_rooms.game_to_return_to(reader, rooms)
    others = [own for own in rooms if own is not game]
    return {
        "version": own_rooms.version_shown(rooms),
        "game": game,
        "rooms": others[:_SHOWN_AT_ONCE],
        "more_rooms": others[_SHOWN_AT_ONCE:],
        "event": event,
    }
