"""Warnings that no record holds. The command prints them, and the Python functions collect them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import typer

from minutary.errors import Problem


def print_warning(warning: Problem) -> None:
    typer.echo(f"warning {warning.code}: {warning.message}", err=True)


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
