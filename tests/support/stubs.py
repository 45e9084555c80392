"""A real HTTP server whose answers a test writes, and what tests of outside calls share."""

import inspect
import os
from contextlib import contextmanager

import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from minutary.errors import Refusal
from minutary.telemetry import tracing
from minutary_cli.sandbox.server import ThreadedServer


class Stub(ThreadedServer):
    """`answer(request)` gives a response, a status, or JSON. `requests` are those it has had."""

    def __init__(self):
        super().__init__(self._serve, "stub")
        self.reset()

    def reset(self):
        self.requests, self.answer = [], lambda request: 404
        return self

    async def _serve(self, scope, receive, send):
        request = Request(scope, receive)
        request.content = await request.body()
        self.requests.append(request)
        answer = self.answer(request)
        answer = await answer if inspect.isawaitable(answer) else answer
        if isinstance(answer, int):
            answer = Response(status_code=answer)
        response = answer if isinstance(answer, Response) else JSONResponse(answer)
        await response(scope, receive, send)


@pytest.fixture(scope="session")
def stub_servers():
    with Stub() as first, Stub() as second:
        yield first, second


@pytest.fixture
def stub(stub_servers):
    return stub_servers[0].reset()


@pytest.fixture
def other_stub(stub_servers):
    return stub_servers[1].reset()


@pytest.fixture
def configure(monkeypatch):
    """Sets variables, in an environment that has none of the developer's own."""
    for name in [name for name in os.environ if name.startswith(("MINUTARY_", "AWS_"))]:
        if name != "MINUTARY_CACHE_DIR":
            monkeypatch.delenv(name)

    def set_variables(variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, str(value))

    return set_variables


@pytest.fixture
def spans(monkeypatch):
    """Call it for the spans that have ended."""
    provider, exporter = TracerProvider(), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr(tracing, "_tracer", provider.get_tracer("test"))
    return exporter.get_finished_spans


@contextmanager
def refused(code, match=None):
    with pytest.raises(Refusal, match=match) as caught:
        yield caught
    assert caught.value.code == code, caught.value.message
