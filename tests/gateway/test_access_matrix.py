"""Every route, taken from the app's own table, as every kind of caller."""

from unittest.mock import Mock

import pytest
from fastapi.routing import iter_route_contexts

from minutary.errors import Problem
from minutary_gateway.app import create_app
from tests.support.docx_writing import word_file
from tests.support.gateway import api_keys, meeting, problem, running_gateway, zipped
from tests.support.oidc import running_provider
from tests.support.register import register_ids

ROUTES = sorted(
    (method, route.path_format)
    for route in iter_route_contexts(create_app(backend=Mock(), workers=Mock()).routes)
    if (route.path_format or "").startswith("/api")
    for method in route.methods
)
STATUS = ("GET", "/api/v2/protocol/task/{taskId}/status")
# These answer an outsider too, with nothing of another committee in them. All others refuse.
LISTS = {
    ("GET", f"/api/v2/{path}") for path in ("protocol/task", "agendas", "decisions", "actions")
}
JSON_BODIES = {
    ("PATCH", "/api/v2/actions/{actionId}"): {"status": "done"},
    ("POST", "/api/v2/protocol/{protocolId}/links"): {"questions": ["1"]},
}
# These get past the check of rights to a refusal of their own: no signature is at hand here.
UNSIGNED = {
    ("POST", "/api/v2/protocol/{protocolId}/links"): {409},
    ("GET", "/api/v2/protocol/{protocolId}/signatures/{signatureId}/file"): {404},
    ("POST", "/api/v2/protocol/{protocolId}/signatures"): {409, 422},
    ("POST", "/api/v2/protocol/{protocolId}/seal"): {409, 501},
}
SECRETS = ("Secret loan", "Credit Committee", "Example Bank", "loan.docx", "7/2026")
FAILURE = {
    "code": "SOURCE_UNREADABLE",
    "message": "Question 1, Secret loan: drafts/loan.docx is damaged.",
    "question": "1",
}


@pytest.fixture(scope="module", params=["tokens", "api keys"])
def world(request, tmp_path_factory):
    with running_provider() as provider:
        if request.param == "tokens":
            settings = provider.settings
            callers = {
                "owner": provider.headers("owner", committees=["credit"]),
                "member": provider.headers("member", committees=["audit", "credit"]),
                "outsider": provider.headers("outsider", committees=["audit"], roles=["clerk"]),
                "admin": provider.headers("admin", roles=["admin"]),
            }
        else:
            entries, callers = api_keys(
                owner=["credit"], member=["audit", "credit"], outsider=["audit"], admin=["*"]
            )
            settings = {"api_keys": entries}
        with running_gateway(tmp_path_factory.mktemp("matrix"), **settings) as gateway:
            folder = zipped(meeting("credit"), {"drafts/loan.docx": word_file("Lend.")})
            agenda_id = gateway.upload(folder, callers["owner"])
            task_id = gateway.submit(agenda_id, callers["owner"])
            gateway.change_task(task_id, status="FAILED", problem=Problem(**FAILURE))
            protocol_id = gateway.record_protocol(agenda_id)
            ids = {"agendaId": agenda_id, "taskId": task_id, "protocolId": protocol_id, "number": 1}
            ids |= gateway.run(register_ids(gateway.backend.database, protocol_id))
            ids |= {"signatureId": "none", "fileId": "drafts/loan.docx", "revision": 1}

            def call(caller, method, path):
                body = folder if method != "GET" else None
                body = word_file("Lend.") if body and "{fileId}" in path else body
                url, headers = path.format(**ids), callers.get(caller)
                if method == "DELETE" and caller in ("member", "admin"):
                    url = url.replace(agenda_id, gateway.upload(headers=headers))
                url += "?question=1" if url.endswith("/extract") else ""
                if json := JSON_BODIES.get((method, path)):
                    return gateway.http.request(method, url, headers=headers, json=json)
                return gateway.http.request(method, url, headers=headers, content=body)

            call.ids, call.gateway = ids, gateway
            yield call


def test_the_table_holds_the_routes_of_the_published_document(world):
    paths = world.gateway.http.get("/openapi.json").json()["paths"]
    assert sorted((method.upper(), path) for path in paths for method in paths[path]) == ROUTES
    assert {STATUS, *LISTS} < set(ROUTES)


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_an_anonymous_caller_is_asked_to_sign_in(world, method, path):
    answer = world("anonymous", method, path)
    problem(answer, 401, "UNAUTHENTICATED")
    assert answer.headers["www-authenticate"].startswith("Bearer")


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_an_outsider_learns_nothing_and_changes_nothing(world, method, path):
    before = world.gateway.outbox(), world.gateway.stored_files()
    answer = world("outsider", method, path)
    if (method, path) == STATUS:
        assert answer.json()["errorMessage"] == "SOURCE_UNREADABLE in question 1"
    elif (method, path) in LISTS:
        assert answer.json() == {"items": []}
    else:
        problem(answer, 403, "FORBIDDEN")
    assert not [secret for secret in SECRETS if secret in answer.text]
    assert (world.gateway.outbox(), world.gateway.stored_files()) == before


@pytest.mark.parametrize("caller", ["member", "admin"])
@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_a_member_and_an_admin_are_served(world, caller, method, path):
    answer = world(caller, method, path)
    assert answer.is_success or answer.status_code in UNSIGNED.get((method, path), ()), answer.text
    if (method, path) == STATUS:
        assert answer.json()["errorMessage"] == FAILURE["message"]
    elif (method, path) in LISTS:
        assert world.ids["agendaId"] in [item["agendaId"] for item in answer.json()["items"]]


@pytest.mark.parametrize(
    "path", ["/healthz", "/readyz", "/metrics", "/openapi.json", "/asyncapi.json"]
)
def test_probes_and_descriptions_need_no_sign_in(world, path):
    assert world("anonymous", "GET", path).status_code == 200
