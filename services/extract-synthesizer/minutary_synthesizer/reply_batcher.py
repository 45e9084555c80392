"""Letting replies leave together.

One at a time, each costs the orchestrator a transaction, and that is more than its extract cost.
"""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from minutary.runtime.concurrency import pause

Result = TypeVar("Result")
BEAT_SECONDS = 0.1


class ReplyBatcher:
    def __init__(self, beat_seconds: float = BEAT_SECONDS) -> None:
        self._beat = beat_seconds
        self._working = 0
        self._all_done = asyncio.Event()

    async def with_others(self, work: Awaitable[Result]) -> Result:
        """The result of `work`, on the next beat or as soon as no other work is under way."""
        self._working += 1
        try:
            result = await work
        finally:
            self._working -= 1
            if not self._working:
                self._all_done.set()
                self._all_done = asyncio.Event()
        if self._working:
            to_beat = self._beat - asyncio.get_running_loop().time() % self._beat
            await pause(to_beat, self._all_done)
        return result
