"""The table's data, drawn: each part by its template, under the id of its element."""

from collections.abc import Sequence

from games.display.fragments import Fragments, drawn
from games.engine import Event
from games.tableview.actions import Actions
from games.tableview.hand import Hand, hand_of
from games.tableview.places import in_order_of_play
from games.tableview.prompt import prompt_of
from games.tableview.seats import Seat, seat_of
from games.tableview.sight import Sight
from games.tableview.tricks import last_trick_of, trick_of
from games.tableview.whole import TableView


def table_fragments(table: TableView) -> Fragments:
    """The seats come in the order of play, which is how a screen reader should meet them."""
    anticlockwise = table["is_anticlockwise"]
    places = in_order_of_play(anticlockwise=anticlockwise)
    return {
        **{f"seat-{place}": drawn("table/no_seat", {"place": place}) for place in places},
        **_seats(table["seats"]),
        "direction": drawn("table/direction", {"anticlockwise": anticlockwise, "places": places}),
        "trick": drawn("table/trick", table["trick"]),
        "status": drawn("table/status", table["prompt"]),
        "last-trick": drawn("table/last_trick", table["last_trick"]),
    }


def hand_fragments(hand: Hand, *, marked: bool = False) -> Fragments:
    """A page as first served is `marked` with its unplayable cards. After that its script marks
    them, from "why", so that a large hand is not sent again each time the turn comes round."""
    cards, playable = hand["cards"], hand["playable"]
    unplayable = [card for card in cards if card not in playable] if marked else []
    return {
        "hand": drawn("table/hand", {"cards": cards, "unplayable": unplayable}),
        "why": drawn("table/why", {"playable": playable, "why_not": hand["why_not"]}),
    }


def action_fragments(actions: Actions) -> Fragments:
    """Questions lie on the felt, buttons under the hand, and the rest where the hand would be."""
    return {name: drawn(f"table/{name}", actions) for name in ("question", "actions", "onlooker")}


def changed_by(sight: Sight, events: Sequence[Event], actions: Actions) -> Fragments:
    """After ordinary cards, the only parts of the page that can differ."""
    view, seats = sight.view, {event.seat for event in events}
    parts = _seats([seat_of(sight, seat) for seat in seats])
    parts["trick"] = drawn("table/trick", trick_of(sight))
    parts["status"] = drawn("table/status", prompt_of(sight))
    parts["question"] = drawn("table/question", actions)
    parts["actions"] = drawn("table/actions", actions)
    if not view.trick:
        parts["last-trick"] = drawn("table/last_trick", last_trick_of(sight))
    return parts | hand_fragments(hand_of(sight)) if view.seat in (*seats, view.turn) else parts


def _seats(seats: list[Seat]) -> Fragments:
    return {f"seat-{seat['place']}": drawn("table/seat", seat) for seat in seats}
