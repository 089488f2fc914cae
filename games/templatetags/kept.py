from typing import Any

from django import template

from games.display.gatherings import calls_fragment
from games.kept.calls.subjects import version_of_calls
from games.live.gatherings import calls_at
from games.models import Member

register = template.Library()


@register.simple_tag
def calls_for(member: Member) -> dict[str, Any]:
    calls = calls_at(member.room)
    html = calls_fragment(member.room.code, calls, member)
    return {"html": html, "version": version_of_calls(calls)}


@register.simple_tag(takes_context=True)
def at_page(context: template.RequestContext, name: str, number: int) -> str:
    """This address, with the list of that name turned to another page and in view."""
    query = context.request.GET.copy()
    query[name] = str(number)
    return f"?{query.urlencode()}#{name}"
