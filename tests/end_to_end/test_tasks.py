"""The main job and its failures, on Kafka and embedded alike."""

from uuid import uuid4

import pytest

from minutary.client import ApiError
from tests.end_to_end.runs import Agenda
from tests.support.meetings import MeetingFolder
from tests.support.tricky_drafts import DEADLY
from tests.support.waiting import wait_until


def test_a_meeting_becomes_a_protocol_and_an_extract_per_question(system, tmp_path):
    folder = MeetingFolder(tmp_path / "meeting", questions=9)
    folder.add_prkk()
    folder.questions[1]["votes"] |= {"bond": "against", "cole": "against"}
    agenda = Agenda(system, folder)
    record, _ = agenda.generate()

    assert [q.outcome for q in record.questions[:3]] == ["adopted", "rejected", "adopted"]
    assert (record.questions[-1].outcome, record.questions[-1].votes) == ("external", None)
    drafts = [*(f"purchase of crane {n}." for n in range(1, 10)), "Extend the loan"]
    places = list(map(agenda.text(record).index, drafts))
    assert places == sorted(places)
    assert [draft for draft in drafts if draft in agenda.text(record, "4")] == [drafts[3]]
    assert "A. Stone" in agenda.text(record, "10")
    assert "A. Stone" not in agenda.text(record)
    assert agenda.extracts() == list("123456789")


def test_the_journal_has_each_status_and_each_exchange(system, cranes):
    agenda = Agenda(system, cranes)
    task = agenda.run()
    journal = system.client.journal(task.task_id)
    assert [each.result for each in journal if each.system == "task"] == (
        ["PENDING", "IN_PROGRESS", "loading", "extracting", "assembling", "COMPLETED"]
    )
    assert all(each.duration_ms is not None for each in journal if each.system == "file-store")
    assert agenda.saves(task.task_id).count("extract.docx") == 3
    assert (task.questions_done, task.questions_total) == (3, 3)


def test_a_second_run_requests_no_extract(system, cranes):
    cranes.add_prkk()
    agenda = Agenda(system, cranes)
    first, second = agenda.run(), agenda.run()
    assert second.protocol_id == first.protocol_id
    assert not {"extract.docx", "protocol.docx"} & set(agenda.saves(second.task_id))
    if system.on_kafka:
        asked = [message.task_id for message in system.messages("extract.requests")]
        assert (asked.count(first.task_id), asked.count(second.task_id)) == (3, 0)


def test_two_simultaneous_tasks_both_complete_and_leave_one_extract_each(system, cranes, gate):
    cranes.write_draft("2", gate.draft)
    agenda = Agenda(system, cranes)
    submitted = agenda.submit(), agenda.submit()
    wait_until(lambda: all(system.client.questions(task_id) for task_id in submitted))
    gate.open()
    first, second = map(agenda.wait, submitted)
    assert first.status == second.status == "COMPLETED"
    assert gate.arrivals == 2
    assert first.protocol_id == second.protocol_id
    assert agenda.extracts() == agenda.extracts("true") == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("content", "code"), [(None, "SOURCE_NOT_FOUND"), (b"PK\x03\x04 cut", "SOURCE_UNREADABLE")]
)
def test_one_bad_draft_fails_the_task_and_leaves_nothing(system, tmp_path, content, code):
    folder = MeetingFolder(tmp_path / "meeting", questions=120)
    draft = folder.path / "drafts/2.docx"
    draft.write_bytes(content) if content else draft.unlink()
    agenda = Agenda(system, folder)
    task = agenda.run()
    assert (task.status, task.error_code, task.protocol_id) == ("FAILED", code, None)
    assert "Question 2" in task.error_message
    assert "drafts/2.docx" in task.error_message
    assert agenda.extracts("true") == []
    assert system.client.versions(agenda.id) == ()
    assert agenda.saves(task.task_id).count("extract.docx") < 100

    folder.write_draft("2", "Mended.")
    del folder.questions[3:]
    assert agenda.upload().generate()[1] == ["1", "2", "3"]


def test_a_prkk_question_without_its_file_is_a_contract_mismatch(system, cranes):
    cranes.questions.append({"number": "4", "title": "Loan", "kind": "prkk"})
    task = Agenda(system, cranes).run()
    assert (task.error_code, task.question) == ("CONTRACT_MISMATCH", "4")
    assert "prkkExtractFileId" in task.error_message


def test_an_unknown_task_is_404_and_an_unknown_agenda_a_failed_task(system):
    with pytest.raises(ApiError) as raised:
        system.client.status(uuid4())
    assert raised.value.status == 404
    task = system.client.wait(system.client.submit(uuid4()), 60)
    assert (task.status, task.error_code) == ("FAILED", "AGENDA_NOT_FOUND")


def test_cancel_ends_a_running_task(system, cranes, gate):
    cranes.write_draft("2", gate.draft)
    agenda = Agenda(system, cranes)
    task_id = agenda.submit()
    gate.wait_for()
    system.client.cancel(task_id)
    assert agenda.wait(task_id).error_code == "CANCELLED"
    gate.open()
    assert agenda.generate()[1] == ["1", "2", "3"]
    assert system.client.status(task_id).error_code == "CANCELLED"


def test_a_draft_that_kills_its_worker_fails_only_its_own_task(system, cranes, tmp_path):
    cranes.write_draft("2", DEADLY)
    doomed, other = Agenda(system, cranes), Agenda(system, MeetingFolder(tmp_path / "other", 12))
    submitted = doomed.submit(), other.submit()
    failed, completed = map(doomed.wait, submitted)
    assert failed.error_code == "INTERNAL_ERROR"
    assert failed.error_message.startswith("Question 2, file drafts/2.docx: the process")
    assert completed.status == "COMPLETED"


def test_a_draft_that_holds_its_worker_holds_up_no_other_task(system, cranes, gate, tmp_path):
    cranes.write_draft("1", gate.draft)
    held = Agenda(system, cranes)
    task_id = held.submit()
    gate.wait_for()
    assert Agenda(system, MeetingFolder(tmp_path / "other", 12)).run().status == "COMPLETED"
    assert system.client.status(task_id).status == "IN_PROGRESS"
    gate.open()
    assert held.wait(task_id).status == "COMPLETED"
