"""What must hold once the faults have stopped."""

from collections import defaultdict

from minutary.events import ProtocolCompleted, ProtocolStarted, Topic
from tests.chaos.workload import protocol_text
from tests.support.waiting import wait_until


def each_task_ended_as_it_would_have_without_faults(system, submitted):
    for each in submitted:
        task = system.client.wait(each.task_id, timeout=600)
        if each.may_read:
            assert task.status == "COMPLETED", task
            assert protocol_text(system.client, task.protocol_id, system.folder) in each.may_read
        else:
            assert (task.error_code, task.question) == ("SOURCE_UNREADABLE", "4"), task
    assert system.sql("SELECT count(*) FROM tasks") == [(len(submitted),)]
    wait_until(lambda: not system.sql("SELECT task_id FROM outbox UNION SELECT task_id FROM work"))
    assert system.messages(Topic.DEAD_LETTERS) == []


def each_task_has_one_final_event(system):
    finals = defaultdict(set)
    for message in system.messages(Topic.PROTOCOL_EVENTS):
        if not isinstance(event := message.decode(), ProtocolStarted):
            finals[event.task_id].add(event)
    for task_id, protocol_id in system.sql("SELECT id, protocol_id FROM tasks"):
        (final,) = finals.pop(task_id)
        assert (final.protocol_id if isinstance(final, ProtocolCompleted) else None) == protocol_id
    assert not finals


def each_question_has_the_one_active_extract_of_its_protocol(system):
    active = system.sql("SELECT agenda_id, question_key, id::text FROM extracts WHERE active")
    printed = system.sql(
        "SELECT agendas.id, part->>'questionKey', part->>'extractId'"
        " FROM agendas JOIN protocols USING (protocol_id),"
        " json_array_elements(edition::json->'parts') part WHERE part->>'extractId' IS NOT NULL"
    )
    assert active
    assert sorted(active) == sorted(printed)


def the_janitor_leaves_the_records_and_no_orphan(system, bucket):
    """Returns the number of orphans that there were."""

    def stored():
        return {each["path"] for page in bucket.list("minutary") for each in page}

    # A synthesizer may still be answering a replayed request, and would leave new orphans.
    for synthesizer in (each for each in system.services if "synthesizer" in each.service):
        synthesizer.stop()
    before = stored()
    eager = {"MINUTARY_RETENTION_DAYS": "0", "MINUTARY_TASK_SECONDS": "0.001"}
    system.run("run", "task-janitor", "--once", **eager)
    assert stored() == {key for (key,) in system.sql("SELECT key FROM kept_files")}
    assert system.sql("SELECT count(*) FROM tasks") == [(0,)]
    for (protocol_id,) in system.sql("SELECT protocol_id FROM protocols"):
        system.client.download_archive(protocol_id, system.folder / "download.zip")
    return len(before - stored())
