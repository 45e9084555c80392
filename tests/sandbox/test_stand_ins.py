import shutil
import signal
import subprocess
import sys
from contextlib import aclosing
from itertools import takewhile
from types import SimpleNamespace
from uuid import UUID

import httpx
import pytest

from minutary.agendas.factory import open_agenda_service
from minutary.errors import LinkDown, MinutaryError
from minutary.files.settings import FileStoreSettings, open_file_store
from minutary.limits import Limits
from minutary.meeting import open_folder, read_meeting
from minutary.runtime.request_context import acting_for
from minutary_cli.local.ports import free_port
from minutary_cli.sandbox import Sandbox
from tests.support.manual import DOCS, example, exported
from tests.support.refusals import refused

EXAMPLES = DOCS.parent / "examples"
DRAFT = "drafts/guarantee.docx"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = shutil.copytree(EXAMPLES / "credit-committee", tmp_path_factory.mktemp("a") / "b")
    with Sandbox(folder, tmp_path_factory.mktemp("saved")) as sandbox:
        yield sandbox


@pytest.fixture
def sandbox(running, configure):
    configure(running.variables)
    running.ecm.set()
    return running


@pytest.fixture
async def ecm(sandbox):
    async with aclosing(open_file_store(FileStoreSettings())) as store:
        yield store


async def meeting_of(sandbox):
    async with aclosing(open_agenda_service(Limits())) as service:
        return await service.meeting(sandbox.agenda_id, lambda _: None)


@pytest.mark.parametrize("name", ["credit-committee", "board"])
async def test_a_meeting_is_the_same_from_the_service_as_from_its_folder(name, configure, tmp_path):
    typed = read_meeting(open_folder(EXAMPLES / name, Limits()), Limits()).meeting
    with Sandbox(EXAMPLES / name, tmp_path, page_size=3) as sandbox:
        configure(sandbox.variables)
        served = await meeting_of(sandbox)
    assert served.model_dump() == typed.model_dump() | {"id": typed.agenda_id}
    assert len(sandbox.agenda_service.calls) > 3


async def test_an_edit_shows_in_the_next_reading(sandbox):
    file = sandbox.folder / "meeting.yaml"
    file.write_text(file.read_text().replace("14/2026", "15/2026"))
    assert (await meeting_of(sandbox)).number == "15/2026"


async def test_it_notes_who_called(sandbox, ecm):
    with acting_for("Орлова"):
        await ecm.load(DRAFT)
    assert vars(sandbox.ecm.calls[-1]) == {
        "method": "GET",
        "path": f"/files/{DRAFT}",
        "requester": "Орлова",
        "status": 200,
    }


async def test_the_meeting_s_own_files_cannot_be_deleted(sandbox, ecm):
    with refused("FORBIDDEN"):
        await ecm.delete(DRAFT)
    assert (sandbox.folder / DRAFT).exists()


def test_nothing_outside_the_folder_is_served(sandbox):
    (sandbox.folder.parent / "outside").write_text("private")
    signed = {"Authorization": f"Bearer {sandbox.token}"}
    assert httpx.get(f"{sandbox.ecm.url}/files/..%2Foutside", headers=signed).status_code == 404
    assert httpx.get(f"{sandbox.ecm.url}/files/{DRAFT}").status_code == 401


async def test_failures_can_be_aimed_at_saving(sandbox, ecm):
    sandbox.ecm.set(failure_rate=1, method="POST", status=507)
    await ecm.load(DRAFT)
    with refused("STORAGE_FULL"):
        await ecm.save(b"a", "extract.docx")


async def test_a_delay_can_outlast_the_client(sandbox, configure):
    sandbox.ecm.set(delay=0.5)
    configure({"MINUTARY_ECM_SILENCE_SECONDS": 0.01})
    async with aclosing(open_file_store(FileStoreSettings())) as impatient:
        with pytest.raises(LinkDown, match="in time"):
            await impatient.load(DRAFT)


async def test_what_was_saved_outlasts_an_outage(sandbox, ecm):
    key = await ecm.save(b"kept", "extract.docx")
    sandbox.ecm.stop()
    with pytest.raises(LinkDown):
        await ecm.load(key)
    sandbox.ecm.start()
    assert await ecm.load(key) == b"kept"


async def test_the_manual_changes_the_conditions_while_it_runs(sandbox, ecm):
    script = example("agenda-service.md", "Delays and failures", "sh")
    subprocess.run(["sh", "-c", script], check=True, capture_output=True)
    for _ in range(3):
        with pytest.raises(LinkDown, match="429") as caught:
            await ecm.load(DRAFT)
        assert caught.value.retry_after == 1
    assert await ecm.load(DRAFT) == (sandbox.folder / DRAFT).read_bytes()


def test_a_busy_port_is_named(sandbox, tmp_path):
    port = httpx.URL(sandbox.ecm.url).port
    with pytest.raises(MinutaryError, match=f"ECM can't listen on 127.0.0.1:{port}"):
        Sandbox(sandbox.folder, tmp_path, ecm_port=port).__enter__()


def test_a_folder_with_no_meeting_is_refused(tmp_path):
    with pytest.raises(MinutaryError, match=r"meeting\.yaml"):
        Sandbox(tmp_path, tmp_path)


async def test_the_command_prints_what_connects_to_it(configure, tmp_path):
    _, _, folder, *_ = example("agenda-service.md", "Try it", "sh").split()
    ports = [f"--agenda-port={free_port()}", f"--ecm-port={free_port()}"]
    command = [sys.executable, "-m", "minutary_cli", "sandbox", DOCS.parent / folder, *ports]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as process:
        try:
            script = "".join(takewhile(lambda line: "is ready" not in line, process.stdout))
            configure(variables := exported(script))
            meeting = await meeting_of(SimpleNamespace(agenda_id=UUID(variables["AGENDA_ID"])))
            async with aclosing(open_file_store(FileStoreSettings())) as ecm:
                assert (await ecm.load(meeting.file_ids[0])).startswith(b"PK")
        finally:
            process.send_signal(signal.SIGTERM)
        assert f"ECM: GET /files/{meeting.file_ids[0]}" in process.stderr.read()
    assert process.returncode == 0
