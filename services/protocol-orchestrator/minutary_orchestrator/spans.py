"""Writes the trace spans of a task and of its steps.

They outlast transactions and processes, so each is written when it ends, by whichever orchestrator
sees that. Their ids follow from the task's, which lets children name them beforehand.
"""

from datetime import datetime

from minutary.telemetry.tracing import future_span_headers, write_span
from minutary_orchestrator.saga.step import Step
from minutary_orchestrator.storage.sagas import TaskRow

Attributes = dict[str, str | int]


def trace_of(task: TaskRow, step: Step | None = None) -> dict[str, str]:
    """The headers of that step's span, or of the task's."""
    return future_span_headers(task.trace, _identity(task, step))


def write_task(task: TaskRow, ended: datetime, facts: Attributes, error: str | None) -> None:
    attributes = {"minutary.task.id": str(task.id), "minutary.agenda.id": str(task.agenda_id)}
    identity, began = _identity(task, None), task.created_at
    write_span("task", task.trace, began, ended, attributes | facts, error=error, identity=identity)


def write_step(
    task: TaskRow, step: Step, began: datetime, ended: datetime, error: str | None
) -> None:
    write_span(
        step.value, trace_of(task), began, ended, error=error, identity=_identity(task, step)
    )


def _identity(task: TaskRow, step: Step | None) -> str:
    return f"{task.id} {step or 'task'}"
