"""Kafka as a service sees it: it waits for the cluster, and reconnects by itself."""

import asyncio
from collections.abc import Sequence

from minutary.events import Envelope
from minutary.loop import repeat
from minutary.messaging.inbox import Inbox
from minutary.messaging.kafka.consumer import Consumer
from minutary.messaging.kafka.publisher import Publisher
from minutary.messaging.kafka.settings import KafkaSettings
from minutary.messaging.kafka.topics import require_topics
from minutary.messaging.port import Subscription

STUCK_SECONDS = 900


class KafkaBus:
    def __init__(self, settings: KafkaSettings, stuck_seconds: float = STUCK_SECONDS) -> None:
        self._settings = settings
        self._stuck_seconds = stuck_seconds
        self._publisher = Publisher(settings)
        self._consumers: dict[Subscription, Consumer] = {}

    async def publish(self, envelopes: Sequence[Envelope]) -> None:
        await self._publisher.publish(envelopes)

    async def consume(self, subscription: Subscription, stop: asyncio.Event) -> None:
        async def session() -> bool:
            consumer = Consumer(self._settings, Inbox(subscription, self, stop))
            self._consumers[subscription] = consumer
            await consumer.run()
            return True

        await repeat(f"consumer of {subscription.topic}", session, stop, every=0)

    async def is_ready(self) -> bool:
        await require_topics(self._settings, [each.topic for each in self._consumers])
        return all(consumer.joined for consumer in self._consumers.values())

    async def is_moving(self) -> bool:
        return all(each.busy_seconds < self._stuck_seconds for each in self._consumers.values())

    async def aclose(self) -> None:
        await self._publisher.aclose()
