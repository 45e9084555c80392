"""A task: one request for a protocol, with its status and progress."""

from datetime import datetime
from enum import StrEnum
from uuid import UUID

from minutary.errors import Problem
from minutary.locales.messages import message
from minutary.serialization.base_model import Model


class Status(StrEnum):
    PENDING = "PENDING"
    IN_PROGRESS = "IN_PROGRESS"
    COMPLETED = "COMPLETED"
    FAILED = "FAILED"

    @property
    def is_final(self) -> bool:
        return self in (Status.COMPLETED, Status.FAILED)


class Phase(StrEnum):
    QUEUED = "queued"
    LOADING = "loading"
    EXTRACTING = "extracting"
    SHORTENING = "shortening"
    ASSEMBLING = "assembling"
    SUSPENDED = "suspended"
    FINISHED = "finished"


class Task(Model):
    id: UUID
    agenda_id: UUID
    status: Status
    phase: Phase
    created_by: str
    committee_type: str | None
    """Unknown until an agenda service's meeting has been loaded."""
    questions_total: int
    questions_done: int
    protocol_id: UUID | None
    problem: Problem | None
    """Why the task failed or is suspended."""
    trace: dict[str, str]
    """The W3C trace headers of the request that made the task."""
    created_at: datetime
    updated_at: datetime
    completed_at: datetime | None

    @property
    def trace_id(self) -> str | None:
        return self.trace.get("traceparent", "")[3:35] or None


class QuestionProgress(Model):
    number: str
    done: bool
    reused: bool


def public_message(problem: Problem) -> str:
    """The code and the question's number: all that a user without the committee's right sees."""
    code, number = problem.code, problem.question
    if not number:
        return code
    return message("task.code_in_question", "{code} in question {number}", code=code, number=number)
