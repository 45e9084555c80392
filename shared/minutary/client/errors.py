"""The client's exceptions. Each is a `MinutaryError`, with a `code`, `message` and `problem`."""

from minutary.errors import ErrorCode, LinkDown, MinutaryError, Refusal
from minutary.locales.messages import message
from minutary.replies import ProblemDocument, TaskStatus


class ApiError(MinutaryError):
    """The gateway answered with an error. `problems` lists all that is wrong with an upload."""

    def __init__(self, document: ProblemDocument, retry_after: float | None = None) -> None:
        super().__init__(_error_code(document.code), document.detail)
        self.document = document
        self.status = document.status
        self.problems = document.problems or ()
        self.path = document.path
        self.retry_after = retry_after


class Unreachable(LinkDown):
    """The gateway didn't answer, or something else answered in its place."""


class TaskFailed(Refusal):
    """The task ended as FAILED."""

    def __init__(self, task: TaskStatus) -> None:
        super().__init__(_error_code(task.error_code), task.error_message or "", task.question)
        self.task = task
        self.path = task.problem.path if task.problem else None


class WaitExpired(MinutaryError):
    """The task had not ended when the client stopped waiting. It goes on."""

    def __init__(self, task: TaskStatus) -> None:
        if task.suspended_reason:
            text = message(
                "client.still_suspended",
                "Task {task} is still suspended: {reason}",
                task=task.task_id,
                reason=task.suspended_reason,
            )
        else:
            text = message(
                "client.still_running",
                "Task {task} is still {phase}.",
                task=task.task_id,
                phase=task.phase,
            )
        super().__init__(ErrorCode.TIMED_OUT, text)
        self.task = task


def _error_code(code: str | None) -> ErrorCode:
    """Returns INTERNAL_ERROR for a code that only a newer gateway knows."""
    return ErrorCode.__members__.get(code or "", ErrorCode.INTERNAL_ERROR)
