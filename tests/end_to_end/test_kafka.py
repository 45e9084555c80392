"""What other services see of Minutary, and what they can do to it."""

import json
from dataclasses import replace
from uuid import uuid4

import pytest

from minutary.events import Envelope, ProtocolRequested, Topic
from tests.end_to_end.runs import Agenda
from tests.support.waiting import wait_until


@pytest.fixture
def system(on_kafka):
    return on_kafka


def request_for(agenda):
    request = ProtocolRequested(task_id=uuid4(), agenda_id=agenda.id, requested_by="loan-office")
    return request.task_id, Envelope.of(request, {})


def outcome(agenda, task_id):
    wait_until(lambda: agenda.system.sql(f"SELECT 1 FROM tasks WHERE id = '{task_id}'"))
    return agenda.wait(task_id)


def announcements(system, task_id):
    def of_task():
        return [each for each in system.messages(Topic.PROTOCOL_EVENTS) if each.task_id == task_id]

    wait_until(lambda: len(of_task()) > 1)
    return of_task()


def dead_letters(system, task_id):
    return [each for each in system.messages(Topic.DEAD_LETTERS) if each.task_id == task_id]


def test_another_services_request_is_a_task_however_often_it_comes(system, cranes):
    agenda = Agenda(system, cranes)
    task_id, request = request_for(agenda)
    from_the_future = json.dumps(json.loads(request.body) | {"priority": "high"}).encode()
    odd_headers = {**request.headers, "empty": None, "binary": b"\xff", "reply_to": "elsewhere"}
    system.publish(replace(request, body=from_the_future, headers=odd_headers))
    task = outcome(agenda, task_id)
    system.publish(request, request)
    agenda.run()

    assert (task.status, task.created_by) == ("COMPLETED", "loan-office")
    started, completed = (each.decode() for each in announcements(system, task_id))
    assert (type(started).__name__, completed.protocol_id) == ("ProtocolStarted", task.protocol_id)
    assert dead_letters(system, task_id) == []


def test_a_public_failure_names_no_file_and_no_title(system, cranes):
    cranes.write_draft("2", b"%PDF-1.7")
    task = Agenda(system, cranes).run()
    failed = announcements(system, task.task_id)[-1]
    assert failed.decode().error_message == "SOURCE_UNREADABLE in question 2"
    assert b"drafts" not in failed.body
    assert b"Crane" not in failed.body


@pytest.mark.parametrize("topic", [Topic.EXTRACT_REQUESTS, Topic.EXTRACT_REPLIES])
def test_an_undecodable_message_is_a_dead_letter_and_fails_its_task(system, cranes, gate, topic):
    cranes.write_draft("2", gate.draft)
    agenda = Agenda(system, cranes)
    task_id = agenda.submit()
    gate.wait_for()
    system.publish(Envelope(topic, str(task_id).encode(), {}, b"\xffnot an event"))
    assert agenda.wait(task_id).error_code == "INTERNAL_ERROR"
    (letter,) = dead_letters(system, task_id)
    assert letter.body == b"\xffnot an event"
    assert letter.headers["minutary_dead_reason"] == "it has no ce_type header"
    gate.open()
    assert agenda.run().status == "COMPLETED"


def test_a_message_that_keeps_failing_blocks_nothing_and_can_be_replayed(system, cranes):
    agenda = Agenda(system, cranes)
    (poison_id, poison), (next_id, behind_it) = request_for(agenda), request_for(agenda)
    system.sql(f"ALTER TABLE tasks ADD CONSTRAINT poison CHECK (id <> '{poison_id}')")
    system.publish(poison, replace(behind_it, key=poison.key))
    assert outcome(agenda, next_id).status == "COMPLETED"
    wait_until(lambda: dead_letters(system, poison_id))
    system.sql("ALTER TABLE tasks DROP CONSTRAINT poison")

    listed = system.run("dead-letters").stdout.splitlines()
    (line,) = (each for each in listed if str(poison_id) in each)
    assert "protocol-orchestrator" in line
    assert "IntegrityError" in line
    system.run("dead-letters", "--replay", line.split()[0])
    assert outcome(agenda, poison_id).status == "COMPLETED"
    assert "no dead letter 0:999" in system.run("dead-letters", "--replay=0:999", status=1).stderr


def test_even_the_largest_message_can_be_a_dead_letter(system):
    task_id = uuid4()
    system.publish(Envelope(Topic.PROTOCOL_REQUESTS, str(task_id).encode(), {}, b"x" * 1_048_400))
    wait_until(lambda: dead_letters(system, task_id))
    assert dead_letters(system, task_id)[0].headers["minutary_dead_truncated"] == "true"


def test_messages_replayed_after_their_task_was_purged_do_no_harm(system, cranes):
    agenda = Agenda(system, cranes)
    task = agenda.run()
    topics = Topic.PROTOCOL_REQUESTS, Topic.EXTRACT_REQUESTS, Topic.EXTRACT_REPLIES
    old = [m for topic in topics for m in system.messages(topic) if m.task_id == task.task_id]
    system.run("run", "task-janitor", "--once", MINUTARY_RETENTION_DAYS="0")
    marker_id, marker = request_for(agenda)
    system.publish(*old, replace(marker, key=old[0].key))

    assert outcome(agenda, marker_id).protocol_id == task.protocol_id
    assert system.sql(f"SELECT 1 FROM tasks WHERE id = '{task.task_id}'") == []
    assert len(announcements(system, task.task_id)) == 2
    assert dead_letters(system, task.task_id) == []


def test_a_task_whose_request_vanished_is_started_by_its_deadline(system, cranes):
    agenda, task_id = Agenda(system, cranes), uuid4()
    system.sql(
        "INSERT INTO tasks (id, agenda_id, status, phase, created_by, questions_total,"
        " questions_done, trace, wake_at, created_at, updated_at) VALUES"
        f" ('{task_id}', '{agenda.id}', 'PENDING', 'queued', 'x', 0, 0, '{{}}',"
        " now(), now(), now())"
    )
    assert agenda.wait(task_id).status == "COMPLETED"


def test_sigterm_lets_a_synthesizer_finish_what_it_has_in_hand(system, cranes, gate):
    cranes.write_draft("2", gate.draft)
    agenda, synthesizer = Agenda(system, cranes), system.service("extract-synthesizer")
    del cranes.questions[2], cranes.questions[0]
    task_id = agenda.upload().submit()
    gate.wait_for()
    synthesizer.ask_to_stop()
    wait_until(lambda: not synthesizer.is_ready())
    gate.open()
    synthesizer.wait_stopped()
    try:
        assert synthesizer.exit_status == 0
        assert agenda.wait(task_id).status == "COMPLETED"
    finally:
        synthesizer.start()
    agenda.run()
    assert gate.arrivals == 1
