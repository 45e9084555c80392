"""Creates the topics, and checks that they exist."""

from collections.abc import Collection
from typing import Any

import structlog
from aiokafka.admin import NewPartitions, NewTopic
from aiokafka.errors import (
    InvalidPartitionsError,
    InvalidReplicationFactorError,
    TopicAlreadyExistsError,
    TopicAuthorizationFailedError,
    for_code,
)

from minutary.errors import ErrorCode, LinkDown, Refusal
from minutary.events import Topic
from minutary.locales.messages import message
from minutary.messaging.kafka.connection import admin
from minutary.messaging.kafka.replication import (
    BROKERS_DEFAULT,
    USUAL_COPIES,
    configured_copies,
    in_sync_config,
    require_in_sync,
)
from minutary.messaging.kafka.settings import KafkaSettings

log = structlog.get_logger()

MIGRATE_SECONDS = 60
DEAD_LETTERS_KEPT_MS = 30 * 24 * 3600 * 1000


class TooFewBrokers(LinkDown):
    """More may yet start."""


async def migrate_topics(settings: KafkaSettings) -> None:
    """Create the missing ones, and add partitions to those that have too few."""
    async with admin(settings, MIGRATE_SECONDS) as client:
        found = {topic["topic"]: topic["partitions"] for topic in await client.describe_topics()}
        for topic in Topic:
            try:
                await _prepare(client, settings, topic, found.get(settings.name_of(topic)))
            except (Refusal, TopicAuthorizationFailedError) as error:
                # ACLs from before this topic existed must not stop an upgrade.
                if topic is not Topic.PROTOCOL_RECORDS:
                    raise
                name = settings.name_of(topic)
                log.warning("the topic could not be prepared", topic=name, reason=str(error))


async def _prepare(
    client: Any, settings: KafkaSettings, topic: Topic, found: list[Any] | None
) -> None:
    name, rare = settings.name_of(topic), topic is Topic.DEAD_LETTERS
    partitions = 1 if rare else settings.kafka_partitions
    if found is None:
        config = {"retention.ms": str(DEAD_LETTERS_KEPT_MS)} if rare else {}
        await _create(client, settings, name, partitions, config)
        return
    if len(found) < partitions:
        await _grow(client, name, partitions)
    await require_in_sync(client, settings, name, len(found[0]["replicas"]))


async def require_topics(settings: KafkaSettings, topics: Collection[Topic] = ()) -> None:
    """Used without this, a topic would be created by the broker, with a single partition."""
    async with admin(settings) as client:
        found = await client.list_topics()
    if missing := [name for name in map(settings.name_of, topics) if name not in found]:
        text = message(
            "kafka.not_migrated",
            "Kafka has no topic {topic}, or hides it from this user. "
            "Run `minutary migrate`, and check the ACLs.",
            topic=missing[0],
        )
        raise LinkDown(text)


async def _create(
    client: Any, settings: KafkaSettings, name: str, partitions: int, config: dict[str, str]
) -> None:
    async def create(copies: int) -> None:
        topic = NewTopic(
            name, partitions, 1, topic_configs=config | in_sync_config(settings, copies)
        )
        topic.replication_factor = copies  # Its constructor refuses the brokers' default.
        await _request_creation(client, topic)

    try:
        await create(settings.kafka_replication_factor or USUAL_COPIES)
    except TooFewBrokers:
        if settings.kafka_replication_factor:
            raise
        await create(copies := await configured_copies(client))
        if copies == BROKERS_DEFAULT:
            log.warning("the topic has the brokers' default.replication.factor", topic=name)


async def _request_creation(client: Any, topic: NewTopic) -> None:
    for _, code, reason, *_ in (await client.create_topics([topic])).topic_errors:
        if for_code(code) is InvalidReplicationFactorError:
            text = message(
                "kafka.too_few_brokers",
                "Kafka has too few brokers for the topic {topic}: {reason} "
                "Start the others, or set MINUTARY_KAFKA_REPLICATION_FACTOR.",
                topic=topic.name,
                reason=reason,
            )
            raise TooFewBrokers(text)
        if code and for_code(code) is not TopicAlreadyExistsError:
            text = message(
                "kafka.topic_refused",
                "Kafka refused to create the topic {topic}: {reason}",
                topic=topic.name,
                reason=reason,
            )
            raise Refusal(ErrorCode.DEPENDENCY_UNAVAILABLE, text)


async def _grow(client: Any, name: str, partitions: int) -> None:
    try:
        await client.create_partitions({name: NewPartitions(partitions)})
    except InvalidPartitionsError:
        return  # Another migration was quicker.
