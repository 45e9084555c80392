import pytest

from minutary_cli.local.service import SERVICES
from tests.support.docx_writing import word_file


@pytest.fixture
def tasks(company, member, replace_draft):
    """One that completes after a retry, and one that fails."""
    ended = []
    for draft in (word_file("Confidential terms."), b"Confidential, and no Word file."):
        replace_draft(draft)
        company.sandbox.agenda_service.set(fail_next=1)
        ended.append(member.wait(member.submit(company.sandbox.agenda_id), 60))
    assert [task.status for task in ended] == ["COMPLETED", "FAILED"]
    return ended


def test_the_requester_and_the_task_s_id_follow_it_into_every_service(company, tasks):
    for task in tasks:
        for service in ("api-gateway", "protocol-orchestrator", "extract-synthesizer"):
            about = [
                line for line in company.log(service) if line.get("taskId") == str(task.task_id)
            ]
            assert {line.get("user") for line in about} == {"orlova"}, (service, about)


def test_no_log_holds_a_secret_a_title_or_a_draft_s_text(company, tasks):
    private = [*company.secrets, "Confidential", "Волжский", "guarantee.docx"]
    for service in SERVICES:
        logged = str(company.log(service))
        assert "listening" in logged
        assert not [text for text in private if text in logged]
