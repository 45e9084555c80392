"""Schemathesis, with every check that it has, against a gateway on PostgreSQL."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from minutary.errors import Problem
from minutary.limits import Limits
from tests.support.gateway import api_keys, meeting, running_gateway, zipped

ENTRIES, AS = api_keys(fuzzer=["credit"])
# The schema can't say which zips are meetings, so one that fits it may still be refused.
# PDF is left out: each would take seconds.
CONFIGURATION = """
[checks.positive_data_acceptance]
expected-statuses = ["2xx", "403", "404", "409", "412", "415", "422"]

[checks.negative_data_rejection]
expected-statuses = ["400", "401", "403", "404", "405", "409", "412", "415", "422"]

[parameters]
"query.format" = "docx"
"""
# The lists take an empty parameter for an absent one, as a form sends it. There is no seal here.
OPERATIONS = """
[[operations]]
include-path-regex = "^/api/v2/(decisions|actions)$"
parameters = { "query.format" = "json" }
checks.negative_data_rejection.expected-statuses = ["200", "4xx"]

[[operations]]
include-path = "/api/v2/protocol/{protocolId}/seal"
checks.not_a_server_error.expected-statuses = ["4xx", "501"]
checks.negative_data_rejection.expected-statuses = ["4xx"]
checks.positive_data_acceptance.expected-statuses = ["403", "404", "409", "501"]
"""


def stored_ids(gateway):
    rules = {"name": "Credit", "type": "credit", "rules": {"quorum": {"atLeast": "2/3"}}}
    held = meeting(time="10:00", ballotDeadline="2026-04-17 18:00", committee=rules)
    agenda_id = gateway.upload(zipped(held), AS["fuzzer"])
    task_id = gateway.submit(agenda_id, AS["fuzzer"])
    failure = Problem(code="CANCELLED", message="Cancelled.", question="1")
    gateway.change_task(task_id, status="FAILED", problem=failure)
    protocol_id = gateway.record_protocol(agenda_id)
    # Finalized, the meeting outlasts the fuzzer's DELETE.
    gateway.http.post(f"/api/v2/protocol/{protocol_id}/finalize", headers=AS["fuzzer"])
    return {"agendaId": agenda_id, "taskId": task_id, "protocolId": protocol_id}


def fuzz(url, ids, examples, folder):
    fixed = "".join(f'"path.{name}" = "{value}"\n' for name, value in ids.items())
    (folder / "schemathesis.toml").write_text(CONFIGURATION + fixed + OPERATIONS)
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{url}/openapi.json"]
    command += ["--header", f"Authorization: {AS['fuzzer']['Authorization']}", "--checks", "all"]
    command += ["--phases", "coverage,fuzzing", "--max-examples", str(examples), "--seed", "1"]
    command += ["--suppress-health-check", "too_slow"]
    root = str(Path(__file__).parents[2])
    hooks = {"SCHEMATHESIS_HOOKS": "tests.contracts.zips", "PYTHONPATH": root}
    return subprocess.run(
        command, cwd=folder, env=os.environ | hooks, capture_output=True, text=True
    )


@pytest.mark.parametrize("examples", [10, pytest.param(300, marks=pytest.mark.slow)])
@pytest.mark.parametrize("ids", [stored_ids, lambda _: {}], ids=["stored ids", "any ids"])
def test_no_request_gets_a_server_error_or_an_undeclared_answer(
    tmp_path, database_url, ids, examples
):
    limits = Limits(max_unfinished_tasks=100_000)
    with running_gateway(tmp_path, database_url, limits, api_keys=ENTRIES) as gateway:
        # No orchestrator ends the fuzzer's tasks, so `?wait=` would hold each call for minutes.
        gateway.loop.call_soon_threadsafe(gateway.stop.set)
        run = fuzz(gateway.url, ids(gateway), examples, tmp_path)
    assert run.returncode == 0, run.stdout + run.stderr
