"""A task's history: its changes of status and its exchanges with outside systems."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from minutary.errors import ErrorCode, MinutaryError
from minutary.runtime import clock
from minutary.serialization.base_model import Model
from minutary.telemetry.metrics import QUICK, Durations

System = Literal["task", "agenda-service", "file-store"]

_CALLS = ("agenda-service", "load"), ("file-store", "load"), ("file-store", "save")
CALL_TIME = Durations(
    "minutary_outside_call_duration_seconds",
    "Calls that tasks make to the agenda service and the file store.",
    ("system", "action", "result"),
    [(*call, result) for call in _CALLS for result in ("ok", ErrorCode.DEPENDENCY_UNAVAILABLE)],
    QUICK,
)


class JournalEntry(Model):
    """One line of history. It holds no document text and no secret."""

    at: datetime
    system: System
    action: str
    """For the task: `status`, `phase` or `retry`. For an outside system: `load` or `save`."""
    subject: str | None = None
    """The file's key, the agenda's id, or the step that is tried again."""
    result: str
    """The new status or phase, `ok`, or an error code."""
    duration_ms: float | None = None


@dataclass
class Exchange:
    """A call to an outside system that is under way. A save sets `subject` from the answer."""

    subject: str | None


class Journal:
    """Collects entries until they can be stored along with the result of the work."""

    def __init__(self) -> None:
        self.entries: list[JournalEntry] = []

    @contextmanager
    def exchange(
        self, system: System, action: str, subject: str | None = None
    ) -> Iterator[Exchange]:
        """Times the call made in the block, and adds an entry with its result."""
        exchange, at, started = Exchange(subject), clock.now(), time.perf_counter()
        result: str = ErrorCode.CANCELLED
        try:
            yield exchange
            result = "ok"
        except Exception as error:
            result = error.code if isinstance(error, MinutaryError) else ErrorCode.INTERNAL_ERROR
            raise
        finally:
            seconds = time.perf_counter() - started
            CALL_TIME.add(seconds, system, action, result)
            self.entries.append(
                JournalEntry(
                    at=at,
                    system=system,
                    action=action,
                    subject=exchange.subject,
                    result=result,
                    duration_ms=round(seconds * 1000, 1),
                )
            )
