"""Messages as sentences, in the reader's language."""

import json
from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import Any

from accounts.preferences import LoserWord, TochooWord
from games.display.cards import SUIT_NAMES, card_name, listed
from games.display.catalogue import CATALOGUE
from games.display.fragments import remembered
from games.display.names import name_or_you
from games.tableview.messages import Message
from games.tableview.narration import Line


def sentence(message: Message) -> str:
    return _worded(json.dumps(message))


def sentences(messages: Iterable[Message]) -> str:
    return " ".join(map(sentence, messages))


def spoken(lines: Iterable[Line]) -> list[tuple[str, int]]:
    return [(sentences(line["says"]), line["detail"]) for line in lines]


# Most sentences are the same for everyone at a table, and are both shown and spoken.
@remembered
def _worded(message: str) -> str:
    key, args = itemgetter("key", "args")(json.loads(message))
    return CATALOGUE[key] % {name: _IN_WORDS[name](value) for name, value in args.items()}


_IN_WORDS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(("name", "other", "neighbour", "asked_by"), name_or_you),
    "names": lambda people: listed(map(name_or_you, people)),
    **dict.fromkeys(("card", "other_card"), card_name),
    **dict.fromkeys(("suit", "other_suit"), SUIT_NAMES.__getitem__),
    **dict.fromkeys(("count", "against", "most", "seconds", "minutes"), int),
    "tochoo": lambda word: TochooWord(word).label,
    "bhaabi": lambda word: LoserWord(word).label,
    "plays": lambda plays: listed(map(sentence, plays)),
    "reason": sentence,
}
