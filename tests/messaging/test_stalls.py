"""A part that has work and makes no progress says why, and fails liveness until it moves again."""

import asyncio
from contextlib import aclosing

import pytest
import sqlalchemy as sa
from aiokafka import AIOKafkaConsumer
from structlog.testing import capture_logs

from minutary.messaging.kafka.bus import KafkaBus
from minutary.messaging.kafka.partition_watch import PartitionWatch
from minutary.messaging.kafka.topics import migrate_topics
from minutary.messaging.relay import relay
from minutary.runtime import clock
from minutary.store import outbox, tasks
from minutary.store.schema import migrate
from minutary.telemetry.health import Health
from minutary.telemetry.progress import Progress, ProgressWatchdog
from minutary_orchestrator.driver import SagaDriver
from minutary_orchestrator.settings import SagaSettings
from minutary_orchestrator.storage import sagas
from minutary_orchestrator.timers import run_timers
from tests.messaging.topics import (
    TOPIC,
    consuming,
    drained,
    producer,
    running,
    send,
    send_all,
    until,
)
from tests.support.databases import a_request, open_postgres

STUCK_SECONDS = 1


class Observer:
    def __init__(self, watchdog, logs):
        self._health = Health(liveness=watchdog.checks("consumers", "relays", "timers"))
        self._logs = logs

    async def stall(self, kind, words):
        """Wait for the probe to fail, and for a log line that has these words."""

        async def reported():
            lines = (line for line in self._logs if line["event"] == "no progress")
            return await self._health.stuck() == [kind] and [x for x in lines if words in str(x)]

        return (await until(reported))[-1]

    async def recovery(self):
        async def alive():
            return not await self._health.stuck()

        return await until(alive)


@pytest.fixture
async def observer():
    watchdog = ProgressWatchdog(STUCK_SECONDS)
    with capture_logs() as logs:
        async with running(watchdog.run(asyncio.Event())):
            yield Observer(watchdog, logs)


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"kafka_stuck_seconds": STUCK_SECONDS})


@pytest.fixture
async def database(database_url):
    async with open_postgres(database_url) as opened:
        await migrate(opened)
        yield opened


async def test_a_consumer_behind_an_open_transaction(settings, observer):
    async with (
        consuming(settings) as received,
        producer(settings, transactional_id=settings.topic_prefix) as client,
    ):
        async with client.transaction():
            await send(client, settings, request := a_request())
            line = await observer.stall("consumers", "open transaction")
            assert (line["part"], received.events) == ("consumer of protocol.requests", [])
        assert await until(lambda: received.events) == [request]
        assert await observer.recovery()


async def test_a_message_that_arrives_during_a_check_is_not_an_open_transaction(settings):
    progress, waits = Progress("consumers", "tester"), []
    consumer = AIOKafkaConsumer(
        settings.name_of(TOPIC),
        bootstrap_servers=settings.servers,
        group_id=settings.topic_prefix,
        isolation_level="read_committed",
        auto_offset_reset="earliest",
        enable_auto_commit=False,
    )
    end_offsets = consumer.end_offsets

    async def outdated_end_offsets(partitions):
        waits.append(progress.longest_wait)
        ends = await end_offsets(partitions)
        if len(waits) == 1:
            await send_all(settings, a_request())
            await consumer.getone()
        return ends

    consumer.end_offsets = outdated_end_offsets
    async with consumer, running(PartitionWatch(progress, STUCK_SECONDS).run(consumer, True)):
        await until(lambda: len(waits) > 2)
    assert waits[1] is None
    assert "has messages to read" in waits[2].reason


async def test_a_consumer_and_a_relay_whose_topic_is_missing(settings, observer, database):
    settings = settings.model_copy(update={"topic_prefix": f"{settings.topic_prefix}-later"})
    async with consuming(settings):
        await observer.stall("consumers", "Kafka has no topic")
    async with database.begin() as tx:
        await outbox.add(tx, [a_request()])
    async with (
        aclosing(KafkaBus(settings)) as bus,
        running(relay(database, bus, TOPIC, asyncio.Event())),
    ):
        line = await observer.stall("relays", "its step keeps failing")
        assert "Kafka has no topic" in line["lastError"]
        await migrate_topics(settings)
        assert await observer.recovery()


async def test_a_relay_whose_message_another_session_has_locked(settings, observer, database):
    async with database.begin() as tx:
        await outbox.add(tx, [request := a_request()])
    async with aclosing(KafkaBus(settings)) as bus, database.begin() as other:
        await other.execute(sa.text("SELECT FROM outbox FOR UPDATE"))
        async with running(relay(database, bus, TOPIC, asyncio.Event())):
            await observer.stall("relays", "has locked its oldest message")
            await other.rollback()
            assert await observer.recovery()
    assert (await drained(settings)).events == [request]


async def test_a_timer_whose_task_another_session_has_locked(observer, database):
    async with database.begin() as tx:
        await tasks.create(tx, request := a_request())
        await sagas.change(tx, request.task_id, wake_at=clock.now())
    async with database.begin() as other:
        await sagas.lock(other, request.task_id)
        async with running(run_timers(SagaDriver(database, SagaSettings().rules), asyncio.Event())):
            await observer.stall("timers", "its step has not ended")
            await other.rollback()
            assert await observer.recovery()
