"""Every route of the console, taken from the app's own table, as every kind of caller."""

from contextlib import ExitStack
from unittest.mock import Mock

import pytest
from fastapi.routing import iter_route_contexts

from minutary.errors import Problem
from minutary.lifecycle.probes import PROBES
from minutary_gateway.app import create_app
from tests.console.helpers import Visitor, parsed, text, valid_zip
from tests.support.docx_writing import word_file
from tests.support.gateway import running_gateway
from tests.support.oidc import running_provider
from tests.support.register import register_ids

EVERY_ROUTE = {
    (method, route.path_format)
    for route in iter_route_contexts(create_app(backend=Mock(), workers=Mock()).routes)
    if not route.path_format.startswith("/api/")
    and route.path_format not in {*PROBES, "/openapi.json", "/asyncapi.json"}
    for method in route.methods
}
OPEN = {
    ("GET", "/sign-in"),
    ("POST", "/sign-in"),
    ("GET", "/sign-in/callback"),
    ("POST", "/sign-out"),
    ("GET", "/language/{language}"),
    ("GET", "/static/{edition}/{name}"),
    ("GET", "/shared/{secret}"),
}
ROUTES = sorted(EVERY_ROUTE - OPEN)
FORMS = sorted(path for method, path in EVERY_ROUTE if method == "POST")
# These answer an outsider too, with nothing of another committee in them. All others refuse.
LISTS = {("GET", "/"), ("GET", "/tasks"), ("GET", "/decisions"), ("GET", "/actions")}
# These start a meeting of the caller's own committee.
STARTS = {("GET", "/new"), ("POST", "/new"), ("POST", "/example")}
QUERIES = {
    "/decisions/export": {"format": "csv"},
    "/meetings/{agendaId}/file": {"path": "drafts/loan.docx", "revision": 1},
}
# These get past the check of rights to a refusal of their own: no signature is at hand here, and
# the meeting must stay.
REFUSING = {
    ("POST", "/meetings/{agendaId}/delete"): {409},
    ("POST", "/protocols/{protocolId}/links"): {200, 409},
    ("GET", "/protocols/{protocolId}/signatures/{signatureId}/file"): {404},
    ("POST", "/protocols/{protocolId}/signatures"): {409, 422},
    ("POST", "/protocols/{protocolId}/seal"): {409, 501},
}
SECRETS = ("Secret loan", "Credit Committee", "Example Bank", "loan.docx", "7/2026", "Ada Moss")
FAILURE = Problem(code="SOURCE_UNREADABLE", message="Secret loan is damaged.", question="1")
CLAIMS = {
    "owner": {"committees": ["credit"]},
    "member": {"committees": ["audit", "credit"]},
    "outsider": {"committees": ["audit"]},
    "admin": {"roles": ["admin"]},
}


class World:
    def __init__(self, gateway, visitors, owner):
        self.gateway, self.visitors, self.owner = gateway, visitors, owner
        agenda_id = gateway.upload(valid_zip(), owner)
        task_id = gateway.submit(agenda_id, owner)
        gateway.change_task(task_id, status="FAILED", problem=FAILURE)
        gateway.record_protocol(agenda_id)
        protocol_id = gateway.record_protocol(agenda_id)
        self.ids = {"agendaId": agenda_id, "taskId": task_id, "protocolId": protocol_id}
        self.ids |= {"signatureId": "none", "holding": "members", "name": "protocol"}
        self.ids |= gateway.run(register_ids(gateway.backend.database, protocol_id))

    def call(self, caller, method, path, fields=None, **options):
        address, visitor = path.format(position=1, number=1, **self.ids), self.visitors[caller]
        if method == "GET":
            return visitor.get(address, params={"question": "1"} | QUERIES.get(path, {}))
        agenda = self.gateway.http.get(
            f"/api/v2/agendas/{self.ids['agendaId']}", headers=self.owner
        )
        revision = agenda.json()["revision"]
        usual = {
            "agenda": self.ids["agendaId"],
            "revision": revision,
            "question": 1,
            "vote-1-2": "against",
            "date": "2026-05-01",
            "reason": "A slip.",
            "status": "done",
            "audience": "member",
            "days": 1,
            "to": 1,
        }
        draft = word_file(f"Lend {revision}.")
        file = ("draft", "a.docx", draft) if "questions" in path else ("zip", "a.zip", valid_zip())
        file = ("sheet", "a.csv", b"Name\nDi Fox") if "sheet" in path else file
        if path.endswith("/delete"):
            usual["revision"] = revision + 1
        answers = {"revision": revision, "confirmed": ""}
        return visitor.submit(address, usual | (fields or {}), [file], params=answers, **options)

    @property
    def state(self):
        versions = f"/api/v2/agendas/{self.ids['agendaId']}/protocols"
        listed = self.gateway.http.get(versions, headers=self.owner).json()
        return self.gateway.outbox(), self.gateway.stored_files(), listed


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with ExitStack() as running:
        provider = running.enter_context(running_provider())
        folder = tmp_path_factory.mktemp("access")
        gateway = running.enter_context(running_gateway(folder, **provider.settings))
        visitors = {
            name: running.enter_context(Visitor(gateway.url)) for name in ("anonymous", *CLAIMS)
        }
        for name, claims in CLAIMS.items():
            visitors[name].sign_in(provider, name, **claims)
        yield World(gateway, visitors, provider.headers("owner", **CLAIMS["owner"]))


