"""Each way of signing in, on a broker that has a listener for it and expects two more brokers."""

import json
import time
from base64 import urlsafe_b64encode

import pytest
import trustme
from pydantic import ValidationError

from minutary.errors import LinkDown
from minutary.events import Envelope
from minutary.messaging.kafka.bus import KafkaBus
from minutary.messaging.kafka.dead_letters import read_dead_letters
from minutary.messaging.kafka.replication import in_sync_config
from minutary.messaging.kafka.settings import KafkaSettings
from minutary.messaging.kafka.topics import migrate_topics, require_topics
from minutary_cli.local.kafka import LocalKafka
from minutary_cli.local.ports import HOST, free_port
from tests.messaging.topics import (
    TOPIC,
    configs_of,
    drained,
    limit_size,
    new_topics,
    send_all,
    until,
)
from tests.support.databases import a_request
from tests.support.servers import loopback_tls

SECURITY = "org.apache.kafka.common.security"
CLIENTS = trustme.CA()


class Broker(LocalKafka):
    def __init__(self, folder):
        self.authority = folder / "ca.pem"
        CLIENTS.cert_pem.write_to_path(clients := folder / "clients.pem")
        self.addresses = {name: f"{HOST}:{free_port()}" for name in ("PASSWORD", "TOKEN", "MUTUAL")}
        properties = {
            "default.replication.factor": "3",
            "listener.name.password.sasl.enabled.mechanisms": "PLAIN",
            "listener.name.password.plain.sasl.jaas.config": (
                f'{SECURITY}.plain.PlainLoginModule required user_minutary="s3cret";'
            ),
            "listener.name.token.sasl.enabled.mechanisms": "OAUTHBEARER",
            "listener.name.token.oauthbearer.sasl.jaas.config": (
                f"{SECURITY}.oauthbearer.OAuthBearerLoginModule required "
                'unsecuredLoginStringClaim_sub="broker" unsecuredValidatorRequiredScope="kafka";'
            ),
            "listener.name.mutual.ssl.client.auth": "required",
            "listener.name.mutual.ssl.truststore.type": "PEM",
            "listener.name.mutual.ssl.truststore.location": str(clients),
        }
        super().__init__(folder / "kafka", tls=loopback_tls(self.authority), properties=properties)

    def _listeners(self):
        usual = super()._listeners()
        more = "".join(f",{name}://{address}" for name, address in self.addresses.items())
        usual["listener.security.protocol.map"] += ",PASSWORD:SASL_SSL,TOKEN:SASL_SSL,MUTUAL:SSL"
        return usual | {name: usual[name] + more for name in ("listeners", "advertised.listeners")}

    def through(self, listener, **changes):
        address, authority = self.addresses[listener], self.authority.read_text()
        return KafkaSettings(kafka_bootstrap_servers=address, kafka_ca=authority, **changes)


@pytest.fixture(scope="module")
def broker(tmp_path_factory):
    server = Broker(tmp_path_factory.mktemp("broker"))
    server.start()
    yield server
    server.kill()


@pytest.fixture
async def topics(broker):
    return await new_topics(broker.bootstrap_servers, kafka_replication_factor=1)


async def round_trip(settings, topics):
    settings, request = (
        settings.model_copy(update={"topic_prefix": topics.topic_prefix}),
        a_request(),
    )
    bus = KafkaBus(settings)
    await bus.publish([Envelope.of(request, {})])
    await bus.aclose()
    return (await drained(settings)).events == [request]


async def refusal(settings):
    with pytest.raises(LinkDown) as caught:
        await require_topics(settings)
    return caught.value.message


def with_password(broker, password, mechanism="PLAIN"):
    user = {"kafka_user": "minutary", "kafka_password": password}
    return broker.through("PASSWORD", kafka_mechanism=mechanism, **user)


def with_token(broker, stub):
    client = {"kafka_user": "minutary", "kafka_password": "s3cret", "kafka_scope": "kafka"}
    endpoint = {"kafka_mechanism": "OAUTHBEARER", "kafka_token_url": f"{stub.url}/token"}
    return broker.through("TOKEN", kafka_sasl_extensions="pool=p-1", **client | endpoint)


def grant(scope):
    parts = {"alg": "none"}, {"sub": "minutary", "scope": scope, "exp": time.time() + 3600}
    encoded = (urlsafe_b64encode(json.dumps(part).encode()).decode().strip("=") for part in parts)
    return {"access_token": ".".join(encoded) + ".", "expires_in": 3600}


