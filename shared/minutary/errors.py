"""Error codes, `Problem` (an error or a warning as data), and Minutary's exceptions.

There are three kinds of error: the data or the peer said no (`Refusal`), the link is down
(`LinkDown`), and our own code raised (any other exception).
"""

import errno
from collections.abc import Sequence
from enum import StrEnum
from typing import Any, Self

from pydantic import Field, JsonValue, model_validator

from minutary.locales.messages import Message, followed_by, message, plural
from minutary.serialization.base_model import Model


class ErrorCode(StrEnum):
    AGENDA_NOT_FOUND = "AGENDA_NOT_FOUND"
    CONTRACT_MISMATCH = "CONTRACT_MISMATCH"
    SOURCE_NOT_FOUND = "SOURCE_NOT_FOUND"
    SOURCE_UNREADABLE = "SOURCE_UNREADABLE"
    SOURCE_CHANGED = "SOURCE_CHANGED"
    FORBIDDEN = "FORBIDDEN"
    TEMPLATE_ERROR = "TEMPLATE_ERROR"
    LIMIT_EXCEEDED = "LIMIT_EXCEEDED"
    DEPENDENCY_UNAVAILABLE = "DEPENDENCY_UNAVAILABLE"
    TIMED_OUT = "TIMED_OUT"
    CANCELLED = "CANCELLED"
    PROTOCOL_FINALIZED = "PROTOCOL_FINALIZED"
    STORAGE_FULL = "STORAGE_FULL"
    INTERNAL_ERROR = "INTERNAL_ERROR"
    # These answer an HTTP request, and never fail a task.
    UNAUTHENTICATED = "UNAUTHENTICATED"
    INVALID_REQUEST = "INVALID_REQUEST"
    NOT_FOUND = "NOT_FOUND"
    CONFLICT = "CONFLICT"
    PDF_INCOMPLETE = "PDF_INCOMPLETE"
    FONT_MISSING = "FONT_MISSING"
    SIGNATURE_REFUSED = "SIGNATURE_REFUSED"
    SIGNATURE_NOTE = "SIGNATURE_NOTE"


class OmissionReason(StrEnum):
    HEADING = "heading"
    ATTENDANCE = "attendance"
    SIGNATURE = "signature"
    CERTIFICATION = "certification"
    STAMP = "stamp"
    LABEL = "label"
    APPROVAL_SHEET = "approval_sheet"
    OUTSIDE_BOOKMARK = "outside_bookmark"
    OUTSIDE_PATTERNS = "outside_patterns"


class Omission(Model):
    """Neighbouring lines of a Word file that were left out of the record."""

    reason: OmissionReason
    first_words: str
    lines: int
    """Paragraphs and table rows, less the blank ones."""
    words: int
    tables: int = 0
    pictures: int = 0


class Problem(Model):
    """An error or a warning. `message` is whole: it names the question and the file itself."""

    code: str
    message: str
    question: str | None = None
    file: str | None = None
    line: int | None = None
    left_out: tuple[Omission, ...] = Field(default=(), exclude_if=lambda parts: not parts)
    """What was cut from the file, where the warning is about that."""
    id: str | None = Field(default=None, exclude_if=lambda value: value is None)
    """Which sentence `message` is, such as `disk.full`. Finer than `code`."""
    params: dict[str, JsonValue] = Field(default={}, exclude_if=lambda value: not value)
    """What fills that sentence. `where` holds the places before it, and `then` what follows."""
    path: str | None = Field(default=None, exclude_if=lambda value: value is None)
    """The meeting's field that is at fault, such as `questions[2].votes.belov`."""

    @model_validator(mode="before")
    @classmethod
    def _take_data_from_message(cls, fields: Any) -> Any:
        text = fields.get("message") if isinstance(fields, dict) else None
        return (
            fields | {"id": text.id, "params": text.params} if isinstance(text, Message) else fields
        )

    @model_validator(mode="after")
    def _keep_data_in_message(self) -> Self:
        """Makes `message` a `Message`, which can be translated or put inside another error."""
        self.__dict__["message"] = Message(self.message, self.id, self.params)
        return self

    def with_message(self, text: str, **changes: object) -> Self:
        """A copy that says `text`. `model_copy` would keep the old id and parameters."""
        return self.model_validate(
            self.__dict__ | {"id": None, "params": {}, "message": text} | changes
        )

    def __hash__(self) -> int:
        return hash((self.code, self.message, self.question, self.file, self.line))


UNHANDLED = Problem(
    code=ErrorCode.INTERNAL_ERROR,
    message=message(
        "task.unhandled_message",
        "A message of this task could not be handled. "
        "The services' logs and `minutary dead-letters` say why.",
    ),
)


class MinutaryError(Exception):
    """An error with a stable code, and the number of the question it is about, if any."""

    warnings: tuple[Problem, ...] = ()
    """What `minutary.generate` had warned of by the time that it failed."""
    path: str | None = None
    """The meeting's field that is at fault, as in `Problem`."""

    def __init__(self, code: ErrorCode, message: str, question: str | None = None) -> None:
        super().__init__(code, message, question)
        self.code = code
        self.message = message
        self.question = question

    def __str__(self) -> str:
        return self.message

    def __reduce__(self) -> tuple[Any, ...]:
        # Errors cross from worker processes, whatever arguments a subclass takes.
        return Exception.__new__, (type(self), *self.args), self.__dict__

    @property
    def problem(self) -> Problem:
        """The error as data, with its message's `id` and `params`."""
        return Problem(code=self.code, message=self.message, question=self.question, path=self.path)


class Refusal(MinutaryError):
    """The data are bad or the peer said no: trying again would change nothing."""


class Problems(Refusal):
    """Several refusals found in one pass. The first gives the code."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        first, more = problems[0], len(problems) - 1
        rest = plural("problems.more", "(and {count:,} more)", "(and {count:,} more)", more)
        text = followed_by(first.message, rest if more else None)
        super().__init__(ErrorCode(first.code), text, first.question)
        self.problems, self.path = tuple(problems), first.path


class LinkDown(MinutaryError):
    """An outside system did not answer, or asked us to come back in `retry_after` seconds."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(ErrorCode.DEPENDENCY_UNAVAILABLE, message)
        self.retry_after = retry_after


class WorkerLost(MinutaryError):
    """A worker process gave no result. The message is to follow the name of what it worked on."""


class WorkerExhausted(WorkerLost, Refusal):
    """The job took more time or memory than a worker has, and would again."""


class WorkerCrashed(WorkerLost):
    """The process died, or our code raised in it. `frames` says where, and quotes no data."""

    def __init__(self, message: str, frames: str = "") -> None:
        super().__init__(ErrorCode.INTERNAL_ERROR, message)
        self.frames = frames


def disk_full(error: BaseException) -> Refusal | None:
    """Returns a STORAGE_FULL refusal if `error` says that there is no room to write."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        text = message("disk.full", "The disk is full. Free some space and try again.")
        return Refusal(ErrorCode.STORAGE_FULL, text)
    return None
