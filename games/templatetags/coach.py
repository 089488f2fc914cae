from django import template

from games.coach import panel
from games.replays.frames import Viewing

register = template.Library()


@register.simple_tag
def review_standings(viewing: Viewing) -> list[panel.Standing]:
    """Empty where the coach cannot run and has left nothing to read."""
    standings = panel.standings(viewing)
    return standings if any(s.may_ask or s.progress or s.report for s in standings) else []
