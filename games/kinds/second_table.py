"""The other table of a room that its host has split. See `games.live.two_tables`."""

from django.utils.translation import gettext_lazy as _

from games.kinds._policy import Kind, Publicity

KIND = Kind(
    label=_("Second table"),
    name_for_outsiders=_("Casual game"),
    refusal_at_the_door=_("This room is not open to you."),
    has_keeper=False,
    is_hosted=True,
    gives_hints=True,
    publicity=Publicity.NEVER,
)
