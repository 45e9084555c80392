"""Stops a request's work when its caller disconnects."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from fastapi import Request
from starlette.requests import ClientDisconnect

from minutary.runtime.concurrency import cancel

Result = TypeVar("Result")


async def while_connected(
    request: Request, work: Awaitable[Result], discard: Callable[[Result], None] | None = None
) -> Result:
    """Awaits `work`, or raises `ClientDisconnect`. `discard` gets a result that nobody awaits."""
    working, listening = asyncio.ensure_future(work), asyncio.ensure_future(_disconnect(request))
    try:
        await asyncio.wait([working, listening], return_when=asyncio.FIRST_COMPLETED)
    finally:
        await cancel(working, listening)
    if working.cancelled():
        raise ClientDisconnect
    result = working.result()
    if discard and not listening.cancelled():
        discard(result)
        raise ClientDisconnect
    return result


async def _disconnect(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
