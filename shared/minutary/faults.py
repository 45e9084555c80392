"""Telling the saga about an error: which kind it is, and what a secretary should read."""

from typing import NamedTuple

import structlog

from minutary.errors import ErrorCode, LinkDown, Problem, Refusal, WorkerCrashed, disk_full
from minutary.events import Fault

log = structlog.get_logger()


class Diagnosis(NamedTuple):
    fault: Fault
    problem: Problem
    retry_after: float | None = None


def diagnose(error: Exception) -> Diagnosis:
    """An error of our own is logged here, since the task's message can't say where it was."""
    match disk_full(error) or error:
        case Refusal() as refusal:
            return Diagnosis(Fault.REFUSED, refusal.problem)
        case LinkDown() as down:
            return Diagnosis(Fault.LINK_DOWN, down.problem, down.retry_after)
        case WorkerCrashed() as crash:
            log.error("a worker crashed", question=crash.question, frames=crash.frames)
            return Diagnosis(Fault.CRASHED, crash.problem)
    log.error("unexpected error", exc_info=error)
    message = f"Minutary failed ({type(error).__name__}). The service's log says where."
    return Diagnosis(Fault.CRASHED, Problem(code=ErrorCode.INTERNAL_ERROR, message=message))
