import io
import socket
import stat
import zipfile
from uuid import UUID, uuid4

import pytest

from minutary.errors import Refusal
from minutary.files import refusals
from minutary.limits import MB, Limits
from minutary.store import agendas
from minutary_gateway.access import LOCAL_CALLER
from tests.support.gateway import meeting, problem, zipped

AGENDAS = "/api/v2/agendas"


def post(gateway, content, **options):
    return gateway.http.post(AGENDAS, content=content, **options)


def latest(gateway, agenda_id):
    return gateway.run(gateway.app.state.operations.revisions.latest(LOCAL_CALLER, UUID(agenda_id)))


def naming(file_id):
    return meeting(questions=[{"title": "A", "sourceFileId": file_id, "votes": {"ada": "for"}}])


def test_an_upload_is_a_new_agenda_each_time_whatever_id_the_meeting_has(start, database):
    gateway, content = start(database_url=database), zipped(meeting(id=str(uuid4())))
    first, second = post(gateway, content), post(gateway, content)
    assert (first.status_code, first.json()["problems"]) == (201, [])
    summary = gateway.http.get(first.headers["location"]).json()
    shown = {"committeeType": "credit", "number": "7/2026", "questionsTotal": 2, "revision": 1}
    assert summary.items() >= shown.items()
    page = gateway.http.get(AGENDAS, params={"limit": 1}).json()
    assert page["items"][0]["agendaId"] == second.json()["agendaId"]
    assert gateway.http.get(AGENDAS, params={"cursor": page["nextCursor"]}).json() == {
        "items": [summary]
    }


def test_only_named_files_and_templates_are_stored(gateway):
    files = {"drafts/loan.docx": b"draft", "salaries.xlsx": b"stray"}
    files["templates/credit/settings.yaml"] = b"formatting: keep"
    _, revision = latest(gateway, gateway.upload(zipped(files=files)))
    assert (list(revision.files), list(revision.templates)) == (
        ["drafts/loan.docx"],
        ["credit/settings.yaml"],
    )
    assert b"stray" not in [path.read_bytes() for path in gateway.stored_files()]


def test_put_makes_a_revision_and_stores_only_what_changed(gateway):
    agenda_id = gateway.upload()
    keys = [latest(gateway, agenda_id)[1].files["drafts/loan.docx"].key]
    for number, draft in ((2, b"the draft"), (3, b"another draft")):
        content = zipped(files={"drafts/loan.docx": draft})
        answer = gateway.http.put(f"{AGENDAS}/{agenda_id}", content=content)
        assert (answer.status_code, answer.json()["revision"]) == (201, number)
        keys.append(latest(gateway, agenda_id)[1].files["drafts/loan.docx"].key)
    assert keys[0] == keys[1] != keys[2]


def test_put_replaces_only_an_uploaded_agenda(gateway):
    unknown, of_the_service = uuid4(), uuid4()
    held = latest(gateway, gateway.upload())[1].meeting

    async def load_from_the_service():
        async with gateway.backend.database.begin() as tx:
            await agendas.lock(tx, of_the_service)
            await agendas.describe(tx, of_the_service, held)

    gateway.run(load_from_the_service())
    problem(gateway.http.put(f"{AGENDAS}/{unknown}", content=zipped()), 404, "AGENDA_NOT_FOUND")
    problem(gateway.http.put(f"{AGENDAS}/{of_the_service}", content=zipped()), 409, "CONFLICT")


def test_a_meeting_that_can_be_read_is_stored_with_its_problems_listed(gateway):
    flawed = meeting()
    flawed["questions"][1] = {"title": "Restructuring", "kind": "prkk"}
    answer = post(gateway, zipped(flawed, files={}))
    found = {(entry["question"], entry["code"]) for entry in answer.json()["problems"]}
    assert answer.status_code == 201
    assert found == {("1", "SOURCE_NOT_FOUND"), ("2", "CONTRACT_MISMATCH")}


def test_a_meeting_that_cannot_be_read_is_refused_with_every_problem(gateway):
    answer = post(gateway, zipped(meeting(date="someday", plase="Leeds")))
    found = problem(answer, 422, "CONTRACT_MISMATCH")["problems"]
    assert [entry["file"] for entry in found] == ["meeting.json"] * 2
    assert "someday" in str(found)
    assert 'Did you mean "place"' in str(found)
    assert gateway.stored_files() == []


