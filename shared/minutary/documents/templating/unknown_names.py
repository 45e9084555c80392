"""Finds unknown variables and filters in every branch of a template, without running it."""

from collections.abc import Iterable, Iterator
from dataclasses import is_dataclass
from difflib import get_close_matches
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from jinja2 import nodes

from minutary.documents.templating.dates import PARTS, DateParts
from minutary.documents.templating.sandbox import GLOBALS
from minutary.documents.templating.values import Paragraphs
from minutary.locales.messages import followed_by, message

Scope = dict[str, Any]
"""The type of each name; `Any` where it can't be known."""
Finding = tuple[int, str]

ALWAYS_KNOWN: Scope = dict.fromkeys((*GLOBALS, "caller", "varargs", "kwargs"), Any)
KEEP_THE_ITEMS = {"_turns", "list", "reverse", "sort", "unique", "selectattr", "rejectattr"}


@cache
def fields_of(kind: type) -> Scope:
    return get_type_hints(kind) | dict.fromkeys(PARTS if issubclass(kind, DateParts) else (), Any)


def unknown_names(
    tree: nodes.Template, context_type: type, filters: Iterable[str]
) -> Iterator[Finding]:
    """Yields the line of each unknown name, and the message about it."""
    for node, scope in scoped_nodes(tree, context_type):
        yield from _check(node, scope)
    for used in tree.find_all(nodes.Filter):
        if used.name not in filters:
            unknown = message("tag.unknown_filter", "unknown filter {name}", name=used.name)
            yield used.lineno, _with_hint(unknown, used.name, filter(_is_public, filters))
    for other in tree.find_all((nodes.Include, nodes.Import, nodes.FromImport, nodes.Extends)):
        yield other.lineno, message("tag.loads_file", "a template can't load another file")


def scoped_nodes(tree: nodes.Template, context_type: type) -> Iterator[tuple[nodes.Node, Scope]]:
    """Each node, with the names that are known where it stands."""
    return _walk(tree, ALWAYS_KNOWN | fields_of(context_type))


def _is_public(name: str) -> bool:
    return not name.startswith(("_", "as_"))


def _walk(node: nodes.Node, scope: Scope) -> Iterator[tuple[nodes.Node, Scope]]:
    if isinstance(node, nodes.For):
        yield from _walk(node.iter, scope)
        inner = scope | {"loop": Any} | _bound(node.target, item_of(type_of(node.iter, scope)))
        for child in node.iter_child_nodes(only=("test", "body", "else_")):
            yield from _walk(child, inner)
        return
    if isinstance(node, nodes.Macro):
        scope[node.name] = Any
    if isinstance(node, nodes.Macro | nodes.CallBlock | nodes.With):
        scope = dict(scope)
    if isinstance(node, nodes.Name) and node.ctx != "load":
        scope[node.name] = Any
    yield node, scope
    for child in node.iter_child_nodes(exclude=("target",)):
        yield from _walk(child, scope)
    if isinstance(node, nodes.Assign | nodes.AssignBlock):
        kind = type_of(node.node, scope) if isinstance(node, nodes.Assign) else Any
        scope |= _bound(node.target, kind)


def _check(node: nodes.Node, scope: Scope) -> Iterator[Finding]:
    if isinstance(node, nodes.Name) and node.name not in scope:
        yield node.lineno, _unknown_variable(node.name, scope)
    elif isinstance(node, nodes.Getattr) and is_dataclass(owner := type_of(node.node, scope)):
        if node.attr not in (fields := fields_of(owner)):  # type: ignore[arg-type]
            yield node.lineno, _unknown_variable(node.attr, fields, f"{path_of(node.node)}.")
    elif isinstance(node, nodes.Filter) and _prints_paragraphs_as_text(node, scope):
        reason = message(
            "tag.variable_needs_paragraph",
            "{name} stands for whole paragraphs, so write it as {{{{p … }}}} in a paragraph "
            "of its own",
            name=path_of(node.node),
        )
        yield node.lineno, reason


def _prints_paragraphs_as_text(used: nodes.Filter, scope: Scope) -> bool:
    kind = type_of(used.node, scope) if used.name == "as_text" else Any
    return any(isinstance(k, type) and issubclass(k, Paragraphs) for k in get_args(kind) or [kind])


def _bound(target: nodes.Node, kind: Any) -> Scope:
    if isinstance(target, nodes.Name):
        return {target.name: kind}
    return {name.name: Any for name in target.find_all(nodes.Name)}


def type_of(node: nodes.Node | None, scope: Scope) -> Any:
    if isinstance(node, nodes.Name):
        return scope.get(node.name, Any)
    if isinstance(node, nodes.Getattr) and is_dataclass(owner := type_of(node.node, scope)):
        return fields_of(owner).get(node.attr, Any)  # type: ignore[arg-type]
    if isinstance(node, nodes.Filter) and node.name in KEEP_THE_ITEMS:
        return type_of(node.node, scope)
    if isinstance(node, nodes.Getitem) and isinstance(node.arg, nodes.Const):
        return item_of(type_of(node.node, scope))
    return Any


def item_of(kind: Any) -> Any:
    for sequence in (kind, *getattr(kind, "__orig_bases__", ())):
        if get_origin(sequence) is tuple:
            return get_args(sequence)[0]
    return Any


def path_of(node: nodes.Node | None) -> str:
    if isinstance(node, nodes.Getattr):
        return f"{path_of(node.node)}.{node.attr}"
    return node.name if isinstance(node, nodes.Name) else "…"


def _unknown_variable(name: str, known: Iterable[str], prefix: str = "") -> str:
    unknown = message("tag.unknown_variable", "unknown variable {name}", name=prefix + name)
    return _with_hint(unknown, name, known, prefix)


def _with_hint(reason: str, name: str, known: Iterable[str], prefix: str = "") -> str:
    if not (nearest := get_close_matches(name, list(known), n=1)):
        return reason
    hint = message("tag.did_you_mean", "(did you mean {name}?)", name=prefix + nearest[0])
    return followed_by(reason, hint)
