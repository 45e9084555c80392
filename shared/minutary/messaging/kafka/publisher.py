"""Publishes messages. The producer is made on first use, and made anew after any failure."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing

from aiokafka.errors import MessageSizeTooLargeError, RecordListTooLargeError
from faststream.kafka import KafkaBroker

from minutary.errors import LinkDown
from minutary.events import Envelope, Topic
from minutary.locales.messages import message
from minutary.messaging.kafka.connection import answering, broker, closing
from minutary.messaging.kafka.settings import KafkaSettings
from minutary.messaging.kafka.topics import require_topics
from minutary.messaging.port import Oversize

UNCONFIRMED = message(
    "kafka.unconfirmed",
    "it did not confirm a message. A broker may be down, or too few copies in sync.",
)


class _TooLarge(Exception):
    pass


class Publisher:
    def __init__(self, settings: KafkaSettings) -> None:
        self._settings = settings
        self._broker: KafkaBroker | None = None
        self._known: set[Topic] = set()
        self._connecting = asyncio.Lock()

    async def publish(self, envelopes: Sequence[Envelope]) -> None:
        try:
            await self._publish_together(envelopes)
        except _TooLarge:
            # A broker refuses a whole batch, which may hold other callers' messages too.
            async with aclosing(Publisher(self._settings)) as alone:
                refused = [at for at, each in enumerate(envelopes) if not await alone._fits(each)]
            if refused:
                raise Oversize(refused) from None

    async def _fits(self, envelope: Envelope) -> bool:
        """Send it, unless it is too large."""
        try:
            await self._publish_together([envelope])
        except _TooLarge:
            return False
        return True

    async def _publish_together(self, envelopes: Sequence[Envelope]) -> None:
        producer = await self.connect({envelope.topic for envelope in envelopes})
        try:
            async with answering(silence=UNCONFIRMED):
                try:
                    acks = [await self._send(producer, envelope) for envelope in envelopes]
                    await asyncio.gather(*acks)
                except (MessageSizeTooLargeError, RecordListTooLargeError):
                    raise _TooLarge from None
        except Exception as error:
            if producer is not self._broker:
                text = message(
                    "kafka.connection_closed", "Kafka is unavailable: the connection was closed."
                )
                raise LinkDown(text) from error
            # An idempotent producer never expires a batch, and can stick on a sequence number.
            await self.aclose()
            raise

    async def connect(self, topics: set[Topic]) -> KafkaBroker:
        async with self._connecting:
            if not topics <= self._known:
                await require_topics(self._settings, topics)
                self._known |= topics
            if self._broker is None:
                self._broker = await self._connected()
            return self._broker

    async def aclose(self) -> None:
        producer, self._broker, self._known = self._broker, None, set()
        if producer:
            await closing(producer.stop())

    async def _connected(self) -> KafkaBroker:
        producer = broker(self._settings, consumer_only=False)
        try:
            async with answering():
                await producer.connect()
        except BaseException:
            await closing(producer.stop())
            raise
        return producer

    async def _send(self, producer: KafkaBroker, envelope: Envelope) -> asyncio.Future[object]:
        name, headers = self._settings.name_of(envelope.topic), dict(envelope.headers)
        return await producer.publish(
            envelope.body, name, key=envelope.key, headers=headers, no_confirm=True
        )
