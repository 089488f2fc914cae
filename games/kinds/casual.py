"""A room that someone opened for friends or for the lobby."""

from django.utils.translation import gettext_lazy as _

from games.kinds._policy import Kind, Publicity

KIND = Kind(
    name_for_outsiders=_("Casual game"),
    refusal_at_the_door="",
    has_keeper=False,
    is_hosted=True,
    gives_hints=True,
    publicity=Publicity.IF_IN_THE_LOBBY,
    may_be_kept=True,
)
