"""The Jinja sandbox that templates run in: no access to files or Python, and limited work."""

from collections.abc import Callable, Iterator, Sized
from functools import wraps
from numbers import Number
from typing import Any, cast

from jinja2 import StrictUndefined, Undefined, nodes
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context, LoopContext, Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment, SandboxedFormatter, safe_range
from jinja2.utils import Cycler, Namespace
from jinja2.visitor import NodeTransformer

from minutary.documents.templating.budget import (
    NUMBER_TOO_LARGE,
    budget,
    charge_call,
    charge_percent_format,
    charge_widths,
    charged,
    size_of,
    turns,
)
from minutary.documents.templating.captures import Captured, capture
from minutary.locales.messages import message

MAX_EXPONENT = 64
# Left out: those for HTML and for debugging, and `random`, since a record is the same every time.
FILTERS = (
    "abs", "attr", "batch", "capitalize", "center", "count", "d", "default", "dictsort",
    "filesizeformat", "first", "float", "format", "groupby", "indent", "int", "items", "join",
    "last", "length", "list", "lower", "map", "max", "min", "reject", "rejectattr", "replace",
    "reverse", "round", "select", "selectattr", "slice", "sort", "string", "sum", "title", "trim",
    "truncate", "unique", "upper", "urlencode", "wordcount", "wordwrap",
)  # fmt: skip
GLOBALS = ("cycler", "dict", "joiner", "namespace", "range")
_TEXT_METHODS = {name for name in dir(str) if name[0] != "_"} - {"encode", "maketrans", "translate"}
METHODS = _TEXT_METHODS | {"get", "items", "keys", "values", "is_integer", "isoformat", "strftime"}


class Missing(StrictUndefined):
    """A template may ask whether a value is there, but never print one that is not."""

    __slots__ = ()
    __bool__ = Undefined.__bool__  # type: ignore[assignment]
    __iter__ = Undefined.__iter__  # type: ignore[assignment]
    __eq__ = Undefined.__eq__  # type: ignore[assignment]
    __ne__ = Undefined.__ne__  # type: ignore[assignment]
    __hash__ = Undefined.__hash__  # type: ignore[assignment]

    @property
    def _undefined_message(self) -> str:
        if self._undefined_hint or type(self._undefined_obj) is not dict:
            return super()._undefined_message
        return message("tag.no_value", "no value was given for '{name}'", name=self._undefined_name)


class AppendableList(list[Any]):
    """A list that the template wrote as `[…]`. Unlike the meeting's, it may be added to."""

    def append(self, item: Any) -> None:
        super().append(_snapshot(item))

    def extend(self, items: Any) -> None:
        for item in list(items):
            self.append(item)


def _snapshot(value: Any) -> Any:
    """Copies lists to tuples: a list held by reference could grow after it was charged for."""
    if isinstance(value, dict):
        return {key: _snapshot(item) for key, item in value.items()}
    if type(value) in (list, tuple, AppendableList):
        return tuple(map(_snapshot, value))
    return value


class _Namespace(Namespace):
    def __repr__(self) -> str:
        """Its values are not weighed, so they are not printed."""
        return "namespace"