def test_check_also_opens_the_drafts(gateway):
    [found] = post(gateway, zipped(), params={"check": True}).json()["problems"]
    assert (found["code"], found["question"]) == ("SOURCE_UNREADABLE", "1")


@pytest.mark.parametrize(
    ("content", "status", "code"),
    [
        (b"", 415, "INVALID_REQUEST"),
        (b"number: 7", 415, "INVALID_REQUEST"),
        (zipped()[:-30], 422, "SOURCE_UNREADABLE"),
        (b"PK\x05\x06" + bytes(18), 422, "SOURCE_NOT_FOUND"),
    ],
    ids=["empty", "no zip", "cut short", "no meeting"],
)
def test_a_body_that_holds_no_meeting_is_refused(gateway, content, status, code):
    problem(post(gateway, content), status, code)


@pytest.mark.parametrize("entry", ["../loan.docx", "/tmp/loan.docx", "a/../../b", "..\\b", "C:\\b"])
def test_an_entry_that_leads_out_of_the_zip_is_refused(gateway, entry):
    answer = post(gateway, zipped(files={entry: b"outside"}))
    assert "leads outside" in problem(answer, 422, "SOURCE_UNREADABLE")["detail"]
    assert gateway.stored_files() == []


def test_a_file_id_reaches_nothing_outside_its_upload(gateway, tmp_path):
    (outside := tmp_path / "outside.docx").write_bytes(b"outside")
    theirs = latest(gateway, gateway.upload())[1].files["drafts/loan.docx"].key
    link = zipfile.ZipInfo("link.docx")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    by_path = [str(outside), "../outside.docx", outside.as_uri(), f"{gateway.url}/healthz"]
    for file_id in [*by_path, theirs, "link.docx"]:
        answer = post(gateway, zipped(naming(file_id), {link: str(outside)}))
        assert [entry["code"] for entry in answer.json()["problems"]] == ["SOURCE_NOT_FOUND"]
        if answer.is_success:
            assert latest(gateway, answer.json()["agendaId"])[1].files == {}


@pytest.mark.parametrize(
    ("limits", "files", "named"),
    [
        ({"max_questions": 1}, None, "MINUTARY_MAX_QUESTIONS"),
        ({"max_meeting_bytes": 300}, None, "meeting.json"),
        ({"max_word_bytes": 100}, {"drafts/loan.docx": bytes(101)}, "Question 1"),
        ({"max_upload_bytes": MB}, {"zeros": bytes(MB)}, "MINUTARY_MAX_UPLOAD_BYTES"),
    ],
    ids=["questions", "meeting file", "Word file", "unpacked"],
)
def test_what_is_over_a_limit_is_refused_by_name(start, limits, files, named):
    gateway = start(limits=Limits(**limits))
    assert named in problem(post(gateway, zipped(files=files)), 413, "LIMIT_EXCEEDED")["detail"]
    assert gateway.http.get(AGENDAS).json() == {"items": []}


@pytest.mark.parametrize(
    ("framing", "sent"),
    [
        ("Content-Length: 1001", b""),
        ("Transfer-Encoding: chunked", b"3e9\r\nPK" + bytes(999) + b"\r\n"),
    ],
    ids=["declared", "streamed"],
)
def test_an_upload_over_the_limit_is_refused_before_it_ends(start, framing, sent):
    address = start(limits=Limits(max_upload_bytes=1000)).http.base_url
    with socket.create_connection((address.host, address.port), timeout=30) as connection:
        head = f"POST {AGENDAS} HTTP/1.1\r\nHost: localhost\r\n{framing}\r\n\r\n"
        connection.sendall(head.encode() + sent)
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_large_upload_arrives_whole(gateway):
    draft, packed = bytes(range(256)) * 14_000, io.BytesIO(zipped(files={}))
    with zipfile.ZipFile(packed, "a") as archive:
        archive.writestr("drafts/loan.docx", draft)
    stored = latest(gateway, gateway.upload(packed.getvalue()))[1].files["drafts/loan.docx"]
    assert (gateway.files_dir / stored.key).read_bytes() == draft


@pytest.mark.parametrize(
    ("refusal", "status"), [(refusals.full(), 507), (refusals.forbidden("x"), 502)]
)
def test_the_file_stores_refusal_is_not_blamed_on_the_upload(gateway, monkeypatch, refusal, status):
    async def refuse(*_):
        raise Refusal(refusal.code, refusal.message)

    monkeypatch.setattr(gateway.backend.files, "save", refuse)
    problem(post(gateway, zipped()), status, refusal.code)
