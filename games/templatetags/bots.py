from django import template
from django_stubs_ext import StrOrPromise

from games.bots.roster import CAN_SEARCH, VERSIONS
from games.display.levels import LEVELS, fallback_note, fallbacks_among

register = template.Library()
register.filter(fallbacks_among)
register.filter(fallback_note)


@register.simple_tag
def bot_levels() -> dict[str, StrOrPromise]:
    return {bot: name for bot, name in LEVELS.items() if bot in VERSIONS}


@register.simple_tag
def has_coach() -> bool:
    return CAN_SEARCH


@register.filter
def bot_level(bot: str) -> StrOrPromise:
    return bot_levels().get(bot, "")
