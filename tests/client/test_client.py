import shutil
import socket
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from uuid import UUID, uuid4

import pytest
import yaml

from minutary.client import ApiError, Client, TaskFailed, Unreachable, WaitExpired
from minutary.client.packing import packed
from minutary.errors import ErrorCode, MinutaryError, Problem, Problems
from minutary.limits import Limits
from minutary.task import Status
from minutary_gateway.access.api_keys import new_key
from minutary_gateway.operations.downloads import Download
from minutary_gateway.operations.paging import PAGE_SIZE
from tests.support.gateway import meeting, running_gateway, zipped

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def gateway(tmp_path):
    with running_gateway(tmp_path / "gateway") as running:
        yield running


@pytest.fixture
def client(gateway):
    with Client(gateway.url + "/") as client:
        yield client


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "meeting").mkdir()
    (folder / "drafts").mkdir()
    (folder / "drafts" / "loan.docx").write_bytes(b"the draft")
    (folder / "meeting.yaml").write_text(yaml.safe_dump(meeting()))
    return folder


def test_a_folder_its_zip_and_the_zips_bytes_upload_alike(client, tmp_path):
    archive = Path(shutil.make_archive(tmp_path / "board", "zip", EXAMPLES, "board"))
    first = client.upload(EXAMPLES / "board")
    again = [client.upload(same, first.agenda_id) for same in (str(archive), archive.read_bytes())]
    assert [(upload.revision, upload.problems) for upload in (first, *again)] == [
        (1, ()),
        (2, ()),
        (3, ()),
    ]
    assert [agenda.committee_type for agenda in client.agendas()] == ["board"]


def test_of_a_folder_only_what_the_meeting_needs_is_sent(folder):
    questions = [{"title": "Loan", "sourceFileId": "drafts\\loan.docx"}]
    typed = yaml.safe_dump(meeting(questions=questions, votesFile="votes.csv"))
    (folder / "april.yaml").write_text(typed)
    (folder / "votes.csv").write_text("member,1\nada,for\n")
    (folder / "salaries.xlsx").write_text("confidential")
    (folder / "templates" / "credit").mkdir(parents=True)
    (folder / "templates" / "credit" / "settings.yaml").write_text("{}")
    with packed(folder / "april.yaml") as file, zipfile.ZipFile(file) as archive:
        assert archive.read("meeting.yaml").decode() == typed
        assert sorted(archive.namelist()) == [
            "drafts/loan.docx",
            "meeting.yaml",
            "templates/credit/settings.yaml",
            "votes.csv",
        ]


def test_an_unreadable_meeting_lists_its_problems_as_a_folder_and_as_a_zip(client, folder):
    unreadable = meeting(date="someday", plase="Leeds")
    (folder / "meeting.yaml").write_text(yaml.safe_dump(unreadable))
    with pytest.raises(Problems) as here:
        client.upload(folder)
    with pytest.raises(ApiError) as there:
        client.upload(zipped(unreadable))
    assert (there.value.status, there.value.code) == (422, ErrorCode.CONTRACT_MISMATCH)
    assert len(here.value.problems) == len(there.value.problems) == 2


def test_a_large_upload_that_is_refused_early_still_gets_the_reason(tmp_path):
    limits = Limits(max_upload_bytes=1000)
    with running_gateway(tmp_path, limits=limits) as gateway, Client(gateway.url) as client:
        with pytest.raises(ApiError, match="MINUTARY_MAX_UPLOAD_BYTES"):
            client.upload(b"PK" + bytes(30_000_000))
        assert client.upload(zipped()).revision == 1


def test_a_token_is_asked_for_anew_on_every_call(tmp_path):
    key, entry = new_key("ecm", ["credit"])
    tokens = iter([f"{key}\n", "revoked", "two\nlines"])
    with (
        running_gateway(tmp_path, api_keys=entry) as gateway,
        Client(gateway.url, lambda: next(tokens)) as client,
    ):
        assert client.submit(uuid4())
        with pytest.raises(ApiError) as refused:
            client.submit(uuid4())
        assert (refused.value.status, refused.value.code) == (401, ErrorCode.UNAUTHENTICATED)
        with pytest.raises(MinutaryError, match=r"^The token has characters that no token has\.$"):
            client.submit(uuid4())


def test_any_text_serves_as_an_idempotency_key(client):
    agenda_id = uuid4()
    keys = ["заказ №1\r\n", "заказ №1\r\n", "заказ №2"]
    first, same, other = (client.submit(agenda_id, key) for key in keys)
    assert first == same != other


def test_generate_reports_progress_and_returns_the_record(gateway, client, folder):
    agenda_id, seen = client.upload(folder).agenda_id, []
    protocol_id = gateway.record_protocol(agenda_id)

    def finish(task):
        seen.append(task.status)
        gateway.change_task(task.task_id, status="COMPLETED", protocol_id=UUID(protocol_id))

    assert str(client.generate(agenda_id, on_progress=finish).protocol_id) == protocol_id
    assert seen == [Status.PENDING, Status.COMPLETED]


