"""How far the consumer groups are behind, as the brokers see it."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from aiokafka import AIOKafkaConsumer, TopicPartition

from minutary.errors import LinkDown
from minutary.events import Topic
from minutary.messaging.kafka.connection import admin, client_options, closing
from minutary.messaging.kafka.settings import KafkaSettings
from minutary.telemetry.metrics import Gauge, Reading

LAG = Gauge("minutary_consumer_lag_messages", "Messages sent and not yet handled.", ("topic",))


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
        name = self._settings.group_of(service, topic)
        committed = await self._admin.list_consumer_group_offsets(name)
        return await self.kept(topic, {part: at.offset for part, at in committed.items()})

    async def kept(self, topic: Topic, after: dict[TopicPartition, int] | None = None) -> int:
        """The messages that the topic holds, from these offsets on."""
        partitions = await self._partitions(self._settings.name_of(topic))
        first = await self._reader.beginning_offsets(partitions)
        end = await self._reader.end_offsets(partitions)
        start = {part: max(first[part], (after or {}).get(part, 0)) for part in partitions}
        return sum(max(end[part] - start[part], 0) for part in partitions)

    async def _partitions(self, name: str) -> list[TopicPartition]:
        # Asked for by name, a missing topic would be created.
        for found in await self._admin.describe_topics():
            if found["topic"] == name:
                return [TopicPartition(name, each["partition"]) for each in found["partitions"]]
        raise LinkDown(f"Kafka has no topic {name}, or hides it from this user.")


@asynccontextmanager
async def offsets(settings: KafkaSettings) -> AsyncIterator[Offsets]:
    async with admin(settings) as client:
        reader = AIOKafkaConsumer(**client_options(settings))
        try:
            await reader.start()
            yield Offsets(settings, client, reader)
        finally:
            await closing(reader.stop())


async def survey_lag(settings: KafkaSettings, groups: Iterable[tuple[str, Topic]]) -> list[Reading]:
    """`groups` are services, each with a topic that it consumes."""
    async with offsets(settings) as view:
        return [LAG.reads(await view.lag(service, topic), topic) for service, topic in groups]
