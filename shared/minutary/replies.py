"""The bodies of the REST API's answers, as the gateway writes them and the client reads them.

The docstrings here are the descriptions in the published OpenAPI document.
"""

import datetime as dt
from typing import Self
from uuid import UUID

from pydantic import ConfigDict, JsonValue, model_validator

from minutary.errors import Problem
from minutary.journal import JournalEntry
from minutary.locales.messages import Message
from minutary.meeting.differences import Difference
from minutary.record import Version
from minutary.serialization.base_model import Model, optional
from minutary.task import Phase, QuestionProgress, Status


class Reply(Model):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Accepted(Reply):
    """The request is stored, and the orchestrator will act on it."""

    task_id: UUID
    status: Status


class TaskStatus(Reply):
    """How far a task has come. Fields that have no value are left out."""

    task_id: UUID
    agenda_id: UUID
    status: Status
    phase: Phase
    questions_total: int
    """0 until the agenda has been loaded."""
    questions_done: int
    protocol_id: UUID | None = None
    """Only when COMPLETED."""
    error_code: str | None = None
    """Only when FAILED."""
    error_message: str | None = None
    """Only when FAILED. A caller with no right to the committee gets the code and the number."""
    suspended_reason: str | None = None
    """Only while the phase is `suspended`."""
    question: str | None = None
    """The number of the question that the error or the suspension is about."""
    problem: Problem | None = None
    """The error or the suspension as data. Only for a caller with the right to the committee."""
    created_by: str
    created_at: dt.datetime
    updated_at: dt.datetime
    completed_at: dt.datetime | None = None
    """When it became COMPLETED or FAILED."""
    trace_id: str | None = None

    @model_validator(mode="after")
    def _make_reason_translatable(self) -> Self:
        for field in ("error_message", "suspended_reason"):
            if self.problem and self.__dict__[field]:
                self.__dict__[field] = self.problem.message
        return self


class TaskPage(Reply):
    """Tasks, the newest first."""

    items: tuple[TaskStatus, ...]
    next_cursor: str | None = None
    """Pass it as `cursor` for the next page. Left out on the last."""


class TaskQuestions(Reply):
    """A task's questions in the agenda's order; none until the agenda has been loaded."""

    items: tuple[QuestionProgress, ...]


class TaskJournal(Reply):
    """A task's history, the oldest entry first."""

    items: tuple[JournalEntry, ...]


class Uploaded(Reply):
    """The meeting is stored."""

    agenda_id: UUID
    revision: int
    problems: tuple[Problem, ...]
    """A task on this revision will fail until these are mended."""
    warnings: tuple[Problem, ...]


class AgendaSummary(Reply):
    """A meeting that was uploaded, or loaded from the agenda service by a task."""

    agenda_id: UUID
    committee_type: str
    committee: str
    organization: str | None = None
    number: str
    date: dt.date
    questions_total: int
    revision: int
    """The latest upload; 0 for the agenda service's meetings."""
    protocol_id: UUID | None = None
    """The current protocol."""
    finalized_protocol_id: UUID | None = None
    """The protocol that was finalized last."""
    updated_at: dt.datetime
    out_of_date: bool = optional(False)
    """Whether the meeting, a file or a template has changed since the current protocol."""
    unfinished: bool = optional(False)
    """Whether a required value is missing, or a value can't be read."""
    blank: tuple[str, ...] = optional(())
    """The fields here that an unfinished meeting lacks. They hold `?`, or the date 0001-01-01."""


class AgendaPage(Reply):
    """Agendas, the latest changed first."""

    items: tuple[AgendaSummary, ...]
    next_cursor: str | None = None
    """Pass it as `cursor` for the next page. Left out on the last."""


class RevisionSummary(Reply):
    """Who changed a meeting, when, and how."""

    revision: int
    created_by: str
    created_at: dt.datetime
    changes: tuple[Difference, ...] | None = None
    """The first 100. Left out for a first revision, and for one stored by release 1.0.0."""
    changes_total: int | None = None
    restored_from: int | None = None
    """The earlier revision that this one went back to."""


class RevisionPage(Reply):
    """An agenda's revisions, the newest first."""

    items: tuple[RevisionSummary, ...]
    next_cursor: str | None = None
    """Pass it as `cursor` for the next page. Left out on the last."""


class Versions(Reply):
    """An agenda's protocols, the oldest first."""

    items: tuple[Version, ...]


class ProblemDocument(Reply):
    """An error, after RFC 9457."""

    type: str = "about:blank"
    title: str
    """The HTTP status in words."""
    status: int
    detail: str
    """What is wrong and what to do."""
    code: str
    """Stable, for programs to act on."""
    problems: tuple[Problem, ...] | None = None
    """Everything that is wrong with a refused upload."""
    id: str | None = None
    """Which sentence `detail` is, such as `api.task_not_found`. Finer than `code`."""
    params: dict[str, JsonValue] | None = None
    """What fills that sentence. `where` holds the places before it, and `then` what follows."""
    path: str | None = None
    """The meeting's field that is at fault, such as `questions[2].votes.belov`."""
    trace_id: str | None = None

    @model_validator(mode="after")
    def _make_detail_translatable(self) -> Self:
        self.__dict__["detail"] = Message(self.detail, self.id, self.params)
        return self
