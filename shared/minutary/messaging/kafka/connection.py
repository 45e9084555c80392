"""Clients for the configured cluster, and what their failures mean."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from typing import Any

from aiokafka import ConsumerRecord
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.conn import collect_hosts, create_conn
from aiokafka.errors import (
    KafkaConnectionError,
    KafkaError,
    NodeNotReadyError,
    SaslAuthenticationFailed,
    UnsupportedSaslMechanismError,
)
from aiokafka.protocol.metadata import MetadataRequest
from faststream.kafka import KafkaBroker
from faststream.kafka.security import parse_security

from minutary.errors import LinkDown, MinutaryError
from minutary.events import Envelope, Topic
from minutary.locales.messages import message
from minutary.messaging.kafka.settings import KafkaSettings

ANSWER_SECONDS = 10
CLOSE_SECONDS = 5


def broker(settings: KafkaSettings, *, consumer_only: bool) -> KafkaBroker:
    return KafkaBroker(
        settings.servers,
        security=settings.security(),
        sasl_oauth_token_provider=settings.token_provider,
        client_id="minutary",
        consumer_only=consumer_only,
        enable_idempotence=True,
        graceful_timeout=CLOSE_SECONDS,
        apply_types=False,
        logger=None,  # Its own writes coloured text straight to stderr, past our log.
    )


def client_options(settings: KafkaSettings) -> dict[str, Any]:
    return {"bootstrap_servers": settings.servers, **_security_options(settings)}


def _security_options(settings: KafkaSettings) -> dict[str, Any]:
    tokens = {"sasl_oauth_token_provider": settings.token_provider}
    return parse_security(settings.security()) | tokens


@asynccontextmanager
async def admin(settings: KafkaSettings, seconds: float = ANSWER_SECONDS) -> AsyncIterator[Any]:
    client = AIOKafkaAdminClient(**client_options(settings))
    try:
        async with answering(seconds):
            try:
                await client.start()
                yield client
            except (KafkaConnectionError, NodeNotReadyError):
                await _raise_the_cause(settings)
                raise
    finally:
        await closing(client.close())


async def _raise_the_cause(settings: KafkaSettings) -> None:
    """aiokafka says "unable to bootstrap" alike for a closed port, a certificate and a password."""
    (host, port, _), *_ = collect_hosts(settings.servers, randomize=False)
    try:
        connection = await create_conn(host, port, **_security_options(settings))
    except (SaslAuthenticationFailed, UnsupportedSaslMechanismError):
        text = message(
            "kafka.sign_in_refused",
            "Kafka refuses the sign-in. "
            "Check MINUTARY_KAFKA_USER, MINUTARY_KAFKA_PASSWORD and MINUTARY_KAFKA_MECHANISM.",
        )
        raise LinkDown(text) from None
    except KafkaConnectionError as error:
        if isinstance(error.__cause__, MinutaryError):
            raise LinkDown(error.__cause__.message) from None
        text = message(
            "kafka.connection_refused",
            "Kafka closed the connection. Check whether it wants TLS (MINUTARY_KAFKA_TLS), "
            "and whether it trusts the client certificate (MINUTARY_KAFKA_CERTIFICATE).",
        )
        raise LinkDown(text) from error
    with contextlib.closing(connection):
        # aiokafka doesn't read the refusal of a token. The broker then answers nothing properly.
        if settings.token_provider and not await _lists_brokers(connection):
            settings.token_provider.refused()
            text = message(
                "kafka.token_refused",
                "Kafka refuses the token. Check MINUTARY_KAFKA_SCOPE and MINUTARY_KAFKA_AUDIENCE.",
            )
            raise LinkDown(text)


async def _lists_brokers(connection: Any) -> bool:
    try:
        return bool((await connection.send(MetadataRequest([]))).brokers)
    except KafkaError:
        return False


_SILENT = message("kafka.silent", "it did not answer")


@asynccontextmanager
async def answering(
    seconds: float | None = ANSWER_SECONDS, silence: str = _SILENT
) -> AsyncIterator[None]:
    """aiokafka would wait for ever in many places."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except (KafkaError, OSError) as error:
        text = message(
            "kafka.unavailable", "Kafka is unavailable: {reason}", reason=str(error) or silence
        )
        raise LinkDown(text) from error


async def closing(close: Awaitable[object]) -> None:
    """A client that is being thrown away may fail to say goodbye."""
    with suppress(Exception):
        await asyncio.wait_for(close, CLOSE_SECONDS)


def envelope_of(record: ConsumerRecord, topic: Topic) -> Envelope:
    headers = {name: value.decode(errors="replace") for name, value in record.headers if value}
    return Envelope(
        topic, record.key, headers, record.value or b"", (record.partition, record.offset)
    )
