"""The panel of what a seat could know. A page that shows it needs `css/knowledge.css`."""

from collections.abc import Sequence

from django.utils.safestring import SafeString

from games.bots.knowledge import Holding, knowledge_of
from games.display.fragments import drawn
from games.engine import Event
from games.engine.cards import PACK, Cards, of_suit
from games.engine.state import cards_in
from games.tableview.hand import SUITS_AS_SHOWN
from games.tableview.messages import message
from games.tableview.sight import Sight


def knowledge_panel(sight: Sight, history: Sequence[Event]) -> SafeString:
    """One element, `#knowledge`, whose headings are `h3`."""
    return drawn("table/knowledge", panel_of(sight, history))


def panel_of(sight: Sight, history: Sequence[Event]) -> dict[str, object]:
    view = sight.view
    knowledge = knowledge_of(view, history)
    marks = {
        **dict.fromkeys(knowledge.gone, "gone"),
        **dict.fromkeys(view.hand, "own"),
        **dict.fromkeys(cards_in(view.trick), "own"),
    }
    return {
        "pack": [
            {"suit": suit, "cards": [[card, marks.get(card, "")] for card in of_suit(PACK, suit)]}
            for suit in SUITS_AS_SHOWN
        ],
        "gone": knowledge.gone,
        "is_blurred": knowledge.is_blurred,
        "out": knowledge.out,
        "seats": [_seat(sight, seat, holding) for seat, holding in knowledge.seats.items()],
    }


def _seat(sight: Sight, seat: int, holding: Holding) -> dict[str, object]:
    lacks = [suit for suit in SUITS_AS_SHOWN if suit in holding.lacks and holding.possible]
    return {
        "who": sight.named(seat),
        "lacks": [{"suit": suit, "words": message("known.lacks", suit=suit)} for suit in lacks],
        "known": holding.known,
        "by_suit": _by_suit(holding.known),
        "is_whole": holding.is_whole,
    }


def _by_suit(cards: Cards) -> list[dict[str, object]]:
    held = ((suit, of_suit(cards, suit)) for suit in SUITS_AS_SHOWN)
    return [{"suit": suit, "cards": of_it} for suit, of_it in held if of_it]
