"""The orchestrator makes what a synthesizer of release 1.0.0 gives back."""

from minutary.errors import Problem
from minutary.events import Envelope, ExtractFailed, Fault, Topic
from tests.end_to_end.runs import Agenda
from tests.support.systems import running_on_kafka
from tests.support.waiting import wait_until

TOO_NEW = Problem(code="TEMPLATE_ERROR", message="These templates were stored by a newer Minutary.")


def given_back(agenda):
    """Runs a task, and answers each of its requests as that release would."""

    def requests():
        sent = (each.decode() for each in agenda.system.messages(Topic.EXTRACT_REQUESTS))
        return [each for each in sent if each.task_id == task_id]

    task_id = agenda.submit()
    wait_until(requests)
    wait_until(lambda: not agenda.system.sql("SELECT 1 FROM outbox"))
    for each in requests():
        which = {"task_id": task_id, "turn": each.turn, "attempt": each.attempt}
        reply = ExtractFailed(**which, fault=Fault.REFUSED, problem=TOO_NEW)
        agenda.system.publish(Envelope.of(reply, {}))
    return agenda.wait(task_id)


def test_a_task_ends_as_it_would_with_a_new_synthesizer(kafka, database_url, cranes, tmp_path):
    services = "api-gateway", "protocol-orchestrator"
    with running_on_kafka(tmp_path / "system", kafka, database_url, services) as system:
        agenda = Agenda(system, cranes)
        record = system.client.record(given_back(agenda).protocol_id)
        assert "purchase of crane 3" in agenda.text(record, "3")

        cranes.write_draft("2", b"%PDF-1.7")
        failed = given_back(agenda.upload())
        assert failed.error_code == "SOURCE_UNREADABLE"
        assert failed.error_message.startswith("Question 2")
