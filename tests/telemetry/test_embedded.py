from minutary_cli.sandbox.sandbox import Sandbox
from tests.support.meetings import MeetingFolder
from tests.support.systems import minutary, running_embedded
from tests.support.waiting import wait_until
from tests.telemetry.collectors import PROMPTLY, HttpCollector
from tests.telemetry.scraping import value

SUSPENDING = {"MINUTARY_RETRIES": 0, "MINUTARY_WHEN_RETRIES_RUN_OUT": "suspend"}


def test_a_task_that_is_suspended_and_then_cancelled_shows_both(tmp_path):
    data = tmp_path / "data"
    with (
        Sandbox(MeetingFolder(tmp_path / "meeting").path, tmp_path / "ecm") as sandbox,
        HttpCollector() as collector,
        running_embedded(
            data, **sandbox.variables | collector.variables | PROMPTLY | SUSPENDING
        ) as system,
    ):
        (served,), client = system.services, system.client
        sandbox.agenda_service.set(fail_next=1)
        task_id = client.submit(sandbox.agenda_id)
        wait_until(lambda: value(served, "minutary_unfinished_tasks", phase="suspended") == 1)
        listed = minutary("status", "--data", data).stdout
        assert f"{task_id}  suspended (DEPENDENCY_UNAVAILABLE)" in listed

        client.cancel(task_id)
        trace = collector.trace(client.wait(task_id).trace_id)
        assert value(served, "minutary_tasks_total", error_code="CANCELLED") == 1
    suspension = trace.one("suspend")
    assert [
        (span.name, span.attributes["error.type"])
        for span in (suspension, *trace.above(suspension)[:2])
    ] == [
        ("suspend", "DEPENDENCY_UNAVAILABLE"),
        ("load", "CANCELLED"),
        ("task", "CANCELLED"),
    ]
