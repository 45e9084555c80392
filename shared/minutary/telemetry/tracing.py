"""Spans, and the W3C headers that join them into one trace per task."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from opentelemetry import context, trace
from opentelemetry.trace import Span, SpanKind, StatusCode
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
from opentelemetry.util.types import Attributes

from minutary.errors import MinutaryError

_tracer = trace.get_tracer("minutary")
_w3c = TraceContextTextMapPropagator()


def trace_headers() -> dict[str, str]:
    """The current span, as headers to store or send."""
    headers: dict[str, str] = {}
    _w3c.inject(headers)
    return headers


@contextmanager
def continuing(parent: Mapping[str, str]) -> Iterator[None]:
    """Go on under the span that these headers stand for, without making a new one."""
    token = context.attach(_w3c.extract(parent))
    try:
        yield
    finally:
        context.detach(token)


@contextmanager
def span(
    name: str,
    *,
    parent: Mapping[str, str] | None = None,
    kind: SpanKind = SpanKind.INTERNAL,
    attributes: Attributes = None,
) -> Iterator[Span]:
    """A span under `parent`'s headers, or else under the current span.

    An error leaves its code on the span and never its message, which may name a file or a person.
    """
    under = None if parent is None else _w3c.extract(parent)
    with _tracer.start_as_current_span(
        name, under, kind, attributes, record_exception=False, set_status_on_exception=False
    ) as current:
        try:
            yield current
        except Exception as error:
            code = error.code if isinstance(error, MinutaryError) else type(error).__name__
            current.set_attribute("error.type", str(code))
            current.set_status(StatusCode.ERROR)
            raise
