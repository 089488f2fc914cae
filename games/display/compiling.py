"""Turns a Django template into a Python function of plain values, for the active language.

A move draws some thirty small parts, most of them never seen before, and Django's renderer would
take a third of its CPU: see `make bench ARGS=shortcuts`. Only a template's own text and names go
into the source. No data does.
"""

import html
import operator
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any, TypeVar

from django.template import Context, Engine, Template
from django.template.base import (
    FilterExpression,
    NodeList,
    TextNode,
    Variable,
    VariableDoesNotExist,
    VariableNode,
    render_value_in_context,
)
from django.template.defaultfilters import join
from django.template.defaulttags import ForNode, IfNode, LoadNode, URLNode, WidthRatioNode
from django.template.library import SimpleNode
from django.template.loader_tags import IncludeNode
from django.templatetags.i18n import BlockTranslateNode, TranslateNode
from django.utils.safestring import SafeString

Drawing = Callable[[Mapping[str, object]], str]

_T = TypeVar("_T")
INDENTATION = re.compile(r"\n\s*")
_AS_IN_PYTHON = ("and", "or", "==", "!=", "is", "is not")
# In a template, these are false where Python would raise.
_COMPARISONS = {"in": lambda item, items: item in items, "<": operator.lt, ">": operator.gt}
_NEEDS_A_CONTEXT = ("needs_autoescape", "expects_localtime")
_escaped = lru_cache(maxsize=1024)(html.escape)


class NotSimpleError(Exception):
    """The template uses something that only Django can draw."""


def compiled(name: str) -> Drawing:
    source = _Source()
    code = compile(f"lambda data: {source.of_template(_template(name))}", name, "eval")
    drawing: Drawing = eval(code, source.names)
    return (lambda data: drawing(dict(data))) if source.assigns else drawing


def _template(name: str) -> Template:
    return Engine.get_default().get_template(name)


class _Source:
    """Each method returns a Python expression. A loop's or an include's `x` is `own_x` in it."""

    def __init__(self) -> None:
        self.names: dict[str, object] = {"shown": _shown, "within": _within, "tried": _tried}
        self.assigns = False
        self._own: list[str] = []
        self._templates: list[Template] = []

    def of_template(self, template: Template) -> str:
        self._templates.append(template)
        body = self._of_nodes(template.nodelist)
        self._templates.pop()
        return body

    def _of_nodes(self, nodes: NodeList) -> str:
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
            case (
                TranslateNode() | BlockTranslateNode() | URLNode() | SimpleNode() | WidthRatioNode()
            ):
                return self._left_to_django(node)
            case VariableNode():
                return f"shown({self._of_value(node.filter_expression, missing='')})"
            case IfNode():
                branches = (
                    f"{self._of_nodes(nodes)} if {self._of_test(test) if test else True} else "
                    for test, nodes in node.conditions_nodelists
                )
                return f"({''.join(branches)}'')"
            case ForNode(is_reversed=False, nodelist_empty=[]):
                return self._of_loop(node)
            case IncludeNode(isolated_context=False) if isinstance(node.template.var, str):
                return self._of_include(_template(node.template.var), node.extra_context)
        raise NotSimpleError(node.token.contents)

    def _of_loop(self, node: Any) -> str:
        items = f"{self._of_value(node.sequence, missing=None)} or ()"
        return self._for_each(node.loopvars, items, self._of_nodes, node.nodelist_loop)

    def _of_include(self, template: Template, given: dict[str, FilterExpression]) -> str:
        if not given:
            return self.of_template(template)
        values = ", ".join(self._of_value(each, missing="") for each in given.values())
        return self._for_each(list(given), f"[({values})]", self.of_template, template)

    def _for_each(self, names: list[str], items: str, draw: Callable[[_T], str], what: _T) -> str:
        self._own += names
        body = draw(what)
        del self._own[-len(names) :]
        return f"''.join([{body} for {', '.join(f'own_{name}' for name in names)} in {items}])"

    def _left_to_django(self, node: Any) -> str:
        assigned = getattr(node, "asvar", None) or getattr(node, "target_var", None)
        if assigned in self._own or "forloop" in node.token.contents:
            raise NotSimpleError(node.token.contents)
        self.assigns |= bool(assigned)
        render = self._named(partial(_rendered, self._templates[-1], node, assigned))
        return f"{render}(data, {{{', '.join(f'{name!r}: own_{name}' for name in self._own)}}})"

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
            elif any(getattr(function, flag, False) for flag in _NEEDS_A_CONTEXT):
                raise NotSimpleError(expression.token)
            elif getattr(function, "is_safe", False):
                function = partial(_keeping_safe, function)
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
        value = f"own_{name}" if name in self._own else f"data.get({name!r}, {missing!r})"
        for key in path:
            value = f"within({value}, {key!r}, {missing!r})"
        return value

    def _named(self, thing: object) -> str:
        self.names[name := f"given_{len(self.names)}"] = thing
        return name


def _shown(value: object) -> str:
    if isinstance(value, SafeString):
        return value
    if isinstance(value, str):
        return _escaped(value)
    return str(value) if isinstance(value, int) else render_value_in_context(value, Context())


def _joined(items: Iterable[object], between: str) -> SafeString:
    return SafeString(_shown(between).join(map(_shown, items)))


def _within(value: object, key: str, missing: str | None) -> object:
    if isinstance(value, dict) and (key in value or not hasattr(value, key)):
        return value.get(key, missing)
    if key in getattr(value, "_fields", ()):
        return getattr(value, key)
    if value is None:
        return missing
    if isinstance(value, list) and key.isdigit() and int(key) < len(value):
        return value[int(key)]
    try:
        return Variable(f"value.{key}").resolve(Context({"value": value}))
    except VariableDoesNotExist:
        return missing


def _keeping_safe(function: Callable[..., Any], value: object, *arguments: object) -> object:
    result = function(value, *arguments)
    return SafeString(result) if isinstance(value, SafeString) else result


def _rendered(
    template: Template, node: Any, assigned: str | None, data: dict[str, Any], own: dict[str, Any]
) -> str:
    context = Context({**data, **own})
    context.template = template
    html = node.render(context)
    if assigned:
        data[assigned] = context[assigned]
    return INDENTATION.sub("", html)


def _tried(comparison: Callable[[object, object], bool], one: object, other: object) -> bool:
    try:
        return comparison(one, other)
    except TypeError:
        return False
