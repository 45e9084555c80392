"""The problems that end a task carry an id and parameters, so that they can be translated."""

import re
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest

from minutary.errors import Problem
from minutary.locales.translation import translate
from minutary_orchestrator.saga import messages as on
from minutary_orchestrator.saga.process import UNANSWERED, decide, start
from minutary_orchestrator.saga.state import Saga
from minutary_orchestrator.settings import SagaSettings

NOW = datetime(2026, 4, 18, tzinfo=UTC)


def failure(received, suspended=None):
    """Why the saga fails on `received`, with the saga and the problem stored on the way."""
    saga, _ = start(uuid4(), SagaSettings().rules, NOW)
    saga.suspended = suspended
    stored = Saga.model_validate_json(saga.model_dump_json())
    _, (fail,) = decide(stored, received, NOW + timedelta(days=365))
    return Problem.model_validate_json(fail.problem.model_dump_json())


@pytest.mark.parametrize(
    ("received", "suspended", "message_id"),
    [
        (on.Cancel(), None, "saga.cancelled"),
        (on.Tick(), None, "saga.deadline_passed"),
        (on.Tick(), UNANSWERED, "saga.deadline_passed"),
    ],
)
def test_a_failure_has_its_id_and_reads_in_russian(received, suspended, message_id):
    problem = failure(received, suspended)
    assert problem.id == message_id
    assert re.findall("[a-z]+", translate(problem.message, "ru")) == []


def test_a_reason_that_an_earlier_release_stored_is_kept_as_it_is():
    problem = failure(on.Tick(), Problem(code="TIMED_OUT", message="Nobody answered."))
    assert problem.message.endswith(" It was suspended: Nobody answered.")
    assert translate(problem.message, "ru").endswith(" Причина: Nobody answered.")
