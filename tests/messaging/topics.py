"""Topics of a test's own on a real broker, and a consumer that collects what it is given."""

import asyncio
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import dataclass, field
from uuid import uuid4

from aiokafka import AIOKafkaProducer
from aiokafka.admin.config_resource import ConfigResource

from minutary.errors import LinkDown
from minutary.events import Envelope, Topic
from minutary.messaging.kafka.bus import KafkaBus
from minutary.messaging.kafka.connection import admin
from minutary.messaging.kafka.lag import offsets
from minutary.messaging.kafka.settings import KafkaSettings
from minutary.messaging.kafka.topics import migrate_topics
from minutary.messaging.port import Subscription
from minutary.runtime.concurrency import cancel

TOPIC = Topic.PROTOCOL_REQUESTS


async def new_topics(servers, **changes):
    usual = {"topic_prefix": f"test-{uuid4().hex[:8]}", "kafka_partitions": 2}
    settings = KafkaSettings(
        kafka_bootstrap_servers=servers, kafka_session_seconds=6, **usual | changes
    )
    await migrate_topics(settings)
    return settings


async def until(condition):
    """`condition` may be asynchronous. Returns its first true result."""
    async with asyncio.timeout(90):
        while True:
            result = condition()
            if result := await result if asyncio.iscoroutine(result) else result:
                return result
            await asyncio.sleep(0.05)


@asynccontextmanager
async def running(*parts):
    tasks = [asyncio.create_task(part) for part in parts]
    try:
        yield
        for task in tasks:
            assert not task.done(), task.exception()
    finally:
        await cancel(*tasks)


@dataclass
class Received:
    events: list = field(default_factory=list)
    failed_tasks: list = field(default_factory=list)

    async def handle(self, events):
        self.events += events

    async def give_up(self, task_id):
        self.failed_tasks.append(task_id)


@asynccontextmanager
async def consuming(settings, topic=TOPIC, service="tester"):
    received = Received()
    subscription = Subscription(service, topic, received.handle, received.give_up)
    async with (
        aclosing(KafkaBus(settings)) as bus,
        running(bus.consume(subscription, asyncio.Event())),
    ):
        yield received


async def drained(settings, topic=TOPIC, service="tester"):
    """Consume until all that the topic holds has been committed."""

    async def no_lag():
        with suppress(LinkDown):  # A new broker has no group coordinator at first.
            async with offsets(settings) as view:
                return not await view.lag(service, topic)

    async with consuming(settings, topic, service) as received:
        await until(no_lag)
    return received


def producer(settings, **options):
    return AIOKafkaProducer(bootstrap_servers=settings.servers, **options)


async def send(client, settings, message):
    """An event or an envelope, to the first partition."""
    envelope = message if isinstance(message, Envelope) else Envelope.of(message, {})
    headers = [(name, value.encode()) for name, value in envelope.headers.items()]
    name = settings.name_of(envelope.topic)
    await client.send_and_wait(name, envelope.body, envelope.key, partition=0, headers=headers)


async def send_all(settings, *messages, **options):
    async with producer(settings, **options) as client:
        for message in messages:
            await send(client, settings, message)


async def configs_of(settings, topic):
    async with admin(settings) as client:
        (reply,) = await client.describe_configs([ConfigResource("topic", settings.name_of(topic))])
    return {name: value for name, value, *_ in reply.resources[0][-1]}


async def configure_topic(settings, topic, name, value):
    async def in_force():
        return (await configs_of(settings, topic)).get(name) == str(value)

    async with admin(settings) as client:
        await client.alter_configs(
            [ConfigResource("topic", settings.name_of(topic), {name: str(value)})]
        )
    await until(in_force)


async def limit_size(settings, topic, size):
    await configure_topic(settings, topic, "max.message.bytes", size)
