"""Helpers for running, waiting for and cancelling several asyncio tasks."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
AT_ONCE = 32


async def concurrently(
    call: Callable[[Item], Awaitable[Result]], items: Sequence[Item], at_once: int = AT_ONCE
) -> list[Result]:
    """Calls `call` on each item, and returns the results in order. An error stops the rest."""
    results: dict[int, Result] = {}
    waiting = iter(enumerate(items))

    async def take_next() -> None:
        for index, item in waiting:
            results[index] = await call(item)
            await asyncio.sleep(0)

    await together(*(take_next() for _ in range(min(at_once, len(items)))))
    return [results[index] for index in range(len(items))]


async def pause(seconds: float | None, *wakers: asyncio.Event) -> None:
    """Wait that long, or until one of `wakers` is set."""
    waits = [asyncio.create_task(waker.wait()) for waker in wakers]
    try:
        await asyncio.wait(waits, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for wait in waits:
            wait.cancel()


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
