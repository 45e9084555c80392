"""Every route of the API and of the console, taken from the app's own table, as a reader."""

from collections import defaultdict
from contextlib import ExitStack
from unittest.mock import Mock

import pytest
import sqlalchemy as sa
from fastapi.routing import iter_route_contexts

from minutary.store import tables
from minutary_gateway.app import create_app
from tests.console.helpers import Visitor
from tests.support.gateway import api_keys, meeting, running_gateway, zipped
from tests.support.oidc import running_provider
from tests.support.register import Decided, add_version, register_ids

ROUTES = sorted(
    (method, route.path_format)
    for route in iter_route_contexts(create_app(backend=Mock(), workers=Mock()).routes)
    for method in route.methods
    if not (route.path_format or "").startswith("/sign-")
)
UNSIGNED = "Unsigned"
# Enough for any route to get as far as its check of rights.
FIELDS = {"status": "done", "audience": "member", "days": 1, "reason": "A.", "date": "2026-05-01"}
BODIES = {"{actionId}": {"status": "done"}, "links": {"questions": ["1"]}}
QUERY = {"question": "1", "revision": 2, "path": "drafts/loan.docx"}
ENTRIES, AS = api_keys(clerk=["credit"], reader=["credit:read"], mixed=["audit", "credit:read"])


class World:
    """A finalized version, then a changed meeting with a new version; and one never finalized."""

    def __init__(self, gateway):
        self.gateway, self.visitors, clerk = gateway, {}, AS["clerk"]
        agenda_id, database = gateway.upload(headers=clerk), gateway.backend.database
        self.signed = gateway.record_protocol(agenda_id)
        gateway.http.post(f"/api/v2/protocol/{self.signed}/finalize", headers=clerk)
        self.ids = defaultdict(lambda: "1", gateway.run(register_ids(database, self.signed)))
        changed = meeting(number=UNSIGNED)
        changed["questions"][0]["title"] = UNSIGNED
        gateway.http.put(f"/api/v2/agendas/{agenda_id}", content=zipped(changed), headers=clerk)
        self.unsigned = gateway.record_protocol(agenda_id, lambda _: UNSIGNED.encode())
        self.new = gateway.upload(zipped(changed), clerk)
        gateway.run(add_version(database, Decided(UNSIGNED)))
        self.ids |= {"agendaId": agenda_id, "taskId": gateway.submit(agenda_id, clerk)}
        self.ids |= {"protocolId": self.signed, "fileId": QUERY["path"], "holding": "votes"}

    def call(self, caller, method, path, **ids):
        ids = self.ids | ids
        address = path.format_map(ids)
        if path.startswith("/api/"):
            body = {} if method == "GET" else {"json": BODIES.get(path.split("/")[-1], meeting())}
            return self.gateway.http.request(
                method, address, params=QUERY, headers=AS[caller], **body
            )
        if method != "POST":
            return self.visitors[caller].request(method, address, params=QUERY)
        fields = FIELDS | QUERY | {"agenda": ids["agendaId"], "type": "credit"}
        return self.visitors[caller].submit(address, fields, [("zip", "a.zip", zipped())])

    @property
    def state(self):
        rows = [self.gateway.execute(sa.select(each)) for each in tables.metadata.sorted_tables]
        return rows, self.gateway.stored_files()


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with ExitStack() as running:
        folder = tmp_path_factory.mktemp("readers")
        made = World(running.enter_context(running_gateway(folder, api_keys=ENTRIES)))
        for name, headers in AS.items():
            made.visitors[name] = running.enter_context(Visitor(made.gateway.url))
            made.visitors[name].submit("/sign-in", {"key": headers["Authorization"].split()[1]})
        yield made


@pytest.mark.parametrize("caller", ["reader", "mixed"])
def test_a_reader_changes_nothing(world, caller):
    before = world.state
    # With a right of their own, one may start a meeting: of that type.
    routes = [(m, path) for m, path in ROUTES if m not in ("GET", "HEAD")]
    routes = [(m, path) for m, path in routes if caller == "reader" or "{" in path]
    answers = {route: world.call(caller, *route).status_code for route in routes}
    assert len(answers) > 20
    assert {route: status for route, status in answers.items() if status != 403} == {}
    assert world.state == before


@pytest.mark.parametrize("caller", ["reader", "mixed"])
def test_a_reader_sees_nothing_that_is_not_finalized(world, caller):
    marks = (UNSIGNED, world.unsigned, world.new)
    for path in (path for method, path in ROUTES if method == "GET"):
        answer = world.call(caller, "GET", path)
        assert not [mark for mark in marks if mark in answer.text], path
        assert answer.status_code != 500, path
        if "{protocolId}" in path or "{agendaId}" in path:
            answer = world.call(caller, "GET", path, protocolId=world.unsigned, agendaId=world.new)
            assert answer.status_code == 403, path


def test_a_reader_gets_the_finalized_version_under_its_own_heading(world):
    def get(path):
        return world.call("reader", "GET", path).raise_for_status()

    [listed] = get("/api/v2/agendas").json()["items"]
    assert (listed["number"], listed["protocolId"]) == ("7/2026", world.signed)
    assert get("/api/v2/agendas/{agendaId}").json() == listed
    [version] = get("/api/v2/agendas/{agendaId}/protocols").json()["items"]
    assert version["protocolId"] == world.signed
    for path in ("/api/v2/protocol/{protocolId}/file", "/protocols/{protocolId}/file"):
        assert get(path).content == b"protocol"
        assert "7_2026-2026-04-18-v1.docx" in get(path).headers["content-disposition"]
    assert all("7/2026" in get(page).text for page in ("/", "/meetings/{agendaId}"))
    search = world.gateway.http.get(f"/api/v2/agendas?q={UNSIGNED}", headers=AS["reader"])
    assert search.json() == {"items": []}


def test_a_token_makes_a_reader_too_and_a_plain_entry_outranks_it(start):
    with running_provider() as provider:
        gateway, visitor = start(**provider.settings)
        reader = provider.headers("ada", committees=["credit:read"])
        both = provider.headers("bo", committees=["credit:read", "credit"])
        protocol = f"/api/v2/protocol/{gateway.record_protocol(gateway.upload(headers=both))}"
        visitor.sign_in(provider, "ada", committees=["credit:read"])
        page = protocol.replace("/api/v2/protocol", "/protocols")
        assert gateway.http.get(protocol, headers=reader).status_code == 403
        assert visitor.get(page).status_code == 403
        gateway.http.post(f"{protocol}/finalize", headers=both).raise_for_status()
        assert gateway.http.get(protocol, headers=reader).status_code == 200
        assert visitor.get(page).status_code == 200
