"""How a service's parts keep running: until told to stop, and through outages."""

import asyncio
import random
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import structlog

from minutary.errors import LinkDown, Refusal
from minutary.telemetry.progress import Progress, note_error

log = structlog.get_logger()
Result = TypeVar("Result")
LONGEST_PAUSE = 5.0


async def pause(seconds: float | None, *wakers: asyncio.Event) -> None:
    """Wait that long, or until one of `wakers` is set."""
    waits = [asyncio.create_task(waker.wait()) for waker in wakers]
    try:
        await asyncio.wait(waits, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for wait in waits:
            wait.cancel()


def backoff(failures: int) -> float:
    return min(LONGEST_PAUSE, 0.1 * 2.0 ** min(failures, 10)) * random.uniform(0.5, 1)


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

    Errors are logged and outlasted. Only a `Refusal`, such as a full disk, ends the loop.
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


async def outlast(name: str, call: Callable[[], Awaitable[Result]], stop: asyncio.Event) -> Result:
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


async def together(*parts: Awaitable[object]) -> None:
    """Run all parts. The first error cancels the rest and is raised as itself."""
    running = [asyncio.ensure_future(part) for part in parts]
    try:
        await asyncio.gather(*running)
    finally:
        await cancel(*running)


@asynccontextmanager
async def background() -> AsyncIterator[asyncio.TaskGroup]:
    """A task group whose first error is raised as itself, so that callers can tell its kind."""
    try:
        async with asyncio.TaskGroup() as group:
            yield group
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None


async def cancel(*running: asyncio.Future[Any]) -> None:
    for part in running:
        part.cancel()
    with suppress(Exception):
        await asyncio.gather(*running, return_exceptions=True)


def _report(name: str, error: Exception) -> None:
    if isinstance(error, LinkDown):
        note_error(error.message)
        log.warning("waiting for a dependency", part=name, reason=error.message)
    else:
        note_error(type(error).__name__)
        log.error("unexpected error", part=name, exc_info=error)
