"""What every request gets: a span, and a problem document for whatever goes wrong."""

from uuid import uuid4

import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from opentelemetry.trace import SpanKind, StatusCode

from minutary.store import tasks
from minutary.telemetry import tracing
from tests.support.gateway import problem
from tests.support.servers import query

TRACE_ID, CALLERS_SPAN = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"
TRACED = {"traceparent": f"00-{TRACE_ID}-{CALLERS_SPAN}-01"}


@pytest.fixture
def server_spans(gateway, monkeypatch):
    exporter, provider = InMemorySpanExporter(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr(tracing, "_tracer", provider.get_tracer("test"))

    def finished():
        # A span ends just after its answer is sent, and before the next request is read.
        gateway.http.get("/healthz")
        return [span for span in exporter.get_finished_spans() if span.kind is SpanKind.SERVER]

    return finished


def test_a_task_continues_the_callers_trace_under_the_requests_span(gateway, server_spans):
    task_id = gateway.submit(uuid4(), TRACED)
    [span] = server_spans()
    assert span.name == "POST /api/v2/protocol/merge/byAgenda/{agendaId}/task"
    assert (span.context.trace_id, span.parent.span_id) == (
        int(TRACE_ID, 16),
        int(CALLERS_SPAN, 16),
    )
    assert span.attributes["http.response.status_code"] == 202
    assert gateway.http.get(f"/api/v2/protocol/task/{task_id}/status").json()["traceId"] == TRACE_ID
    assert gateway.outbox()[0].headers["traceparent"].startswith(f"00-{TRACE_ID}-")


def test_a_span_holds_nothing_that_the_caller_typed(gateway, server_spans):
    gateway.http.get(f"/api/v2/protocol/{uuid4()}/extracts/Secret/file?who=Secret")
    gateway.http.get("/api/Secret")
    gateway.http.request("SECRET", "/api/v2/agendas")
    spans = server_spans()
    assert spans[0].name == "GET /api/v2/protocol/{protocolId}/extracts/{number}/file"
    assert ["secret" in span.to_json().lower() for span in spans] == [False] * 3


def test_a_bug_is_a_500_that_tells_only_where_to_look(gateway, server_spans, monkeypatch, logs):
    monkeypatch.setattr(tasks, "find", lambda *_: {}["Secret loan"])
    answer = gateway.http.get(f"/api/v2/protocol/task/{uuid4()}/status", headers=TRACED)
    assert problem(answer, 500, "INTERNAL_ERROR")["traceId"] == TRACE_ID
    assert "Secret" not in answer.text
    assert isinstance(logs[0]["exc_info"], KeyError)
    assert server_spans()[0].status.status_code is StatusCode.ERROR


def test_unknown_routes_and_methods_get_problem_documents(gateway):
    problem(gateway.http.get("/api/v2/minutes"), 404, "NOT_FOUND")
    answer = gateway.http.delete("/api/v2/agendas")
    problem(answer, 405, "INVALID_REQUEST")
    assert answer.headers["allow"] == "GET, POST"


def test_while_the_database_is_away_it_says_so_and_then_recovers(start, postgres, database_url):
    gateway, name = start(database_url=database_url), database_url.rpartition("/")[2]
    url = f"/api/v2/protocol/merge/byAgenda/{uuid4()}/task"
    query(postgres.url, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    sessions = f"pg_stat_activity WHERE datname = '{name}'"
    query(postgres.url, f"SELECT pg_terminate_backend(pid, 10000) FROM {sessions}")
    for _ in ("on the broken connection", "on a new one"):
        answer = gateway.http.post(url)
        assert name not in problem(answer, 503, "DEPENDENCY_UNAVAILABLE")["detail"]
        assert int(answer.headers["retry-after"]) > 0
    query(postgres.url, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert gateway.http.post(url).status_code == 202


def test_readiness_names_what_is_missing_and_leaves_liveness_alone(gateway):
    async def down():
        return False

    gateway.backend.health.readiness["database"] = down
    waiting = problem(gateway.http.get("/readyz"), 503, "DEPENDENCY_UNAVAILABLE")
    assert "database" in waiting["detail"]
    assert gateway.http.get("/healthz").status_code == 200
