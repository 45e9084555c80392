"""The manual's backup and restore, onto a new database, a new folder and a new Kafka."""

import os
import subprocess

import pytest

from minutary_cli.local.account import Account
from minutary_cli.local.postgres import LocalPostgres
from minutary_cli.local.postgres_programs import postgres_programs
from minutary_cli.local.service import SERVICES
from tests.support.manual import example
from tests.support.meetings import MeetingFolder, text_in
from tests.support.servers import QUICK_POSTGRES, fresh_database, running_kafka
from tests.support.systems import running_on_kafka
from tests.support.waiting import wait_until

GATEWAY, ORCHESTRATOR, SYNTHESIZER, _ = SERVICES
IMPATIENT = {"MINUTARY_QUESTION_SECONDS": 3, "MINUTARY_RETRY_SECONDS": 0.01, "MINUTARY_RETRIES": 99}


def follow(heading, folder, database_url, files):
    programs = postgres_programs(Account.unprivileged(), None)
    variables = {"MINUTARY_DATABASE_URL": database_url, "MINUTARY_FILES_DIR": str(files)}
    variables["PATH"] = f"{programs}{os.pathsep}{os.defpath}"
    script = example("operations.md", heading, "sh")
    subprocess.run(["sh", "-ec", script], cwd=folder, env=variables, check=True)


@pytest.fixture
def postgres(tmp_path):
    """Never in a container: pg_dump must be as new as its server."""
    with LocalPostgres(tmp_path / "postgres", settings=QUICK_POSTGRES) as server:
        yield server


@pytest.mark.slow
def test_after_a_restore_onto_an_empty_kafka_records_open_and_tasks_finish(
    tmp_path, kafka, postgres, database_url
):
    meeting, before, after = MeetingFolder(tmp_path / "meeting"), tmp_path / "old", tmp_path / "new"
    with running_on_kafka(before, kafka, database_url, SERVICES[:3], **IMPATIENT) as old:
        client, prefix = old.client, old.environment["MINUTARY_TOPIC_PREFIX"]

        def submit():
            return client.submit(client.upload(meeting.path).agenda_id)

        def leave_in_kafka(task_id, phase):
            wait_until(lambda: client.status(task_id).phase == phase)
            wait_until(lambda: not old.sql("SELECT 1 FROM outbox"))
            return task_id

        signed = client.finalize(client.wait(submit()).protocol_id)
        original = client.download_protocol(signed.protocol_id, tmp_path / "1.docx").read_bytes()
        old.service(SYNTHESIZER).kill()
        extracting = leave_in_kafka(submit(), "extracting")
        old.service(ORCHESTRATOR).kill()
        queued = leave_in_kafka(submit(), "queued")
        # A backup is older than the minute that a task waits for its request.
        old.sql("UPDATE tasks SET wake_at = now() WHERE phase = 'queued'")
        follow("Back up", tmp_path, database_url, before / "files")

    with fresh_database(postgres.url) as url, running_kafka(tmp_path / "kafka") as empty:
        follow("Restore", tmp_path, url, after / "files")
        with running_on_kafka(after, empty, url, MINUTARY_TOPIC_PREFIX=prefix) as new:
            client = new.client
            assert client.record(signed.protocol_id) == signed
            restored = client.download_protocol(signed.protocol_id, tmp_path / "2.docx")
            assert restored.read_bytes() == original
            for task_id in (extracting, queued):
                task = client.wait(task_id, 120)
                assert task.status == "COMPLETED"
                extract = client.download_extract(task.protocol_id, "3", tmp_path / "3.docx")
                assert "Approve the purchase of crane 3." in text_in(extract)
