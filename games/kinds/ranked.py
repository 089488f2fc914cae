"""One rated game for four, seated from the queue."""

from django.utils.translation import gettext_lazy as _

from games.kinds._policy import Kind, Publicity

KIND = Kind(
    label=_("Ranked"),
    name_for_outsiders=_("Ranked game"),
    title=_("Ranked game"),
    refusal_at_the_door=_("This is a ranked game, and only its players are at the table."),
    has_keeper=False,
    is_hosted=False,
    gives_hints=False,
    is_dealt_when_full=True,
    publicity=Publicity.ALWAYS,
    is_rated=True,
    allows_stand_in=False,
    waits_for_arrivals=True,
    closes_when_its_game_is_stopped=True,
)