def test_no_route_of_the_console_is_in_the_published_document(world):
    published = world.gateway.http.get("/openapi.json").json()["paths"]
    assert OPEN | LISTS < EVERY_ROUTE
    assert not {path for _, path in EVERY_ROUTE} & published.keys()


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_an_anonymous_caller_is_asked_to_sign_in(world, method, path):
    before = world.state
    page = parsed(world.call("anonymous", method, path), 401)
    assert text(page.find(".//h1")) == "Sign in to Minutary"
    assert world.state == before


def test_an_outsider_cannot_start_another_committees_meeting(world):
    answer = world.call("outsider", "POST", "/new", {"committee.type": "credit"})
    assert text(parsed(answer, 403).find(".//h1")) == "You have no access to this"


@pytest.mark.parametrize(("method", "path"), sorted(set(ROUTES) - STARTS))
def test_an_outsider_learns_nothing_and_changes_nothing(world, method, path):
    before = world.state
    answer = world.call("outsider", method, path)
    if path == "/decisions/export":
        assert len(answer.text.splitlines()) == 1
    elif (method, path) not in LISTS:
        assert text(parsed(answer, 403).find(".//h1")) == "You have no access to this"
    else:
        assert parsed(answer).find_class("empty")
    unasked = [secret for secret in SECRETS if secret not in str(answer.url)]
    assert not [secret for secret in unasked if secret in answer.text]
    assert world.state == before


@pytest.mark.parametrize(
    "forgery",
    [
        {"fields": {"token": ""}},
        {"fields": {"token": "another browser's ю"}},
        {"headers": {"Sec-Fetch-Site": "same-site"}},
        {"headers": {"Origin": "https://site.example"}},
    ],
    ids=["no token", "wrong token", "neighbouring site", "other origin"],
)
def test_no_form_is_taken_unless_it_is_the_consoles_own(world, forgery):
    before = world.state
    for path in FORMS:
        page = parsed(world.call("admin", "POST", path, **forgery), 403)
        assert text(page.find(".//h1")) == "The form has expired", path
    assert world.state == before


@pytest.mark.parametrize("caller", ["member", "admin"])
@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_a_member_and_an_admin_are_served_under_the_policy(world, caller, method, path):
    if (method, path) == ("POST", "/protocols/{protocolId}/finalize"):
        # Other routes' edits have outdated the last version.
        world.ids["protocolId"] = world.gateway.record_protocol(world.ids["agendaId"])
    answer = world.call(caller, method, path)
    assert answer.status_code in REFUSING.get((method, path), {200}), answer.text
    policy = answer.headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy
    assert answer.headers["cache-control"] == "no-store"


def test_a_session_does_not_open_the_api(world):
    assert world.visitors["admin"].get("/api/v2/agendas").status_code == 401


def test_strict_ownership_keeps_a_task_from_another_member(start, provider):
    gateway, visitor = start(task_ownership="strict", **provider.settings)
    owner = provider.headers("owner", committees=["credit"])
    task_id = gateway.submit(gateway.upload(valid_zip(), owner), owner)
    visitor.sign_in(provider, "member", committees=["credit"])
    visitor.page(f"/tasks/{task_id}", 403)
    parsed(visitor.submit(f"/tasks/{task_id}/cancel"), 403)
    assert task_id not in visitor.get("/tasks").text
