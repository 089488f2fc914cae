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
