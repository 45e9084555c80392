"""Publishes the messages in the database's outbox to the bus."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from minutary.errors import LinkDown
from minutary.events import Envelope, Topic
from minutary.lifecycle.loops import repeat
from minutary.messaging.oversize import report_oversize, shorter_announcement
from minutary.messaging.port import Bus, Oversize
from minutary.runtime.concurrency import background
from minutary.store import outbox
from minutary.store.database import Database
from minutary.telemetry.progress import Progress, watched

BATCH = 500
POLL_SECONDS = 1.0
"""A process hears of its own commits at once. This finds what a dead one left behind."""

GiveUp = Callable[[UUID], Awaitable[None]]


async def relay(
    database: Database, bus: Bus, topic: Topic, stop: asyncio.Event, give_up: GiveUp | None = None
) -> None:
    """Publishes a topic's outbox until `stop`. `give_up` gets the task of an oversize message."""
    name, nudge = f"outbox of {topic}", database.nudges(topic)
    with watched("relays", name) as progress:
        async with background() as group:
            sender = (
                _EmbeddedSender(database, bus, topic, group)
                if database.embedded
                else _PostgresSender(database, bus, topic, progress, give_up)
            )
            await repeat(
                name, sender.send_next, stop, every=POLL_SECONDS, nudge=nudge, progress=progress
            )


@dataclass
class _PostgresSender:
    """Sends from PostgreSQL, where many relays share a topic and each locks what it sends."""

    database: Database
    bus: Bus
    topic: Topic
    progress: Progress
    give_up: GiveUp | None
    was_idle: bool = False

    async def send_next(self) -> bool:
        async with outbox.claim(self.database, self.topic, BATCH) as envelopes:
            unsent = await self._publish(envelopes)
        for envelope in unsent:
            if self.give_up and (task_id := envelope.task_id):
                await self.give_up(task_id)
        if envelopes:
            self.progress.done(self.topic)
        elif self.was_idle:
            await self._look_for_locked()
        self.was_idle = not envelopes
        return bool(envelopes)

    async def _publish(self, envelopes: Sequence[Envelope]) -> list[Envelope]:
        """Returns those that could not be sent in any form."""
        try:
            if envelopes:
                await self.bus.publish(envelopes)
        except Oversize as oversize:
            unsent = []
            for envelope in (envelopes[place] for place in oversize.places):
                report_oversize(envelope)
                shorter = shorter_announcement(envelope)
                unsent += await self._publish([shorter]) if shorter else [envelope]
            return unsent
        return []

    async def _look_for_locked(self) -> None:
        async with self.database.read_only() as tx:
            oldest = await outbox.oldest_id(tx, self.topic)
        if oldest is None:
            self.progress.done(self.topic)
        else:
            reason = "another database session has locked its oldest message"
            self.progress.waiting(self.topic, reason, oldest)


@dataclass
class _EmbeddedSender:
    """Sends from SQLite. Publishing lasts as long as handling there, so batches overlap."""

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
