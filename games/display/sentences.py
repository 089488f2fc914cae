"""Messages as sentences, in the reader's language."""

from collections.abc import Callable, Iterable
from typing import Any

from django_stubs_ext import StrOrPromise

from accounts.preferences import LoserWord, TochooWord
from games.display.cards import SUIT_NAMES, card_name, listed
from games.display.catalogue import CATALOGUE
from games.display.fragments import remembered
from games.display.names import name_or_you
from games.tableview.messages import Message
from games.tableview.narration import Line


def sentence(message: Message) -> str:
    args: dict[str, Any] = dict(message["args"])
    for name, value in args.items():
        args[name] = _IN_WORDS[name](value)
    return _wording(message["key"]) % args


def sentences(messages: Iterable[Message]) -> str:
    return " ".join(map(sentence, messages))


def spoken(lines: Iterable[Line]) -> list[tuple[str, int]]:
    return [(sentences(line["says"]), line["detail"]) for line in lines]


@remembered
def _wording(key: str) -> StrOrPromise:
    """A sentence with plural forms has no text until it is given its count, and so stays lazy."""
    return str(CATALOGUE[key]) or CATALOGUE[key]


_IN_WORDS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(("name", "other", "neighbour", "asked_by"), name_or_you),
    "names": lambda people: listed(map(name_or_you, people)),
    **dict.fromkeys(("card", "other_card"), card_name),
    **dict.fromkeys(("suit", "other_suit"), remembered(lambda suit: str(SUIT_NAMES[suit]))),
    **dict.fromkeys(("count", "against", "most", "seconds", "minutes"), int),
    "tochoo": remembered(lambda word: str(TochooWord(word).label)),
    "bhaabi": remembered(lambda word: str(LoserWord(word).label)),
    "plays": lambda plays: listed(map(sentence, plays)),
    "reason": sentence,
}
