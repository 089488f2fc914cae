"""What is drawn only once: an `alike` block, and Django's usual tags if they hold no variable."""

import re
from collections.abc import Callable
from functools import reduce
from typing import Any

from django import template
from django.template import defaulttags
from django.template.base import FilterExpression, Node, NodeList, Parser, Token
from django.templatetags import i18n, static
from django.utils.translation import get_language

register = template.Library()

_Tag = Callable[[Parser, Token], Node]
_MOST_DRAWINGS = 64
_LITERAL = re.compile(r"""context|"[^"]*"|'[^']*'""")


def _fixed_if_literal(tag: _Tag, *, is_in_words: bool = False) -> _Tag:
    def compiled(parser: Parser, token: Token) -> Node:
        node = tag(parser, token)
        if all(map(_LITERAL.fullmatch, token.split_contents()[1:])):
            _remember(node, is_in_words=is_in_words)
        return node

    return compiled


def _remember(node: Node, *, is_in_words: bool) -> None:
    """The node keeps its class, by which the table's compilers know it."""
    render, texts = node.render, {}

    def remembered(context: template.Context) -> str:
        key = (is_in_words and get_language(), context.autoescape)
        if key not in texts:
            texts[key] = render(context)
        return texts[key]

    node.render = remembered  # type: ignore[method-assign]


register.tag("translate", _fixed_if_literal(i18n.do_translate, is_in_words=True))
register.tag("url", _fixed_if_literal(defaulttags.url))
register.tag("static", _fixed_if_literal(static.do_static))


@register.tag
def alike(parser: Parser, token: Token) -> Node:
    """`{% alike me.letter_keys commands %}…{% endalike %}`, once for each language and values.

    It sees no other variable, so nothing of one reader's can reach the next. Each must be a plain
    value, or a tuple that is a constant.
    """
    given = {name: parser.compile_filter(name) for name in token.split_contents()[1:]}
    nodes = parser.parse(("endalike",))
    parser.delete_first_token()
    return _Alike(given, nodes)


class _Alike(Node):
    def __init__(self, given: dict[str, FilterExpression], nodelist: NodeList) -> None:
        self._given, self.nodelist = given, nodelist
        # With the values, so that no other tuple can come to have the id of one of them.
        self._drawings: dict[object, tuple[str, object]] = {}

    def render(self, context: template.Context) -> str:
        values = {name: each.resolve(context) for name, each in self._given.items()}
        key = (get_language(), *(id(v) if isinstance(v, tuple) else v for v in values.values()))
        if kept := self._drawings.get(key):
            return kept[0]
        text = self.nodelist.render(context.new(_nested(values)))
        if len(self._drawings) < _MOST_DRAWINGS:
            self._drawings[key] = text, values
        return text


def _nested(values: dict[str, object]) -> dict[str, Any]:
    nested: dict[str, Any] = {}
    for name, value in values.items():
        *path, last = name.split(".")
        reduce(lambda within, step: within.setdefault(step, {}), path, nested)[last] = value
    return nested
