import io
import json
import zipfile
from email.message import EmailMessage
from hashlib import sha256
from urllib.parse import quote
from uuid import uuid4

import pytest

from minutary.meeting import file_name
from tests.support.docx_writing import word_file
from tests.support.gateway import api_keys, meeting, problem, zipped
from tests.support.pdfs import pdf_text

PROTOCOL = "/api/v2/protocol"
SAVED_AS = "Credit_Committee-7_2026-2026-04-18-v1"
ODD_NUMBERS = ["3.10", "1/2", "4а «б»", 'x"; filename="y.exe', "../up", "a/file", "50%?#", "CON"]


def recorded(gateway, content=None, **options):
    return f"{PROTOCOL}/{gateway.record_protocol(gateway.upload(content), **options)}"


def saved_as(answer):
    """The name as a mail or web client reads it."""
    message = EmailMessage()
    message["Content-Disposition"] = answer.headers["content-disposition"]
    assert message.get_content_disposition() == "attachment"
    return message.get_filename()


def test_the_record_and_the_meeting_are_those_of_the_version(start, database):
    gateway = start(database_url=database)
    agenda_id = gateway.upload()
    url = f"{PROTOCOL}/{gateway.record_protocol(agenda_id)}"
    gateway.http.put(f"/api/v2/agendas/{agenda_id}", content=zipped(meeting(number="8")))
    record = gateway.http.get(url).json()
    assert (record["agendaId"], record["version"]) == (agenda_id, 1)
    assert record["questions"][0] == {
        "number": "1",
        "title": "Secret loan",
        "outcome": "adopted",
        "reused": False,
        "votes": {"for": 1, "against": 0, "abstain": 0, "recused": 0, "absent": 0},
        "sha256": sha256(b"extract 1").hexdigest(),
    }
    assert record["sha256"] == sha256(b"protocol").hexdigest()
    assert gateway.http.get(f"{url}/meeting").json()["number"] == "7/2026"


def test_the_protocol_comes_as_a_word_file_that_nothing_may_cache(gateway):
    answer = gateway.http.get(f"{recorded(gateway)}/file")
    assert (answer.content, saved_as(answer)) == (b"protocol", f"protocol-{SAVED_AS}.docx")
    assert answer.headers["content-type"].endswith("wordprocessingml.document")
    assert answer.headers["cache-control"] == "no-store"
    assert answer.headers["x-content-type-options"] == "nosniff"


def test_the_archive_holds_what_generate_writes(gateway):
    url = recorded(gateway)
    with zipfile.ZipFile(io.BytesIO(gateway.http.get(f"{url}/archive").content)) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    assert json.loads(entries.pop("protocol.json")) == gateway.http.get(url).json()
    assert entries == {
        "protocol.docx": b"protocol",
        "extracts/1.docx": b"extract 1",
        "extracts/2.docx": b"extract 2",
    }


def test_a_questions_number_stays_text_in_paths_headers_and_file_names(gateway):
    questions = [{"number": n, "title": "T", "outcome": "noted"} for n in ODD_NUMBERS]
    url = recorded(gateway, zipped(meeting(questions=questions)))
    for number in ODD_NUMBERS:
        answer = gateway.http.get(f"{url}/extracts/{quote(number, safe='')}/file")
        assert answer.text == f"extract {number}"
        disposition = answer.headers["content-disposition"]
        assert (disposition.isascii(), disposition.count('"'), disposition.count(";")) == (1, 2, 2)
        assert quote(f"extract-{file_name(number)}-Credit Committee") in disposition
        assert saved_as(answer).endswith(".docx")
    with zipfile.ZipFile(io.BytesIO(gateway.http.get(f"{url}/archive").content)) as archive:
        extracts = [name for name in archive.namelist() if name.startswith("extracts/")]
    assert [name.count("/") for name in set(extracts)] == [1] * len(ODD_NUMBERS)


def test_unknown_protocols_questions_and_formats_are_refused(gateway):
    url = recorded(gateway)
    problem(gateway.http.get(f"{PROTOCOL}/{uuid4()}/file"), 404, "NOT_FOUND")
    assert '"3"' in problem(gateway.http.get(f"{url}/extracts/3/file"), 404, "NOT_FOUND")["detail"]
    problem(gateway.http.get(f"{url}/file?format=rtf"), 400, "INVALID_REQUEST")


def test_every_download_is_logged_with_who_took_what(start, logs):
    entries, callers = api_keys(ada=["credit"])
    gateway = start(api_keys=entries)
    protocol_id = gateway.record_protocol(gateway.upload(headers=callers["ada"]))
    for what in ("file", "extracts/2/file", "archive", "meeting"):
        gateway.http.get(f"{PROTOCOL}/{protocol_id}/{what}", headers=callers["ada"])
    taken = [entry for entry in logs if entry["event"] == "downloaded"]
    assert [entry["document"] for entry in taken] == ["protocol", "extract", "archive", "meeting"]
    assert {(entry["user"], entry["protocolId"]) for entry in taken} == {
        ("api-key:ada", protocol_id)
    }
    assert taken[1]["question"] == "2"
    assert "Secret loan" not in repr(logs)


def test_only_the_current_version_can_be_finalized_and_again_changes_nothing(start, database):
    gateway = start(database_url=database)
    agenda_id = gateway.upload()
    old, new = gateway.record_protocol(agenda_id), gateway.record_protocol(agenda_id)
    problem(gateway.http.post(f"{PROTOCOL}/{old}/finalize"), 409, "CONFLICT")
    first, again = (gateway.http.post(f"{PROTOCOL}/{new}/finalize").json() for _ in range(2))
    assert first == again
    versions = gateway.http.get(f"/api/v2/agendas/{agenda_id}/protocols").json()["items"]
    listed = [(v["version"], v["protocolId"], v["finalizedAt"]) for v in versions]
    assert listed == [(1, old, None), (2, new, first["finalizedAt"])]
    assert gateway.http.get(f"/api/v2/agendas/{agenda_id}").json()["finalizedProtocolId"] == new


@pytest.mark.parametrize("what", ["file", "archive"])
def test_without_libreoffice_pdf_is_refused_with_the_remedy(gateway, monkeypatch, tmp_path, what):
    monkeypatch.setenv("MINUTARY_OFFICE_COMMAND", str(tmp_path / "absent"))
    answer = gateway.http.get(f"{recorded(gateway)}/{what}?format=pdf")
    assert "Install LibreOffice" in problem(answer, 501, "DEPENDENCY_UNAVAILABLE")["detail"]


@pytest.mark.programs
def test_an_extract_and_the_archive_come_as_pdf(gateway):
    url = recorded(gateway, document=word_file)
    answer = gateway.http.get(f"{url}/extracts/2/file?format=pdf")
    assert (answer.headers["content-type"], saved_as(answer)) == (
        "application/pdf",
        f"extract-2-{SAVED_AS}.pdf",
    )
    assert pdf_text(answer.content).strip() == "extract 2"
    packed = gateway.http.get(f"{url}/archive?format=pdf").content
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        pdfs = set(archive.namelist()) - {"protocol.json"}
        texts = {name: pdf_text(archive.read(name)).strip() for name in pdfs}
    assert texts == {
        "protocol.pdf": "protocol",
        "extracts/1.pdf": "extract 1",
        "extracts/2.pdf": "extract 2",
    }
