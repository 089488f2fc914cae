"""One learner, one set deal and a coach."""

from django.utils.translation import gettext_lazy as _

from games.kinds._policy import Kind, Publicity

KIND = Kind(
    name_for_outsiders=_("Casual game"),
    refusal_at_the_door=_("This room is closed."),
    has_keeper=False,
    is_hosted=False,
    is_scripted=True,
    gives_hints=False,
    publicity=Publicity.NEVER,
    closes_when_its_game_is_stopped=True,
    is_replaced_by_the_next=True,
)
