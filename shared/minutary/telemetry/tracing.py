"""Spans, and the W3C headers that join them into one trace per task.

Nothing here needs the SDK. Without it no span is recorded, but a trace still has its id.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from datetime import datetime
from hashlib import blake2b

from opentelemetry import context, trace
from opentelemetry.trace import (
    Link,
    NonRecordingSpan,
    Span,
    SpanContext,
    SpanKind,
    StatusCode,
    TraceFlags,
)
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
from opentelemetry.util.types import Attributes

from minutary.errors import MinutaryError

Headers = Mapping[str, str]

chosen_span_id: ContextVar[int | None] = ContextVar("chosen_span_id", default=None)
"""The API lets nobody choose a span's id, so the SDK's id generator looks here."""

_tracer = trace.get_tracer("minutary")
_w3c = TraceContextTextMapPropagator()


def is_exporting() -> bool:
    return not isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider)


def trace_id() -> str | None:
    current = trace.get_current_span().get_span_context()
    return trace.format_trace_id(current.trace_id) if current.is_valid else None


def trace_headers(of: Span | None = None) -> dict[str, str]:
    """The W3C headers of `of`, or of the current span, to store or send."""
    headers: dict[str, str] = {}
    _w3c.inject(headers, trace.set_span_in_context(of) if of else None)
    return headers


def continuing(parent: Headers) -> AbstractContextManager[None]:
    """Makes the span that these headers stand for current, without starting a new one."""
    return _as_current(NonRecordingSpan(_context_of(parent)))


def unsampled() -> AbstractContextManager[None]:
    """Records no spans in the block. Those of polling and probing would bury the rest."""
    return _as_current(_unrecorded_span(TraceFlags.DEFAULT))


@contextmanager
def span(
    name: str,
    *,
    parent: Headers | None = None,
    kind: SpanKind = SpanKind.INTERNAL,
    attributes: Attributes = None,
    links: Sequence[Headers] = (),
) -> Iterator[Span]:
    """A span under `parent`'s headers, or else under the current span."""
    current = start_span(name, parent=parent, kind=kind, attributes=attributes, links=links)
    try:
        with _as_current(current):
            yield current
    except Exception as error:
        mark_failed(current, error)
        raise
    finally:
        current.end()


def start_span(
    name: str,
    *,
    parent: Headers | None = None,
    kind: SpanKind = SpanKind.INTERNAL,
    attributes: Attributes = None,
    links: Sequence[Headers] = (),
) -> Span:
    """As `span`, but it doesn't become current, and the caller ends it."""
    under = None if parent is None else _w3c.extract(parent)
    linked = [Link(each) for each in map(_context_of, links) if each.is_valid]
    started = _tracer.start_span(name, under, kind, attributes, linked)
    # Sampled, so that a service further on which does export still records its part.
    return started if started.get_span_context().is_valid else _unrecorded_span(TraceFlags.SAMPLED)


def annotate(attributes: Mapping[str, str | int]) -> None:
    trace.get_current_span().set_attributes(attributes)


def mark_failed(failed: Span, error: BaseException | str) -> None:
    """Marks a span with the error's code. The message may name a file or a person."""
    if not isinstance(error, str):
        error = error.code if isinstance(error, MinutaryError) else type(error).__name__
    failed.set_attribute("error.type", str(error))
    failed.set_status(StatusCode.ERROR)


def future_span_headers(within: Headers, identity: str) -> dict[str, str]:
    """The headers of a span of this trace that some process will write with `write_span`.

    Its id follows from `identity`, so it can have children before it exists.
    """
    known = _context_of(within)
    if not known.is_valid:
        return {}
    ahead = SpanContext(
        known.trace_id, _span_id(identity), True, known.trace_flags, known.trace_state
    )
    return trace_headers(NonRecordingSpan(ahead))


def write_span(
    name: str,
    parent: Headers,
    began: datetime,
    ended: datetime,
    attributes: Attributes = None,
    *,
    error: str | None = None,
    identity: str | None = None,
) -> None:
    """Records a finished span whose start and end were seen by different processes."""
    token = chosen_span_id.set(_span_id(identity) if identity else None)
    try:
        written = _tracer.start_span(
            name, _w3c.extract(parent), attributes=attributes, start_time=_nanoseconds(began)
        )
    finally:
        chosen_span_id.reset(token)
    if error:
        mark_failed(written, error)
    written.end(_nanoseconds(max(began, ended)))  # The two may come from different clocks.


@contextmanager
def _as_current(current: Span) -> Iterator[None]:
    token = context.attach(trace.set_span_in_context(current))
    try:
        yield
    finally:
        context.detach(token)


def _unrecorded_span(flags: int) -> Span:
    ids = random.randrange(1, 2**128), random.randrange(1, 2**64)
    return NonRecordingSpan(SpanContext(*ids, is_remote=False, trace_flags=TraceFlags(flags)))


def _context_of(headers: Headers) -> SpanContext:
    return trace.get_current_span(_w3c.extract(headers)).get_span_context()


def _span_id(identity: str) -> int:
    return int.from_bytes(blake2b(identity.encode(), digest_size=8).digest()) or 1


def _nanoseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1e6) * 1000
