from django import template
from django_stubs_ext import StrOrPromise

from games.display.levels import LEVELS

register = template.Library()


@register.simple_tag
def bot_levels() -> dict[str, StrOrPromise]:
    return dict(LEVELS)


@register.filter
def bot_level(bot: str) -> StrOrPromise:
    return LEVELS.get(bot, "")
