"""Loops that keep a service's parts running until it stops, and retry through outages."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import TypeVar

import structlog

from minutary.errors import LinkDown, Refusal
from minutary.runtime.concurrency import pause
from minutary.telemetry.progress import Progress, note_error

log = structlog.get_logger()
Result = TypeVar("Result")
MAX_BACKOFF_SECONDS = 5.0


def backoff(failures: int) -> float:
    return min(MAX_BACKOFF_SECONDS, 0.1 * 2.0 ** min(failures, 10)) * random.uniform(0.5, 1)


async def repeat(
    name: str,
    step: Callable[[], Awaitable[bool]],
    stop: asyncio.Event,
    *,
    every: float,
    nudge: asyncio.Event | None = None,
    progress: Progress | None = None,
) -> None:
    """Run `step` until `stop`: at once while it finds work, else `every` seconds or when nudged.

    Errors are logged and retried. Only a `Refusal`, such as a full disk, ends the loop.
    `progress` counts the time for which no step has succeeded.
    """
    nudge, failures = nudge or asyncio.Event(), 0
    while not stop.is_set():
        nudge.clear()
        if progress:
            progress.waiting(
                step, "its step keeps failing" if failures else "its step has not ended"
            )
        try:
            busy, failures = await step(), 0
        except Refusal:
            raise
        except Exception as error:
            failures += 1
            _report(name, error)
            await pause(backoff(failures), stop)
        else:
            if progress:
                progress.done(step)
            if not busy:
                await pause(every, stop, nudge)


async def retry_while_down(
    name: str, call: Callable[[], Awaitable[Result]], stop: asyncio.Event
) -> Result:
    """Try `call` for as long as its link is down. After `stop`, the `LinkDown` is raised."""
    failures = 0
    while True:
        try:
            return await call()
        except LinkDown as error:
            failures += 1
            _report(name, error)
            await pause(backoff(failures), stop)
            if stop.is_set():
                raise


def _report(name: str, error: Exception) -> None:
    if isinstance(error, LinkDown):
        note_error(error.message)
        log.warning("waiting for a dependency", part=name, reason=error.message)
    else:
        note_error(type(error).__name__)
        log.error("unexpected error", part=name, exc_info=error)
