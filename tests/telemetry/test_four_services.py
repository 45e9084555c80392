"""The traces, metrics and logs of three tasks on Kafka, with an agenda service and an ECM."""

import re
from types import SimpleNamespace
from uuid import uuid4

import httpx
import pytest

from minutary.events import Envelope, ProtocolRequested, Topic
from minutary.telemetry.tracing import continuing
from minutary_cli.local.service import SERVICES
from minutary_cli.sandbox.sandbox import Sandbox
from tests.support.manual import DOCS
from tests.support.meetings import MeetingFolder
from tests.support.servers import fresh_database
from tests.support.systems import running_on_kafka
from tests.support.waiting import wait_until
from tests.telemetry.collectors import PROMPTLY, HttpCollector
from tests.telemetry.scraping import families, value

GATEWAY, ORCHESTRATOR, SYNTHESIZER, JANITOR = SERVICES
TRACE_ID, CALLERS_SPAN = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"
PREFIX = "traced"


@pytest.fixture(scope="module")
def run(tmp_path_factory, kafka, postgres):
    folder = tmp_path_factory.mktemp("traced")
    meeting = MeetingFolder(folder / "meeting")
    meeting.add_prkk()
    with (
        Sandbox(meeting.save(), folder / "ecm") as sandbox,
        HttpCollector() as collector,
        fresh_database(postgres.url) as url,
        running_on_kafka(
            folder,
            kafka,
            url,
            MINUTARY_TOPIC_PREFIX=PREFIX,
            MINUTARY_RETRY_SECONDS=0.2,
            **sandbox.variables | collector.variables | PROMPTLY,
        ) as system,
    ):
        client, agenda_id = system.client, sandbox.agenda_id
        sandbox.agenda_service.set(fail_next=1)
        with continuing({"traceparent": f"00-{TRACE_ID}-{CALLERS_SPAN}-01"}):
            made = client.wait(client.submit(agenda_id))
        request = ProtocolRequested(task_id=uuid4(), agenda_id=agenda_id, requested_by="loans")
        system.publish(Envelope.of(request, {}))
        wait_until(lambda: len(list(client.tasks())) == 2)
        reused = client.wait(request.task_id)
        meeting.write_draft("2", b"Confidential, and no Word file.")
        failed = client.wait(client.submit(agenda_id))
        tasks = {"made": made, "reused": reused, "failed": failed}
        assert [task.status for task in tasks.values()] == ["COMPLETED", "COMPLETED", "FAILED"]
        traces = {name: collector.trace(task.trace_id) for name, task in tasks.items()}
        yield SimpleNamespace(
            system=system, sandbox=sandbox, collector=collector, tasks=tasks, **traces
        )


def test_a_task_is_one_trace_under_its_callers_span(run):
    assert run.tasks["made"].trace_id == TRACE_ID
    assert run.made.loose_ends() == {CALLERS_SPAN}
    assert {span.service for span in run.made} == {GATEWAY, ORCHESTRATOR, SYNTHESIZER}
    assert len({span.id for span in run.made}) == len(run.made)


def test_a_workers_job_descends_from_the_request_through_kafka(run):
    job = run.made.named("make_extract")[0]
    assert [(span.service, span.name) for span in run.made.above(job)] == [
        (SYNTHESIZER, "question"),
        (SYNTHESIZER, f"process {PREFIX}.extract.requests"),
        (ORCHESTRATOR, f"send {PREFIX}.extract.requests"),
        (ORCHESTRATOR, "extract"),
        (ORCHESTRATOR, "task"),
        (GATEWAY, "POST /api/v2/protocol/merge/byAgenda/{agendaId}/task"),
    ]
    assert job.attributes["process.pid"] != run.system.service(SYNTHESIZER).pid


def test_each_step_and_each_question_has_a_span(run):
    task = run.made.one("task")
    steps = [run.made.one(name) for name in ("load", "extract", "shorten", "assemble")]
    assert {step.parent for step in steps} == {task.id}
    assert 0 < sum(step.seconds for step in steps) <= task.seconds
    numbers = [span.attributes["minutary.question.number"] for span in run.made.named("question")]
    assert sorted(numbers) == ["1", "2", "3", "4"]
    assert task.attributes["minutary.task.id"] == str(run.tasks["made"].task_id)


def test_a_retry_shows_under_its_step_with_its_error_and_its_wait(run):
    load, wait = run.made.one("load"), run.made.one("wait to retry")
    attempts = {
        span.attributes["minutary.attempt"]: span for span in run.made.named("load attempt")
    }
    assert {span.parent for span in (wait, *attempts.values())} == {load.id}
    assert [attempts[1].failed, attempts[2].failed, load.failed] == [True, False, False]
    assert wait.attributes["error.type"] == "DEPENDENCY_UNAVAILABLE"
    assert 0.1 <= wait.seconds <= 0.2


def test_a_failure_marks_its_question_its_step_and_its_task(run):
    for name in ("question", "extract", "task"):
        span = run.failed.one(name)
        assert (span.failed, span.attributes["error.type"]) == (True, "SOURCE_UNREADABLE")
    assert run.failed.one("task").attributes["minutary.question.number"] == "2"


def test_sql_and_outside_calls_are_in_the_trace(run):
    calls = [span for span in run.made if span.kind == "CLIENT"]
    statements = {(s.service, s.name) for s in calls if "db.system.name" in s.attributes}
    assert {(GATEWAY, "INSERT outbox"), (ORCHESTRATOR, "INSERT protocols")} <= statements
    answers = {(s.service, s.attributes.get("http.response.status_code")) for s in calls}
    assert {(ORCHESTRATOR, 503), (ORCHESTRATOR, 200), (SYNTHESIZER, 200)} <= answers


