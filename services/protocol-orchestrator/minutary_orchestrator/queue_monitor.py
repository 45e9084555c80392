"""Tracks the queues, to tell a question that is still queued from one that was lost."""

import asyncio
from datetime import UTC, datetime, timedelta

from minutary.events import Topic
from minutary.lifecycle.loops import repeat
from minutary.messaging.port import Bus
from minutary.runtime import clock
from minutary.runtime.concurrency import cancel, pause
from minutary.store import outbox
from minutary.store.database import Database
from minutary.telemetry.tracing import unsampled

LONGEST_PAUSE = 60
POLL_SECONDS = 0.5
COMMIT_TIME = timedelta(seconds=1)
"""A request reaches the outbox a little after the time that its saga gives it."""
ROUND_TRIP = (
    ("extract-synthesizer", Topic.EXTRACT_REQUESTS),
    ("protocol-orchestrator", Topic.EXTRACT_REPLIES),
)


class QueueMonitor:
    """Waits in turn for the outbox, the requests and the replies to pass a point in time."""

    def __init__(self, database: Database, bus: Bus, question_seconds: float) -> None:
        self.cleared_until = datetime.min.replace(tzinfo=UTC)
        """No request that was made before this is still on its way, nor is its reply."""
        self._database, self._bus = database, bus
        self._pause = min(question_seconds / 2, LONGEST_PAUSE)

    async def run(self, stop: asyncio.Event) -> None:
        following = asyncio.create_task(repeat("queues", self._follow, stop, every=0))
        try:
            await pause(None, stop)
        finally:
            await cancel(following)

    async def _follow(self) -> bool:
        await asyncio.sleep(self._pause)
        began = clock.now()
        with unsampled():
            await self._wait_for_outbox()
            for service, topic in ROUND_TRIP:
                await self._bus.catch_up(service, topic)
        self.cleared_until = began - COMMIT_TIME
        return True

    async def _wait_for_outbox(self) -> None:
        async with self._database.read_only() as tx:
            last = await outbox.newest_id(tx, Topic.EXTRACT_REQUESTS)
        while last is not None:
            await asyncio.sleep(POLL_SECONDS)
            async with self._database.read_only() as tx:
                oldest = await outbox.oldest_id(tx, Topic.EXTRACT_REQUESTS)
            if oldest is None or oldest > last:
                return
