"""Why a local server can't run."""

from minutary.errors import ErrorCode, MinutaryError

_ALARMS = ("FATAL", "PANIC", "[ERROR]", "Exception:", "error:")


class CannotStart(MinutaryError):
    def __init__(self, message: str) -> None:
        super().__init__(ErrorCode.DEPENDENCY_UNAVAILABLE, message)


def telling_line(output: str) -> str:
    """The line of a program's output that most likely says why it failed."""
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    alarming = [line for line in lines if any(word in line for word in _ALARMS)]
    return (alarming[:1] or lines or ["it printed nothing"])[-1][:500]
