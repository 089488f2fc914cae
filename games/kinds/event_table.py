"""One table of an online event, which seats it, deals, and closes it at the end."""

from django.utils.translation import gettext_lazy as _

from games.kinds._policy import Kind, Publicity

KIND = Kind(
    label=_("Tournament"),
    name_for_outsiders=_("Tournament game"),
    refusal_at_the_door="",
    has_keeper=True,
    is_seated_by_keeper=True,
    is_hosted=False,
    gives_hints=False,
    is_dealt_when_full=True,
    publicity=Publicity.ALWAYS,
    counts_bots_results=True,
    closes_when_empty=False,
)
