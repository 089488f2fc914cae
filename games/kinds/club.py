"""A room for the members of one club."""

from django.utils.translation import gettext_lazy as _

from games.kinds._policy import Kind, Publicity

KIND = Kind(
    name_for_outsiders=_("Casual game"),
    refusal_at_the_door="",
    has_keeper=True,
    is_for_members=True,
    is_hosted=True,
    gives_hints=True,
    publicity=Publicity.NEVER,
)
