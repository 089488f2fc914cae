import json

from django import template
from django.utils.html import format_html

from games.offline.owners import description_of
from games.rooms import last_table

register = template.Library()


@register.simple_tag(takes_context=True)
def player_mark(context: template.Context) -> str:
    """Tells the device who is playing. A page that it keeps must name nobody."""
    me, request = context.get("me"), context.get("request")
    if not (me and me.pk and request) or request.path.startswith("/offline/"):
        return ""
    # The home page has read their table already, and only a room for bots changes it.
    table, room = context.get("last_table"), context.get("room")
    if "member_id" in context and room and room.kind.is_replaced_by_the_next and not room.lesson:
        table = last_table.of(me)
    described = json.dumps(description_of(me, table), ensure_ascii=False, separators=(",", ":"))
    return format_html(' data-player="{}"', described)
