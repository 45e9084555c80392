"""Release 1.0.0 itself runs here: its services are replaced one by one, and its client calls ours.

These need the repository's history, so only `make test-all` runs them.
"""

import subprocess
import sys
from itertools import permutations

import pytest

from minutary.events import Topic
from minutary_cli.local.service import GATEWAY, SERVICES
from tests.end_to_end.runs import Agenda
from tests.support.first_release import first_release
from tests.support.meetings import MeetingFolder, text_in
from tests.support.systems import clean_environment, minutary, running_embedded, running_on_kafka
from tests.support.waiting import wait_until
from tests.word.test_first_format import LISTED

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

JANITOR = "task-janitor"
QUESTIONS = 30
CLIENT = """
import sys
from pathlib import Path
from minutary.client import Client

url, meeting, out = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
with Client(url) as client:
    assert not hasattr(client, "signatures")
    agenda_id = client.upload(meeting, check=True).agenda_id
    task = client.wait(client.submit(agenda_id))
    protocol_id = task.protocol_id
    assert client.finalize(protocol_id).finalized_at and client.record(protocol_id).questions
    assert client.agenda(agenda_id) in list(client.agendas())
    assert [each.protocol_id for each in client.versions(agenda_id)] == [protocol_id]
    assert [each.task_id for each in client.tasks()] == [task.task_id]
    assert len(client.questions(task.task_id)) == len(client.meeting(protocol_id).questions)
    assert client.journal(task.task_id)
    client.download_protocol(protocol_id, out / "protocol.docx")
    client.download_extract(protocol_id, "1", out / "extract.docx")
    client.download_archive(protocol_id, out / "archive.zip")
"""


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return first_release(tmp_path_factory.mktemp("first-release"))


def upgrade(service):
    service.stop()
    del service.environment["PYTHONPATH"]
    service.start()


def in_flight(system, folder):
    """A meeting and its task, which has begun to extract."""
    meeting = MeetingFolder(folder, QUESTIONS, number=folder.name)
    meeting.write_draft(QUESTIONS, LISTED)
    agenda = Agenda(system, meeting)
    task_id = agenda.submit()
    wait_until(lambda: system.client.status(task_id).questions_total)
    return agenda, task_id


@pytest.mark.parametrize(
    "order", list(permutations(name for name in SERVICES if name != JANITOR)), ids=" ".join
)
def test_services_are_replaced_in_any_order_and_every_task_finishes(
    old, order, kafka, database_url, tmp_path
):
    slowly = {"MINUTARY_WINDOW": 2}
    with running_on_kafka(tmp_path, kafka, database_url, **old, **slowly) as system:
        tasks = [in_flight(system, tmp_path / "before")]
        system.run("migrate", PYTHONPATH="")
        for name in (order[0], JANITOR, *order[1:]):
            tasks.append(in_flight(system, tmp_path / name))
            upgrade(system.service(name))
            agenda, task_id = in_flight(system, tmp_path / f"after-{name}")
            assert agenda.wait(task_id).status == "COMPLETED"
            tasks.append((agenda, task_id))

        wanted = [f"Approve the purchase of crane {n}." for n in range(1, QUESTIONS)]
        for agenda, task_id in tasks:
            task = agenda.wait(task_id)
            assert task.status == "COMPLETED", task.error_message
            lines = agenda.text(system.client.record(task.protocol_id)).splitlines()
            assert [line for line in lines if line.startswith("Approve")] == wanted
            assert {"3. Buy it.", "4. Insure it."} < set(lines)
        assert system.messages(Topic.DEAD_LETTERS) == []


def test_tasks_finish_when_old_and_new_replicas_have_run_side_by_side(
    old, kafka, database_url, tmp_path
):
    names = *SERVICES, "protocol-orchestrator", "extract-synthesizer"
    with running_on_kafka(tmp_path, kafka, database_url, names, **old) as system:
        system.run("migrate", PYTHONPATH="")
        for service in system.services[len(SERVICES) :]:
            upgrade(service)
        agendas = [Agenda(system, MeetingFolder(tmp_path / str(n), 8)) for n in range(12)]
        tasks = [agenda.submit() for agenda in agendas]
        wait_until(lambda: system.sql("""SELECT 1 FROM tasks WHERE saga LIKE '{"version":2%'"""))
        for service in system.services[: len(SERVICES)]:
            upgrade(service)

        ended = [system.client.wait(task_id, 180) for task_id in tasks]
        assert [task.error_message for task in ended] == [None] * len(tasks)


def test_a_signed_meeting_that_is_now_refused_still_gets_its_signed_version(
    old, kafka, database_url, cranes, tmp_path
):
    votes = {"ames": "recused", "bond": "for", "cole": "against"}
    cranes.questions[0] |= {"votes": votes, "castingVote": "for"}
    assert "has no chair to give it" in str(minutary("check", cranes.save(), status=1))
    out, environment = tmp_path / "out", clean_environment(**old)
    minutary("generate", cranes, "--out", out, environment=environment)
    minutary("finalize", out, environment=environment)
    signed = (out / "protocol.docx").read_bytes()
    assert "(version 1, finalized)" in minutary("generate", cranes, "--out", out).stdout
    assert (out / "protocol.docx").read_bytes() == signed

    with running_on_kafka(tmp_path / "system", kafka, database_url, **old) as system:
        agenda, client = Agenda(system, cranes), system.client
        protocol_id = client.finalize(agenda.generate()[0].protocol_id).protocol_id
        signed = client.download_protocol(protocol_id, tmp_path / "signed.docx").read_bytes()
        system.run("migrate", PYTHONPATH="")
        for name in (*(name for name in SERVICES if name != GATEWAY), GATEWAY):
            upgrade(system.service(name))

        assert agenda.run().protocol_id == protocol_id
        assert client.download_protocol(protocol_id, tmp_path / "now.docx").read_bytes() == signed


@pytest.mark.parametrize("language", ["ru", "en"])
def test_its_client_command_and_templates_work_with_this_server(old, language, tmp_path):
    meeting, environment = tmp_path / "meeting", clean_environment(**old)
    minutary("init", meeting, "--language", language, environment=environment)
    minutary("generate", meeting, "--out", tmp_path / "then", environment=environment)
    with running_embedded(tmp_path / "server") as server:
        script = [sys.executable, "-c", CLIENT, server.url, meeting, tmp_path]
        subprocess.run(script, env=environment, check=True)
        through = "--out", tmp_path / "now", "--server", server.url
        minutary("generate", meeting, *through, environment=environment)

    now = text_in(tmp_path / "protocol.docx")
    assert text_in(tmp_path / "now/protocol.docx") == now
    assert text_in(tmp_path / "then/protocol.docx").splitlines() == now.splitlines()
