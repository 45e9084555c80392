"""Prints warnings for the command, or collects them for the Python functions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from minutary.errors import Problem
from minutary.locales.messages import message
from minutary_cli.terminal import say


def warning_line(warning: Problem) -> str:
    return message(
        "line.warning", "warning {code}: {text}", code=warning.code, text=warning.message
    )


def error_line(problem: Problem) -> str:
    return message("line.error", "error {code}: {text}", code=problem.code, text=problem.message)


def print_warning(warning: Problem) -> None:
    say(warning_line(warning), err=True)


_handler: ContextVar[Callable[[Problem], None]] = ContextVar("handler", default=print_warning)


def warn(warning: Problem) -> None:
    _handler.get()(warning)


@contextmanager
def handling_warnings(handler: Callable[[Problem], None]) -> Iterator[None]:
    """Within the block, warnings go to `handler` and are not printed."""
    token = _handler.set(handler)
    try:
        yield
    finally:
        _handler.reset(token)
