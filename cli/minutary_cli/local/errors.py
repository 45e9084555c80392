"""The errors of a local server that can't start."""

from pathlib import Path

from minutary.errors import ErrorCode, MinutaryError
from minutary.locales.messages import message
from minutary.locales.os_errors import os_reason

_ERROR_MARKERS = ("FATAL", "PANIC", "[ERROR]", "Exception:", "error:")


class CannotStart(MinutaryError):
    def __init__(self, text: str) -> None:
        super().__init__(ErrorCode.DEPENDENCY_UNAVAILABLE, text)


def cannot_keep_data(folder: Path, error: OSError) -> CannotStart:
    text = message(
        "local.data_unwritable",
        "Can't keep data in {folder}: {reason}.",
        folder=folder,
        reason=os_reason(error),
    )
    return CannotStart(text)


def data_in_use(folder: Path) -> str:
    return message(
        "local.data_in_use",
        "Another Minutary is using {folder}. Stop it, or choose another folder with --data.",
        folder=folder,
    )


def cause_in(output: str) -> str:
    """Returns the line of a program's output that most likely says why it failed."""
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    for place, line in enumerate(lines):
        if any(word in line for word in _ERROR_MARKERS):
            # After a colon, the cause is on the next line.
            return " ".join(lines[place : place + 1 + line.endswith(":")])[:700]
    return lines[-1][:700] if lines else message("local.no_output", "it printed nothing")
