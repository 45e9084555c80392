"""Telling the saga about an error: which kind it is, and what a secretary should read."""

from typing import NamedTuple

import structlog

from minutary.errors import ErrorCode, LinkDown, Problem, Refusal, WorkerCrashed, disk_full
from minutary.events import Fault
from minutary.locales.messages import message

log = structlog.get_logger()


class Diagnosis(NamedTuple):
    fault: Fault
    problem: Problem
    retry_after: float | None = None


def diagnose(error: Exception) -> Diagnosis:
    """Outages and errors of our own are logged here: the saga keeps too little of them."""
    match disk_full(error) or error:
        case Refusal() as refusal:
            return Diagnosis(Fault.REFUSED, refusal.problem)
        case LinkDown() as down:
            log.warning("a dependency is unavailable", reason=down.message)
            return Diagnosis(Fault.LINK_DOWN, down.problem, down.retry_after)
        case WorkerCrashed() as crash:
            log.error("a worker crashed", question=crash.question, frames=crash.frames)
            return Diagnosis(Fault.CRASHED, crash.problem)
    log.error("unexpected error", exc_info=error)
    text = message(
        "task.internal_error",
        "Minutary failed ({error}). The service's log says where.",
        error=type(error).__name__,
    )
    return Diagnosis(Fault.CRASHED, Problem(code=ErrorCode.INTERNAL_ERROR, message=text))
