"""The table itself: seats, the trick, whose turn it is, and the viewer's hand."""

from collections.abc import Sequence

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display import narration
from games.display.cards import hand_in_words, sorted_hand
from games.display.fragments import Fragments, fragment
from games.display.sight import COMPASS, PLACES, Sight, Sitter
from games.engine import Event, Happened, Refusal
from games.engine.state import FinishedTrick, Trick


def hand_fragments(sight: Sight, *, marked: bool = False) -> Fragments:
    """A page as first served is `marked` with its unplayable cards. After that its script marks
    them, from "why", so that a large hand is not sent again each time the turn comes round."""
    view = sight.view
    return {
        "hand": fragment(
            "table/hand",
            cards=sorted_hand(view.hand, sight.sort),
            in_words=hand_in_words(view.hand),
            unplayable=frozenset(view.hand).difference(view.playable) if marked else (),
        ),
        "why": fragment("table/why", reason=_why_not_playable(sight), playable=view.playable),
    }


def table_fragments(sight: Sight) -> Fragments:
    view = sight.view
    seats = {sight.place(seat): _seat(sight, seat) for seat in range(view.players)}
    return {
        **_round_the_table(seats),
        "trick": _trick(sight),
        "status": fragment(
            "table/status",
            text=narration.turn_sentence(sight),
            before="" if view.trick or not view.last_trick else _outcome(sight, view.last_trick),
            turn="" if view.outcome else sight.place(view.turn),
            mine=view.is_playing and view.turn == sight.me,
        ),
        "last-trick": _last_trick(sight),
    }


def waiting_fragments(
    sitters: Sequence[Sitter], me: int | None, seats: int, text: str
) -> Fragments:
    """The table before a deal, with its open seats."""
    drawn = {}
    for seat in range(seats):
        place = PLACES[seats][(seat - (me or 0)) % seats]
        sitter = sitters[seat] if seat < len(sitters) else None
        drawn[place] = fragment("table/seat", place=place, sitter=sitter, mine=seat == me)
    return {
        **_round_the_table(drawn),
        "trick": fragment("table/trick"),
        "status": fragment("table/status", text=text),
        "hand": fragment("table/hand"),
        "why": fragment("table/why"),
        "last-trick": fragment("table/last_trick"),
    }


def _round_the_table(seats: Fragments) -> Fragments:
    return {
        f"seat-{place}": seats.get(place) or fragment("table/seat", place=place, unused=True)
        for place in COMPASS
    }


def _seat(sight: Sight, seat: int) -> SafeString:
    view = sight.view
    lost = view.outcome is not None and view.outcome.bhaabi == seat
    return fragment(
        "table/seat",
        place=sight.place(seat),
        sitter=sight.sitters[seat],
        mine=seat == sight.me,
        is_dealer=seat == sight.dealer,
        count=view.counts[seat] if view.counts else None,
        away=view.away.index(seat) + 1 if seat in view.away else 0,
        dropped=seat in view.dropped,
        lost_as=sight.words.bhaabi if lost else "",
    )


def _trick(sight: Sight) -> SafeString:
    """A finished trick stays on the table until the next is led."""
    view = sight.view
    if view.winning:
        return fragment("table/trick", plays=_plays(sight, view.trick, view.winning.seat))
    if not (last := view.last_trick):
        return fragment("table/trick")
    return fragment(
        "table/trick",
        plays=_plays(sight, last.plays, last.winner),
        goes_to=sight.place(last.winner) if last.picked_up else "discards",
        cry=narration.tochoo_cry(sight) if last.tochoo else "",
    )


def _last_trick(sight: Sight) -> SafeString:
    if not (last := sight.view.last_trick):
        return fragment("table/last_trick")
    plays = _plays(sight, last.plays, last.winner)
    return fragment("table/last_trick", plays=plays, outcome=_outcome(sight, last))


def _plays(sight: Sight, trick: Trick, winner: int) -> tuple[tuple[str, str, str, bool], ...]:
    return tuple(
        (sight.place(seat), sight.name_or_you(seat), card, seat == winner) for seat, card in trick
    )


def _outcome(sight: Sight, trick: FinishedTrick) -> str:
    if trick.picked_up:
        return narration.pickup_sentence(sight, trick.winner, len(trick.plays))
    kind = Happened.STALEMATE if trick.tochoo else Happened.WON_TRICK
    return narration.sentence(sight, Event(kind, trick.winner))


def _why_not_playable(sight: Sight) -> str:
    refusal = sight.view.why_not_playable
    if refusal is None:
        return ""
    # This one is heard after every play, ahead of the moves that follow, so it is kept short.
    if refusal is Refusal.NOT_YOUR_TURN:
        return _("Not your turn.")
    return _("Cannot be played. %(reason)s") % {"reason": _(refusal.value)}
