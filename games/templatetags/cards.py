from django import template

from games.display.cards import card_name, hand_in_words, rank_mark

register = template.Library()
register.filter(card_name)
register.filter(hand_in_words)
register.filter(rank_mark)


@register.filter
def card_classes(card: str) -> str:
    return f"card {card[1]} court" if card[0] in "JQK" else f"card {card[1]}"
