"""What is wrong with an uploaded record, in words for a player."""

import json

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.names import tidy
from games.display.cards import card_name
from games.engine import parse_card
from games.engine.flaws import Fault, Flaw
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, NEWEST_FORMAT

_LONGEST_QUOTE = 30

WORDINGS = {
    Fault.EMPTY: gettext_noop("The file is empty."),
    Fault.NOT_A_RECORD: gettext_noop(
        "That file is not a game record. Choose one that “Download the record” saved from a replay."
    ),
    Fault.SEVERAL_RECORDS: gettext_noop("The file is a list of records. Upload one by itself."),
    Fault.CUT_SHORT: gettext_noop("The end of the file is missing. Download or copy it again."),
    Fault.WRONG_QUOTES: gettext_noop(
        "The quotation marks on line %(line)d have been changed, as word processors do. "
        "Upload the file as it was downloaded."
    ),
    Fault.BROKEN_TEXT: gettext_noop(
        "The file is damaged on line %(line)d, at character %(column)d. Download or copy it again."
    ),
    Fault.REPEATED_KEY: gettext_noop("The record is damaged: it gives “%(key)s” twice over."),
    Fault.FORMAT: gettext_noop("The record’s format number is missing or damaged."),
    Fault.UNKNOWN_FORMAT: gettext_noop(
        "The record is in format %(text)s, and this site reads formats 1 to %(newest)d."
    ),
    Fault.RULES: gettext_noop("The record’s rules are damaged."),
    Fault.RULE: gettext_noop("The rule “%(key)s” is set to “%(text)s”, which this site lacks."),
    Fault.RULE_OF_LATER_FORMAT: gettext_noop(
        "The rule “%(key)s” is set to “%(text)s”, which needs a later format than the record has."
    ),
    Fault.HANDS: gettext_noop("The record’s hands are missing or damaged."),
    Fault.HAND: gettext_noop("The hand of %(name)s is damaged."),
    Fault.CARD_IN_HAND: gettext_noop("The hand of %(name)s has “%(text)s”, which is not a card."),
    Fault.LEADER: gettext_noop("The record does not say which of its players leads first."),
    Fault.MOVES: gettext_noop("The record’s moves are missing or damaged."),
    Fault.TOO_MANY_MOVES: gettext_noop("An upload has at most %(limit)d moves."),
    Fault.MOVE: gettext_noop("Move %(move)d is damaged."),
    Fault.MOVER: gettext_noop("Move %(move)d does not say which of the players made it."),
    Fault.ACTION: gettext_noop("Move %(move)d is not any move of this game."),
    Fault.CARDS_OF_MOVE: gettext_noop("A card is missing from move %(move)d."),
    Fault.CARD_OF_MOVE: gettext_noop("Move %(move)d has “%(text)s”, which is not a card."),
    Fault.TABLE_SIZE: gettext_noop(
        "A game has %(fewest)d to %(most)d players, and this record has %(text)s."
    ),
    Fault.REPEATED_CARD: gettext_noop("The record deals one card more than once: the %(card)s."),
    Fault.EMPTY_HAND: gettext_noop("The record deals no cards to %(name)s."),
    Fault.UNEVEN_DEAL: gettext_noop("The record deals the whole pack, but not evenly."),
    Fault.ACE_MUST_LEAD: gettext_noop(
        "%(name)s holds the Ace of Spades, but the record has someone else lead first."
    ),
}


def in_words(flaw: Flaw, name: str, *, most_moves: int) -> str:
    """`name` is that of the flaw's seat."""
    is_card = flaw.fault is Fault.REPEATED_CARD
    return _(WORDINGS[flaw.fault]) % {
        **flaw._asdict(),
        "name": name,
        "text": quoted(flaw.value),
        "card": card_name(parse_card(flaw.value)) if is_card else "",
        "limit": most_moves,
        "fewest": MIN_PLAYERS,
        "most": MAX_PLAYERS,
        "newest": NEWEST_FORMAT,
    }


def quoted(value: object) -> str:
    """A piece of the file, as it is written there."""
    if isinstance(value, list | dict):
        return "[…]" if isinstance(value, list) else "{…}"
    text = value if isinstance(value, str) else json.dumps(value)
    return Truncator(tidy(text[: 2 * _LONGEST_QUOTE])).chars(_LONGEST_QUOTE)
