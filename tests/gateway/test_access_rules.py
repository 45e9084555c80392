import json
from uuid import uuid4

import pytest

from tests.support.gateway import api_keys, meeting, problem, zipped

ENTRIES, AS = api_keys(
    owner=["credit"], member=["credit"], auditor=["audit"], both=["audit", "credit"], admin=["*"]
)
TASK = "/api/v2/protocol/task"


def test_reading_anothers_status_is_allowed_and_logged_as_a_warning(start, logs):
    gateway = start(api_keys=ENTRIES)
    task_id = gateway.submit(gateway.upload(headers=AS["owner"]), AS["owner"])
    for reader in ("owner", "auditor"):
        assert gateway.http.get(f"{TASK}/{task_id}/status", headers=AS[reader]).status_code == 200
    [warning] = [entry for entry in logs if entry["log_level"] == "warning"]
    named = warning["taskId"], warning["reader"], warning["owner"]
    assert named == (task_id, "api-key:auditor", "api-key:owner")


def test_strict_ownership_keeps_a_task_to_its_owner_and_admins(start):
    gateway = start(api_keys=ENTRIES, task_ownership="strict")
    task_id = gateway.submit(gateway.upload(headers=AS["owner"]), AS["owner"])
    reads = [("GET", action) for action in ("status", "journal", "questions")]
    for method, action in [*reads, ("POST", "cancel"), ("POST", "resume")]:
        answers = {
            name: gateway.http.request(method, f"{TASK}/{task_id}/{action}", headers=AS[name])
            for name in ("owner", "member", "admin")
        }
        problem(answers.pop("member"), 403, "FORBIDDEN")
        assert all(answer.is_success for answer in answers.values())
    listed = {name: gateway.http.get(TASK, headers=AS[name]).json()["items"] for name in AS}
    assert {name for name, items in listed.items() if items} == {"owner", "admin"}
    asked = gateway.http.get(TASK, params={"createdBy": "api-key:owner"}, headers=AS["member"])
    problem(asked, 403, "FORBIDDEN")


def test_a_task_on_an_agenda_not_yet_known_keeps_the_callers_rights(start):
    gateway = start(api_keys=ENTRIES)
    for name in ("both", "admin"):
        gateway.submit(uuid4(), AS[name])
    rights = [json.loads(row.body)["committees"] for row in gateway.outbox()]
    assert rights == [["audit", "credit"], None]


def test_until_its_committee_is_known_a_task_is_its_owners(start):
    gateway = start(api_keys=ENTRIES)
    task_id = gateway.submit(uuid4(), AS["owner"])
    problem(gateway.http.post(f"{TASK}/{task_id}/cancel", headers=AS["member"]), 403, "FORBIDDEN")
    assert gateway.http.get(TASK, headers=AS["member"]).json()["items"] == []
    assert len(gateway.http.get(TASK, headers=AS["owner"]).json()["items"]) == 1
    assert gateway.http.post(f"{TASK}/{task_id}/cancel", headers=AS["owner"]).status_code == 202


@pytest.mark.parametrize("caller", ["owner", "auditor"])
def test_moving_an_agenda_to_another_committee_needs_the_right_to_both(start, caller):
    gateway = start(api_keys=ENTRIES)
    url, moved = f"/api/v2/agendas/{gateway.upload(headers=AS['owner'])}", zipped(meeting("audit"))
    problem(gateway.http.put(url, content=moved, headers=AS[caller]), 403, "FORBIDDEN")
    assert gateway.http.put(url, content=moved, headers=AS["both"]).status_code == 201


def test_a_version_stays_with_the_committee_it_was_made_for(start):
    gateway = start(api_keys=ENTRIES)
    agenda_id = gateway.upload(headers=AS["owner"])
    url, old = f"/api/v2/agendas/{agenda_id}", gateway.record_protocol(agenda_id)
    gateway.http.put(url, content=zipped(meeting("audit")), headers=AS["both"]).raise_for_status()
    new = gateway.record_protocol(agenda_id)
    listed = gateway.http.get(f"{url}/protocols", headers=AS["auditor"]).json()["items"]
    assert [version["protocolId"] for version in listed] == [new]
    problem(gateway.http.get(f"/api/v2/protocol/{old}", headers=AS["auditor"]), 403, "FORBIDDEN")
    assert gateway.http.get(f"/api/v2/protocol/{old}", headers=AS["owner"]).status_code == 200


def test_a_token_with_no_committees_has_none_unless_access_is_authenticated(start, provider):
    headers = provider.headers("ada")
    refused = start(**provider.settings).http.post("/api/v2/agendas", content=b"", headers=headers)
    problem(refused, 403, "FORBIDDEN")
    assert start(**provider.settings, access="authenticated").upload(headers=headers)
