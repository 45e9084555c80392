from uuid import uuid4

import httpx
import pytest

from minutary.client import ApiError, TaskFailed
from tests.support.docx_writing import word_file
from tests.support.meetings import text_in


def saved_by(client, task_id):
    return {entry.subject for entry in client.journal(task_id) if entry.action == "save"}


def test_a_meeting_of_the_agenda_service_reads_as_its_upload_does(company, member, tmp_path):
    served = member.generate(company.sandbox.agenda_id, 60)
    uploaded = member.generate(member.upload(company.sandbox.folder).agenda_id, 60)
    in_the_ecm = text_in(company.sandbox.data_dir / served.external_storage_key)
    assert in_the_ecm == text_in(
        member.download_protocol(uploaded.protocol_id, tmp_path / "p.docx")
    )
    assert len(served.questions) == 8
    assert all(question.title in in_the_ecm for question in served.questions)


def test_every_call_to_either_names_the_requester(company, member, replace_draft, tmp_path):
    replace_draft(word_file("A draft that no task has seen."))
    record = member.generate(company.sandbox.agenda_id, 60)
    member.download_archive(record.protocol_id, tmp_path / "all.zip")
    for stand_in in (company.sandbox.agenda_service, company.sandbox.ecm):
        assert {call.requester for call in stand_in.calls} == {"orlova"}


def test_a_draft_replaced_in_a_store_with_no_version_tags_gets_a_new_extract(
    company, member, replace_draft, tmp_path
):
    sandbox = company.sandbox
    signed = {"Authorization": f"Bearer {sandbox.token}"}
    answer = httpx.get(f"{sandbox.ecm.url}/files/drafts/guarantee.docx", headers=signed)
    assert not {"etag", "last-modified"} & set(answer.raise_for_status().headers)
    for amount in ("100", "900"):
        replace_draft(word_file(f"Lend {amount} roubles."))
        record = member.generate(sandbox.agenda_id, 60)
    assert [question.number for question in record.questions if not question.reused] == ["2"]
    extract = member.download_extract(record.protocol_id, "2", tmp_path / "extract.docx")
    protocol = member.download_protocol(record.protocol_id, tmp_path / "protocol.docx")
    for document in map(text_in, (extract, protocol)):
        assert "Lend 900" in document
        assert "Lend 100" not in document


def test_passing_failures_of_both_are_outlasted(company, member, replace_draft):
    replace_draft(word_file("A draft for a bad day."))
    company.sandbox.agenda_service.set(fail_next=1, status=429, retry_after=0)
    company.sandbox.ecm.set(fail_next=2, method="POST")
    assert not member.generate(company.sandbox.agenda_id, 60).questions[1].reused
    assert [call.status for call in company.sandbox.agenda_service.calls].count(429) == 1
    assert [call.status for call in company.sandbox.ecm.calls].count(503) == 2


def test_an_agenda_that_the_service_does_not_have_fails_the_task(member):
    with pytest.raises(TaskFailed) as failed:
        member.generate(uuid4(), 60)
    assert failed.value.code == "AGENDA_NOT_FOUND"


def test_an_outsider_s_task_is_forbidden_before_it_reports_anything_else(
    company, member, replace_draft
):
    replace_draft(b"not a Word file")
    with company.client("belov", "board") as outsider:
        task = outsider.wait(outsider.submit(company.sandbox.agenda_id), 60)
        assert (task.error_code, task.question) == ("FORBIDDEN", None)
        assert not task.questions_total
        assert outsider.questions(task.task_id) == ()
        assert "credit" not in f"{task} {outsider.journal(task.task_id)}"
        assert (len(company.sandbox.agenda_service.calls), len(company.sandbox.ecm.calls)) == (1, 0)

        own = member.wait(member.submit(company.sandbox.agenda_id), 60)
        assert "guarantee.docx" in own.error_message
        assert outsider.status(own.task_id).error_message == "SOURCE_UNREADABLE in question 2"
        with pytest.raises(ApiError) as refusal:
            outsider.journal(own.task_id)
        assert refusal.value.status == 403


def test_orphans_are_reported_until_the_ecm_can_delete_and_records_stay(
    company, member, replace_draft, tmp_path
):
    ecm, saved = company.sandbox.ecm, company.sandbox.data_dir
    record = member.generate(company.sandbox.agenda_id, 60)
    replace_draft(b"not a Word file")
    orphans = saved_by(member, member.wait(member.submit(company.sandbox.agenda_id), 60).task_id)
    assert orphans

    sweep = ("run", "task-janitor", "--once")
    report = company.command(*sweep, retention_days=0, ecm_delete_path="")
    assert orphans <= set(report.stdout.splitlines()), report.stderr
    assert record.external_storage_key not in report.stdout
    assert "DELETE" not in {call.method for call in ecm.calls}

    assert "can't be deleted" not in company.command(*sweep, retention_days=0).stdout
    deleted = {call.path.removeprefix("/files/") for call in ecm.calls if call.method == "DELETE"}
    assert deleted == {line for line in report.stdout.splitlines() if line.startswith("doc-")}
    assert not any((saved / key).exists() for key in orphans)
    member.download_archive(record.protocol_id, tmp_path / "all.zip")
    assert member.meeting(record.protocol_id).number == "14/2026"
