"""The examples of docs/integration.md, as they are printed."""

import json
import subprocess
import sys
import zipfile
from uuid import UUID, uuid4

import httpx
import pytest

from minutary.client import Client
from tests.integration.company import EXAMPLES
from tests.support.manual import example
from tests.support.meetings import text_in
from tests.support.oidc import bearer
from tests.support.systems import clean_environment

INTERPRETERS = {"sh": ["sh", "-ec"], "python": [sys.executable, "-c"]}


@pytest.fixture
def run(company, tmp_path):
    (tmp_path / "examples").symlink_to(EXAMPLES)
    kafka = company.kafka.bootstrap_servers
    known = {"URL": company.url, "TOKEN": company.api_key, "KAFKA": kafka, "PREFIX": "minutary"}

    def run(heading, language, **variables):
        command = [*INTERPRETERS[language], example("integration.md", heading, language)]
        environment = clean_environment(**known, **variables)
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=120
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.mark.programs
def test_with_curl(run, tmp_path):
    run("With curl", "sh")
    assert "Волжский элеватор" in text_in(tmp_path / "protocol.docx")
    assert "Северная верфь" in text_in(tmp_path / "extract-1.docx")
    with zipfile.ZipFile(tmp_path / "everything.zip") as archive:
        assert len(json.loads(archive.read("protocol.json"))["questions"]) == 8


def test_changing_a_meeting(run):
    changed, needed = run("Changing a meeting", "python").splitlines()
    assert (changed, needed.startswith("['date'")) == ("['place']", True)


def test_from_python(run, tmp_path):
    assert run("From Python", "python").startswith("1 adopted\n")
    assert "RESOLVED" in text_in(tmp_path / "minutes.docx")


def test_the_error_is_as_shown(company):
    shown = json.loads(example("integration.md", "Errors", "json"))
    url = f"{company.url}/api/v2/agendas/00000000-0000-4000-8000-000000000000"
    traced = {"traceparent": f"00-{shown['traceId']}-{'1' * 16}-01"}
    assert httpx.get(url, headers=bearer(company.api_key) | traced).json() == shown


@pytest.mark.programs
def test_kcat_asks_and_the_cloudevents_sdk_reads_the_result(run, company):
    completing, failing = str(uuid4()), str(uuid4())
    run("Through Kafka", "sh", TASK=completing, AGENDA=str(company.sandbox.agenda_id))
    run("Through Kafka", "sh", TASK=failing, AGENDA=str(uuid4()))
    protocol_id = UUID(run("Reading the result", "python", TASK=completing).strip())
    assert run("Reading the result", "python", TASK=failing) == "AGENDA_NOT_FOUND\n"
    with Client(company.url, company.api_key) as client:
        task = client.status(completing)
    assert (task.protocol_id, task.created_by) == (protocol_id, "loan-office")
