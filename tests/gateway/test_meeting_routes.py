"""A meeting's JSON, files, history, successor and deletion, over REST."""

import json
from uuid import UUID

import pytest
import sqlalchemy as sa

from minutary.limits import Limits
from minutary.store import tables
from tests.support.docx_writing import word_file
from tests.support.gateway import meeting, problem, running_gateway, zipped
from tests.support.register import action, enter_version

AGENDAS = "/api/v2/agendas"
LOAN, SETTINGS = "drafts/loan.docx", "templates/credit/settings.yaml"
DRAFT = word_file("Lend.")


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    limits = Limits(max_word_bytes=100_000)
    with running_gateway(tmp_path_factory.mktemp("routes"), limits=limits) as running:
        yield running


@pytest.fixture
def home(gateway):
    return f"{AGENDAS}/{gateway.upload(zipped(files={LOAN: DRAFT}))}"


def test_a_meeting_is_sent_as_json_and_then_its_files(gateway):
    made = gateway.http.post(AGENDAS, json=meeting(extra={"room": 5, "code": "007"}))
    [lacking] = made.raise_for_status().json()["problems"]
    assert (lacking["code"], lacking["path"]) == ("SOURCE_NOT_FOUND", "questions[0].sourceFileId")
    home = made.headers["location"]
    added = gateway.http.put(f"{home}/files/{LOAN}", content=DRAFT)
    assert (added.status_code, added.json()["problems"], added.headers["etag"]) == (201, [], '"2"')
    assert gateway.http.get(f"{home}/files/{LOAN}").content == DRAFT
    assert gateway.http.get(f"{home}/meeting").json()["extra"] == {"room": 5, "code": "007"}
    problem(gateway.http.get(f"{home}/files/{LOAN}?revision=1"), 404, "NOT_FOUND")


def test_what_is_read_can_be_put_back_and_keeps_the_files(gateway, home):
    read = gateway.http.get(f"{home}/meeting")
    assert [(q["number"], "ref" in q) for q in read.json()["questions"]] == [
        ("1", False),
        ("2", False),
    ]
    seen = {"If-Match": read.headers["etag"]}
    answer = gateway.http.put(home, json=read.json(), headers=seen)
    assert (answer.json()["revision"], answer.json()["problems"]) == (2, [])
    assert gateway.http.get(f"{home}/revisions").json()["items"][0]["changes"] == []


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("PUT", "", {"json": meeting()}),
        ("PUT", "", {"content": zipped()}),
        ("PUT", f"/files/{LOAN}", {"content": DRAFT}),
        ("POST", "/revisions/1/restore", {}),
        ("DELETE", "", {}),
    ],
)
def test_a_stale_tag_changes_nothing(gateway, home, method, path, body):
    gateway.http.put(home, content=zipped(meeting(place="Leeds"), {LOAN: DRAFT}))
    for tag in ('"1"', "nonsense"):
        answer = gateway.http.request(method, home + path, headers={"If-Match": tag}, **body)
        problem(answer, 412, "CONFLICT")
    assert gateway.http.request(
        method, home + path, headers={"If-Match": 'W/"2"'}, **body
    ).is_success


def test_an_unfinished_meeting_is_listed_as_such_and_read_as_typed(gateway):
    home = gateway.http.post(AGENDAS, json=meeting(date=None, time="noonish")).headers["location"]
    summary, read = gateway.http.get(home).json(), gateway.http.get(f"{home}/meeting").json()
    assert (summary["unfinished"], summary["blank"]) == (True, ["date"])
    assert ("date" in read, read["time"]) == (False, "noonish")


@pytest.mark.parametrize(
    "body", ["", "[1]", "{", '{"number": 1, "number": 2}', "[" * 50 + "]" * 50]
)
def test_json_that_is_no_meeting_is_refused(gateway, body):
    answer = gateway.http.post(AGENDAS, content=body, headers={"Content-Type": "application/json"})
    assert (answer.status_code, bool(answer.json()["problems"])) == (422, True)


@pytest.mark.parametrize(
    "odd",
    [
        {"questions": "A title", "members": "Ada"},
        {"questions": [None, 5, [], {"votes": "all"}, {"title": ["A"], "votes": {"x": []}}]},
        {"members": [None, {"id": []}, {"name": {}}], "committee": "Board"},
        {"questions": {"title": "A", "motions": [7], "ref": {}}, "committee": [1], "\ud800": 1},
    ],
)
def test_a_meeting_of_any_shape_is_stored_with_problems_or_refused(gateway, home, odd):
    body, headers = json.dumps(meeting(**odd)), {"Content-Type": "application/json"}
    answer = gateway.http.post(AGENDAS, content=body, headers=headers)
    assert answer.status_code in (201, 422), answer.text
    assert {each["code"] for each in answer.json()["problems"]} <= {
        "CONTRACT_MISMATCH",
        "SOURCE_NOT_FOUND",
    }


def test_a_zip_that_is_declared_as_json_is_still_a_zip(gateway):
    assert gateway.upload(headers={"Content-Type": "application/json"})


