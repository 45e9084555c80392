"""A process that is killed leaves no program running and no document behind."""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psutil

from minutary.workers.temporary import own_temporary_folder
from tests.support.stuck_office import StuckOffice
from tests.support.systems import running_embedded
from tests.support.waiting import ended, wait_until


def test_a_server_that_is_killed_while_it_makes_a_pdf(tmp_path, cranes):
    office, temporary = StuckOffice(tmp_path), tmp_path / "temporary"
    temporary.mkdir()
    variables = {"MINUTARY_OFFICE_COMMAND": office.program, "TMPDIR": temporary}
    with running_embedded(tmp_path / "data", **variables) as system, ThreadPoolExecutor() as thread:
        client = system.client
        task = client.wait(client.submit(client.upload(cranes.path).agenda_id))
        thread.submit(
            httpx.get,
            f"{system.url}/api/v2/protocol/{task.protocol_id}/file?format=pdf",
            timeout=90,
        )
        office.child_id()
        assert list(temporary.rglob("*.docx"))
        server = psutil.Process(system.services[0].pid)
        children = server.children(recursive=True)

        server.kill()

        wait_until(lambda: all(map(ended, children)))
        assert list(temporary.iterdir()) == []


def test_the_next_start_removes_what_was_left_when_the_guard_died_too(tmp_path, monkeypatch):
    script = (
        "import tempfile\n"
        "from minutary.workers.temporary import own_temporary_folder\n"
        "with own_temporary_folder():\n"
        "    print(tempfile.mkstemp()[1], flush=True)\n"
        "    input()"
    )
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", script], env=environment, **pipes) as owner:
        document = Path(owner.stdout.readline().strip())
        with own_temporary_folder():
            assert document.exists()
        (guard,) = psutil.Process(owner.pid).children()
        guard.kill()
        owner.kill()
    assert document.exists()
    with own_temporary_folder():
        assert not document.exists()
    assert list(tmp_path.iterdir()) == []
