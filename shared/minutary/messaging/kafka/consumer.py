"""Consumes a topic, and commits an offset only when everything before it has been handled."""

import asyncio
from collections.abc import Sequence
from typing import Any

from aiokafka import ConsumerRecord, TopicPartition
from faststream import AckPolicy

from minutary.errors import LinkDown
from minutary.messaging.inbox import Inbox
from minutary.messaging.kafka.batches import tolerate_damage
from minutary.messaging.kafka.connection import answering, broker, closing, envelope_of
from minutary.messaging.kafka.partition_watch import PartitionWatch
from minutary.messaging.kafka.settings import KafkaSettings
from minutary.messaging.kafka.topics import require_topics
from minutary.runtime.concurrency import background, cancel, pause
from minutary.telemetry.progress import Progress, note_error

Records = Sequence[ConsumerRecord]
Offsets = dict[TopicPartition, int]

# aiokafka asks for a partition again only when its long poll of the others has returned.
FETCH_MS = 100
POLL_MS = 500
UNORDERED_BATCHES = 8
JOIN_SECONDS = 90


class Consumer:
    """One connection's worth of consuming. After any failure, a new one starts from the commits.

    It polls for itself: FastStream's loop swallows a failed fetch, and sleeps after an empty one.
    """

    def __init__(self, settings: KafkaSettings, inbox: Inbox, progress: Progress) -> None:
        self.joined = False
        self._settings, self._inbox, self._progress = settings, inbox, progress
        self._subscription = subscription = inbox.subscription
        self._room = asyncio.Semaphore(1 if subscription.ordered else UNORDERED_BATCHES)
        self._latest: asyncio.Task[None] | None = None
        self._taken: Offsets = {}
        self._grouped = subscription.give_up is not None
        self._watch = PartitionWatch(progress, settings.kafka_stuck_seconds)
        self._broker = broker(settings, consumer_only=True)
        group = settings.group_of(subscription.service, subscription.topic)
        session_ms = int(settings.kafka_session_seconds * 1000)
        self._subscriber = self._broker.subscriber(
            settings.name_of(subscription.topic),
            group_id=group if self._grouped else None,
            auto_offset_reset="earliest" if self._grouped else "latest",
            isolation_level="read_committed",
            ack_policy=AckPolicy.MANUAL,
            fetch_max_wait_ms=FETCH_MS,
            session_timeout_ms=session_ms,
            heartbeat_interval_ms=session_ms // 10,
        )

    @property
    def _client(self) -> Any:
        return self._subscriber.consumer

    async def run(self) -> None:
        tolerate_damage()
        await require_topics(self._settings, [self._subscription.topic])
        try:
            async with answering(JOIN_SECONDS):
                await self._broker.start()
            self.joined = True
            async with background() as group:
                polling = group.create_task(self._poll(group))
                watching = group.create_task(self._watch.run(self._client, self._grouped))
                await pause(None, self._inbox.stop)
                await cancel(polling, watching)
        finally:
            self.joined = False
            await closing(self._broker.stop())

    async def _poll(self, group: asyncio.TaskGroup) -> None:
        while True:
            await self._room.acquire()
            with self._progress.during("it is waiting to be given its partitions"):
                records, offsets = await self._fetch()
            if len(records) < self._subscription.batch:
                self._watch.had_room()
            if records or offsets:
                self._taken |= offsets
                self._latest = group.create_task(self._work(records, offsets, self._latest))
            else:
                self._room.release()

    async def _fetch(self) -> tuple[Records, Offsets]:
        """Offsets also move past what gives no record: a transaction's marker, or its abort."""
        client = self._client
        async with answering(None):
            fetched = await client.getmany(timeout_ms=POLL_MS, max_records=self._subscription.batch)
            begun = [each for each in client.assignment() if client.highwater(each) is not None]
            positions = {each: await client.position(each) for each in begun}
        moved = {each: at for each, at in positions.items() if at != self._taken.get(each)}
        return [record for records in fetched.values() for record in records], moved

    async def _work(
        self, records: Records, offsets: Offsets, previous: asyncio.Task[None] | None
    ) -> None:
        try:
            if records:
                await self._handle(records)
        finally:
            self._room.release()
        if previous:
            await previous
        if self._grouped:
            await self._commit(offsets)

    async def _handle(self, records: Records) -> None:
        topic, place = self._subscription.topic, f"{records[0].partition}:{records[0].offset}"
        with self._progress.during(f"the batch that begins at {place} has not been handled"):
            await self._inbox.take([envelope_of(record, topic) for record in records])
        self._watch.handled()

    async def _commit(self, offsets: Offsets) -> None:
        still_ours = {each: offsets[each] for each in offsets.keys() & self._client.assignment()}
        try:
            if still_ours:
                async with answering():
                    await self._client.commit(still_ours)
        except LinkDown as error:
            # It is usual in a rebalance. What we still own is committed with the next batch.
            note_error(error.message)
            still_ours = {}
        for lost in offsets.keys() - still_ours.keys():
            self._taken.pop(lost, None)
