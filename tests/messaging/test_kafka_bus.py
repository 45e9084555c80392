import asyncio
from contextlib import aclosing

from minutary.events import Envelope
from minutary.messaging.kafka.bus import KafkaBus
from minutary.messaging.kafka.connection import admin
from minutary.messaging.kafka.topics import migrate_topics
from minutary.messaging.port import Subscription
from minutary.runtime.concurrency import cancel
from tests.messaging.topics import TOPIC
from tests.support.databases import a_request


class Replica:
    """It holds whatever it is given until `go` is set."""

    def __init__(self, settings):
        self.given, self.go, self._stop = asyncio.Queue(), asyncio.Event(), asyncio.Event()
        self.bus = KafkaBus(settings)

    async def __aenter__(self):
        subscription = Subscription("tester", TOPIC, self._handle, self.given.put, 1, ordered=False)
        self.consuming = asyncio.create_task(self.bus.consume(subscription, self._stop))
        return self

    async def __aexit__(self, *_):
        await cancel(self.consuming)
        await self.bus.aclose()

    async def _handle(self, events):
        self.given.put_nowait(events[0])
        await self.go.wait()


async def send(settings, *keys):
    """With two partitions, the keys `a` and `d` go to different ones."""
    requests = [a_request() for _ in keys]
    envelopes = [Envelope.of(request, {}) for request in requests]
    async with aclosing(KafkaBus(settings)) as bus:
        await bus.publish(
            [Envelope(TOPIC, k, e.headers, e.body) for k, e in zip(keys, envelopes, strict=True)]
        )
    return requests


async def until_committed(settings, count):
    async with admin(settings, 60) as client:
        while True:
            offsets = await client.list_consumer_group_offsets(settings.group_of("tester", TOPIC))
            if sum(max(each.offset, 0) for each in offsets.values()) == count:
                return
            await asyncio.sleep(0.02)


async def test_a_message_whose_handler_never_finished_is_delivered_again(settings):
    (request,) = await send(settings, b"a")
    for _ in range(2):
        async with Replica(settings) as replica:
            assert await replica.given.get() == request


async def test_commits_go_on_after_a_rebalance_took_away_the_work_in_hand(settings):
    await send(settings, b"a", b"d")
    async with Replica(settings) as first:
        await first.given.get(), await first.given.get()
        async with Replica(settings) as second:
            await second.given.get()
            first.go.set()
            second.go.set()
            await send(settings, b"a", b"d")
            await until_committed(settings, 4)


async def test_migrating_again_adds_partitions_and_never_takes_any(settings):
    for asked in (3, 1):
        await migrate_topics(settings.model_copy(update={"kafka_partitions": asked}))
    async with admin(settings) as client:
        (topic,) = await client.describe_topics([settings.name_of(TOPIC)])
    assert len(topic["partitions"]) == 3
