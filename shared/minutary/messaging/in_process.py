"""The in-process message bus of the embedded mode. Each topic has one subscriber.

Nothing here outlives the process, so publishing waits for the handler: until then the message
stays in the outbox, or the request that it answers does.
"""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from minutary.errors import LinkDown
from minutary.events import Envelope, Topic
from minutary.locales.messages import message
from minutary.messaging.inbox import Inbox
from minutary.messaging.port import Subscription
from minutary.runtime.concurrency import background, pause
from minutary.telemetry.progress import Progress, watched

_UNREAD = Topic.DEAD_LETTERS, Topic.PROTOCOL_RECORDS
"""Only other programs read these, and there are none here. A dead letter has been logged."""


@dataclass
class _PendingBatch:
    envelopes: list[Envelope] = field(default_factory=list)
    begun: asyncio.Event = field(default_factory=asyncio.Event)
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    handled: bool = False


class InProcessBus:
    def __init__(self) -> None:
        self._pending: defaultdict[Topic, _PendingBatch] = defaultdict(_PendingBatch)

    async def publish(self, envelopes: Sequence[Envelope]) -> None:
        sent = [envelope for envelope in envelopes if envelope.topic not in _UNREAD]
        batches = {envelope.topic: self._pending[envelope.topic] for envelope in sent}
        for envelope in sent:
            batches[envelope.topic].envelopes.append(envelope)
            batches[envelope.topic].begun.set()
        for batch in batches.values():
            await batch.ended.wait()
            if not batch.handled:
                raise LinkDown(message("task.stopping", "Minutary is stopping."))

    async def consume(self, subscription: Subscription, stop: asyncio.Event) -> None:
        inbox, topic = Inbox(subscription, self, stop), subscription.topic
        try:
            with watched("consumers", f"consumer of {topic}") as progress:
                async with background() as group:
                    while await self._wait_for_batch(topic, stop):
                        batch = self._pending.pop(topic)
                        delivery = group.create_task(_deliver(batch, inbox, progress))
                        if subscription.ordered:
                            await asyncio.wait([delivery])
        finally:
            self._pending[topic].ended.set()

    async def catch_up(self, service: str, topic: Topic) -> None:
        """There is nothing to wait for: what has been published has been handled."""

    async def _wait_for_batch(self, topic: Topic, stop: asyncio.Event) -> bool:
        await pause(None, self._pending[topic].begun, stop)
        return not stop.is_set()


async def _deliver(batch: _PendingBatch, inbox: Inbox, progress: Progress) -> None:
    try:
        with progress.during("a batch of messages has not been handled"):
            await inbox.take(batch.envelopes)
        batch.handled = True
        progress.moved()  # There is no queue here: a batch in hand may only be awaiting its turn.
    except LinkDown:
        pass  # Only when stopping. The publisher is told, and keeps its messages.
    finally:
        batch.ended.set()
