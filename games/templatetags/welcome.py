from typing import Any

from django import template
from django.conf import settings

from games.rooms import invitations

register = template.Library()


@register.inclusion_tag("parts/languages.html")
def language_bar() -> dict[str, Any]:
    """It needs no request, which the page for a server's error does not have."""
    return {"languages": settings.LANGUAGES}


@register.inclusion_tag("rooms/invited.html", takes_context=True)
def invitation_notes(context: template.Context) -> dict[str, Any]:
    return {"welcome": invitations.welcome_of(context["request"]), "me": context["me"]}
