import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from minutary.errors import MinutaryError
from minutary_cli.local.cache import install_once
from minutary_cli.local.child import Child
from minutary_cli.local.supervisor import Supervisor
from tests.support.waiting import ended, wait_until

WITH_A_WORKER = "sleep 600 & echo ready; wait"


class Script(Child):
    stop_timeout = 0.2

    def __init__(self, folder, script=WITH_A_WORKER):
        super().__init__("The script", folder / "script.log")
        self.script = script

    def launch(self):
        self._spawn(["/bin/sh", "-c", self.script])

    def is_ready(self):
        return "ready" in self.output()


def family(pid):
    return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]


def test_children_and_their_workers_die_with_a_killed_parent(tmp_path):
    parent_code = (
        "import pathlib, sys; from tests.local.test_children import Script;"
        "child = Script(pathlib.Path(sys.argv[1])); child.start(); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", parent_code, tmp_path], **pipes) as parent:
        parent.stdout.readline()
        processes = family(parent.pid)
        assert len(processes) == 4  # The parent, the tether, the script and its worker.
        parent.kill()
    wait_until(lambda: all(map(ended, processes)))


def test_a_child_outlives_the_thread_that_started_it(tmp_path):
    child = Script(tmp_path)
    starter = threading.Thread(target=child.start)
    starter.start()
    starter.join()
    child.stop()
    assert child.exit_status == -signal.SIGTERM


def test_a_child_that_ignores_the_request_to_stop_is_killed_with_its_workers(tmp_path):
    with Script(tmp_path, f"trap '' TERM; {WITH_A_WORKER}") as child:
        processes = family(child.pid)
    assert child.exit_status == -signal.SIGKILL
    wait_until(lambda: all(map(ended, processes)))


def test_a_child_that_fails_to_start_is_quoted(tmp_path):
    with pytest.raises(MinutaryError, match="The script exited with status 3: no licence"):
        Script(tmp_path, "echo no licence; exit 3").start()


def test_an_error_that_runs_over_two_lines_is_quoted_with_its_cause(tmp_path):
    script = "echo '[ERROR] Not resolved:'; echo unknown certificate; echo See the help; exit 1"
    with pytest.raises(MinutaryError, match=r"Not resolved: unknown certificate \(see"):
        Script(tmp_path, script).start()


def test_the_supervisor_restarts_only_what_it_is_not_told_to_leave(tmp_path):
    (tmp_path / "held").mkdir()
    reports = []
    with (
        Script(tmp_path / "held") as held,
        Script(tmp_path) as watched,
        Supervisor([held, watched], reports.append) as supervisor,
    ):
        with supervisor.leaving_alone(held):
            held.kill()
            watched.kill()
            wait_until(lambda: watched.running)
            assert not held.running
        wait_until(lambda: held.running)
    assert "ended with status -9" in reports[0]


def test_concurrent_first_uses_install_once(tmp_path):
    installs, together = [], threading.Barrier(4)

    def use(_):
        together.wait()
        return install_once(tmp_path / "program", "a program", installs.append)

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(use, range(4))) == {tmp_path / "program"}
    assert len(installs) == 1


def test_an_interrupted_install_starts_afresh(tmp_path):
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        install_once(tmp_path / "program", "a program", interrupted)
    folder = install_once(
        tmp_path / "program", "a program", lambda folder: (folder / "whole").touch()
    )
    assert [file.name for file in folder.glob("[!.]*")] == ["whole"]