@pytest.mark.parametrize(
    ("code", "known_as"), [("SOURCE_NOT_FOUND", "SOURCE_NOT_FOUND"), ("NEWER", "INTERNAL_ERROR")]
)
def test_a_failed_task_is_raised_with_its_code_and_question(gateway, client, code, known_as):
    failure = Problem(code=code, message="Question 3 has no draft.", question="3")

    def fail(task):
        gateway.change_task(task.task_id, status="FAILED", problem=failure)

    with pytest.raises(TaskFailed, match=failure.message) as failed:
        client.generate(uuid4(), on_progress=fail)
    assert (failed.value.code, failed.value.question) == (known_as, "3")
    assert failed.value.task.error_code == code


def test_waiting_gives_up_at_its_timeout(client):
    with pytest.raises(WaitExpired, match="is still queued"):
        client.wait(client.submit(uuid4()), timeout=0.05)


def test_waiting_outlasts_a_restart_of_the_gateway(tmp_path):
    missed = threading.Event()

    class Noting(Client):
        def status(self, *arguments):
            try:
                return super().status(*arguments)
            except Unreachable:
                missed.set()
                raise

    with running_gateway(tmp_path) as first:
        task_id = first.submit(uuid4())
        first.change_task(task_id, status="COMPLETED")
    with Noting(first.url) as client, ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(client.wait, task_id, 60)
        assert missed.wait(30)
        with running_gateway(tmp_path, port=first.http.base_url.port):
            assert waiting.result().status is Status.COMPLETED


def test_lists_run_over_their_pages_and_tasks_can_be_steered(gateway, client):
    agenda_id, other = uuid4(), client.submit(uuid4())
    submitted = [client.submit(agenda_id) for _ in range(PAGE_SIZE + 1)]
    listed = client.tasks([Status.PENDING, Status.FAILED], agenda_id, "local")
    assert [task.task_id for task in listed] == submitted[::-1]
    client.cancel(other)
    client.resume(other)
    sent = [row.headers["ce_type"] for row in gateway.outbox()[-2:]]
    assert sent == ["minutary.CancelRequested.v1", "minutary.ResumeRequested.v1"]
    assert (client.questions(other), client.journal(other)[0].result) == ((), "PENDING")


def test_a_protocol_is_downloaded_and_finalized(gateway, client, tmp_path):
    numbers = ["..", "1/2 б?"]
    held = meeting(questions=[{"number": n, "title": "T", "outcome": "noted"} for n in numbers])
    agenda_id, out = client.upload(zipped(held)).agenda_id, tmp_path / "new" / "folder"
    protocol_id = gateway.record_protocol(agenda_id)
    assert client.download_protocol(protocol_id, out / "p").read_text() == "protocol"
    for number in numbers:
        saved = client.download_extract(protocol_id, number, out / "e")
        assert saved.read_text(encoding="utf-8") == f"extract {number}"
    assert zipfile.is_zipfile(client.download_archive(protocol_id, str(out / "a")))
    assert [question.number for question in client.meeting(protocol_id).questions] == numbers
    assert client.finalize(protocol_id).finalized_at == client.versions(agenda_id)[0].finalized_at
    assert str(client.agenda(agenda_id).finalized_protocol_id) == protocol_id


def test_a_download_that_breaks_off_leaves_the_earlier_file(gateway, client, tmp_path, monkeypatch):
    async def breaking(download):
        yield b"prot"
        raise OSError("The gateway's disk failed.")

    protocol_id = gateway.record_protocol(gateway.upload())
    saved = client.download_protocol(protocol_id, tmp_path / "out" / "protocol.docx")
    monkeypatch.setattr(Download, "content", breaking)
    with pytest.raises(Unreachable):
        client.download_protocol(protocol_id, saved)
    assert [path.read_text() for path in saved.parent.iterdir()] == ["protocol"]


def test_an_address_where_nothing_listens_is_named_without_its_password():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        with Client(f"http://ada:hunter2@{address}") as client, pytest.raises(Unreachable) as error:
            client.submit(uuid4())
    assert error.value.message.startswith(f"The gateway at http://{address} didn't answer")


@pytest.mark.parametrize("status", [200, 502])
def test_a_page_in_place_of_an_answer_is_not_taken_for_one(tmp_path, status):
    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response_only(status)
            self.end_headers()
            self.wfile.write(b"<html>Please sign in</html>")

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        with Client(f"http://127.0.0.1:{server.server_port}") as client:
            with pytest.raises(Unreachable, match=f"answered {status}"):
                client.status(uuid4())
            with pytest.raises(Unreachable, match=f"answered {status}"):
                client.download_protocol(uuid4(), tmp_path / "protocol.docx")
        server.shutdown()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("url", ["localhost:8080", "", "ftp://gateway", "http://[::1"])
def test_an_address_that_is_no_url_is_refused(url):
    with pytest.raises(MinutaryError, match="must be a URL"):
        Client(url)
