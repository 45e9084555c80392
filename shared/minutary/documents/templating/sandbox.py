"""The Jinja that templates run in: it reaches nothing outside, and it always ends."""

import re
from collections.abc import Callable, Iterable, Iterator, Sized
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from typing import Any, cast

from jinja2 import StrictUndefined, Undefined, nodes
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment, safe_range
from jinja2.visitor import NodeTransformer

MAX_STEPS = 2_000_000
MAX_LENGTH = 100_000_000
MAX_NUMBER = 10**18

# Left out: those that pad to a width the template chooses, and those for HTML.
FILTERS = (
    "abs", "capitalize", "count", "d", "default", "dictsort", "first", "float", "format", "groupby",
    "int", "items", "join", "last", "length", "list", "lower", "map", "max", "min", "reject",
    "rejectattr", "replace", "reverse", "round", "select", "selectattr", "sort", "string", "sum",
    "title", "trim", "truncate", "unique", "upper", "wordcount",
)  # fmt: skip
METHODS = {
    "capitalize", "endswith", "get", "items", "keys", "lower", "lstrip", "rstrip", "split",
    "splitlines", "startswith", "strip", "title", "upper", "values",
}  # fmt: skip
WIDE = {"format": re.compile(r"%(\(.*\))?[-+ #\d.]*(\d{3}|\*)"), "round": re.compile(r"\d{3}")}


@dataclass
class Allowance:
    """What one rendering may still spend: loop turns and calls, and characters."""

    steps: int = MAX_STEPS
    length: int = MAX_LENGTH

    def spend(self, steps: int = 0, length: int = 0) -> None:
        self.steps -= steps
        self.length -= length
        if self.steps < 0:
            raise SecurityError(f"the template takes more than {MAX_STEPS:,} steps")
        if self.length < 0:
            raise SecurityError(f"the template makes more than {MAX_LENGTH:,} characters")


allowance: ContextVar[Allowance] = ContextVar("allowance")


class Missing(StrictUndefined):
    """A template may ask whether a value is there, but never print one that is not."""

    __slots__ = ()
    __bool__ = Undefined.__bool__  # type: ignore[assignment]
    __iter__ = Undefined.__iter__  # type: ignore[assignment]
    __eq__ = Undefined.__eq__  # type: ignore[assignment]
    __ne__ = Undefined.__ne__  # type: ignore[assignment]
    __hash__ = Undefined.__hash__  # type: ignore[assignment]


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"+", "*", "**", "%"})

    def __init__(self, filters: dict[str, Callable[..., Any]]) -> None:
        # Folding constants would run filters while compiling, outside any allowance.
        super().__init__(autoescape=True, undefined=Missing, optimized=False)
        self.globals = {"range": safe_range, "namespace": self.globals["namespace"]}
        self.filters = {name: _metered(name, self.filters[name]) for name in FILTERS} | filters
        self.filters |= {"_turns": _turns, "_weighed": _weighed}

    def parse_metered(self, source: str) -> nodes.Template:
        tree: nodes.Template = _Meter().visit(self.parse(source))
        tree.set_environment(self)
        return tree

    def getattr(self, obj: Any, attribute: str) -> Any:
        # Fields and keys first: `extra.items` is the meeting's own key, if it has one.
        fields: Any = obj if type(obj) is dict else getattr(obj, "__dataclass_fields__", ())
        if attribute in fields:
            return obj[attribute] if fields is obj else getattr(obj, attribute)
        return super().getattr(obj, attribute)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        harmless = not callable(value) or attr in METHODS or isinstance(obj, LoopContext)
        return harmless and super().is_safe_attribute(obj, attr, value)

    def wrap_str_format(self, value: Any) -> None:
        """Leave `format` to `is_safe_attribute`, which refuses it."""

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        allowance.get().spend(steps=10)
        return _weighed(super().call(context, function, *args, **kwargs))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" or (operator == "%" and isinstance(left, str)):
            raise SecurityError(f"{operator} is not available in templates")
        for repeated, times in ((left, right), (right, left)):
            if operator == "*" and isinstance(repeated, Sized) and isinstance(times, int):
                allowance.get().spend(length=_weight(repeated) * max(times, 0))
        return _weighed(super().call_binop(context, operator, left, right))


class _Meter(NodeTransformer):
    """Charges for every turn of a loop, and for every way in which a value can grow."""

    def visit_For(self, node: nodes.For) -> nodes.Node:  # noqa: N802
        self.generic_visit(node)
        markup = sum(len(data.data) for data in node.find_all(nodes.TemplateData))
        node.iter = _through("_turns", cast(nodes.Expr, node.iter), nodes.Const(markup))
        return node

    def visit_Concat(self, node: nodes.Expr) -> nodes.Node:  # noqa: N802
        self.generic_visit(node)
        return _through("_weighed", node)

    visit_List = visit_Dict = visit_Concat  # noqa: N815

    def visit_Tuple(self, node: nodes.Tuple) -> nodes.Node:  # noqa: N802
        return self.visit_Concat(node) if node.ctx == "load" else node


def _through(name: str, value: nodes.Expr, *arguments: nodes.Expr) -> nodes.Expr:
    return nodes.Filter(value, name, list(arguments), [], None, None, lineno=value.lineno)


def _turns(items: Iterable[Any], markup: int) -> Iterator[Any]:
    left = allowance.get()
    for item in items:
        left.spend(1, markup)
        yield item


def _weighed(value: Any) -> Any:
    if isinstance(value, int) and abs(value) > MAX_NUMBER:
        raise SecurityError("a number is too large")
    allowance.get().spend(length=_weight(value))
    return value


def _weight(value: Any) -> int:
    """About how long a value is as text. Weighing a list costs a step for each item."""
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | range):
        allowance.get().spend(steps=len(value))
        return 8 * len(value) + (0 if isinstance(value, range) else sum(map(_weight, value)))
    return len(value) if isinstance(value, str) else 8


def _metered(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def metered(*args: Any, **kwargs: Any) -> Any:
        args = tuple(list(arg) if isinstance(arg, Iterator) else arg for arg in args)
        *rest, second, first = [0, 0, *sorted(map(_weight, (*args, *kwargs.values())))]
        # These two put one argument between all the pieces of another.
        length = first * second // 8 if name in ("join", "replace") else 0
        allowance.get().spend(1, length + first + second + sum(rest))
        widths = {"format": args[:1], "round": (args[1:], kwargs)}.get(name)
        if widths and WIDE[name].search(str(widths)):
            raise SecurityError(f"{name} takes widths of up to 99")
        return _weighed(function(*args, **kwargs))

    return metered
