import json
import threading
from concurrent.futures import ThreadPoolExecutor
from uuid import UUID, uuid4

import httpx
import pytest

from minutary.errors import Problem
from minutary.limits import Limits
from minutary.locales.messages import message
from minutary.replies import TaskStatus
from minutary_gateway.operations import tasks as task_operations
from tests.support.gateway import api_keys, problem

TASK = "/api/v2/protocol/task"
ENTRIES, AS = api_keys(ada=["credit"], bo=["credit"])
ALWAYS = {"taskId", "agendaId", "status", "phase", "questionsTotal", "questionsDone"}
ALWAYS |= {"createdBy", "createdAt", "updatedAt"}
CAUSE = {"question", "problem"}


def submit(gateway, agenda_id, key=None, caller=None):
    headers = AS.get(caller, {}) | ({"Idempotency-Key": key} if key else {})
    return gateway.http.post(f"/api/v2/protocol/merge/byAgenda/{agenda_id}/task", headers=headers)


def status(gateway, task_id, **params):
    found = gateway.http.get(f"{TASK}/{task_id}/status", params=params).raise_for_status().json()
    found.pop("traceId", None)
    return found


def at_once(call, times):
    with ThreadPoolExecutor(times) as threads:
        return list(threads.map(lambda _: call(), range(times)))


@pytest.fixture
def holding(monkeypatch):
    """Set once a request is being held by `?wait=`."""
    held, pause = threading.Event(), task_operations.pause

    async def noting(*arguments):
        held.set()
        await pause(*arguments)

    monkeypatch.setattr(task_operations, "pause", noting)
    return held


def test_a_submitted_task_is_pending_at_its_location_with_its_request_in_the_outbox(
    start, database
):
    gateway, agenda_id = start(database_url=database), str(uuid4())
    answer = submit(gateway, agenda_id)
    task_id = answer.json()["taskId"]
    assert (answer.status_code, answer.json()) == (202, {"taskId": task_id, "status": "PENDING"})
    assert answer.headers["location"] == f"{TASK}/{task_id}/status"
    found = status(gateway, task_id)
    assert (set(found), found["status"], found["createdAt"][-1]) == (ALWAYS, "PENDING", "Z")
    [message] = gateway.outbox()
    assert message.headers["ce_type"] == "minutary.ProtocolRequested.v1"
    asked = {"taskId": task_id, "agendaId": agenda_id, "requestedBy": "local"}
    assert json.loads(message.body).items() >= asked.items()


@pytest.mark.parametrize(
    ("state", "shown"),
    [
        ({"status": "IN_PROGRESS", "phase": "extracting"}, set()),
        ({"status": "IN_PROGRESS", "phase": "suspended"}, {"suspendedReason", *CAUSE}),
        ({"status": "COMPLETED"}, {"protocolId", "completedAt"}),
        ({"status": "FAILED"}, {"errorCode", "errorMessage", "completedAt", *CAUSE}),
    ],
)
def test_a_status_has_only_the_fields_that_its_state_calls_for(gateway, state, shown):
    task_id = gateway.submit(uuid4())
    earlier = Problem(code="TIMED_OUT", message="Question 2 took too long.", question="2")
    gateway.change_task(task_id, **state, problem=earlier, protocol_id=uuid4())
    assert set(status(gateway, task_id)) - ALWAYS == shown


@pytest.mark.parametrize("state", [{"status": "FAILED"}, {"phase": "suspended"}], ids=str)
def test_a_problems_data_go_only_to_those_with_a_right_to_the_committee(start, state):
    entries, headers = api_keys(ada=["credit"], eve=["audit"])
    gateway = start(api_keys=entries)
    task_id = gateway.submit(gateway.upload(headers=headers["ada"]), headers["ada"])
    text = message("secret.id", "{file} is broken.", file="secret.docx")
    cause = Problem(code="SOURCE_UNREADABLE", message=text, question="1", path="secret[0]")
    gateway.change_task(task_id, **state, problem=cause)
    member, outsider = (
        gateway.http.get(f"{TASK}/{task_id}/status", headers=headers[name]).text for name in headers
    )
    task = TaskStatus.model_validate_json(member)
    reason = task.error_message or task.suspended_reason
    assert task.problem == cause
    assert (reason.id, reason.params) == ("secret.id", {"file": "secret.docx"})
    assert "SOURCE_UNREADABLE in question 1" in outsider
    assert "secret" not in outsider
    assert "problem" not in json.loads(outsider)


def test_an_unknown_task_is_404_and_a_malformed_id_400(gateway):
    problem(gateway.http.get(f"{TASK}/{uuid4()}/status?wait=30"), 404, "NOT_FOUND")
    malformed = problem(gateway.http.get(f"{TASK}/7/status"), 400, "INVALID_REQUEST")
    assert malformed["detail"].startswith("taskId: ")


def test_simultaneous_submissions_with_one_key_are_one_task(start, database):
    gateway, agenda_id = start(database_url=database), uuid4()
    answers = at_once(lambda: submit(gateway, agenda_id, "order-1"), 8)
    assert len({(a.status_code, a.text, a.headers["location"]) for a in answers}) == 1
    assert len(gateway.outbox()) == 1


def test_a_key_belongs_to_its_caller_and_its_agenda(start):
    gateway, agenda_id = start(api_keys=ENTRIES), uuid4()
    assert len({submit(gateway, agenda_id, "k", name).json()["taskId"] for name in AS}) == 2
    reused = problem(submit(gateway, uuid4(), "k", "ada"), 422, "INVALID_REQUEST")
    assert "Idempotency-Key" in reused["detail"]


