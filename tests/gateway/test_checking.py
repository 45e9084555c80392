"""Uploads are read and checked in workers, so that no one's can hold up the gateway."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from minutary.workers.pool import PoolSettings
from minutary_gateway.operations.workers import Workers
from tests.support.docx_writing import word_file
from tests.support.gateway import api_keys, zipped
from tests.support.tricky_drafts import stand_in_office


def check(gateway, files, headers=None):
    answer = gateway.http.post(
        "/api/v2/agendas?check=true", content=zipped(files=files), headers=headers
    )
    return answer.raise_for_status().json()


def test_one_callers_checks_leave_a_worker_for_the_others(start, gate, tmp_path, monkeypatch):
    monkeypatch.setenv("MINUTARY_OFFICE_COMMAND", str(stand_in_office(tmp_path)))
    keys, callers = api_keys(busy=["credit"], other=["credit"])
    with closing(Workers(PoolSettings(workers=1))) as workers, ThreadPoolExecutor() as threads:
        gateway = start(workers=workers, api_keys=keys)
        slow = {"drafts/loan.docx": gate.draft}
        held = [threads.submit(check, gateway, slow, callers["busy"]) for _ in range(3)]
        gate.wait_for()

        sound = {"drafts/loan.docx": word_file("Lend.")}
        assert check(gateway, sound, callers["other"])["problems"] == []

        assert (gate.arrivals, [each.done() for each in held]) == (1, [False] * 3)
        gate.open()
        assert [each.result()["problems"] for each in held] == [[]] * 3


def test_a_check_that_would_never_end_is_stopped_and_reported(start, gate, tmp_path, monkeypatch):
    monkeypatch.setenv("MINUTARY_OFFICE_COMMAND", str(stand_in_office(tmp_path)))
    with closing(Workers(PoolSettings(workers=1))) as workers:
        gateway = start(workers=workers)
        gateway.upload()
        workers.uploads.seconds = 2  # Only now that a worker has started.
        (problem,) = check(gateway, {"drafts/loan.docx": gate.draft})["problems"]
    assert problem["code"] == "TIMED_OUT"
    assert problem["message"].startswith("Checking the drafts and templates: it took over 2 s")
