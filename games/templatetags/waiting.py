from typing import Any

from django import template
from django.conf import settings

from games.models import Room
from games.strangers.offers import SEATED_AT

register = template.Library()


@register.inclusion_tag("strangers/waiting.html", takes_context=True)
def while_waiting(context: template.Context, room: Room) -> dict[str, Any]:
    """Scripts for someone who is waiting for other people. Any other table loads none."""
    was_seated = context["request"].session.get(SEATED_AT) == room.pk
    return {
        "room": room,
        "is_stranger": room.kind.anyone_may_deal or was_seated,
        "seconds": settings.BOTS_OFFERED_AFTER_SECONDS,
        "is_warming_up": room.kind.is_for_the_queue,
    }
