"""From the outbox to the bus."""

import asyncio

from minutary.events import Topic
from minutary.loop import repeat
from minutary.messaging.port import Bus
from minutary.store import outbox
from minutary.store.database import Database

BATCH = 500
POLL_SECONDS = 1.0
"""A process hears of its own commits at once. This finds what a dead one left behind."""


async def relay(database: Database, bus: Bus, topic: Topic, stop: asyncio.Event) -> None:
    async def send_next() -> bool:
        async with outbox.claim(database, topic, BATCH) as envelopes:
            if envelopes:
                await bus.publish(envelopes)
        return bool(envelopes)

    nudge = database.nudges(topic)
    await repeat(f"outbox of {topic}", send_next, stop, every=POLL_SECONDS, nudge=nudge)
