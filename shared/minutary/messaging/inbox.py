"""Decodes incoming messages, calls their handler with retries, and dead-letters the failures."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import structlog

from minutary.errors import LinkDown, Refusal
from minutary.events import Envelope, Event, Topic, Undecodable
from minutary.lifecycle.loops import retry_while_down
from minutary.messaging.dead_letter import SMALL_ROOM, dead_letter
from minutary.messaging.port import Bus, Oversize, Subscription
from minutary.messaging.spans import Carrier
from minutary.runtime.concurrency import concurrently
from minutary.runtime.request_context import acting_for
from minutary.telemetry.metrics import Counter
from minutary.telemetry.tracing import continuing

log = structlog.get_logger()

TRIES = 3
TASKS_AT_ONCE = 8
DEAD_LETTERS = Counter(
    "minutary_dead_letters_total",
    "Messages that could not be handled, by the topic that they came from.",
    ("topic",),
    [[Topic.PROTOCOL_REQUESTS], [Topic.EXTRACT_REQUESTS], [Topic.EXTRACT_REPLIES]],
)


class _Decoded(NamedTuple):
    envelope: Envelope
    event: Event


@dataclass(frozen=True)
class Inbox:
    subscription: Subscription
    bus: Bus
    stop: asyncio.Event
    carrier: Carrier = field(default_factory=Carrier)

    async def take(self, envelopes: Sequence[Envelope]) -> None:
        """Handles or dead-letters every message. If it raises, deliver the batch again."""
        ordered = self.subscription.ordered
        batches: defaultdict[object, list[_Decoded]] = defaultdict(list)
        for place, envelope in enumerate(envelopes):
            if envelope.is_tombstone:
                log.info("tombstone passed over", topic=str(envelope.topic), place=envelope.place)
                continue
            try:
                event = envelope.decode()
            except Undecodable as reason:
                await self._dead_letter(envelope, str(reason))
                # A running task depends on its questions and their replies, but on no request.
                if envelope.topic is not Topic.PROTOCOL_REQUESTS:
                    await self._fail_task(envelope)
            else:
                assert isinstance(event, Event), "services read only the topics of tasks"
                batches[event.task_id if ordered else place].append(_Decoded(envelope, event))
        at_once = TASKS_AT_ONCE if ordered else len(batches)
        await concurrently(self._deliver, list(batches.values()), at_once)

    async def _deliver(self, batch: Sequence[_Decoded], tries: int = TRIES) -> None:
        try:
            await retry_while_down(self.subscription.topic, lambda: self._handle(batch), self.stop)
        except (LinkDown, Refusal):
            raise  # We are stopping, or the disk is full: the message is not at fault.
        except Exception as error:
            if len(batch) > 1:
                for each in batch:
                    await self._deliver([each])
            elif tries > 1:
                await self._deliver(batch, tries - 1)
            else:
                reason = f"its handler raised {type(error).__name__} {TRIES} times"
                await self._dead_letter(batch[0].envelope, reason, error)
                await self._fail_task(batch[0].envelope)

    async def _handle(self, batch: Sequence[_Decoded]) -> None:
        task_id = batch[0].event.task_id
        envelopes = [each.envelope.in_binary_mode() for each in batch]
        with acting_for(None, task_id), self.carrier.processing(envelopes, task_id):
            await self.subscription.handle([each.event for each in batch])

    async def _dead_letter(
        self, envelope: Envelope, reason: str, error: Exception | None = None
    ) -> None:
        if self.subscription.give_up is None:
            return
        service = self.subscription.service
        with acting_for(None, envelope.task_id), continuing(envelope.headers):
            log.error("dead letter", topic=str(envelope.topic), reason=reason, exc_info=error)
            try:
                await self._publish(dead_letter(envelope, service, reason))
            except Oversize:
                await self._publish(dead_letter(envelope, service, reason, SMALL_ROOM))
            DEAD_LETTERS.add(envelope.topic)

    async def _publish(self, letter: Envelope) -> None:
        await retry_while_down(letter.topic, lambda: self.bus.publish([letter]), self.stop)

    async def _fail_task(self, envelope: Envelope) -> None:
        give_up, task_id = self.subscription.give_up, envelope.task_id
        if give_up and task_id:
            with acting_for(None, task_id), continuing(envelope.headers):
                await retry_while_down(envelope.topic, lambda: give_up(task_id), self.stop)
