"""An operator's view of a system in trouble: probes, gauges, `status` and `task`."""

import re
import sqlite3
from contextlib import closing
from uuid import uuid4

import httpx
import psutil
import pytest

from minutary.events import Envelope, Topic
from minutary_cli.local.ports import free_port
from minutary_cli.local.service import SERVICES
from tests.support.meetings import MeetingFolder
from tests.support.servers import fresh_database
from tests.support.systems import minutary, running_on_kafka
from tests.support.waiting import wait_until
from tests.telemetry.scraping import value

GATEWAY, ORCHESTRATOR, SYNTHESIZER, JANITOR = SERVICES


@pytest.fixture(scope="module")
def system(tmp_path_factory, kafka, postgres):
    folder = tmp_path_factory.mktemp("status")
    variables = {
        "MINUTARY_KAFKA_STUCK_SECONDS": 1,
        "MINUTARY_TRACE_URL": "https://traces.example.com/{traceId}",
    }
    with (
        fresh_database(postgres.url) as url,
        running_on_kafka(folder, kafka, url, **variables) as system,
    ):
        yield system


@pytest.fixture
def meeting(tmp_path):
    return MeetingFolder(tmp_path / "meeting")


def submit(system, meeting):
    return system.client.submit(system.client.upload(meeting.path).agenda_id)


def rows(printed):
    return [re.split("  +", line.strip()) for line in printed.splitlines()]


def probe(service, path):
    return httpx.get(service.url + path, timeout=30)


def test_a_stuck_consumer_fails_liveness_and_its_task_shows_everywhere(system, meeting):
    synthesizer = system.service(SYNTHESIZER)
    workers = psutil.Process(synthesizer.pid).children()
    for worker in workers:
        worker.suspend()
    try:
        task_id = submit(system, meeting)
        wait_until(lambda: probe(synthesizer, "/healthz").status_code == 503)
        assert probe(synthesizer, "/healthz").json()["detail"] == "Stuck: consumers."
        wait_until(lambda: value(synthesizer, "minutary_consumer_lag_messages") == 3)
        wait_until(lambda: value(synthesizer, "minutary_stuck") == 1)
        gateway = system.service(GATEWAY)
        assert value(gateway, "minutary_oldest_unfinished_task_seconds", phase="extracting") > 1

        shown = rows(system.run("status").stdout)
        assert [[service, "1"] for service in SERVICES] == shown[1:5]
        assert ["extract.requests", SYNTHESIZER, "3"] in shown
        assert shown[-1][:3] == [str(task_id), "extracting", "0/3"]
        assert ["Waiting for", "1, 2, 3"] in rows(system.run("task", task_id).stdout)
    finally:
        for worker in workers:
            worker.resume()
    assert system.client.wait(task_id).status == "COMPLETED"
    wait_until(lambda: probe(synthesizer, "/healthz").status_code == 200)
    wait_until(lambda: value(synthesizer, "minutary_consumer_lag_messages") == 0)


def test_a_failed_tasks_timeline_gives_the_reason_the_steps_and_the_trace(system, meeting):
    meeting.write_draft("2", b"No Word file.")
    task = system.client.wait(submit(system, meeting))
    shown = rows(system.run("task", task.task_id).stdout)
    assert ["Error", f"SOURCE_UNREADABLE: {task.error_message}"] in shown
    assert ["Trace", f"https://traces.example.com/{task.trace_id}"] in shown
    timeline = [row for row in shown if row[0].startswith("+")]
    steps = ["PENDING", "IN_PROGRESS", "loading", "extracting", "FAILED"]
    assert [row[-1] for row in timeline] == steps
    assert [len(row) == 3 for row in timeline] == [True, False, True, True, False], "time taken"
    assert "file-store save" in {row[0] for row in shown}


def test_a_dead_letter_is_counted(system):
    system.publish(Envelope(Topic.PROTOCOL_REQUESTS, None, {}, b"not an event"))
    orchestrator = system.service(ORCHESTRATOR)
    wait_until(lambda: value(orchestrator, "minutary_dead_letters_total") == 1)
    assert "Dead letters: 1 " in system.run("status").stdout


def test_the_gateway_alone_is_ready_without_the_file_store(system):
    ready = [value(service, "minutary_ready", dependency="files") for service in system.services]
    assert ready == [None, 1, 1, 1]


def test_status_names_what_is_down_and_still_shows_the_rest(system):
    janitor = system.service(JANITOR)
    wait_until(lambda: value(janitor, "minutary_janitor_last_success_timestamp_seconds"))
    janitor.stop()
    nowhere = f"127.0.0.1:{free_port()}"
    ended = system.run("status", status=1, MINUTARY_KAFKA_BOOTSTRAP_SERVERS=nowhere)
    assert re.fullmatch(
        "Kafka is unavailable: .* Not running: task-janitor.", ended.stderr.splitlines()[-1]
    )
    assert rows(ended.stdout)[1:5] == [
        *map(list, zip(SERVICES, ["1", "1", "unknown", "0"], strict=True))
    ]
    assert re.search(r"Last sweep: \d", ended.stdout)


def test_an_unknown_task_is_refused(system):
    assert "There is no task" in system.run("task", uuid4(), status=1).stderr


def test_a_folder_that_holds_no_data_is_refused_and_left_empty(tmp_path):
    assert "holds no data" in minutary("status", "--data", tmp_path, status=1).stderr
    assert not list(tmp_path.iterdir())


def test_both_commands_read_what_generate_has_left(meeting, tmp_path):
    out = tmp_path / "out"
    minutary("generate", meeting, "--out", out)
    with closing(sqlite3.connect(out / ".minutary/minutary.db")) as database:
        ((task_id,),) = database.execute("SELECT id FROM tasks")
    assert "Unfinished tasks: 0" in minutary("status", "--data", out).stdout
    shown = minutary("task", task_id, "--data", out, "--calls").stdout
    assert len(re.findall(r"file-store save \S+extract.docx: ok", shown)) == 3
