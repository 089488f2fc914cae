"""Turns a simple Django template into a Python function of JSON data, for the active language.

A move draws some thirty small parts, most of them never seen before, and Django's renderer would
take a third of its CPU: see `make bench ARGS=shortcuts`. Only template text and names go into the
source, and always by `repr`. No data does.
"""

import html
import operator
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from django.template import Context, Engine
from django.template.base import (
    FilterExpression,
    NodeList,
    TextNode,
    Variable,
    VariableNode,
    render_value_in_context,
)
from django.template.defaultfilters import join
from django.template.defaulttags import ForNode, IfNode, LoadNode
from django.template.library import SimpleNode
from django.template.loader_tags import IncludeNode
from django.templatetags.i18n import TranslateNode
from django.utils.safestring import SafeString

Drawing = Callable[[Mapping[str, object]], str]

INDENTATION = re.compile(r"\n\s*")
_AS_IN_PYTHON = ("and", "or", "==", "!=", "is", "is not")
# In a template, these are false where Python would raise.
_COMPARISONS = {"in": lambda item, items: item in items, "<": operator.lt, ">": operator.gt}
_escaped = lru_cache(maxsize=1024)(html.escape)


class NotSimpleError(Exception):
    """The template uses something that only Django can draw."""


def compiled(name: str) -> Drawing:
    source = _Source()
    body = source.of_nodes(_nodes_of(name))
    drawing: Drawing = eval(compile(f"lambda data: {body}", name, "eval"), source.names)
    return drawing


def _nodes_of(name: str) -> NodeList:
    return Engine.get_default().get_template(name).nodelist


class _Source:
    """Each method returns a Python expression."""

    def __init__(self) -> None:
        self.names: dict[str, object] = {"shown": _shown, "within": _within, "tried": _tried}
        self._looping: list[str] = []

    def of_nodes(self, nodes: NodeList) -> str:
        parts = [part for part in map(self._of_node, nodes) if part != "''"]
        return parts[0] if len(parts) == 1 else f"''.join([{', '.join(parts)}])"

    def _of_node(self, node: Any) -> str:
        match node:
            case TextNode() | LoadNode():
                return repr(INDENTATION.sub("", node.render(Context())))
            case TranslateNode(asvar=None) if node.filter_expression.var.literal is not None:
                return repr(str.__str__(node.render(Context())))
            case SimpleNode(args=[], target_var=None) if not (node.kwargs or node.takes_context):
                return f"shown({self._named(node.func)}())"
            case VariableNode():
                return f"shown({self._of_value(node.filter_expression, missing='')})"
            case IfNode():
                branches = (
                    f"{self.of_nodes(nodes)} if {self._of_test(test) if test else True} else "
                    for test, nodes in node.conditions_nodelists
                )
                return f"({''.join(branches)}'')"
            case ForNode(loopvars=[name], is_reversed=False, nodelist_empty=[]):
                return self._of_loop(name, node)
            case IncludeNode(isolated_context=False) if not node.extra_context:
                if isinstance(node.template.var, str):
                    return self.of_nodes(_nodes_of(node.template.var))
        raise NotSimpleError(node.token.contents)

    def _of_loop(self, name: str, node: Any) -> str:
        items = self._of_value(node.sequence, missing=None)
        self._looping.append(name)
        body = self.of_nodes(node.nodelist_loop)
        return f"''.join([{body} for each_{self._looping.pop()} in {items} or ()])"

    def _of_test(self, test: Any) -> str:
        if test.id == "literal":
            return self._of_value(test.value, missing=None)
        sides = [self._of_test(side) for side in (test.first, test.second) if side]
        if test.id == "not":
            return f"(not {sides[0]})"
        if test.id in _AS_IN_PYTHON:
            return f"({sides[0]} {test.id} {sides[1]})"
        if test.id in _COMPARISONS:
            return f"tried({self._named(_COMPARISONS[test.id])}, {', '.join(sides)})"
        raise NotSimpleError(test.id)

    def _of_value(self, expression: FilterExpression, missing: str | None) -> str:
        value = self._of_operand(expression.var, missing)
        for function, arguments in expression.filters:
            given = [self._of_operand(argument, missing) for _is_a_lookup, argument in arguments]
            if function is join:
                function = _joined
            elif getattr(function, "needs_autoescape", False):
                raise NotSimpleError(expression.token)
            value = f"{self._named(function)}({', '.join([value, *given])})"
        return value

    def _of_operand(self, operand: Any, missing: str | None) -> str:
        if not isinstance(operand, Variable):
            return self._named(operand)
        if operand.lookups is None:
            return self._named(operand.resolve(Context()))
        name, *path = operand.lookups
        if name == "forloop":
            raise NotSimpleError(name)
        if name in ("True", "False", "None"):
            return str(name)
        value = f"each_{name}" if name in self._looping else f"data.get({name!r}, {missing!r})"
        for key in path:
            value = f"within({value}, {key!r}, {missing!r})"
        return value

    def _named(self, thing: object) -> str:
        self.names[name := f"given_{len(self.names)}"] = thing
        return name


def _shown(value: object) -> str:
    if isinstance(value, SafeString):
        return value
    return _escaped(value) if isinstance(value, str) else render_value_in_context(value, Context())


def _joined(items: Iterable[object], between: str) -> SafeString:
    return SafeString(_shown(between).join(map(_shown, items)))


def _within(value: object, key: str, missing: str | None) -> object:
    if isinstance(value, dict):
        return value.get(key, missing)
    if isinstance(value, list | tuple) and key.isdigit() and int(key) < len(value):
        return value[int(key)]
    return missing


def _tried(comparison: Callable[[object, object], bool], one: object, other: object) -> bool:
    try:
        return comparison(one, other)
    except TypeError:
        return False
