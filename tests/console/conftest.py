from contextlib import ExitStack
from unittest.mock import patch

import pytest
from oidc_provider_mock._app import AuthorizationCodeGrant

from tests.console.helpers import Visitor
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
