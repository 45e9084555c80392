"""Detects a consumer, a relay or a timer that has work and makes no progress.

Each part says what it is waiting for. A watchdog logs the waits that last, and fails liveness.
"""

import asyncio
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

import structlog

from minutary.telemetry.health import Check

log = structlog.get_logger()

Kind = Literal["consumers", "relays", "timers", "steps"]
LOG_SECONDS = 60


class Wait(NamedTuple):
    since: float
    reason: str
    position: object


class Progress:
    def __init__(self, kind: Kind, name: str) -> None:
        self.kind, self.name = kind, name
        self.last_error: str | None = None
        self._waits: dict[Hashable, Wait] = {}

    def waiting(self, work: Hashable, reason: str, position: object = None) -> None:
        """Notes a wait, timed from the first call for this `work` at this `position`."""
        known = self._waits.get(work)
        since = known.since if known and known.position == position else time.monotonic()
        self._waits[work] = Wait(since, reason, position)

    def done(self, work: Hashable) -> None:
        self._waits.pop(work, None)
        if not self._waits:
            self.last_error = None

    def moved(self) -> None:
        """Restarts the clock of every wait."""
        now = time.monotonic()
        self._waits = {work: wait._replace(since=now) for work, wait in self._waits.items()}

    @contextmanager
    def during(self, reason: str) -> Iterator[None]:
        self.waiting(work := object(), reason)
        try:
            yield
        finally:
            self.done(work)

    @property
    def awaited(self) -> set[Hashable]:
        return set(self._waits)

    @property
    def longest_wait(self) -> Wait | None:
        return min(self._waits.values(), key=lambda wait: wait.since, default=None)

    @property
    def stalled_seconds(self) -> float:
        wait = self.longest_wait
        return time.monotonic() - wait.since if wait else 0


_running: set[Progress] = set()
_current: ContextVar[Progress | None] = ContextVar("progress", default=None)


@contextmanager
def watched(kind: Kind, name: str) -> Iterator[Progress]:
    """Run a part under the watchdog. Errors that its tasks note are kept as its `last_error`."""
    _running.add(progress := Progress(kind, name))
    outer = _current.set(progress)
    try:
        yield progress
    finally:
        _current.reset(outer)
        _running.remove(progress)


def note_error(description: str) -> None:
    if progress := _current.get():
        progress.last_error = description


@dataclass(frozen=True)
class ProgressWatchdog:
    stuck_seconds: float

    def checks(self, *kinds: Kind) -> dict[str, Check]:
        return {kind: partial(self._is_moving, kind) for kind in kinds}

    async def run(self, stop: asyncio.Event) -> None:
        """Log each stalled part once a minute, and at once when it comes to count as stuck."""
        log_after = min(LOG_SECONDS, self.stuck_seconds)
        logged: dict[Progress, tuple[int, bool]] = {}
        while not stop.is_set():
            stalled = {
                part: (int(seconds // LOG_SECONDS), seconds >= self.stuck_seconds)
                for part in _running
                if (seconds := part.stalled_seconds) >= log_after
            }
            for part, (minutes, stuck) in stalled.items():
                if logged.get(part) != (minutes, stuck):
                    _log_stall(part, stuck)
            logged = stalled
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), 1)

    async def _is_moving(self, kind: Kind) -> bool:
        parts = (part for part in _running if part.kind == kind)
        return all(part.stalled_seconds < self.stuck_seconds for part in parts)


def _log_stall(part: Progress, stuck: bool) -> None:
    wait, write = part.longest_wait, log.error if stuck else log.warning
    write(
        "no progress",
        part=part.name,
        seconds=round(part.stalled_seconds),
        reason=wait and wait.reason,
        lastError=part.last_error,
    )
