from contextlib import ExitStack

import pytest
from structlog.contextvars import merge_contextvars
from structlog.testing import capture_logs

from tests.support.gateway import running_gateway
from tests.support.oidc import running_provider


@pytest.fixture
def start(tmp_path):
    """Starts a gateway with the given limits and settings."""
    with ExitStack() as running:
        yield lambda **options: running.enter_context(running_gateway(tmp_path, **options))


@pytest.fixture
def gateway(start):
    return start()


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    """What `start` takes as `database_url`."""
    return request.getfixturevalue("database_url") if request.param == "postgres" else None


@pytest.fixture
def provider():
    with running_provider() as running:
        yield running


@pytest.fixture
def logs():
    with capture_logs(processors=[merge_contextvars]) as entries:
        yield entries
