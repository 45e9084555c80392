"""Reads from the brokers how far each consumer group is behind."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.errors import GroupAuthorizationFailedError

from minutary.errors import LinkDown
from minutary.events import Topic
from minutary.locales.messages import message
from minutary.messaging.kafka.connection import admin, client_options, closing
from minutary.messaging.kafka.settings import KafkaSettings
from minutary.telemetry.metrics import Gauge, GaugeReading

LAG = Gauge("minutary_consumer_lag_messages", "Messages sent and not yet handled.", ("topic",))
CATCH_UP_SECONDS = 2


class HiddenGroup(Exception):
    """This user may not describe the consumer group."""


class Group(NamedTuple):
    members: int
    lag: int


@dataclass(frozen=True)
class Offsets:
    """A view of the topics that joins no group and reads no message."""

    _settings: KafkaSettings
    _admin: Any
    _reader: AIOKafkaConsumer

    async def group(self, service: str, topic: Topic) -> Group:
        name = self._settings.group_of(service, topic)
        (described,) = await self._admin.describe_consumer_groups([name])
        members = described.to_object()["groups"][0]["members"]
        return Group(len(members), await self.lag(service, topic))

    async def lag(self, service: str, topic: Topic) -> int:
        return await self.kept(topic, await self.committed(service, topic))

    async def committed(self, service: str, topic: Topic) -> dict[TopicPartition, int]:
        name = self._settings.group_of(service, topic)
        committed = await self._admin.list_consumer_group_offsets(name)
        return {part: at.offset for part, at in committed.items()}

    async def kept(self, topic: Topic, after: dict[TopicPartition, int] | None = None) -> int:
        """How many messages the topic holds, from these offsets on."""
        return sum(map(len, (await self.held(topic, after or {})).values()))

    async def held(
        self, topic: Topic, after: dict[TopicPartition, int]
    ) -> dict[TopicPartition, range]:
        """The offsets that each partition holds, from these on."""
        partitions = await self._partitions(self._settings.name_of(topic))
        first = await self._reader.beginning_offsets(partitions)
        end = await self._reader.end_offsets(partitions)
        return {part: range(max(first[part], after.get(part, 0)), end[part]) for part in partitions}

    async def _partitions(self, name: str) -> list[TopicPartition]:
        # Asked for by name, a missing topic would be created.
        for found in await self._admin.describe_topics():
            if found["topic"] == name:
                return [TopicPartition(name, each["partition"]) for each in found["partitions"]]
        text = message(
            "kafka.no_topic", "Kafka has no topic {topic}, or hides it from this user.", topic=name
        )
        raise LinkDown(text)


@asynccontextmanager
async def offsets(settings: KafkaSettings) -> AsyncIterator[Offsets]:
    async with admin(settings) as client:
        reader = AIOKafkaConsumer(**client_options(settings))
        try:
            await reader.start()
            yield Offsets(settings, client, reader)
        finally:
            await closing(reader.stop())


async def lag_gauges(
    settings: KafkaSettings, groups: Iterable[tuple[str, Topic]]
) -> list[GaugeReading]:
    """`groups` are services, each with a topic that it consumes."""
    async with offsets(settings) as view:
        return [LAG.reads(await view.lag(service, topic), topic) for service, topic in groups]


async def catch_up(settings: KafkaSettings, service: str, topic: Topic) -> None:
    """Wait until the service has committed past all that the topic holds now."""
    awaited = unhandled = await _unhandled(settings, service, topic)
    while any(
        left and left.start < awaited.get(part, range(0)).stop for part, left in unhandled.items()
    ):
        await asyncio.sleep(CATCH_UP_SECONDS)
        unhandled = await _unhandled(settings, service, topic)


async def _unhandled(
    settings: KafkaSettings, service: str, topic: Topic
) -> dict[TopicPartition, range]:
    async with offsets(settings) as view:
        try:
            return await view.held(topic, await view.committed(service, topic))
        except GroupAuthorizationFailedError:
            raise HiddenGroup from None
