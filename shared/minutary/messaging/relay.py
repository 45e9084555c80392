"""From the outbox to the bus."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from minutary.errors import LinkDown
from minutary.events import Envelope, Topic
from minutary.loop import background, repeat
from minutary.messaging.port import Bus
from minutary.store import outbox
from minutary.store.database import Database

BATCH = 500
POLL_SECONDS = 1.0
"""A process hears of its own commits at once. This finds what a dead one left behind."""


async def relay(database: Database, bus: Bus, topic: Topic, stop: asyncio.Event) -> None:
    async with background() as group:
        sender = _Embedded(database, bus, topic, group) if database.embedded else None
        step = sender.send_next if sender else partial(_send_next, database, bus, topic)
        nudge = database.nudges(topic)
        await repeat(f"outbox of {topic}", step, stop, every=POLL_SECONDS, nudge=nudge)


async def _send_next(database: Database, bus: Bus, topic: Topic) -> bool:
    async with outbox.claim(database, topic, BATCH) as envelopes:
        if envelopes:
            await bus.publish(envelopes)
    return bool(envelopes)


@dataclass
class _Embedded:
    """In one process, publishing lasts as long as handling, so the next batch doesn't wait."""

    database: Database
    bus: Bus
    topic: Topic
    group: asyncio.TaskGroup
    last_id: int = 0

    async def send_next(self) -> bool:
        async with self.database.begin() as tx:
            found = await outbox.after(tx, self.topic, self.last_id, BATCH)
        if found:
            self.last_id = max(found)
            self.group.create_task(self._send(found))
        return len(found) == BATCH

    async def _send(self, found: dict[int, Envelope]) -> None:
        with suppress(LinkDown):  # We are stopping. They are sent again at the next start.
            await self.bus.publish(list(found.values()))
            async with self.database.begin() as tx:
                await outbox.remove(tx, found)
