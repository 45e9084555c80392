"""Compares a consumer's commits with the ends of its partitions, as the brokers have them.

This finds a stall whatever its cause: aiokafka retries most failures without a word.
"""

import asyncio
from typing import Any

from aiokafka import TopicPartition

from minutary.errors import LinkDown
from minutary.messaging.kafka.connection import answering
from minutary.telemetry.progress import Progress

LONGEST_INTERVAL = 15
RECONNECTING = "reconnecting"


class PartitionWatch:
    def __init__(self, progress: Progress, stuck_seconds: float) -> None:
        self._progress = progress
        self._interval = min(stuck_seconds / 4, LONGEST_INTERVAL)
        self._had_room = self._handled = False

    def had_room(self) -> None:
        """A poll gave less than it was asked for."""
        self._had_room = True

    def handled(self) -> None:
        self._handled = True

    async def run(self, consumer: Any, grouped: bool) -> None:
        while True:
            await asyncio.sleep(self._interval)
            try:
                async with answering():
                    await self._compare(consumer, grouped)
            except LinkDown as error:
                self._progress.waiting(RECONNECTING, error.message)
            else:
                self._progress.done(RECONNECTING)

    async def _compare(self, consumer: Any, grouped: bool) -> None:
        # In a deep queue a partition may wait long for its turn, and that is no stall.
        busy, self._had_room, self._handled = self._handled and not self._had_room, False, False
        ours = consumer.assignment() if grouped and not busy else set()
        readable = await consumer.end_offsets(ours) if ours else {}
        first = await consumer.beginning_offsets(ours) if ours else {}
        stalled = set()
        for each in ours & consumer.assignment():
            at = max(await consumer.committed(each) or 0, first[each])
            where = f"partition {each.partition} stays at offset {at}"
            if at < readable[each]:
                reason = f"{where}, though it has messages to read"
            elif _has_open_transaction(consumer, each):
                reason = f"{where}, behind a producer's open transaction"
            else:
                continue
            stalled.add(each)
            self._progress.waiting(each, reason, at)
        for each in self._progress.awaited - stalled:
            if isinstance(each, TopicPartition):
                self._progress.done(each)


def _has_open_transaction(consumer: Any, partition: TopicPartition) -> bool:
    """Both offsets come from one fetch, so a message that has just arrived can't part them."""
    if partition not in consumer.assignment():
        return False
    stable, end = consumer.last_stable_offset(partition), consumer.highwater(partition)
    return stable is not None and 0 <= stable < end
