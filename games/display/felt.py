"""The table itself: seats, the trick, whose turn it is, and the viewer's hand."""

from collections.abc import Sequence
from html import escape

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display import narration
from games.display.cards import hand_in_words, sorted_hand
from games.display.fragments import Fragments, fragment, remembered
from games.display.sight import COMPASS, PLACES, Sight, Sitter
from games.engine import Event, Happened, Refusal
from games.engine.cards import Card, Cards
from games.engine.state import FinishedTrick, Trick

# Each is a place, a name, the card as HTML, and whether it is winning.
_Plays = tuple[tuple[str, str, SafeString, bool], ...]
_COUNT_GOES_HERE = "<b></b>"


def hand_fragments(sight: Sight, *, marked: bool = False) -> Fragments:
    """A page as first served is `marked` with its unplayable cards. After that its script marks
    them, from "why", so that a large hand is not sent again each time the turn comes round."""
    view = sight.view
    unplayable = frozenset(view.hand).difference(view.playable) if marked else frozenset()
    return {
        "hand": _hand(view.hand, sight.sort, unplayable),
        "why": fragment("table/why", reason=_why_not_playable(sight), playable=view.playable),
    }


@remembered
def _hand(hand: Cards, sort: str, unplayable: frozenset[Card]) -> SafeString:
    cards = (
        fragment("table/held", card=card, unplayable=card in unplayable)
        for card in sorted_hand(hand, sort)
    )
    return fragment("table/hand", cards=SafeString("".join(cards)), in_words=hand_in_words(hand))


def table_fragments(sight: Sight) -> Fragments:
    seats = {sight.place(seat): _seat(sight, seat) for seat in range(sight.view.players)}
    return _round_the_table(seats) | _middle(sight) | {"last-trick": _last_trick(sight)}


def changed_by(sight: Sight, events: Sequence[Event]) -> Fragments:
    """After ordinary cards, the only parts of the table and the hand that can differ."""
    view, seats = sight.view, {event.seat for event in events}
    drawn = {f"seat-{sight.place(seat)}": _seat(sight, seat) for seat in seats} | _middle(sight)
    if not view.trick:
        drawn["last-trick"] = _last_trick(sight)
    return drawn | hand_fragments(sight) if view.seat in (*seats, view.turn) else drawn


def _middle(sight: Sight) -> Fragments:
    view = sight.view
    status = _status(
        narration.turn_sentence(sight),
        before="" if view.trick or not view.last_trick else _outcome(sight, view.last_trick),
        turn="" if view.outcome else sight.place(view.turn),
        mine=view.is_playing and view.turn == sight.me,
    )
    return {"trick": _trick(sight), "status": status}


# These two differ for every seat at every move, and a template costs five times as much.
def _status(text: str, *, before: str = "", turn: str = "", mine: bool = False) -> SafeString:
    attributes = f' data-turn="{turn}"' * bool(turn) + ' class="mine"' * mine
    earlier = f"<small>{escape(before)}</small> " if before else ""
    return SafeString(f'<p id="status"{attributes}>{earlier}<b>{escape(text)}</b></p>')


def _cards_on_table(plays: _Plays = (), goes_to: str = "", cry: str = "") -> SafeString:
    attributes = f' data-goes-to="{goes_to}"' * bool(goes_to)
    attributes += f' data-cry="{escape(cry)}"' * bool(cry)
    items = (
        f'<li class="{place}{" top" * winning}"><bdi>{escape(name)}</bdi>{card}</li>'
        for place, name, card, winning in plays
    )
    return SafeString(f'<ol id="trick"{attributes}>{"".join(items)}</ol>')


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
        "trick": _cards_on_table(),
        "status": _status(text),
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
    # The count is put in afterwards, so that the rest of the seat stays in the cache.
    count = fragment("table/count", count=view.counts[seat]) if view.counts else ""
    drawn = fragment(
        "table/seat",
        place=sight.place(seat),
        sitter=sight.sitters[seat],
        mine=seat == sight.me,
        is_dealer=seat == sight.dealer,
        has_count=bool(count),
        away=view.away.index(seat) + 1 if seat in view.away else 0,
        dropped=seat in view.dropped,
        lost_as=sight.words.bhaabi if lost else "",
    )
    return SafeString(drawn.replace(_COUNT_GOES_HERE, count))


def _trick(sight: Sight) -> SafeString:
    """A finished trick stays on the table until the next is led."""
    view = sight.view
    if view.winning:
        return _cards_on_table(_plays(sight, view.trick, view.winning.seat))
    if not (last := view.last_trick):
        return _cards_on_table()
    return _cards_on_table(
        _plays(sight, last.plays, last.winner),
        goes_to=sight.place(last.winner) if last.picked_up else "discards",
        cry=narration.tochoo_cry(sight) if last.tochoo else "",
    )


def _last_trick(sight: Sight) -> SafeString:
    if not (last := sight.view.last_trick):
        return fragment("table/last_trick")
    plays = _plays(sight, last.plays, last.winner)
    return fragment("table/last_trick", plays=plays, outcome=_outcome(sight, last))


def _plays(sight: Sight, trick: Trick, winner: int) -> _Plays:
    return tuple(
        (
            sight.place(seat),
            sight.name_or_you(seat),
            fragment("parts/card", card=card, winning=seat == winner),
            seat == winner,
        )
        for seat, card in trick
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
