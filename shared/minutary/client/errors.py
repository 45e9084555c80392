"""What the client raises. Each is a `MinutaryError`, with its `code` and `message`."""

from minutary.errors import ErrorCode, LinkDown, MinutaryError, Refusal
from minutary.replies import ProblemDocument, TaskStatus


class ApiError(MinutaryError):
    """The gateway answered with an error. `problems` lists all that is wrong with an upload."""

    def __init__(self, document: ProblemDocument, retry_after: float | None = None) -> None:
        super().__init__(_known(document.code), document.detail)
        self.document = document
        self.status = document.status
        self.problems = document.problems or ()
        self.retry_after = retry_after


class Unreachable(LinkDown):
    """The gateway didn't answer, or something else answered in its place."""


class TaskFailed(Refusal):
    """The task ended as FAILED."""

    def __init__(self, task: TaskStatus) -> None:
        super().__init__(_known(task.error_code), task.error_message or "", task.question)
        self.task = task


class WaitExpired(MinutaryError):
    """The task had not ended when the client stopped waiting. It goes on."""

    def __init__(self, task: TaskStatus) -> None:
        reason = f": {task.suspended_reason}" if task.suspended_reason else "."
        super().__init__(ErrorCode.TIMED_OUT, f"Task {task.task_id} is still {task.phase}{reason}")
        self.task = task


def _known(code: str | None) -> ErrorCode:
    """A newer gateway may have codes that this client doesn't."""
    return ErrorCode.__members__.get(code or "", ErrorCode.INTERNAL_ERROR)
