import os

import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from minutary.telemetry import tracing
from tests.support.current_office import current_office
from tests.support.databases import database, empty_database
from tests.support.meetings import MeetingFolder
from tests.support.seaweedfs import SeaweedFs
from tests.support.servers import fresh_database, running_kafka, running_postgres
from tests.support.stubs import other_stub, stub, stub_servers
from tests.support.tricky_drafts import Gate

__all__ = ["database", "empty_database", "other_stub", "stub", "stub_servers"]

# The command follows the locale, and the tests expect English whatever the developer's is.
os.environ["LANGUAGE"] = "en"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A folder's tests share servers, so one process runs them all."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(item.path.parent.name))


@pytest.fixture(scope="session")
def kafka(tmp_path_factory):
    """A broker that all tests share, at `.bootstrap_servers`. Use topic names of your own."""
    with running_kafka(tmp_path_factory.mktemp("kafka")) as server:
        yield server


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    """A server that all tests share, at `.url`."""
    with running_postgres(tmp_path_factory.mktemp("postgres")) as server:
        yield server


@pytest.fixture(scope="session")
def seaweedfs(tmp_path_factory):
    """An S3 server that all tests share. `.variables` point Minutary at it."""
    with SeaweedFs(tmp_path_factory.mktemp("seaweedfs")) as server:
        yield server


@pytest.fixture
def database_url(postgres):
    """postgresql://... of an empty database of this test's own."""
    with fresh_database(postgres.url) as url:
        yield url


@pytest.fixture
def cranes(tmp_path):
    """A meeting of three questions, in a folder."""
    return MeetingFolder(tmp_path / "meeting")


@pytest.fixture
def gate(tmp_path):
    gate = Gate(tmp_path / "gate")
    yield gate
    gate.open()


@pytest.fixture(params=["installed", "current"])
def each_office(request, monkeypatch):
    """Runs a test with the machine's LibreOffice, and again with a current one."""
    if request.param == "current":
        monkeypatch.setenv("MINUTARY_OFFICE_COMMAND", str(current_office()))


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
