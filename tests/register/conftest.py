from contextlib import ExitStack

import pytest
import sqlalchemy as sa

from minutary.store import tables
from tests.support.gateway import api_keys, running_gateway
from tests.support.register import add_version
from tests.support.servers import fresh_database

KEYS, CALLERS = api_keys(
    secretary=["credit"], deputy=["credit"], reader=["credit:read"], auditor=["audit"], admin=["*"]
)


class Register:
    def __init__(self, gateway):
        self.gateway = gateway

    def add(self, *decided, **details):
        return self.gateway.run(add_version(self.gateway.backend.database, *decided, **details))

    def headers(self, caller="secretary"):
        return CALLERS[caller]

    def call(self, method, path, caller="secretary", **request):
        return self.gateway.http.request(
            method, f"/api/v2{path}", headers=self.headers(caller), **request
        )

    def page(self, path, caller="secretary", **params):
        return self.call("GET", path, caller, params=params).raise_for_status().json()

    def titles(self, caller="secretary", **params):
        return [item["title"] for item in self.page("/decisions", caller, **params)["items"]]

    def every_item(self, path, caller="secretary", **params):
        page = self.page(path, caller, **params)
        if "nextCursor" not in page:
            return page["items"]
        return page["items"] + self.every_item(
            path, caller, **params | {"cursor": page["nextCursor"]}
        )


@pytest.fixture(scope="package", params=["sqlite", "postgres"])
def shared_gateway(request, tmp_path_factory):
    with ExitStack() as running:
        url = None
        if request.param == "postgres":
            url = running.enter_context(fresh_database(request.getfixturevalue("postgres").url))
        folder = tmp_path_factory.mktemp("register")
        yield running.enter_context(running_gateway(folder, url, api_keys=KEYS))


@pytest.fixture
def register(shared_gateway):
    """An empty register behind a gateway, on each database in turn."""
    shared_gateway.execute(sa.delete(tables.registered_versions))
    return Register(shared_gateway)
