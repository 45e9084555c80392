"""Wakes the sagas whose stored deadlines have passed. Every orchestrator runs this loop."""

import asyncio
from datetime import timedelta
from uuid import UUID

import structlog

from minutary.errors import MinutaryError
from minutary.lifecycle.loops import repeat
from minutary.runtime import clock
from minutary.runtime.concurrency import concurrently
from minutary.telemetry.progress import watched
from minutary_orchestrator.driver import SagaDriver
from minutary_orchestrator.queue_monitor import QueueMonitor
from minutary_orchestrator.saga.messages import Tick
from minutary_orchestrator.storage import sagas

log = structlog.get_logger()

POLL_SECONDS = 0.5
BATCH = 100
AT_ONCE = 4
NEWER_SAGA_DELAY = timedelta(seconds=5)


async def run_timers(
    driver: SagaDriver, stop: asyncio.Event, queues: QueueMonitor | None = None
) -> None:
    async def wake(task_id: UUID) -> None:
        try:
            await driver.tell(task_id, [Tick(queues.cleared_until if queues else None)])
        except sagas.NewerSaga:
            async with driver.database.begin() as tx:
                await sagas.change(tx, task_id, wake_at=clock.now() + NEWER_SAGA_DELAY)
        except MinutaryError:
            raise
        except Exception:
            # Left as it is, it would stay first in line for ever.
            log.exception("a saga can't be woken", taskId=str(task_id))
            await driver.give_up(task_id)

    async def wake_due() -> bool:
        async with driver.database.read_only() as tx:
            due = await sagas.due(tx, clock.now(), BATCH)
        await concurrently(wake, due, AT_ONCE)
        return len(due) == BATCH

    with watched("timers", "timers") as progress:
        await repeat("timers", wake_due, stop, every=POLL_SECONDS, progress=progress)
