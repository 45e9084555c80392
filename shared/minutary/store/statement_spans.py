"""A span for each SQL statement of a sampled trace. It names the verb and the table, no more."""

import re
from functools import lru_cache
from typing import Any

import sqlalchemy as sa
from opentelemetry.trace import SpanKind, get_current_span

from minutary.telemetry.tracing import mark_failed, start_span

_TABLE = re.compile(r"\b(?:FROM|INTO|UPDATE)\s+(\w+)")
_OPEN = "statement span"


def trace_statements(engine: sa.Engine) -> None:
    sa.event.listen(engine, "before_cursor_execute", _begin)
    sa.event.listen(engine, "after_cursor_execute", _end)
    sa.event.listen(engine, "handle_error", _fail)


def _begin(connection: sa.Connection, _: object, statement: str, *__: Any) -> None:
    # Polling belongs to no trace, and must not start one of its own.
    if get_current_span().get_span_context().trace_flags.sampled and statement != "BEGIN":
        name, attributes = _describe(connection.dialect.name, statement)
        connection.info[_OPEN] = start_span(name, kind=SpanKind.CLIENT, attributes=attributes)


def _end(connection: sa.Connection, *_: Any) -> None:
    if ended := connection.info.pop(_OPEN, None):
        ended.end()


def _fail(failure: sa.engine.ExceptionContext) -> None:
    connection = failure.connection
    if connection and not connection.invalidated and (failed := connection.info.pop(_OPEN, None)):
        error = failure.original_exception
        mark_failed(failed, getattr(error, "sqlstate", None) or error)
        failed.end()


@lru_cache(256)
def _describe(system: str, statement: str) -> tuple[str, dict[str, str]]:
    verb = statement.split(maxsplit=1)[0].upper()
    attributes = {"db.system.name": system, "db.operation.name": verb}
    if table := _TABLE.search(statement):
        return f"{verb} {table[1]}", attributes | {"db.collection.name": table[1]}
    return verb, attributes
