"""Runs a server until SIGTERM or SIGINT, and then gives it time to finish its work."""

import asyncio
import signal
from collections.abc import Awaitable, Callable

import structlog

from minutary.errors import LinkDown
from minutary.runtime.concurrency import cancel
from minutary.workers.temporary import own_temporary_folder

log = structlog.get_logger()

DRAIN_SECONDS = 25
"""Less than the 30 that Kubernetes allows. What is cut off is delivered again."""


async def serve_until_signal(serve: Callable[[asyncio.Event], Awaitable[None]]) -> None:
    with own_temporary_folder():
        await _serve_and_drain(serve)


async def _serve_and_drain(serve: Callable[[asyncio.Event], Awaitable[None]]) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    serving = asyncio.ensure_future(serve(stop))

    def drain() -> None:
        log.info("stopping")
        loop.call_later(0 if stop.is_set() else DRAIN_SECONDS, serving.cancel)
        stop.set()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(drain))
    try:
        await serving
    except (asyncio.CancelledError, LinkDown):
        if not stop.is_set():
            raise
    finally:
        await cancel(serving)
