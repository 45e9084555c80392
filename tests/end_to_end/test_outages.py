"""Links that are down, and drafts that never end."""

import pytest

from minutary_cli.local.child import running_together
from minutary_cli.local.kafka import LocalKafka
from minutary_cli.sandbox import Sandbox
from tests.end_to_end.runs import Agenda
from tests.support.meetings import MeetingFolder
from tests.support.systems import running_embedded, running_on_kafka
from tests.support.tricky_drafts import stand_in_office
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def on_ecm(tmp_path_factory):
    folder = tmp_path_factory.mktemp("on-ecm")
    patient = {
        "MINUTARY_RETRIES": 2,
        "MINUTARY_RETRY_SECONDS": 0.02,
        "MINUTARY_WHEN_RETRIES_RUN_OUT": "suspend",
        "MINUTARY_WORKER_SECONDS": 8,
        "MINUTARY_OFFICE_COMMAND": stand_in_office(folder),
    }
    with (
        Sandbox(MeetingFolder(folder / "meeting").path, folder / "ecm") as sandbox,
        running_embedded(folder, **sandbox.variables, **patient) as system,
    ):
        yield system, sandbox.ecm


def test_a_passing_outage_is_retried_no_sooner_than_the_peer_asked(on_ecm, cranes):
    system, ecm = on_ecm
    agenda = Agenda(system, cranes)
    ecm.set(fail_next=1, retry_after=2)
    task = agenda.run()
    assert task.status == "COMPLETED"
    refused, answered, *_ = (e for e in system.client.journal(task.task_id) if e.action == "load")
    assert (refused.result, answered.result) == ("DEPENDENCY_UNAVAILABLE", "ok")
    assert (answered.at - refused.at).total_seconds() >= 2


def test_a_long_outage_suspends_the_task_until_it_is_resumed(on_ecm, cranes):
    system, ecm = on_ecm
    agenda = Agenda(system, cranes)
    ecm.set(failure_rate=1)
    task_id = agenda.submit()
    wait_until(lambda: system.client.status(task_id).phase == "suspended")
    ecm.set()
    task = system.client.status(task_id)
    assert (task.status, task.error_message) == ("IN_PROGRESS", None)
    assert "503" in task.suspended_reason
    system.client.resume(task_id)
    task = agenda.wait(task_id)
    assert (task.status, task.suspended_reason) == ("COMPLETED", None)


def test_a_draft_that_hangs_its_worker_fails_its_task_by_name(on_ecm, cranes, gate):
    cranes.write_draft("3", gate.draft)
    task = Agenda(on_ecm[0], cranes).run()
    assert (task.error_code, task.question) == ("TIMED_OUT", "3")
    assert "drafts/3.docx" in task.error_message


def test_tasks_are_accepted_while_kafka_is_down_and_done_when_it_is_back(
    tmp_path, database_url, cranes
):
    kafka = LocalKafka(tmp_path / "kafka")
    with (
        running_together([kafka]),
        running_on_kafka(tmp_path / "system", kafka, database_url) as system,
    ):
        agenda, synthesizer = Agenda(system, cranes), system.service("extract-synthesizer")
        kafka.kill()
        synthesizer.kill()
        synthesizer.revive()
        task_id = agenda.submit()
        assert system.service("api-gateway").is_ready()
        assert not system.service("protocol-orchestrator").is_ready()
        assert system.client.status(task_id).status == "PENDING"
        wait_until(lambda: "waiting for a dependency" in synthesizer.log.read_text())
        kafka.start()
        assert agenda.wait(task_id).status == "COMPLETED"
