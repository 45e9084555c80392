"""The Kafka message bus. It waits for the cluster, and reconnects by itself."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

import structlog

from minutary.events import Envelope, Topic
from minutary.lifecycle.loops import repeat
from minutary.messaging.inbox import Inbox
from minutary.messaging.kafka.consumer import Consumer
from minutary.messaging.kafka.lag import HiddenGroup, catch_up, lag_gauges
from minutary.messaging.kafka.partition_watch import RECONNECTING
from minutary.messaging.kafka.publisher import Publisher
from minutary.messaging.kafka.settings import KafkaSettings
from minutary.messaging.kafka.topics import require_topics
from minutary.messaging.port import Subscription
from minutary.messaging.spans import Carrier
from minutary.telemetry.metrics import GaugeReading
from minutary.telemetry.progress import watched

log = structlog.get_logger()


class KafkaBus:
    def __init__(self, settings: KafkaSettings) -> None:
        self._settings = settings
        self._carrier = Carrier("kafka", settings.name_of)
        self._publisher = Publisher(settings)
        self._consumers: dict[Subscription, Consumer] = {}
        self._hidden_groups: set[str] = set()

    async def publish(self, envelopes: Sequence[Envelope]) -> None:
        with self._carrier.sending(envelopes) as traced:
            await self._publisher.publish(traced)

    async def consume(self, subscription: Subscription, stop: asyncio.Event) -> None:
        group = self._settings.group_of(subscription.service, subscription.topic)
        carrier = replace(self._carrier, group=group if subscription.give_up else None)
        inbox, name = Inbox(subscription, self, stop, carrier), f"consumer of {subscription.topic}"

        async def session() -> bool:
            self._consumers[subscription] = consumer = Consumer(self._settings, inbox, progress)
            try:
                await consumer.run()
            finally:
                progress.waiting(RECONNECTING, "it keeps failing, and starting again")
            return True

        with watched("consumers", name) as progress:
            await repeat(name, session, stop, every=0)

    async def catch_up(self, service: str, topic: Topic) -> None:
        try:
            await catch_up(self._settings, service, topic)
        except HiddenGroup:
            if (group := self._settings.group_of(service, topic)) not in self._hidden_groups:
                self._hidden_groups.add(group)
                log.warning(
                    "without Describe on this group, a queued request counts as lost", group=group
                )

    async def is_ready(self) -> bool:
        await require_topics(self._settings, [each.topic for each in self._consumers])
        return all(consumer.joined for consumer in self._consumers.values())

    async def gauges(self) -> list[GaugeReading]:
        groups = [(each.service, each.topic) for each in self._consumers if each.give_up]
        return await lag_gauges(self._settings, groups)

    async def aclose(self) -> None:
        await self._publisher.aclose()
