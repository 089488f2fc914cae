"""Turns a template into JSON, in the active language, for `js/offline/table/markup.js`.

It knows only what the table's fragments use, and raises an error at anything else.
"""

from collections.abc import Iterator, Mapping
from copy import copy
from typing import Any

from django.template import Context, Engine, Template
from django.template.base import FilterExpression, NodeList, TextNode, Variable, VariableNode
from django.template.defaulttags import ForNode, IfNode, LoadNode, URLNode
from django.template.library import SimpleNode
from django.template.loader_tags import IncludeNode
from django.templatetags.i18n import BlockTranslateNode, TranslateNode
from django.urls import reverse

from games.offline.blanks import Blanks, with_blanks

Tree = list[str | dict[str, Any]]
Expression = dict[str, Any]
# Variables that are always the same offline, even in a loop. Branches that they rule out go.
Known = Mapping[str, object]


class UnsharedMarkupError(Exception):
    """A fragment uses something that the browser cannot draw."""


def compiled(name: str, known: Known) -> Tree:
    return _tree(Engine.get_default().get_template(name).nodelist, known)


def _tree(nodes: NodeList, known: Known) -> Tree:
    known = dict(known)
    tree: Tree = []
    for part in (part for node in nodes for part in _parts(node, known)):
        if tree and isinstance(part, str) and isinstance(tree[-1], str):
            tree[-1] += part
        else:
            tree.append(part)
    return tree


def _parts(node: Any, known: dict[str, object]) -> Iterator[str | dict[str, Any]]:
    match node:
        case TextNode() | LoadNode():
            yield node.render(Context())
        case TranslateNode(asvar=None) if not _names_in(node.filter_expression):
            yield node.render(Context())
        case SimpleNode(args=[]) if not (node.kwargs or node.takes_context):
            context = Context()
            yield node.render(context)
            if node.target_var:
                known[node.target_var] = context[node.target_var]
        case VariableNode():
            yield {"show": _expression(node.filter_expression, known)}
        case BlockTranslateNode(asvar=None):
            yield _translated(node, known)
        case URLNode(asvar=None) if not node.kwargs:
            yield _address(node, known)
        case IfNode():
            yield from _branches(node, known)
        case ForNode(is_reversed=False, nodelist_empty=[]):
            yield _loop(node, known)
        case IncludeNode(isolated_context=False) if not _names_in(node.template):
            given = {name: _expression(each, known) for name, each in node.extra_context.items()}
            yield {"given": given, "do": compiled(node.template.var, known)}
        case _:
            raise UnsharedMarkupError(f"{node.origin.template_name}: {node.token.contents}")


def _loop(node: Any, known: Known) -> dict[str, Any]:
    body = _tree(node.nodelist_loop, known)
    return {"for": node.loopvars, "in": _expression(node.sequence, known), "do": body}


def _translated(node: Any, known: Known) -> dict[str, Any]:
    tokens = [*node.singular, *(node.plural or ())]
    given = {name: _operand(Variable(name), known) for name in node.render_token_list(tokens)[1]}
    given |= {name: _expression(each, known) for name, each in node.extra_context.items()}
    bare = copy(node)
    bare.extra_context = {}
    if node.countervar:
        given[node.countervar] = _expression(node.counter, known)
        bare.counter = Variable(node.countervar)

    def worded(blanks: Blanks) -> str:
        context = Context({name: blanks[name] for name in given})
        with context.bind_template(Template("")):
            return str(bare.render(context))

    counter = node.countervar or "count"
    return {"say": with_blanks(worded, counter), "of": given, "by": counter}


def _address(node: Any, known: Known) -> dict[str, Any]:
    given = {str(place): _expression(each, known) for place, each in enumerate(node.args)}
    route = node.view_name.var
    address = with_blanks(lambda blanks: reverse(route, args=[blanks[name] for name in given]))
    return {"say": address, "of": given}


def _branches(node: IfNode, known: Known) -> Tree:
    branches = []
    for condition, nodes in node.conditions_nodelists:
        test = _condition(condition, known) if condition else {"value": True}
        if test.get("value", True):
            branches.append([test, _tree(nodes, known)])
            if "value" in test:
                break
    if branches and "value" in branches[0][0]:
        return list(branches[0][1])
    return [{"if": branches}] if branches else []


def _condition(condition: Any, known: Known) -> Expression:
    if condition.id == "literal":
        return _expression(condition.value, known)
    sides = [_condition(side, known) for side in (condition.first, condition.second) if side]
    settled = [bool(side["value"]) for side in sides if "value" in side]
    if len(settled) == len(sides):
        return {"value": bool(condition.eval(Context(dict(known))))}
    if condition.id == "and" and not all(settled):
        return {"value": False}
    if condition.id == "or" and any(settled):
        return {"value": True}
    return {"test": condition.id, "of": sides}


def _expression(expression: FilterExpression, known: Known) -> Expression:
    if all(name in known or name in Context() for name in _names_in(expression)):
        return {"value": expression.resolve(Context(dict(known)), ignore_failures=True)}
    result = _operand(expression.var, known)
    for function, arguments in expression.filters:
        given = [_operand(argument, known) for _is_a_lookup, argument in arguments]
        result = {"filter": function._filter_name, "of": [result, *given]}
    return result


def _operand(operand: Any, known: Known) -> Expression:
    if not isinstance(operand, Variable):
        return {"value": str(operand)}
    if operand.lookups and operand.lookups[0] not in known:
        return {"path": list(operand.lookups)}
    return {"value": operand.resolve(Context(dict(known)))}


def _names_in(expression: FilterExpression) -> list[str]:
    arguments = (each for _function, given in expression.filters for _is_a_lookup, each in given)
    operands = (each for each in (expression.var, *arguments) if isinstance(each, Variable))
    return [each.lookups[0] for each in operands if each.lookups]
