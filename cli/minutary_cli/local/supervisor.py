"""Restarts child processes that die."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self

from minutary.errors import MinutaryError
from minutary.locales.messages import message
from minutary_cli.local.child import Child

_POLL_SECONDS = 0.1
_LONGEST_PAUSE = 30.0
# A child that dies sooner than this after a restart is in a loop, and waits longer each time.
_STEADY_AFTER = 5.0


@dataclass
class _RestartState:
    held: int = 0
    pause: float = 0.0
    restarted_at: float = -_STEADY_AFTER
    due: float | None = None

    def plan_restart(self, now: float) -> None:
        steady = now - self.restarted_at >= _STEADY_AFTER
        self.pause = 0.0 if steady else min(max(self.pause * 2, 0.25), _LONGEST_PAUSE)
        self.due = now + self.pause


class Supervisor:
    """Restarts dead children from a thread, inside the `with` block. It never stops them."""

    def __init__(self, children: Iterable[Child], report: Callable[[str], None]) -> None:
        self._states = {child: _RestartState() for child in children}
        self._report = report
        self._lock = threading.Lock()
        self._finished = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="supervisor", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._finished.set()
        self._thread.join()

    @contextmanager
    def leaving_alone(self, child: Child) -> Iterator[None]:
        """Inside the block, a child that is stopped or killed stays down."""
        with self._lock:
            self._states[child].held += 1
        try:
            yield
        finally:
            with self._lock:
                self._states[child].held -= 1

    def _watch(self) -> None:
        while not self._finished.wait(_POLL_SECONDS):
            for child, state in self._states.items():
                with self._lock:
                    if not state.held and not child.running:
                        self._restart_when_due(child, state, time.monotonic())

    def _restart_when_due(self, child: Child, state: _RestartState, now: float) -> None:
        if state.due is None:
            state.plan_restart(now)
            text = message(
                "up.restarting",
                "{name} ended with status {status}; starting it again. See {log}",
                name=child.name,
                status=child.exit_status,
                log=child.log,
            )
            self._report(text)
        elif now >= state.due:
            state.due, state.restarted_at = None, now
            try:
                child.revive()
            except (MinutaryError, OSError) as error:
                self._report(str(error))
