"""What must hold once the faults have stopped."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from zipfile import ZipFile, is_zipfile

import httpx

from minutary.client import ApiError
from minutary.events import Envelope, ProtocolCompleted, ProtocolStarted, Topic
from tests.chaos.faults import FOREIGN_KEY
from tests.chaos.installation import name_of
from tests.chaos.workload import CALLERS, TASK_SECONDS, despite_outages
from tests.support.waiting import wait_until


def each_task_ended_as_it_would_have_without_faults(installation, workload):
    with ThreadPoolExecutor(CALLERS) as callers:
        list(callers.map(workload.check, workload.agendas))
    for task_id in workload.oversize_task_ids:
        installation.system.client.wait(task_id, TASK_SECONDS)
    stored = [task_id for (task_id,) in installation.sql("SELECT id FROM tasks")]
    assert sorted(stored) == sorted(workload.task_ids)
    left = "SELECT task_id FROM outbox UNION SELECT task_id FROM work"
    wait_until(lambda: not installation.sql(left), every=0.2)


def each_service_is_alive_and_ready(installation):
    for service in installation.system.services:
        service.wait_ready()
        assert httpx.get(f"{service.url}/healthz", timeout=30).is_success, service.name


def each_log_line_is_json(installation):
    for service in installation.system.services:
        lines = service.log.read_text(encoding="utf-8").splitlines()
        assert lines, service.name
        assert [line for line in lines if not line.startswith('{"')] == [], service.name


def the_dead_letters_are_the_foreign_messages(installation, unreadable_keys):
    def keys():
        return {each.key for each in installation.brokers.records(name_of(Topic.DEAD_LETTERS))}

    wait_until(lambda: unreadable_keys <= keys(), every=1)
    assert keys() - {FOREIGN_KEY} == unreadable_keys


def each_task_has_one_final_event(installation):
    finals = defaultdict(set)
    for record in installation.brokers.records(name_of(Topic.PROTOCOL_EVENTS)):
        headers = {name: value.decode() for name, value in record.headers}
        event = Envelope(Topic.PROTOCOL_EVENTS, record.key, headers, record.value).decode()
        if not isinstance(event, ProtocolStarted):
            finals[event.task_id].add(event)
    for task_id, protocol_id in installation.sql("SELECT id, protocol_id FROM tasks"):
        (final,) = finals.pop(task_id)
        assert (final.protocol_id if isinstance(final, ProtocolCompleted) else None) == protocol_id
    assert not finals


def each_question_has_the_one_active_extract_of_its_protocol(installation):
    active = installation.sql("SELECT agenda_id, question_key, id::text FROM extracts WHERE active")
    printed = installation.sql(
        "SELECT agendas.id, part->>'questionKey', part->>'extractId'"
        " FROM agendas JOIN protocols USING (protocol_id),"
        " json_array_elements(edition::json->'parts') part WHERE part->>'extractId' IS NOT NULL"
    )
    assert active
    assert sorted(active) == sorted(printed)


def the_janitor_leaves_the_records_and_no_orphan(installation, lost_files):
    """Returns the number of orphans that there were."""

    def stored():
        pages = installation.s3.bucket().list("minutary")
        return {each["path"] for page in pages for each in page} - lost_files

    # A synthesizer may still be answering a replayed request, and would leave new orphans.
    for synthesizer in installation.replicas_of("extract-synthesizer"):
        synthesizer.stop()
    before = stored()
    eager = {"MINUTARY_RETENTION_DAYS": "0", "MINUTARY_TASK_SECONDS": "0.001"}
    installation.system.run("run", "task-janitor", "--once", **eager)
    after, kept = stored(), {key for (key,) in installation.sql("SELECT key FROM kept_files")}
    assert after == kept - lost_files
    assert installation.sql("SELECT count(*) FROM tasks") == [(0,)]
    return len(before - after)


def each_archive_is_whole(installation, workload):
    """Only an earlier version of a meeting that lost files may instead say that they are lost."""
    damaged = {agenda.id for agenda in workload.agendas if agenda.damaged}
    system = installation.system

    def download(version):
        protocol_id, agenda_id, current = version
        path = system.folder / f"{protocol_id}.zip"
        try:
            despite_outages(lambda: system.client.download_archive(protocol_id, path))
        except ApiError as error:
            lost = error.code in ("SOURCE_NOT_FOUND", "SOURCE_CHANGED")
            if lost and agenda_id in damaged and not current:
                return
            raise
        with ZipFile(path) as archive:
            for name in archive.namelist():
                assert not name.endswith(".docx") or is_zipfile(BytesIO(archive.read(name))), name
        path.unlink()

    versions = installation.sql(
        "SELECT protocols.protocol_id, agenda_id, agendas.protocol_id = protocols.protocol_id"
        " FROM protocols JOIN agendas ON agendas.id = agenda_id"
    )
    with ThreadPoolExecutor(CALLERS) as callers:
        list(callers.map(download, versions))
