import asyncio
from uuid import uuid4

import pytest
from faststream.kafka import KafkaBroker

from minutary_cli.local.kafka import LocalKafka


async def publish(servers, topic, text):
    async with KafkaBroker(servers, logger=None, acks="all") as broker:
        await broker.publish(text, topic)


async def consume_in_a_group(servers, topic):
    broker, received = KafkaBroker(servers, logger=None), asyncio.Queue()

    @broker.subscriber(topic, group_id=uuid4().hex, auto_offset_reset="earliest")
    async def receive(text: str):
        await received.put(text)

    async with broker:
        await broker.start()
        return await asyncio.wait_for(received.get(), 60)


async def test_a_published_message_reaches_a_consumer_group(kafka):
    topic = uuid4().hex
    await publish(kafka.bootstrap_servers, topic, "Решили")
    assert await consume_in_a_group(kafka.bootstrap_servers, topic) == "Решили"


@pytest.mark.slow
async def test_messages_survive_a_kill(tmp_path):
    with LocalKafka(tmp_path) as server:
        await publish(server.bootstrap_servers, "kept", "before the kill")
        server.kill()
        assert not server.is_ready()
        server.start()
        assert await consume_in_a_group(server.bootstrap_servers, "kept") == "before the kill"
