"""The sentences that open a review."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.coach.reviews import MAX_TURNS, Turn
from games.display.names import name_at
from games.engine import Ending
from games.models import Cause, Review
from games.replays.endings import drops_in
from games.replays.timeline import timeline_of
from games.tableview.sight import Sight

# About you, then about someone else.
_TIMED_OUT = (
    gettext_noop("You lost by running out of time, at move %(move)d."),
    gettext_noop("%(name)s lost by running out of time, at move %(move)d."),
)
_DROPPED = (
    gettext_noop("You lost by dropping out, at move %(move)d."),
    gettext_noop("%(name)s lost by dropping out, at move %(move)d."),
)
_SURRENDERED = (
    gettext_noop("You lost by surrendering, at move %(move)d."),
    gettext_noop("%(name)s lost by surrendering, at move %(move)d."),
)


def verdict_on(review: Review, turns: list[Turn], mistakes: int, sight: Sight) -> str:
    """Praise is for the reader's own game, played to its end with every card judged."""
    forfeit, by_the_clock = _forfeit(review, sight), _by_the_clock(turns)
    chosen = sum(turn.was_chosen for turn in turns)
    is_whole = not (forfeit or by_the_clock) and len(turns) < MAX_TURNS
    if mistakes:
        cards = ngettext(
            "One card is worth another look.", "%(cards)s cards are worth another look.", mistakes
        ) % {"cards": mistakes}
    elif not chosen:
        cards = _("No card was this player’s own choice.")
    elif is_whole and review.seat == sight.me:
        cards = _("Well played: no other card was clearly better at any turn.")
    else:
        cards = _("No other card was clearly better at any turn that was judged.")
    return " ".join(filter(None, [forfeit, by_the_clock, cards]))


def _forfeit(review: Review, sight: Sight) -> str:
    seat, timeline = review.seat, timeline_of(review.game)
    outcome = timeline.states[-1].outcome
    if review.game.is_aborted:
        return _("The game was stopped, and counts for nobody.")
    if drop := drops_in(timeline).get(seat):
        wordings, move = _TIMED_OUT if drop.cause is Cause.TIMEOUT else _DROPPED, drop.move
    elif outcome and (outcome.ending, outcome.bhaabi) == (Ending.SURRENDER, seat):
        wordings, move = _SURRENDERED, timeline.length
    else:
        return ""
    return _(wordings[seat != sight.me]) % {"name": name_at(sight, seat), "move": move}


def _by_the_clock(turns: list[Turn]) -> str:
    if not (count := sum(turn.cause.is_a_bots for turn in turns)):
        return ""
    return ngettext(
        "A bot played %(count)d card for this player, and it is not counted as a mistake.",
        "A bot played %(count)d cards for this player, and they are not counted as mistakes.",
        count,
    ) % {"count": count}