def test_polling_and_probing_start_no_traces(run):
    roots = {span.name for span in run.collector.spans() if not span.parent}
    assert {name for name in roots if "/api/" not in name} == {
        f"process {PREFIX}.protocol.requests"
    }


def test_messages_follow_the_messaging_conventions(run):
    process = run.made.one(f"process {PREFIX}.protocol.requests")
    send = run.made.above(process)[0]
    assert (send.kind, process.kind) == ("PRODUCER", "CONSUMER")
    for span, operation in ((send, "send"), (process, "process")):
        assert span.attributes.items() >= {
            ("messaging.system", "kafka"),
            ("messaging.operation.type", operation),
            ("messaging.destination.name", f"{PREFIX}.protocol.requests"),
            ("messaging.message.id", send.attributes["messaging.message.id"]),
        }
    assert process.attributes["messaging.consumer.group.name"].startswith(
        f"{PREFIX}.{ORCHESTRATOR}"
    )
    assert process.attributes["messaging.kafka.offset"] == 0


def test_every_reply_leads_to_the_span_that_processed_it(run):
    sent = {span.id for span in run.made.named(f"send {PREFIX}.extract.replies")}
    processed = run.made.named(f"process {PREFIX}.extract.replies")
    assert len(sent) == 3
    assert sent == {each for span in processed for each in (span.parent, *span.links)}


def test_the_final_event_carries_the_trace_on_to_its_readers(run):
    events = run.system.messages(Topic.PROTOCOL_EVENTS)
    ours = [each for each in events if each.task_id == run.tasks["made"].task_id]
    _, trace_id, span_id, _ = ours[-1].headers["traceparent"].split("-")
    (send,) = (span for span in run.made if span.id == span_id)
    assert (trace_id, send.parent) == (TRACE_ID, run.made.one("task").id)
    assert send.attributes["cloudevents.event_type"] == "minutary.ProtocolCompleted.v1"


def test_a_request_that_comes_with_no_trace_begins_one(run):
    assert run.reused.above(run.reused.one("task"))[-1].kind == "CONSUMER"


def test_a_tasks_log_lines_name_it_its_agenda_its_user_and_its_trace(run):
    task = run.tasks["made"]
    lines = [line for line in run.system.logs() if line.get("taskId") == str(task.task_id)]
    assert {line["service"] for line in lines} == {GATEWAY, ORCHESTRATOR, SYNTHESIZER}
    assert {(line["agendaId"], line["user"], line["traceId"]) for line in lines} == {
        (str(task.agenda_id), "local", TRACE_ID)
    }
    assert "The agenda service answered 503." in [line.get("reason") for line in lines]


def test_no_text_name_or_secret_is_in_a_span_a_metric_or_a_log(run):
    assert "drafts/2.docx" in run.tasks["failed"].error_message
    private = "crane", "confidential", "ames", "ruth", "finch", "harbour", "2.docx", "resolved"
    secrets = run.sandbox.token, run.system.environment["MINUTARY_DATABASE_URL"].split(":")[2][:12]
    telemetry = [b"".join(run.collector.exports).decode(errors="replace")]
    for service in run.system.services:
        telemetry += service.output(), httpx.get(f"{service.url}/metrics").text
    for text in telemetry:
        assert text
        assert not [word for word in (*private, *secrets) if word.lower() in text.lower()]


@pytest.mark.parametrize(
    ("metric", "labels", "expected"),
    [
        ("tasks_total", {"outcome": "completed"}, 2),
        ("tasks_total", {"outcome": "failed", "error_code": "SOURCE_UNREADABLE"}, 1),
        ("tasks_total", {"error_code": "INTERNAL_ERROR"}, 0),
        ("task_duration_seconds_count", {}, 3),
        ("step_duration_seconds_count", {"step": "load"}, 3),
        ("step_duration_seconds_count", {"step": "shorten"}, 1),
        ("extracts_total", {"origin": "made"}, 4),
        ("extracts_total", {"origin": "reused"}, 4 + 3),
        ("retries_total", {"step": "load", "fault": "link_down"}, 1),
        ("outside_call_duration_seconds_count", {"result": "DEPENDENCY_UNAVAILABLE"}, 1),
        ("outside_call_duration_seconds_count", {"system": "agenda-service", "result": "ok"}, 3),
        ("unfinished_tasks", {}, 0),
    ],
)
def test_the_orchestrator_counts_what_happened(run, metric, labels, expected):
    assert value(run.system.service(ORCHESTRATOR), f"minutary_{metric}", **labels) == expected


def test_no_label_holds_an_id(run):
    for service in run.system.services:
        labels = str([sample.labels for family in families(service) for sample in family.samples])
        assert not re.search("[0-9a-f]{8}", labels)


def test_each_service_needs_only_what_it_uses(run):
    def needs(service):
        (ready,) = (family for family in families(service) if family.name == "minutary_ready")
        return {sample.labels["dependency"] for sample in ready.samples}

    assert [needs(service) for service in run.system.services] == [
        {"database"},
        {"database", "kafka"},
        {"kafka"},
        {"database"},
    ]


def test_the_manual_lists_every_metric_with_its_labels(run):
    served = {
        (family.name + "_total" * (family.type == "counter"), frozenset(sample.labels) - {"le"})
        for service in run.system.services
        for family in families(service)
        for sample in family.samples
        if family.name.startswith("minutary_")
    }
    rows = re.findall(
        r"(?m)^\| `(minutary_\w+)` \|(.*?)\|", (DOCS / "observability.md").read_text()
    )
    assert served == {(name, frozenset(re.findall(r"`(\w+)`", labels))) for name, labels in rows}
