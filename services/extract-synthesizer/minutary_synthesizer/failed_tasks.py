"""Cancels work for tasks that have failed. Best effort: a reply to one does no harm."""

import asyncio
from collections import deque
from collections.abc import Coroutine, Sequence
from typing import Any, TypeVar
from uuid import UUID

from minutary.events import Event, ProtocolFailed
from minutary.runtime.concurrency import cancel

Result = TypeVar("Result")
REMEMBERED = 1000


class FailedTasks:
    def __init__(self) -> None:
        self._failed: deque[UUID] = deque(maxlen=REMEMBERED)
        self._working: dict[asyncio.Task[Any], UUID] = {}

    async def on_events(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, ProtocolFailed):
                self._failed.append(event.task_id)
                for work, task_id in self._working.items():
                    if task_id == event.task_id:
                        work.cancel()

    async def unless_failed(
        self, task_id: UUID, work: Coroutine[Any, Any, Result]
    ) -> Result | None:
        if task_id in self._failed:
            work.close()
            return None
        running = asyncio.create_task(work)
        self._working[running] = task_id
        try:
            await asyncio.wait([running])
        except asyncio.CancelledError:
            await cancel(running)
            raise
        finally:
            del self._working[running]
        return None if running.cancelled() else running.result()
