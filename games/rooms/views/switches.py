"""Slow bots is a switch with two positions, over a setting that has three."""

from django.http import HttpRequest

from accounts.models import User
from accounts.preferences import BotPace

# What the switch posts when it is turned off.
USUAL = "usual"
_SESSION_KEY = "usual_pace"


def note_usual_pace(request: HttpRequest, player: User) -> str:
    """Their pace, or while that is Slow, the one that this browser last saw them have."""
    noted: str = request.session.get(_SESSION_KEY, BotPace.NORMAL.value)
    if player.bot_pace in (noted, BotPace.SLOW):
        return noted
    request.session[_SESSION_KEY] = player.bot_pace
    return player.bot_pace
