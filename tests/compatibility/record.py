"""Record what this release stores and sends, for every later one to read.

    python -m tests.compatibility.record

Run it once, when making a release. A released folder is never recorded again.
"""

import json
import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from minutary.events import Topic
from minutary_cli.local.account import Account
from minutary_cli.local.child import running_together
from minutary_cli.local.kafka import LocalKafka
from minutary_cli.local.postgres import LocalPostgres
from minutary_cli.local.postgres_programs import postgres_programs
from tests.end_to_end.runs import Agenda
from tests.support.meetings import MeetingFolder
from tests.support.signing import authority
from tests.support.systems import clean_environment, minutary, running_on_kafka
from tests.support.waiting import wait_until

RELEASES = Path(__file__).with_name("releases")
EXAMPLES = Path(__file__).parents[2] / "examples"
CENTURY = 100 * 365 * 24 * 3600


def record_output_folders(scratch, release):
    """Each example, generated and finalized."""
    for name in ("credit-committee", "board", "homeowners"):
        meeting, out = (scratch / "embedded" / name / part for part in ("meeting", "out"))
        shutil.copytree(EXAMPLES / name, meeting)
        minutary("generate", meeting, "--out", out, environment=clean_environment(LOGNAME="finch"))
        minutary("finalize", out, environment=clean_environment(LOGNAME="finch"))
    shutil.make_archive(release / "embedded", "zip", scratch / "embedded")


def record_installation(scratch, release):
    """Finalized protocols, a failed task, one in flight and one not yet started."""
    kafka, postgres = LocalKafka(scratch / "kafka"), LocalPostgres(scratch / "postgres")
    patient = {"MINUTARY_TASK_SECONDS": CENTURY, "MINUTARY_QUESTION_SECONDS": 60}
    with (
        running_together([kafka, postgres]),
        running_on_kafka(scratch / "system", kafka, postgres.url, **patient) as system,
    ):
        (release / "answers.json").write_text(_sign_and_hand_out(system, scratch), encoding="utf-8")
        _fill(system, MeetingFolder(scratch / "meeting"))
        lines = [_line(message) for topic in Topic for message in system.messages(topic)]
        (release / "messages.jsonl").write_text("".join(lines), encoding="utf-8")
        (release / "database.sql").write_text(_dump(postgres.url), encoding="utf-8")
    shutil.make_archive(release / "files", "zip", scratch / "system/files")


def answers_about(client, protocol_id):
    """What a server says of a version and of all that came after it."""
    record = client.record(protocol_id)
    said = {
        "record": [record],
        "meeting": [client.meeting(protocol_id)],
        "revisions": client.revisions(record.agenda_id),
        "signatures": client.signatures(protocol_id),
        "links": client.links(protocol_id),
        "actions": client.actions(["done"], agenda_id=record.agenda_id),
        "decisions": (each for each in client.decisions() if each.protocol_id == protocol_id),
    }
    return {name: [each.model_dump(mode="json") for each in said[name]] for name in said}


def _sign_and_hand_out(system, scratch):
    client = system.client
    agenda_id = client.upload(EXAMPLES / "homeowners").agenda_id
    protocol_id = client.finalize(client.wait(client.submit(agenda_id)).protocol_id).protocol_id
    protocol = client.download_protocol(protocol_id, scratch / "protocol.docx").read_bytes()
    client.add_signature(protocol_id, authority(scratch).issue("Finch").sign_detached(protocol))
    client.revoke_link(client.create_link(protocol_id, ["1"], recipient="The bank").link_id)
    client.change_action(next(client.actions(agenda_id=agenda_id)).action_id, "done", "In May")
    return json.dumps(answers_about(client, protocol_id), ensure_ascii=False, indent=1) + "\n"


def _fill(system, cranes):
    cranes.add_prkk()
    agenda = Agenda(system, cranes)
    system.client.finalize(agenda.generate()[0].protocol_id)
    cranes.data["correction"] = {"date": "2026-05-02", "reason": "The wrong draft"}
    cranes.write_draft("2", b"%PDF-1.7")
    assert agenda.upload().run().status == "FAILED"

    system.service("extract-synthesizer").stop()
    cranes.write_draft("2", "Rent it instead.")
    cancelled, in_flight = agenda.upload().submit(), agenda.submit()
    system.client.cancel(cancelled)
    agenda.wait(cancelled)
    wait_until(lambda: system.client.status(in_flight).phase == "extracting")
    system.client.resume(in_flight)
    wait_until(lambda: not system.sql("SELECT 1 FROM outbox"))
    system.service("protocol-orchestrator").stop()
    agenda.submit()
    wait_until(lambda: not system.sql("SELECT 1 FROM outbox"))


def _line(message):
    parts = {"topic": message.topic, "key": message.key.decode(), "headers": message.headers}
    return json.dumps(parts | {"body": message.body.decode()}) + "\n"


def _dump(url):
    """Without the comments and settings that tie a dump to one version of PostgreSQL."""
    programs = postgres_programs(Account.unprivileged(), None)
    command = [programs / "pg_dump", "--inserts", "--no-owner", "--no-acl", url]
    lines = subprocess.check_output(command, text=True).splitlines(keepends=True)
    return "".join(line for line in lines if not line.startswith(("--", "\\", "SET ", "\n")))


if __name__ == "__main__":
    folder = RELEASES / version("minutary")
    folder.mkdir(parents=True)
    with TemporaryDirectory() as temporary:
        record_output_folders(Path(temporary), folder)
        record_installation(Path(temporary), folder)