def test_the_limit_of_unfinished_tasks_holds_under_simultaneous_submissions(start, database):
    gateway = start(database_url=database, limits=Limits(max_unfinished_tasks=3), api_keys=ENTRIES)
    agenda_id = uuid4()
    first = submit(gateway, agenda_id, "k", "ada").json()
    answers = at_once(lambda: submit(gateway, agenda_id, caller="ada"), 8)
    assert sorted(answer.status_code for answer in answers) == [202] * 2 + [429] * 6
    refused = submit(gateway, agenda_id, caller="ada")
    assert "MINUTARY_MAX_UNFINISHED_TASKS" in problem(refused, 429, "LIMIT_EXCEEDED")["detail"]
    assert int(refused.headers["retry-after"]) > 0
    assert submit(gateway, agenda_id, "k", "ada").json() == first
    assert submit(gateway, agenda_id, caller="bo").status_code == 202
    gateway.change_task(first["taskId"], status="COMPLETED")
    assert submit(gateway, agenda_id, caller="ada").status_code == 202


def test_wait_holds_the_answer_until_the_task_ends(gateway, holding):
    task_id = gateway.submit(uuid4())
    with ThreadPoolExecutor(1) as thread:
        held = thread.submit(status, gateway, task_id, wait=200)
        assert holding.wait(30)
        gateway.change_task(task_id, status="COMPLETED")
        assert held.result(30)["status"] == "COMPLETED"


def test_wait_runs_out_with_the_status_as_it_is(gateway, holding):
    assert status(gateway, gateway.submit(uuid4()), wait=0.05)["status"] == "PENDING"
    assert holding.is_set()


def test_a_held_request_is_answered_when_the_gateway_stops(gateway, holding):
    with ThreadPoolExecutor(1) as thread:
        held = thread.submit(status, gateway, gateway.submit(uuid4()), wait=200)
        assert holding.wait(30)
        gateway.loop.call_soon_threadsafe(gateway.stop.set)
        assert held.result(30)["status"] == "PENDING"


def test_a_held_request_ends_when_its_caller_hangs_up(gateway, monkeypatch, logs):
    ended, original = threading.Event(), task_operations.Tasks.status

    async def noting(*arguments):
        try:
            return await original(*arguments)
        finally:
            ended.set()

    monkeypatch.setattr(task_operations.Tasks, "status", noting)
    task_id = gateway.submit(uuid4())
    with pytest.raises(httpx.ReadTimeout):
        gateway.http.get(f"{TASK}/{task_id}/status?wait=200", timeout=httpx.Timeout(30, read=0.2))
    assert ended.wait(30)
    assert gateway.submit(uuid4())
    assert {entry["log_level"] for entry in logs} == {"info"}


@pytest.mark.parametrize("action", ["cancel", "resume"])
def test_steering_sends_an_event_and_leaves_the_status_to_the_orchestrator(gateway, action):
    running, finished = gateway.submit(uuid4()), gateway.submit(uuid4())
    gateway.change_task(finished, status="COMPLETED")
    answers = [gateway.http.post(f"{TASK}/{task_id}/{action}") for task_id in (running, finished)]
    assert [answer.status_code for answer in answers] == [202, 202]
    assert [answer.json()["status"] for answer in answers] == ["PENDING", "COMPLETED"]
    [message] = gateway.outbox()[2:]
    assert message.headers["ce_type"] == f"minutary.{action.title()}Requested.v1"
    assert message.task_id == UUID(running)
    assert status(gateway, running)["status"] == "PENDING"


def test_pages_hold_every_task_once_though_new_ones_arrive(start, database):
    gateway = start(database_url=database)
    submitted, seen, params = [gateway.submit(uuid4()) for _ in range(5)], [], {"limit": 2}
    while params.get("cursor", True):
        page = gateway.http.get(TASK, params=params).json()
        seen.append([task["taskId"] for task in page["items"]])
        params["cursor"] = page.get("nextCursor")
        gateway.submit(uuid4())
    assert seen == [submitted[:2:-1], submitted[2:0:-1], submitted[:1]]


def test_the_list_is_filtered_by_status_agenda_and_caller(start, database):
    gateway, agenda_id = start(database_url=database, api_keys=ENTRIES), uuid4()
    uploaded = gateway.upload(headers=AS["ada"])
    failed, others = gateway.submit(uploaded, AS["ada"]), gateway.submit(uploaded, AS["bo"])
    unloaded = gateway.submit(agenda_id, AS["ada"])
    gateway.change_task(failed, status="FAILED")

    def listed(**params):
        page = gateway.http.get(TASK, params=params, headers=AS["ada"]).raise_for_status().json()
        return [task["taskId"] for task in page["items"]]

    assert listed(status="FAILED") == [failed]
    assert listed(status=["FAILED", "PENDING"]) == [unloaded, others, failed]
    assert listed(agendaId=str(agenda_id)) == [unloaded]
    assert listed(createdBy="api-key:bo") == [others]
    assert listed(createdBy="o'brien\0%") == []


def test_a_new_tasks_journal_has_its_submission_and_no_questions_yet(gateway):
    task_id = gateway.submit(uuid4())
    [entry] = gateway.http.get(f"{TASK}/{task_id}/journal").json()["items"]
    assert (entry["action"], entry["result"]) == ("status", "PENDING")
    assert gateway.http.get(f"{TASK}/{task_id}/questions").json() == {"items": []}
