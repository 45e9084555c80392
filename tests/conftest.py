import pytest

from tests.support.meetings import MeetingFolder
from tests.support.seaweedfs import SeaweedFs
from tests.support.servers import fresh_database, running_kafka, running_postgres
from tests.support.tricky_drafts import Gate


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
