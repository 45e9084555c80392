"""Why a local server can't run."""

from minutary.errors import ErrorCode, MinutaryError

_ALARMS = ("FATAL", "PANIC", "[ERROR]", "Exception:", "error:")


class CannotStart(MinutaryError):
    def __init__(self, message: str) -> None:
        super().__init__(ErrorCode.DEPENDENCY_UNAVAILABLE, message)


def telling_line(output: str) -> str:
    """The line of a program's output that most likely says why it failed."""
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    for place, line in enumerate(lines):
        if any(word in line for word in _ALARMS):
            # After a colon, the cause is on the next line.
            return " ".join(lines[place : place + 1 + line.endswith(":")])[:700]
    return lines[-1][:700] if lines else "it printed nothing"
