"""The other tests here run on TLS, SCRAM and the manual's ACLs. These show that they bind."""

import ssl
import time
from contextlib import aclosing

import pytest
from aiokafka import AIOKafkaProducer
from aiokafka.errors import TopicAuthorizationFailedError
from structlog.testing import capture_logs

from minutary.errors import LinkDown
from minutary.events import Topic
from minutary.messaging.kafka.bus import KafkaBus
from minutary.messaging.kafka.connection import admin
from minutary.messaging.kafka.dead_letters import read_dead_letters, replay_dead_letters
from minutary.messaging.kafka.settings import KafkaSettings
from minutary.messaging.kafka.topics import migrate_topics, require_topics
from minutary.store.database import Database
from minutary.store.schema import require_schema
from minutary.store.settings import DatabaseSettings
from minutary_cli.local.service import GATEWAY
from tests.support.servers import loopback_tls, query

WRONG = "a-wrong-secret"


@pytest.fixture
def sign_in(company, configure):
    def sign_in(kafka_user, **changes):
        configure(company.environment(kafka_user, **changes))

    return sign_in


async def refusal(company, connecting):
    with pytest.raises(LinkDown) as caught:
        await connecting
    assert not [secret for secret in (*company.secrets, WRONG) if secret in caught.value.message]
    return caught.value.message


async def until_it_is(expected, ask):
    """The answer, once it is the expected one or a minute has passed."""
    deadline = time.monotonic() + 60
    while (answer := await ask()) != expected and time.monotonic() < deadline:
        pass
    return answer


async def reach_postgresql():
    async with aclosing(Database.postgres(DatabaseSettings())) as database:
        await require_schema(database)


def test_every_session_with_postgresql_is_encrypted(company):
    sessions = "SELECT ssl FROM pg_stat_ssl WHERE pid <> pg_backend_pid()"
    assert set(query(company.database_url, sessions)) == {(True,)}


async def test_the_gateway_s_user_cannot_write_beyond_its_topic(company):
    async with AIOKafkaProducer(
        bootstrap_servers=company.kafka.secure_servers,
        security_protocol="SASL_SSL",
        ssl_context=ssl.create_default_context(cafile=company.authority),
        sasl_mechanism="SCRAM-SHA-512",
        sasl_plain_username=GATEWAY,
        sasl_plain_password=company.passwords[GATEWAY],
    ) as producer:
        with pytest.raises(TopicAuthorizationFailedError):
            await producer.send_and_wait("minutary.extract.replies", b"{}")


async def test_migrate_may_add_partitions_and_sign_in_by_the_other_mechanism(sign_in):
    sign_in("migrate", topic_prefix="minutary.growing", kafka_mechanism="SCRAM-SHA-256")

    async def partitions():
        async with admin(KafkaSettings()) as client:
            found = {
                topic["topic"]: topic["partitions"] for topic in await client.describe_topics()
            }
        return len(found.get("minutary.growing.extract.requests", ()))

    for asked in (1, 2):
        await migrate_topics(KafkaSettings(kafka_partitions=asked))
        assert await until_it_is(asked, partitions) == asked


async def test_an_operator_may_list_dead_letters_and_send_one_again(company, sign_in):
    topics = ["extract.replies", "extract.requests", "protocol.requests"]
    async with AIOKafkaProducer(bootstrap_servers=company.kafka.bootstrap_servers) as producer:
        for topic in topics:
            await producer.send_and_wait(f"minutary.{topic}", b"no event")
    sign_in("dead-letters")

    async def sources():
        return sorted(letter.original.topic for letter in await read_dead_letters(KafkaSettings()))

    assert await until_it_is(topics, sources) == topics
    letters = await read_dead_letters(KafkaSettings())
    await replay_dead_letters(KafkaSettings(), [letter.id for letter in letters])
    twice = sorted(topics * 2)
    assert await until_it_is(twice, sources) == twice


@pytest.mark.parametrize(("user", "warnings"), [("protocol-orchestrator", 0), (GATEWAY, 1)])
async def test_a_user_who_cannot_see_the_queue_is_warned_once(sign_in, user, warnings):
    sign_in(user)
    bus = KafkaBus(KafkaSettings())
    with capture_logs() as logs:
        for _ in range(2):
            await bus.catch_up("extract-synthesizer", Topic.EXTRACT_REQUESTS)
    group = "minutary.extract-synthesizer.extract.requests"
    assert [line["group"] for line in logs] == [group] * warnings


async def test_a_wrong_password_is_explained_and_not_quoted(company, sign_in):
    url = company.database_url.replace("@", f"{WRONG}@")
    sign_in(GATEWAY, kafka_password=WRONG, database_url=url)
    assert "MINUTARY_KAFKA_PASSWORD" in await refusal(company, require_topics(KafkaSettings()))
    assert "password authentication failed" in await refusal(company, reach_postgresql())


async def test_neither_server_is_believed_under_another_authority(company, sign_in, tmp_path):
    loopback_tls(other := tmp_path / "other.pem")
    url = company.database_url.replace(str(company.authority), str(other))
    sign_in(GATEWAY, kafka_ca_file=other, database_url=url)
    assert "certificate" in await refusal(company, require_topics(KafkaSettings()))
    assert "certificate" in await refusal(company, reach_postgresql())
