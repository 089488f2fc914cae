"""Ratings as a result shows them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Game, Player, RatingChange
from games.ratings.skill import anchored


class Standing(NamedTuple):
    """`gain` is None for a bot, whose rating is fixed."""

    points: int
    gain: int | None
    is_provisional: bool


def standing_of(change: RatingChange) -> Standing:
    return Standing(change.points, change.gain, change.is_provisional)


def standings_after(game: Game, players: Sequence[Player]) -> tuple[Standing, ...]:
    """One for each seat of a ranked game that has been rated, and otherwise none."""
    if not game.is_ranked or game.awaits_rating or game.is_aborted:
        return ()
    changes = {row.player_id: row for row in RatingChange.objects.filter(player__in=players)}
    return tuple(
        standing_of(changes[player.pk])
        if player.anchor is None
        else Standing(anchored(player.anchor).points, None, False)
        for player in players
    )


def rating_sentence(standing: Standing) -> str:
    gain = standing.gain or 0
    if gain > 0:
        wording = _("Your rating goes up by %(change)d to %(points)d.")
    elif gain < 0:
        wording = _("Your rating goes down by %(change)d to %(points)d.")
    else:
        wording = _("Your rating stays at %(points)d.")
    sentence = wording % {"change": abs(gain), "points": standing.points}
    if standing.is_provisional:
        note = _("It is provisional, so it may still move a long way.")
        return f"{sentence} {note}"
    return sentence
