"""Delays replies briefly, so that they are sent in batches.

One at a time, each costs the orchestrator a transaction, and that is more than its extract cost.
"""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from minutary.runtime.concurrency import pause

Result = TypeVar("Result")
INTERVAL_SECONDS = 0.1


class ReplyBatcher:
    def __init__(self, interval_seconds: float = INTERVAL_SECONDS) -> None:
        self._interval = interval_seconds
        self._working = 0
        self._all_done = asyncio.Event()

    async def batched(self, work: Awaitable[Result]) -> Result:
        """Awaits `work`, then holds its result until the interval ends or no other work is left."""
        self._working += 1
        try:
            result = await work
        finally:
            self._working -= 1
            if not self._working:
                self._all_done.set()
                self._all_done = asyncio.Event()
        if self._working:
            remaining = self._interval - asyncio.get_running_loop().time() % self._interval
            await pause(remaining, self._all_done)
        return result
