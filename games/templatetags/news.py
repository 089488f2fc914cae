from typing import Any

from django import template

from games.moderation.news import NOTICES
from games.news.calls import CALLS

register = template.Library()


@register.inclusion_tag("parts/personal.html", takes_context=True)
def personal_news(context: template.Context) -> dict[str, Any]:
    """Where calls and notices appear, with their script only if one may be on its way."""
    me, request = context.get("me"), context.get("request")
    if not (me and me.pk and request):
        return {}
    # A room's own socket tells its members of notices.
    is_room = request.resolver_match and request.resolver_match.view_name == "room"
    calls, notices = CALLS.state_for(me), None if is_room else NOTICES.state_for(me)
    is_called = any(call["url"] != request.path for call in calls["calls"])
    is_listening = calls["expected"] or is_called or (notices and notices["expected"])
    if is_room and not is_listening:
        return {}
    return {"states": {"calls": calls, "notices": notices}, "is_listening": is_listening}
