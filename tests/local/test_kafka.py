import asyncio
import ssl
from uuid import uuid4

import pytest
from aiokafka import AIOKafkaProducer
from aiokafka.errors import KafkaError
from faststream.kafka import KafkaBroker

from minutary_cli.local.kafka import LocalKafka
from tests.support.servers import loopback_tls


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


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return tmp_path_factory.mktemp("authority") / "ca.pem"


@pytest.fixture(scope="module")
def secured(tmp_path_factory, authority):
    folder = tmp_path_factory.mktemp("данные с пробелом")
    with LocalKafka(folder, tls=loopback_tls(authority), users={"anna": "s3cret"}) as server:
        yield server


def signing_in(server, authority, mechanism, password):
    return AIOKafkaProducer(
        bootstrap_servers=server.secure_servers,
        security_protocol="SASL_SSL",
        ssl_context=ssl.create_default_context(cafile=authority),
        sasl_mechanism=mechanism,
        sasl_plain_username="anna",
        sasl_plain_password=password,
    )


async def test_a_published_message_reaches_a_consumer_group(kafka):
    topic = uuid4().hex
    await publish(kafka.bootstrap_servers, topic, "Решили")
    assert await consume_in_a_group(kafka.bootstrap_servers, topic) == "Решили"


@pytest.mark.parametrize("mechanism", ["SCRAM-SHA-256", "SCRAM-SHA-512"])
async def test_the_secure_listener_admits_a_known_user(secured, authority, mechanism):
    async with signing_in(secured, authority, mechanism, "s3cret") as producer:
        assert (await producer.send_and_wait(uuid4().hex, b"hello")).offset == 0


async def test_the_secure_listener_refuses_a_wrong_password(secured, authority):
    producer = signing_in(secured, authority, "SCRAM-SHA-512", "guess")
    with pytest.raises(KafkaError):
        await producer.start()
    await producer.stop()


async def test_messages_survive_a_kill(secured):
    await publish(secured.bootstrap_servers, "kept", "before the kill")
    secured.kill()
    assert not secured.answers()
    secured.start()
    assert await consume_in_a_group(secured.bootstrap_servers, "kept") == "before the kill"