def certificate(authority):
    issued = authority.issue_cert("minutary.example.com")
    return {
        "kafka_certificate": issued.cert_chain_pems[0].bytes().decode(),
        "kafka_key": issued.private_key_pem.bytes().decode(),
    }


async def test_plain(broker, topics):
    assert await round_trip(with_password(broker, "s3cret"), topics)
    assert "MINUTARY_KAFKA_PASSWORD" in await refusal(with_password(broker, "wrong"))
    assert "MECHANISM" in await refusal(with_password(broker, "s3cret", "SCRAM-SHA-512"))


async def test_one_token_serves_every_connection(broker, topics, stub):
    stub.answer = lambda _: grant("kafka")
    assert await round_trip(with_token(broker, stub), topics)
    (asked,) = stub.requests
    assert asked.content == b"grant_type=client_credentials&scope=kafka"


async def test_a_refused_token_is_explained_and_replaced(broker, stub):
    settings = with_token(broker, stub)
    stub.answer = lambda _: 401
    assert "token endpoint answered 401" in await refusal(settings)
    stub.answer = lambda _: grant("other")
    assert "refuses the token" in await refusal(settings)
    stub.answer, asked = lambda _: grant("kafka"), len(stub.requests)
    await require_topics(settings)
    assert len(stub.requests) == asked + 1


async def test_a_client_certificate(broker, topics):
    assert await round_trip(broker.through("MUTUAL", **certificate(CLIENTS)), topics)
    for identity in ({}, certificate(trustme.CA())):
        assert "MINUTARY_KAFKA_CERTIFICATE" in await refusal(broker.through("MUTUAL", **identity))


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        (
            certificate(CLIENTS) | {"kafka_key": certificate(CLIENTS)["kafka_key"]},
            "not the PEM key",
        ),
        (certificate(CLIENTS) | {"kafka_key": None}, "set both MINUTARY_KAFKA_CERTIFICATE"),
        ({"kafka_mechanism": "OAUTHBEARER"}, "needs MINUTARY_KAFKA_TOKEN_URL"),
        ({"kafka_token_url": "https://127.0.0.1/token"}, "MECHANISM=OAUTHBEARER"),
        ({"kafka_replication_factor": 2, "kafka_min_insync_replicas": 3}, "is more than"),
    ],
)
def test_settings_that_cannot_work_are_refused_at_the_start(changes, named):
    with pytest.raises(ValidationError, match=named):
        KafkaSettings(kafka_bootstrap_servers="127.0.0.1:9092", **changes)


async def test_no_topic_is_made_with_fewer_copies_than_the_cluster_should_keep(broker):
    with pytest.raises(LinkDown, match=r"too few brokers.*MINUTARY_KAFKA_REPLICATION_FACTOR"):
        await new_topics(broker.bootstrap_servers)


def test_a_majority_of_copies_must_be_in_sync_but_never_all_of_several():
    settings = KafkaSettings(kafka_bootstrap_servers="127.0.0.1:9092")
    in_sync = [in_sync_config(settings, copies)["min.insync.replicas"] for copies in range(1, 6)]
    assert in_sync == ["1", "1", "2", "3", "3"]


async def test_an_existing_topic_gets_its_in_sync_copies_and_keeps_its_other_values(topics):
    async def changed():
        configs = await configs_of(topics, TOPIC)
        return configs["min.insync.replicas"] == "2" and configs

    await limit_size(topics, TOPIC, 5000)
    await migrate_topics(topics.model_copy(update={"kafka_min_insync_replicas": 2}))
    assert (await until(changed))["max.message.bytes"] == "5000"


async def test_a_batch_that_is_damaged_on_disk_is_set_aside(broker, topics):
    before, after = a_request(), a_request()
    await send_all(topics, before, a_request(requested_by="to be damaged"), after)
    (segment,) = (broker.data_dir / "topics" / f"{topics.name_of(TOPIC)}-0").glob("*.log")
    with segment.open("r+b") as file:
        file.seek(file.read().index(b"to be damaged"))
        file.write(b"TO")

    assert (await drained(topics)).events == [before, after]
    (letter,) = await read_dead_letters(topics)
    assert letter.reason == "its record batch can't be unpacked (CorruptRecordException)"
