"""A message that is too large for Kafka troubles only its own task."""

import asyncio
from contextlib import aclosing
from uuid import uuid4

import pytest

from minutary.errors import Problem
from minutary.events import (
    Envelope,
    ExtractFailed,
    ExtractRequested,
    ExtractSynthesized,
    Fault,
    ProtocolFailed,
    ProtocolStarted,
    Topic,
)
from minutary.messaging.kafka.bus import KafkaBus
from minutary.messaging.port import Oversize
from minutary.messaging.relay import relay
from minutary.record import Piece
from minutary.store import outbox
from minutary.store.schema import migrate
from minutary.stored_file import StoredFile
from minutary_synthesizer.service import run_synthesizer
from tests.messaging.topics import TOPIC, consuming, drained, limit_size, running, send_all, until
from tests.support.databases import a_request, open_postgres

NUMBER = "7" * 600_000


@pytest.fixture
async def bus(settings):
    async with aclosing(KafkaBus(settings)) as opened:
        yield opened


@pytest.fixture
async def database(database_url):
    async with open_postgres(database_url) as opened:
        await migrate(opened)
        yield opened


def question(turn=0, key="snapshot"):
    return ExtractRequested(
        task_id=uuid4(),
        agenda_id=uuid4(),
        requested_by="orlova",
        position=turn,
        turn=turn,
        attempt=1,
        snapshot=StoredFile(key=key, sha256=""),
        corrected=False,
    )


@pytest.mark.parametrize(("limit", "size"), [(None, 1_100_000), (100_000, 200_000), (2000, 3000)])
async def test_the_rest_of_a_batch_is_sent(settings, bus, limit, size):
    if limit:
        await limit_size(settings, TOPIC, limit)
    requests = [a_request(committees=["x" * size] * (place == 2)) for place in range(9)]
    with pytest.raises(Oversize) as refused:
        await bus.publish([Envelope.of(request, {}) for request in requests])
    assert refused.value.places == [2]
    assert set((await drained(settings)).events) == set(requests) - {requests[2]}


async def test_a_failure_is_announced_without_a_question_that_does_not_fit(settings, bus, database):
    about = {"task_id": uuid4(), "agenda_id": uuid4(), "error_code": "SOURCE_UNREADABLE"}
    failed = ProtocolFailed(**about, error_message=f"in question {NUMBER}", question=NUMBER)
    other = ProtocolStarted(task_id=uuid4(), agenda_id=uuid4())
    async with database.begin() as tx:
        await outbox.add(tx, [failed, other])
    relaying = relay(database, bus, Topic.PROTOCOL_EVENTS, asyncio.Event())
    async with running(relaying), consuming(settings, Topic.PROTOCOL_EVENTS) as received:
        await until(lambda: len(set(received.events)) == 2)
    short = ProtocolFailed(**about, error_message="SOURCE_UNREADABLE")
    assert set(received.events) == {short, other}


async def test_the_relay_gives_up_the_task_of_a_request_that_does_not_fit(settings, bus, database):
    large, other, topic = question(key=NUMBER * 2), question(), Topic.EXTRACT_REQUESTS
    async with database.begin() as tx:
        await outbox.add(tx, [large, other])
    given_up = asyncio.Queue()
    async with running(relay(database, bus, topic, asyncio.Event(), given_up.put)):
        assert await given_up.get() == large.task_id
    assert set((await drained(settings, topic)).events) == {other}
    async with database.read_only() as tx:
        assert (await outbox.oldest_id(tx, topic), given_up.empty()) == (None, True)


async def test_a_reply_that_does_not_fit_becomes_a_failure_that_does(settings, bus):
    problem = Problem(code="SOURCE_UNREADABLE", message=f"{NUMBER}: it is a PDF.", question=NUMBER)

    async def synthesize(request):
        about = {"task_id": request.task_id, "turn": request.turn}
        if request.turn == 0:
            return ExtractFailed(**about, attempt=1, fault=Fault.REFUSED, problem=problem)
        warnings = [problem] * (request.turn == 1)
        piece = Piece(extract_key="extract", block_key="block", warnings=warnings)
        return ExtractSynthesized(**about, piece=piece)

    await send_all(settings, *map(question, range(3)))
    async with (
        running(run_synthesizer(synthesize, bus, asyncio.Event())),
        consuming(settings, Topic.EXTRACT_REPLIES) as received,
    ):
        await until(lambda: len({reply.turn for reply in received.events}) == 3)
    replies = {reply.turn: reply for reply in received.events}
    assert replies[0].problem.code == "SOURCE_UNREADABLE"
    assert replies[0].problem.message.endswith("777: it is a PDF.")
    assert (replies[1].fault, replies[1].problem.code) == (Fault.REFUSED, "LIMIT_EXCEEDED")
    assert replies[2].piece.extract_key == "extract"
