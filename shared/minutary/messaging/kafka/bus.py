"""Kafka as a service sees it: it waits for the cluster, and reconnects by itself."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from minutary.events import Envelope
from minutary.loop import repeat
from minutary.messaging.inbox import Inbox
from minutary.messaging.kafka.consumer import Consumer
from minutary.messaging.kafka.lag import survey_lag
from minutary.messaging.kafka.publisher import Publisher
from minutary.messaging.kafka.settings import KafkaSettings
from minutary.messaging.kafka.topics import require_topics
from minutary.messaging.port import Subscription
from minutary.messaging.spans import Carrier
from minutary.telemetry.metrics import Reading


class KafkaBus:
    def __init__(self, settings: KafkaSettings) -> None:
        self._settings = settings
        self._carrier = Carrier("kafka", settings.name_of)
        self._publisher = Publisher(settings)
        self._consumers: dict[Subscription, Consumer] = {}

    async def publish(self, envelopes: Sequence[Envelope]) -> None:
        with self._carrier.sending(envelopes) as traced:
            await self._publisher.publish(traced)

    async def consume(self, subscription: Subscription, stop: asyncio.Event) -> None:
        group = self._settings.group_of(subscription.service, subscription.topic)
        carrier = replace(self._carrier, group=group if subscription.give_up else None)

        async def session() -> bool:
            consumer = Consumer(self._settings, Inbox(subscription, self, stop, carrier))
            self._consumers[subscription] = consumer
            await consumer.run()
            return True

        await repeat(f"consumer of {subscription.topic}", session, stop, every=0)

    async def is_ready(self) -> bool:
        await require_topics(self._settings, [each.topic for each in self._consumers])
        return all(consumer.joined for consumer in self._consumers.values())

    async def is_moving(self) -> bool:
        longest = self._settings.kafka_stuck_seconds
        return all(each.busy_seconds < longest for each in self._consumers.values())

    async def survey(self) -> list[Reading]:
        groups = [(each.service, each.topic) for each in self._consumers if each.give_up]
        return await survey_lag(self._settings, groups)

    async def aclose(self) -> None:
        await self._publisher.aclose()
