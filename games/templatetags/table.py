from collections.abc import Iterable, Mapping

from django import template
from django.utils.safestring import SafeString

from accounts.models import User
from accounts.preferences import LoserWord
from games.display.customs import loser_word_for
from games.display.fragments import drawn, fragment, remembered
from games.display.names import name_or_you
from games.display.sentences import sentence, sentences
from games.models.rules import Customs

register = template.Library()
register.filter(sentence)
register.filter(sentences)
register.filter(name_or_you)


@register.filter
def drawn_by(data: Mapping[str, object], name: str) -> SafeString:
    """An include that is cached, for a piece that stays the same while what is round it changes."""
    return drawn(name, data)


@register.filter
def each_drawn_by(items: Iterable[Mapping[str, object]], name: str) -> SafeString:
    return drawn(name, *items)


@register.filter
@remembered
def card_face(card: str, winning: bool) -> SafeString:
    return drawn("parts/card", {"card": card, "winning": winning})


@register.filter
def held_cards(cards: Iterable[str], unplayable: list[str]) -> SafeString:
    return SafeString("".join([_held(card, card in unplayable) for card in cards]))


@remembered
def _held(card: str, unplayable: bool) -> SafeString:
    return drawn("table/held", {"card": card, "unplayable": unplayable})


@register.filter
def card_count(count: int) -> SafeString:
    return fragment("table/count", count=count)


@register.simple_tag
def dealers_mark() -> SafeString:
    return fragment("table/dealer")


@register.simple_tag
def says_loser(reader: User | None, *subjects: object) -> bool:
    """`subjects` are whatever a page may be about. Only those with customs have a say."""
    tables = (subject for subject in subjects if isinstance(subject, Customs))
    return loser_word_for(reader, *tables) == LoserWord.LOSER


@register.simple_tag
def loser_name(reader: User | None, *tables: Customs | None) -> str:
    return str(LoserWord(loser_word_for(reader, *tables)).label)
