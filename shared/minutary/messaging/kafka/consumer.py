"""Receiving. An offset is committed only when everything before it has been handled."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from aiokafka import ConsumerRecord, TopicPartition
from faststream import AckPolicy
from faststream.message import StreamMessage

from minutary.errors import LinkDown
from minutary.loop import cancel, pause
from minutary.messaging.inbox import Inbox
from minutary.messaging.kafka.connection import answering, broker, closing, envelope_of
from minutary.messaging.kafka.settings import KafkaSettings
from minutary.messaging.kafka.topics import require_topics

Records = Sequence[ConsumerRecord]

# aiokafka asks for a partition again only when its long poll of the others has returned.
FETCH_MS = 100
UNORDERED_BATCHES = 8
JOIN_SECONDS = 90


class Consumer:
    """One connection's worth of consuming. After any failure, a new one starts from the commits."""

    def __init__(self, settings: KafkaSettings, inbox: Inbox) -> None:
        self.joined = False
        self._settings = settings
        self._inbox = inbox
        self._subscription = subscription = inbox.subscription
        self._room = asyncio.Semaphore(1 if subscription.ordered else UNORDERED_BATCHES)
        self._in_hand: dict[asyncio.Task[None], float] = {}
        self._latest: asyncio.Task[None] | None = None
        self._broken = asyncio.Event()
        self._grouped = subscription.give_up is not None
        self._broker = broker(settings, consumer_only=True)
        group = settings.group_of(subscription.service, subscription.topic)
        session_ms = int(settings.kafka_session_seconds * 1000)
        self._subscriber = self._broker.subscriber(
            settings.name_of(subscription.topic),
            group_id=group if self._grouped else None,
            auto_offset_reset="earliest" if self._grouped else "latest",
            ack_policy=AckPolicy.MANUAL,
            no_reply=True,
            fetch_max_wait_ms=FETCH_MS,
            session_timeout_ms=session_ms,
            heartbeat_interval_ms=session_ms // 10,
        )
        self._subscriber(self._receive, parser=_unparsed, decoder=_record)

    @property
    def busy_seconds(self) -> float:
        """How long the oldest batch in hand has been there."""
        return time.monotonic() - min(self._in_hand.values(), default=time.monotonic())

    async def run(self) -> None:
        await require_topics(self._settings, [self._subscription.topic])
        try:
            async with answering(JOIN_SECONDS):
                await self._broker.start()
            self.joined = True
            await pause(None, self._inbox.stop, self._broken)
            if self._latest:
                await self._latest
        finally:
            self.joined = False
            self._broken.set()
            await cancel(*self._in_hand)
            await closing(self._broker.stop())

    async def _receive(self, first: ConsumerRecord) -> None:
        await self._room.acquire()
        records = [first, *await self._fetched_already()]
        if self._inbox.stop.is_set() or self._broken.is_set():
            self._room.release()
            return
        self._latest = batch = asyncio.create_task(self._work(records, self._latest))
        self._in_hand[batch] = time.monotonic()
        batch.add_done_callback(self._in_hand.pop)

    async def _fetched_already(self) -> Records:
        """The rest of a batch. FastStream's own batches poll, and sleep after an empty poll."""
        consumer: Any = self._subscriber.consumer
        room = self._subscription.batch - 1
        try:
            fetched = await consumer.getmany(max_records=room) if room else {}
        except BaseException:
            self._broken.set()  # FastStream would go on, past the record in hand.
            raise
        return [record for records in fetched.values() for record in records]

    async def _work(self, records: Records, previous: asyncio.Task[None] | None) -> None:
        try:
            await self._take(records)
            if previous:
                await previous
            if self._grouped:
                await self._commit(records)
        except BaseException:
            self._broken.set()
            raise

    async def _take(self, records: Records) -> None:
        try:
            topic = self._subscription.topic
            await self._inbox.take([envelope_of(record, topic) for record in records])
        finally:
            self._room.release()

    async def _commit(self, records: Records) -> None:
        consumer: Any = self._subscriber.consumer
        offsets = {TopicPartition(each.topic, each.partition): each.offset + 1 for each in records}
        # A commit that is lost, as in a rebalance, only means that the messages come again.
        if still_ours := offsets.keys() & consumer.assignment():
            with suppress(LinkDown):
                async with answering():
                    await consumer.commit({each: offsets[each] for each in still_ours})


async def _unparsed(record: ConsumerRecord) -> StreamMessage[ConsumerRecord]:
    """FastStream's own parser loses a message to a null header."""
    return StreamMessage(record, b"")


async def _record(message: StreamMessage[ConsumerRecord]) -> Any:
    return message.raw_message
