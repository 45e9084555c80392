"""Making the topics, and telling whether they are there."""

from collections.abc import Collection
from typing import Any

from aiokafka.admin import NewPartitions, NewTopic
from aiokafka.errors import InvalidPartitionsError, TopicAlreadyExistsError, for_code

from minutary.errors import ErrorCode, LinkDown, Refusal
from minutary.events import Topic
from minutary.messaging.kafka.connection import admin
from minutary.messaging.kafka.settings import KafkaSettings

USUAL_COPIES = 3
MIGRATE_SECONDS = 60
DEAD_LETTERS_KEPT_MS = 30 * 24 * 3600 * 1000


async def migrate_topics(settings: KafkaSettings) -> None:
    """Create the missing ones, and add partitions to those that have too few."""
    async with admin(settings, MIGRATE_SECONDS) as client:
        brokers = len((await client.describe_cluster())["brokers"])
        copies = settings.kafka_replication_factor or min(brokers, USUAL_COPIES)
        found = {topic["topic"]: topic["partitions"] for topic in await client.describe_topics()}
        for topic in Topic:
            name, rare = settings.name_of(topic), topic is Topic.DEAD_LETTERS
            partitions = 1 if rare else settings.kafka_partitions
            if name not in found:
                config = {"retention.ms": str(DEAD_LETTERS_KEPT_MS)} if rare else {}
                await _create(client, NewTopic(name, partitions, copies, topic_configs=config))
            elif len(found[name]) < partitions:
                await _grow(client, name, partitions)


async def require_topics(settings: KafkaSettings, topics: Collection[Topic] = ()) -> None:
    """Used without this, a topic would be created by the broker, with a single partition."""
    async with admin(settings) as client:
        found = await client.list_topics()
    if missing := [name for name in map(settings.name_of, topics) if name not in found]:
        raise LinkDown(
            f"Kafka has no topic {missing[0]}, or hides it from this user. "
            "Run `minutary migrate`, and check the ACLs."
        )


async def _create(client: Any, topic: NewTopic) -> None:
    for _, code, reason, *_ in (await client.create_topics([topic])).topic_errors:
        if code and for_code(code) is not TopicAlreadyExistsError:
            message = f"Kafka refused to create the topic {topic.name}: {reason}"
            raise Refusal(ErrorCode.DEPENDENCY_UNAVAILABLE, message)


async def _grow(client: Any, name: str, partitions: int) -> None:
    try:
        await client.create_partitions({name: NewPartitions(partitions)})
    except InvalidPartitionsError:
        return  # Another migration was quicker.
