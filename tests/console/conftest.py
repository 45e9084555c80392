from contextlib import ExitStack
from unittest.mock import patch
from uuid import UUID

import pytest
from oidc_provider_mock._app import AuthorizationCodeGrant

from minutary_gateway.access import LOCAL_CALLER
from tests.console.helpers import Visitor
from tests.support.browser import opened_page, running_browser
from tests.support.gateway import running_gateway
from tests.support.oidc import running_provider


@pytest.fixture(scope="module", autouse=True)
def public_clients():
    """The provider has no setting that admits a client without a secret."""
    methods = ["client_secret_basic", "client_secret_post", "none"]
    with patch.object(AuthorizationCodeGrant, "TOKEN_ENDPOINT_AUTH_METHODS", methods):
        yield


@pytest.fixture
def start(tmp_path):
    """Starts a gateway with the given settings, and gives it with a visitor."""
    with ExitStack() as running:

        def start(**options):
            gateway = running.enter_context(running_gateway(tmp_path / "gateway", **options))
            return gateway, running.enter_context(Visitor(gateway.url))

        yield start


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    with running_gateway(tmp_path_factory.mktemp("gateway")) as running:
        yield running


@pytest.fixture
def visitor(gateway):
    with Visitor(gateway.url) as opened:
        yield opened


@pytest.fixture
def provider():
    with running_provider() as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with running_browser() as running:
        yield running


@pytest.fixture
def open_console(browser):
    with ExitStack() as opened:

        def open_console(url, **options):
            page = opened.enter_context(opened_page(browser, url, **options))
            page.goto("/")
            return page

        yield open_console


@pytest.fixture
def latest(gateway):
    """Gives the latest revision of the meeting at an address."""

    def latest(home):
        revisions, agenda_id = gateway.app.state.operations.revisions, UUID(home.split("/")[-1])
        return gateway.run(revisions.latest(LOCAL_CALLER, agenda_id))[1]

    return latest
