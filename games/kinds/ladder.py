"""One game of an account's bot against the site's own, with no person in it."""

from django.utils.translation import gettext_lazy as _

from games.kinds._policy import Kind, Publicity

KIND = Kind(
    name_for_outsiders=_("Ladder game"),
    refusal_at_the_door=_("This room is closed."),
    has_keeper=False,
    is_hosted=False,
    gives_hints=False,
    is_dealt_when_full=True,
    publicity=Publicity.ALWAYS,
    allows_stand_in=False,
    counts_bots_results=True,
    is_unattended=True,
)
