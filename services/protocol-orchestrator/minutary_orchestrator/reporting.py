"""Writes the logs, metrics and spans of a committed transition."""

from itertools import product

import structlog

from minutary.errors import ErrorCode
from minutary.events import Fault
from minutary.runtime.request_context import acting_for
from minutary.task import Status
from minutary.telemetry.metrics import SLOW, Counter, Durations
from minutary.telemetry.tracing import continuing, trace_id, write_span
from minutary_orchestrator.saga import effects as do
from minutary_orchestrator.saga.step import Step
from minutary_orchestrator.spans import Attributes, trace_of, write_step, write_task
from minutary_orchestrator.transition import Transition

log = structlog.get_logger()

_STEPS = [step for step in Step if step is not Step.END]
_CODES = frozenset(ErrorCode)

TASKS = Counter(
    "minutary_tasks_total",
    "Tasks that have ended.",
    ("outcome", "error_code"),
    [("completed", ""), *product(["failed"], ErrorCode)],
)
TASK_TIME = Durations(
    "minutary_task_duration_seconds",
    "From a task's submission to its end.",
    ("outcome",),
    product(["completed", "failed"]),
    SLOW,
)
STEP_TIME = Durations(
    "minutary_step_duration_seconds",
    "From a step's beginning to its end, with its retries.",
    ("step",),
    product(_STEPS),
    SLOW,
)
RETRIES = Counter(
    "minutary_retries_total",
    "Steps and questions that will be tried again.",
    ("step", "fault"),
    product(_STEPS, set(Fault) - {Fault.REFUSED}),
)
EXTRACTS = Counter(
    "minutary_extracts_total",
    "Extracts that tasks have made, or found made.",
    ("origin",),
    product(["made", "reused"]),
)


def report(transition: Transition) -> None:
    task, problem = transition.task, transition.row.get("problem")
    error = problem.code if problem else None
    with acting_for(task.created_by, task.id, task.agenda_id), continuing(task.trace):
        _log(transition)
        _report_effects(transition)
        _report_step(transition, error)
        if "completed_at" in transition.row:
            _report_end(transition, error)


def _log(transition: Transition) -> None:
    problem = transition.row.get("problem")
    for entry in transition.entries:
        if entry.action == "retry":
            log.warning("will try again", step=entry.subject, errorCode=entry.result)
        elif entry.system == "task":
            why = {"errorCode": problem.code, "question": problem.question} if problem else {}
            log.info(f"task {entry.action} changed", **{entry.action: entry.result}, **why)


def _report_effects(transition: Transition) -> None:
    for effect in transition.effects:
        match effect:
            case do.SavePlan(plan):
                EXTRACTS.add("reused", amount=sum(each.reused for each in plan.questions))
            case do.SaveExtract():
                EXTRACTS.add("made")
            case do.SaveBlocks(pieces):
                EXTRACTS.add("made", amount=len(pieces))
            case do.NoteRetry():
                _report_retry(transition, effect)


def _report_retry(transition: Transition, retry: do.NoteRetry) -> None:
    failure, now = retry.failure, transition.now
    RETRIES.add(failure.step, failure.fault)
    waiting = transition.after.open.get(failure.turn) if transition.after else None
    attributes: Attributes = {"minutary.attempt": failure.attempt}
    if number := failure.problem.question:
        attributes["minutary.question.number"] = number
    step, due = trace_of(transition.task, failure.step), waiting.due if waiting else None
    write_span("wait to retry", step, now, due or now, attributes, error=failure.problem.code)


def _report_step(transition: Transition, error: str | None) -> None:
    task, before, after, now = transition.task, transition.before, transition.after, transition.now
    if before is None:
        return
    if after is None or after.step is not before.step:
        write_step(task, before.step, before.step_began, now, error)
        seconds = (now - before.step_began).total_seconds()
        STEP_TIME.add(seconds, before.step, trace_id=trace_id())
    elif after.suspended and not before.suspended:
        write_span("suspend", trace_of(task, before.step), now, now, error=error)


def _report_end(transition: Transition, error: str | None) -> None:
    task, row, now = transition.task, transition.row, transition.now
    outcome = Status(row["status"]).lower()
    # A code that came in a reply could be anything, and a label's values must be few.
    TASKS.add(outcome, (error if error in _CODES else ErrorCode.INTERNAL_ERROR) if error else "")
    TASK_TIME.add((now - task.created_at).total_seconds(), outcome, trace_id=trace_id())
    facts: Attributes = {"minutary.questions.done": row.get("questions_done", task.questions_done)}
    if error and (number := row["problem"].question):
        facts["minutary.question.number"] = number
    write_task(task, now, facts, error)
