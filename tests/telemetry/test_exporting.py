"""What the OTEL_* variables do, shown with `minutary generate`."""

import json
import socket
import sqlite3
from contextlib import closing

import pytest

from minutary_cli.local.ports import free_port
from tests.support.meetings import MeetingFolder
from tests.support.stubs import Stub
from tests.support.systems import clean_environment, minutary
from tests.telemetry.collectors import GrpcCollector, HttpCollector


@pytest.fixture
def generate(tmp_path):
    meeting = MeetingFolder(tmp_path / "meeting", 1)

    def run(status=0, timeout=None, **variables):
        options = {"environment": clean_environment(**variables), "timeout": timeout}
        return minutary("generate", meeting, "--out", tmp_path / "out", status=status, **options)

    return run


def test_otlp_over_http_takes_the_standard_variables(generate):
    with HttpCollector() as collector:
        variables = collector.variables | {"OTEL_EXPORTER_OTLP_HEADERS": "x-tenant=bank"}
        imported = generate(PYTHONPROFILEIMPORTTIME=1, **variables).stderr
    assert imported.count(" opentelemetry.sdk.resources\n") == 1, "the workers go without it"
    spans = collector.spans()
    assert spans.above(spans.one("make_extract"))[-1].name == "generate"
    assert collector.headers["x-tenant"] == "bank"


def test_otlp_over_grpc(generate):
    with GrpcCollector() as collector:
        generate(**collector.variables)
    assert collector.spans().one("task").service == "minutary"


def test_zipkin(generate):
    with Stub() as zipkin:
        zipkin.answer = lambda _: 202
        generate(OTEL_EXPORTER_ZIPKIN_ENDPOINT=f"{zipkin.url}/api/v2/spans")
    spans = {span["name"]: span for each in zipkin.requests for span in json.loads(each.content)}
    assert spans["extract"]["parentId"] == spans["task"]["id"]


def test_a_collector_that_never_answers_holds_up_neither_the_task_nor_the_exit(generate):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        generate(
            OTEL_EXPORTER_OTLP_ENDPOINT=f"http://127.0.0.1:{silent.getsockname()[1]}",
            OTEL_EXPORTER_OTLP_TIMEOUT=3600,
            OTEL_BSP_SCHEDULE_DELAY=1,
            timeout=120,
        )
        silent.setblocking(False)
        silent.accept()[0].close()  # It raises unless an export was tried.


@pytest.mark.parametrize("off", [{}, {"OTEL_SDK_DISABLED": "true"}])
def test_with_no_export_the_sdk_is_not_loaded_and_a_task_still_has_a_trace_id(
    generate, tmp_path, off
):
    unused = {"OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{free_port()}"} if off else {}
    imported = generate(PYTHONPROFILEIMPORTTIME=1, **off | unused).stderr
    assert "lxml.etree" in imported, "the workers' imports are listed too"
    assert "opentelemetry.sdk" not in imported
    assert "prometheus_client" not in imported
    with closing(sqlite3.connect(tmp_path / "out/.minutary/minutary.db")) as database:
        ((trace,),) = database.execute("SELECT trace FROM tasks")
    assert int(json.loads(trace)["traceparent"].split("-")[1], 16)


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"OTEL_TRACES_EXPORTER": "jaeger"}, "OTEL_TRACES_EXPORTER: 'jaeger'"),
        (
            {"OTEL_TRACES_EXPORTER": "otlp", "OTEL_EXPORTER_OTLP_PROTOCOL": "http/json"},
            "OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json'",
        ),
    ],
)
def test_a_wrong_variable_is_refused_by_name(generate, variables, named):
    assert named in generate(status=1, **variables).stderr.splitlines()[-1]