class JinjaSandbox(ImmutableSandboxedEnvironment):
    """A metered environment. It escapes nothing itself: the printing `filters` do that."""

    intercepted_binops = frozenset({"+", "*", "**", "%"})
    # Jinja calls this to join the output of a macro, or of a set, filter or call block.
    concat = staticmethod(capture)  # type: ignore[assignment]

    def __init__(self, filters: dict[str, Callable[..., Any]]) -> None:
        # Folding constants would run filters while compiling, outside any allowance.
        super().__init__(undefined=Missing, optimized=False)
        self.globals = {name: self.globals[name] for name in GLOBALS}
        self.globals |= {"range": safe_range, "namespace": _Namespace}
        self.filters = {name: _metered(name, self.filters[name]) for name in FILTERS}
        self.filters |= {name: _charging(function) for name, function in filters.items()}
        self.filters |= {"_turns": turns, "_weighed": charged, "_own": AppendableList}

    def parse_metered(self, source: str) -> nodes.Template:
        tree: nodes.Template = _Meter().visit(self.parse(source))
        tree.set_environment(self)
        return tree

    def getattr(self, obj: Any, attribute: str) -> Any:
        if type(obj) is dict:
            return self.getitem(obj, attribute)
        if attribute in getattr(obj, "__dataclass_fields__", ()):
            return getattr(obj, attribute)
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        # `extra.items` is a key, given or not. Only `extra.items()` is the method: see `call`.
        if type(obj) is dict and isinstance(argument, str):
            return obj[argument] if argument in obj else self.undefined(obj=obj, name=argument)
        return super().getitem(obj, argument)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        if isinstance(obj, Captured):
            return attr in _TEXT_METHODS
        if isinstance(obj, AppendableList) and attr in ("append", "extend"):
            return True
        harmless = not callable(value) or attr in METHODS or isinstance(obj, LoopContext | Cycler)
        return harmless and super().is_safe_attribute(obj, attr, value)

    def wrap_str_format(self, value: Any) -> Callable[..., str] | None:
        """Python's own `format` would read any attribute, and pad to any width."""
        if super().wrap_str_format(value) is None:
            return None
        pattern, formatter = value.__self__, _Formatter(self)
        if value.__name__ == "format_map":
            return lambda values: formatter.vformat(pattern, (), values)
        return lambda *args, **kwargs: formatter.vformat(pattern, args, kwargs)

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        budget.get().spend(steps=10)
        if isinstance(function, Missing) and type(function._undefined_obj) is dict:
            function = super().getattr(function._undefined_obj, str(function._undefined_name))
        if "caller" in kwargs and not isinstance(function, Macro | Undefined):
            raise SecurityError(
                message("tag.call_needs_macro", "only a macro can be called by a call block")
            )
        if isinstance(owner := getattr(function, "__self__", None), str | AppendableList):
            args = _listed(args)
            text = owner if isinstance(owner, str) else ""
            charge_call(function.__name__, (text, *args, *kwargs.values()))
        return charged(super().call(context, function, *args, **kwargs))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" and abs(right) > MAX_EXPONENT:
            raise SecurityError(NUMBER_TOO_LARGE)
        if operator == "%" and isinstance(left, str):
            # A list of people is one value, though it is a tuple.
            right = right if type(right) in (tuple, dict) else (right,)
            charge_percent_format(left, right)
        for repeated, times in ((left, right), (right, left)):
            if operator == "*" and isinstance(repeated, Sized) and isinstance(times, int):
                budget.get().spend(length=size_of(repeated) * max(times, 0))
        return charged(super().call_binop(context, operator, left, right))


class _Formatter(SandboxedFormatter):
    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return super().convert_field(charged(value), conversion)

    def format_field(self, value: Any, format_spec: str) -> Any:
        charge_widths(format_spec)
        if "%" in format_spec and hasattr(value, "strftime"):
            return value.strftime(format_spec)
        return charged(format(value if isinstance(value, Number) else str(value), format_spec))


class _Meter(NodeTransformer):
    """Charges for every turn of a loop, and for every way in which a value can grow."""

    def visit_For(self, node: nodes.For) -> nodes.Node:  # noqa: N802
        self.generic_visit(node)
        markup = sum(len(data.data) for data in node.find_all(nodes.TemplateData))
        node.iter = _through("_turns", cast(nodes.Expr, node.iter), nodes.Const(markup))
        return node

    def visit_Concat(self, node: nodes.Concat) -> nodes.Node:  # noqa: N802
        self.generic_visit(node)
        node.nodes = [_through("_weighed", operand) for operand in node.nodes]
        return node

    def visit_Dict(self, node: nodes.Expr) -> nodes.Expr:  # noqa: N802
        self.generic_visit(node)
        return _through("_weighed", node)

    def visit_List(self, node: nodes.List) -> nodes.Node:  # noqa: N802
        return _through("_own", self.visit_Dict(node))

    def visit_Tuple(self, node: nodes.Tuple) -> nodes.Node:  # noqa: N802
        return self.visit_Dict(node) if node.ctx == "load" else node


def _through(name: str, value: nodes.Expr, *arguments: nodes.Expr) -> nodes.Expr:
    return nodes.Filter(value, name, list(arguments), [], None, None, lineno=value.lineno)


def _listed(args: tuple[Any, ...]) -> tuple[Any, ...]:
    """Turns iterators into lists, so that they can be measured. `loop` must not be consumed."""
    return tuple(
        list(arg) if isinstance(arg, Iterator) and not callable(arg) else arg for arg in args
    )


def _metered(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def metered(*args: Any, **kwargs: Any) -> Any:
        args = _listed(args)
        charge_call(name, (*args, *kwargs.values()))
        if name == "format":
            charge_percent_format(str(args[0]), kwargs or args[1:])
        result = charged(function(*args, **kwargs))
        # A macro's text keeps its formatting if the filter finds nothing to change.
        return next((arg for arg in args if isinstance(arg, Captured) and arg == result), result)

    return metered


def _charging(function: Callable[..., Any]) -> Callable[..., Any]:
    def charging(value: Any, *args: Any) -> Any:
        (value,) = _listed((value,))
        size_of(value)  # a list that is too long to print is refused before it is printed
        return charged(function(value, *args))

    return charging
