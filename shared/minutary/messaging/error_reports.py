"""Classifies an exception for the saga: refused, link down or crashed, with its problem."""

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
    """Classifies `error`. It logs outages and crashes, since the saga keeps little of them."""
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
