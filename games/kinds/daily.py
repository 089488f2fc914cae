"""One person plays one of a day's hands. See `games.daily`."""

from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from games.kinds._policy import Kind, Publicity

KIND = Kind(
    label=_("Daily deal"),
    name_for_outsiders=_("Daily deal"),
    title=_("Hand %(round)d · Daily deal"),
    refusal_at_the_door=_("This room is closed."),
    has_keeper=False,
    own_page="daily",
    is_hosted=False,
    gives_hints=False,
    publicity=Publicity.NEVER,
    allows_stand_in=False,
    closes_when_its_game_is_stopped=True,
    # Longer than any hand can count for.
    keeps_the_absent_for=timedelta(days=2),
)
