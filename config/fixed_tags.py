"""Django's `translate`, `url` and `static`, which work a tag out once if it holds no variable."""

import re
from collections.abc import Callable

from django import template
from django.template import defaulttags
from django.template.base import Node, Parser, Token
from django.templatetags import i18n, static
from django.utils.translation import get_language

register = template.Library()

_Tag = Callable[[Parser, Token], Node]
_LITERAL = re.compile(r"""context|"[^"]*"|'[^']*'""")


class _Fixed(Node):
    child_nodelists = ()

    def __init__(self, node: Node, *, is_in_words: bool) -> None:
        self._node, self._is_in_words = node, is_in_words
        self._texts: dict[object, str] = {}

    def render(self, context: template.Context) -> str:
        key = (self._is_in_words and get_language(), context.autoescape)
        if key not in self._texts:
            self._texts[key] = self._node.render(context)
        return self._texts[key]


def _fixed_if_literal(tag: _Tag, *, is_in_words: bool = False) -> _Tag:
    def compiled(parser: Parser, token: Token) -> Node:
        node = tag(parser, token)
        is_literal = all(map(_LITERAL.fullmatch, token.split_contents()[1:]))
        return _Fixed(node, is_in_words=is_in_words) if is_literal else node

    return compiled


register.tag("translate", _fixed_if_literal(i18n.do_translate, is_in_words=True))
register.tag("url", _fixed_if_literal(defaulttags.url))
register.tag("static", _fixed_if_literal(static.do_static))
