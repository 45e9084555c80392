import pytest

from tests.support.servers import fresh_database, running_kafka, running_postgres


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


@pytest.fixture
def database_url(postgres):
    """postgresql://... of an empty database of this test's own."""
    with fresh_database(postgres.url) as url:
        yield url
