"""Finds a template's conditions that come out the same for every meeting."""

from collections.abc import Collection, Iterator
from dataclasses import is_dataclass
from typing import Any

from jinja2 import nodes

from minutary.documents.templating.unknown_names import (
    Finding,
    Scope,
    fields_of,
    item_of,
    path_of,
    scoped_nodes,
    type_of,
)
from minutary.locales.messages import message
from minutary.meeting import Form, Kind, Outcome, Vote
from minutary.meeting.model import MotionKind

_CHOICES: dict[str, Collection[str]] = {  # by the variable's name, or by its type and its name
    "outcome": list(Outcome),
    "form": list(Form),
    "kind": list(Kind),
    "Motion.kind": list(MotionKind),
    "vote": [*Vote, "invalid"],
    "method": ["plurality", "cumulative"],
}


def constant_conditions(tree: nodes.Template, context_type: type) -> Iterator[Finding]:
    """Yields the line of each such condition, and the message about it."""
    for node, scope in scoped_nodes(tree, context_type):
        if isinstance(node, nodes.If | nodes.CondExpr):
            yield from _about_a_test(node.test, scope)
        elif isinstance(node, nodes.Compare) and node.ops[0].op in ("eq", "ne", "in", "notin"):
            for value, other in ((node.expr, node.ops[0].expr), (node.ops[0].expr, node.expr)):
                for constant in _constants(other):
                    if reason := _never_equal(value, constant, scope):
                        yield node.lineno, reason
        elif isinstance(node, nodes.Filter) and node.name in ("selectattr", "rejectattr"):
            yield from _about_a_selection(node, scope)


def _about_a_test(test: nodes.Node, scope: Scope) -> Iterator[Finding]:
    if isinstance(test, nodes.Not | nodes.And | nodes.Or):
        for operand in test.iter_child_nodes():
            yield from _about_a_test(operand, scope)
    elif "met" in _fields(type_of(test, scope)):
        reason = message(
            "condition.quorum_always_true",
            "{name} is true even where there was no quorum; write {name}.met",
            name=path_of(test),
        )
        yield test.lineno, reason


def _about_a_selection(used: nodes.Filter, scope: Scope) -> Iterator[Finding]:
    fields = _fields(item_of(type_of(used.node, scope)))
    if fields and used.args and isinstance(used.args[0], nodes.Const):
        name = str(used.args[0].value).partition(".")[0]
        if name not in fields:
            reason = message(
                "condition.unknown_attribute",
                "the items of {name} have no {attribute}",
                name=path_of(used.node),
                attribute=name,
            )
            yield used.lineno, reason


def _constants(node: nodes.Node | None) -> list[Any]:
    """A constant, or those in a list, which the sandbox has wrapped in filters of its own."""
    if isinstance(node, nodes.Filter) and node.name.startswith("_"):
        return _constants(node.node)
    items = node.items if isinstance(node, nodes.List | nodes.Tuple) else [node]
    return [item.value for item in items if isinstance(item, nodes.Const) and item.value]


def _never_equal(value: nodes.Node, constant: Any, scope: Scope) -> str | None:
    kind, params = type_of(value, scope), {"name": path_of(value), "value": constant}
    if kind is str and not isinstance(constant, str):
        return message(
            "condition.text_and_number",
            "{name} is text, and never equals {value} without quotation marks",
            **params,
        )
    if _fields(kind) or _fields(item_of(kind)):
        return message(
            "condition.several_values",
            '{name} holds several values, and never matches "{value}"; compare one of them',
            **params,
        )
    choices = _choices(value, scope) if isinstance(value, nodes.Getattr) else None
    if kind is str and choices and not any(constant in choice for choice in choices):
        return message(
            "condition.impossible_value",
            '{name} is never "{value}"; it is one of {choices}',
            **params,
            choices=list(choices),
        )
    return None


def _choices(value: nodes.Getattr, scope: Scope) -> Collection[str] | None:
    owner = getattr(type_of(value.node, scope), "__name__", "")
    return _CHOICES.get(f"{owner}.{value.attr}") or _CHOICES.get(value.attr)


def _fields(kind: Any) -> Scope:
    """Empty for a type that is not one of the variables' records."""
    return fields_of(kind) if isinstance(kind, type) and is_dataclass(kind) else {}
