from typing import Any

from django import template

from games.notifications.subjects import BELL
from games.rooms.regulars import any_kept_room_of

register = template.Library()


@register.inclusion_tag("notifications/bell.html", takes_context=True)
def bell(context: template.Context) -> dict[str, Any]:
    """Being one of a kept room's people, who may be called at any time, is a reason to listen."""
    me, request = context.get("me"), context.get("request")
    if not (me and me.pk and request) or request.path.startswith("/offline/"):
        return {}
    is_expected = bool(any_kept_room_of(me.pk))
    return {"bell": BELL.state_for(me), "is_expected": is_expected}


@register.simple_tag(takes_context=True)
def bell_label(context: template.Context) -> str:
    return str(BELL.state_for(context["me"])["label"])