@pytest.mark.parametrize(
    ("file_id", "content", "status"),
    [
        (LOAN, b"%PDF-1.7", 422),
        (LOAN, bytes(100_001), 413),
        ("drafts%2F..%2F..%2Fa.docx", DRAFT, 422),
        ("meeting.yaml", b"number: 1", 400),
        ("templates/run.sh", b"", 400),
    ],
    ids=["PDF", "too large", "outside", "the meeting file", "no template"],
)
def test_a_file_that_cannot_be_used_is_refused_by_name(gateway, home, file_id, content, status):
    answer = gateway.http.put(f"{home}/files/{file_id}", content=content)
    assert answer.status_code == status
    assert file_id.replace("%2F", "/") in answer.json()["detail"]
    assert gateway.http.get(home).json()["revision"] == 1


def test_the_history_says_who_changed_what_and_a_revision_can_be_restored(gateway, home):
    first, changed = gateway.http.get(f"{home}/meeting").json(), meeting()
    changed["questions"][0]["votes"]["ada"] = "against"
    gateway.http.put(home, json=changed)
    gateway.http.delete(f"{home}/files/{LOAN}")
    assert gateway.http.post(f"{home}/revisions/1/restore").json()["problems"] == []
    assert gateway.http.get(f"{home}/meeting").json() == first
    assert gateway.http.get(f"{home}/files/{LOAN}").content == DRAFT
    page = gateway.http.get(f"{home}/revisions?limit=2").json()
    assert [(each["revision"], each.get("restoredFrom")) for each in page["items"]] == [
        (4, 1),
        (3, None),
    ]
    second, _ = gateway.http.get(f"{home}/revisions?cursor={page['nextCursor']}").json()["items"]
    vote = {"path": "questions[0].votes.ada", "action": "changed", "question": "1"}
    vote |= {"title": "Secret loan", "before": "for", "after": "against"}
    assert (second["createdBy"], second["changes"]) == ("local", [vote])
    problem(gateway.http.post(f"{home}/revisions/9/restore"), 404, "NOT_FOUND")


def test_the_next_meeting_has_the_deferred_questions_and_outlives_this_one(gateway):
    members = [
        {"id": "ada", "name": "Ada Moss", "role": "chair"},
        {"name": "Bo", "attended": False},
    ]
    held = meeting(members=members, correction={"date": "2026-05-01", "reason": "A slip."})
    put_off = {"kind": "defer", "votes": {"ada": "for"}}
    held["questions"][0] |= {"votes": {}, "motions": [put_off], "discussion": "Too soon."}
    files = {LOAN: DRAFT, SETTINGS: b"rules: {quorum: {atLeast: 1/2}}"}
    old = f"{AGENDAS}/{gateway.upload(zipped(held, files))}"
    made = gateway.http.post(f"{old}/next").raise_for_status()
    assert gateway.http.delete(old).status_code == 204
    assert [each["path"] for each in made.json()["problems"]] == ["date", "questions[0]"]
    home = made.headers["location"]
    read = gateway.http.get(f"{home}/meeting").json()
    [question] = read["questions"]
    assert (read["number"], {"date", "correction"} & read.keys()) == ("8/2026", set())
    assert [member["attended"] for member in read["members"]] == [True, True]
    assert (question["title"], question["votes"]) == ("Secret loan", {})
    assert not {"motions", "discussion", "outcome"} & question.keys()
    assert {name: gateway.http.get(f"{home}/files/{name}").content for name in files} == files


def test_deleting_leaves_no_row_and_no_file(start, database):
    gateway = start(database_url=database)
    agenda_id = gateway.upload()
    gateway.http.put(f"{AGENDAS}/{agenda_id}", content=zipped(files={LOAN: DRAFT}))
    gateway.submit(agenda_id)
    protocol_id = gateway.record_protocol(agenda_id)
    gateway.run(enter_version(gateway.backend.database, protocol_id, action("Report.")))
    assert gateway.http.delete(f"{AGENDAS}/{agenda_id}").status_code == 204
    filled = {t.name for t in tables.metadata.sorted_tables if gateway.execute(sa.select(t))}
    assert filled <= {"founding", "outbox", "purged_tasks", "stray_files"}
    assert gateway.stored_files() == []
    problem(gateway.http.delete(f"{AGENDAS}/{agenda_id}"), 404, "AGENDA_NOT_FOUND")


def test_a_finalized_meeting_is_not_deleted(gateway, home):
    protocol = f"/api/v2/protocol/{gateway.record_protocol(UUID(home[-36:]))}"
    gateway.http.post(f"{protocol}/finalize").raise_for_status()
    problem(gateway.http.delete(home), 409, "CONFLICT")
    assert gateway.http.get(f"{protocol}/file").content == b"protocol"


def test_the_list_is_searched_and_filtered(start, database):
    gateway = start(database_url=database)
    russian = meeting("audit", number="100%", date="2025-01-09")
    russian["questions"][1]["title"] = "Отчёт РЕВИЗОРА"
    audit, credit = gateway.upload(zipped(russian)), gateway.upload()
    gateway.record_protocol(credit)

    def found(**only):
        return [each["agendaId"] for each in gateway.http.get(AGENDAS, params=only).json()["items"]]

    assert found(q="ревизора отчет") == found(q="%") == found(q="09.01.2025") == [audit]
    assert found(committee="audit") == found(to="2025-01-09") == found(state="new") == [audit]
    assert found(q="BANK 7/2026") == found(**{"from": "2025-01-10"}) == [credit]
    assert (found(state="generated"), found(state="finalized")) == ([credit], [])
