"""Limits the steps and the text of one rendering, and prices a template's operations."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from jinja2.exceptions import SecurityError

from minutary.locales.messages import message

MAX_STEPS = 2_000_000
MAX_LENGTH = 100_000_000
MAX_NUMBER = 10**18
NUMBER_TOO_LARGE = message("tag.number_too_large", "a number is too large")

# Filters and methods whose result can be much longer than their arguments, by the way it grows.
_PADDING = {"center", "ljust", "rjust", "zfill", "round"}
_GROUPING = {"batch", "slice"}
_INTERLEAVING = {"join", "replace"}
_INDENTING = {"indent", "expandtabs", "wordwrap"}
_CONVERSION = re.compile(r"%(?:\([^%]*\))?[-+ #]*([\d.*]*)")


@dataclass
class Budget:
    """What one rendering may still spend: loop turns and calls, and characters."""

    steps: int = MAX_STEPS
    length: int = MAX_LENGTH

    def spend(self, steps: int = 0, length: int = 0) -> None:
        self.steps -= steps
        self.length -= length
        if self.steps < 0:
            raise SecurityError(
                message(
                    "tag.too_many_steps",
                    "the template takes more than {limit:,} steps",
                    limit=MAX_STEPS,
                )
            )
        if self.length < 0:
            raise SecurityError(
                message(
                    "tag.too_much_text",
                    "the template makes more than {limit:,} characters",
                    limit=MAX_LENGTH,
                )
            )


budget: ContextVar[Budget] = ContextVar("allowance")


def turns(items: Iterable[Any], markup: int) -> Iterator[Any]:
    """Charge for each turn of a loop whose body has `markup` characters of its own."""
    left = budget.get()
    for item in items:
        left.spend(1, markup)
        yield item


def charged(value: Any) -> Any:
    """Charge for a value that has been made, and return it."""
    if isinstance(value, int) and abs(value) > MAX_NUMBER:
        raise SecurityError(NUMBER_TOO_LARGE)
    budget.get().spend(length=size_of(value))
    return value


def size_of(value: Any) -> int:
    """Estimates a value's length as text. Measuring a list costs a step for each item."""
    if isinstance(value, str):
        return len(value)
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | range):
        budget.get().spend(steps=len(value))
        return 8 * len(value) + (0 if isinstance(value, range) else sum(map(size_of, value)))
    return 8


def charge_call(name: str, arguments: Sequence[Any]) -> None:
    """Charge for a filter or a method before it runs, by the most that it can make."""
    *rest, second, first = [0, 0, *sorted(map(size_of, arguments))]
    number = max((abs(each) for each in arguments if isinstance(each, int)), default=0)
    growth = 0
    if name in _PADDING:
        growth = number**2 if name == "round" else number
    elif name in _INTERLEAVING:
        growth = first * second // 8
    elif name in _INDENTING:
        growth = first * max(number, second)
    steps = number if name in _GROUPING else 0
    budget.get().spend(1 + steps, growth + first + second + sum(rest))


def charge_percent_format(pattern: str, values: Any) -> None:
    """Charge for `pattern % values` before it runs."""
    widths = _CONVERSION.findall(pattern)
    if any("*" in width for width in widths):
        raise SecurityError(
            message("tag.star_width", "a width must be written in the format itself, not as *")
        )
    charge_widths(" ".join(widths))
    budget.get().spend(len(widths), len(widths) * size_of(values))


def charge_widths(specification: str) -> None:
    """Charge for the widths and precisions that a format asks for."""
    numbers = re.findall(r"[^\D0]\d*", specification)
    budget.get().spend(length=sum(int(number[:19]) for number in numbers))
