"""Whatever another producer writes, the messages behind it are handled."""

import json
from base64 import b64encode
from dataclasses import replace

import pytest
from aiokafka.protocol.produce import ProduceRequest
from aiokafka.record.default_records import _DefaultRecordBatchBuilderPy as BatchBuilder
from cloudevents.core.bindings.kafka import to_structured_event
from cloudevents.core.v1.event import CloudEvent

from minutary.events import CancelRequested, Envelope, Topic, Undecodable
from minutary.messaging.kafka import batches
from minutary.messaging.kafka.dead_letters import read_dead_letters
from tests.messaging.topics import (
    TOPIC,
    configure_topic,
    drained,
    limit_size,
    producer,
    send,
    send_all,
)
from tests.support.databases import a_request

CODECS = ("gzip", "snappy", "lz4", "zstd")


class NotUtf8(str):
    def encode(self, *_):
        return b"\xff\xfe"


def batch_of(requests, odd_one, codec):
    batch = BatchBuilder(2, codec, False, -1, -1, -1, 100_000)
    for offset, request in enumerate(requests):
        envelope = Envelope.of(request, {})
        headers = [(name, value.encode()) for name, value in envelope.headers.items()]
        headers += [(NotUtf8(), None)] * (request is odd_one)
        batch.append(offset, None, envelope.key, envelope.body, headers)
    return bytes(batch.build())


async def test_every_codec_is_read(settings):
    requests = [a_request(requested_by=codec * 80) for codec in CODECS]
    for codec, request in zip(CODECS, requests, strict=True):
        await send_all(settings, request, compression_type=codec)
    assert (await drained(settings)).events == requests


async def test_every_codec_is_read_as_java_writes_it(settings):
    requests = [a_request(committees=[codec * 50_000]) for codec in CODECS]
    for codec, request in zip(CODECS, requests, strict=True):
        await configure_topic(settings, TOPIC, "compression.type", codec)
        await send_all(settings, request)
    assert (await drained(settings)).events == requests


async def test_a_batch_that_unpacks_to_too_much_is_set_aside(settings, monkeypatch):
    monkeypatch.setattr(batches, "MOST_UNPACKED", 100_000)
    for codec in ("gzip", "lz4", "zstd"):
        await send_all(settings, a_request(committees=["x" * 200_000]), compression_type=codec)
    await send_all(settings, request := a_request(), compression_type="zstd")
    assert (await drained(settings)).events == [request]
    reasons = [letter.reason for letter in await read_dead_letters(settings)]
    assert reasons == ["its record batch can't be unpacked (UnpacksTooLargeOrDamaged)"] * 3


async def test_a_header_name_that_is_not_utf8_loses_no_message_of_its_batch(settings):
    sent = []
    async with producer(settings) as client:
        await send(client, settings, first := a_request())
        (broker,) = client.client.cluster.brokers()
        for codec in range(len(CODECS) + 1):
            sent += (requests := [a_request() for _ in range(3)])
            topics = [(settings.name_of(TOPIC), [(0, batch_of(requests, requests[1], codec))])]
            await client.client.send(broker.nodeId, ProduceRequest(None, 1, 30_000, topics))
    assert (await drained(settings)).events == [first, *sent]
    assert await read_dead_letters(settings) == []


async def test_an_aborted_request_is_not_handled_and_leaves_no_lag(settings):
    committed = a_request()
    async with producer(settings, transactional_id=settings.topic_prefix) as client:
        async with client.transaction():
            await send(client, settings, committed)
        await client.begin_transaction()
        await send(client, settings, a_request())
        await client.abort_transaction()
    assert (await drained(settings)).events == [committed]


async def test_no_malformed_request_or_tombstone_fails_a_task(settings):
    request = a_request()
    cancel = Envelope.of(CancelRequested(task_id=request.task_id, requested_by="orlova"), {})
    anonymous = replace(cancel, body=json.dumps({"taskId": str(request.task_id)}).encode())
    tombstone = Envelope(TOPIC, cancel.key, {}, None)
    await send_all(settings, tombstone, anonymous, replace(cancel, body=None), request)
    await send_all(settings, replace(tombstone, topic=Topic.EXTRACT_REPLIES))

    requests, replies = await drained(settings), await drained(settings, Topic.EXTRACT_REPLIES)
    assert (requests.events, requests.failed_tasks, replies.failed_tasks) == ([request], [], [])
    no_name, no_body = await read_dead_letters(settings)
    assert "requestedBy: Field required" in no_name.reason
    assert "body: Invalid JSON" in no_body.reason


async def test_a_dead_letter_is_cut_to_what_its_topic_takes(settings):
    await limit_size(settings, Topic.DEAD_LETTERS, 2000)
    await send_all(settings, Envelope(TOPIC, b"key", {}, b"x" * 50_000), request := a_request())
    assert (await drained(settings)).events == [request]
    (letter,) = await read_dead_letters(settings)
    assert (letter.reason, letter.original) == ("it has no ce_type header", None)


async def test_the_sdks_structured_event_is_handled(settings):
    request = a_request()
    attributes = {"type": request.ce_type(), "source": "/loan-office"}
    message = to_structured_event(CloudEvent(attributes, request.model_dump(mode="json")))
    headers = {name: value.decode() for name, value in message.headers.items()}
    await send_all(settings, Envelope(TOPIC, None, headers, message.value))
    assert (await drained(settings)).events == [request]


@pytest.mark.parametrize(
    "headers",
    [{}, {"content-type": "application/json"}, {"Content-Type": "Application/CloudEvents+json"}],
)
@pytest.mark.parametrize("form", ["object", "string", "base64"])
def test_structured_mode_is_read_however_an_sdk_writes_it(headers, form):
    request, trace = a_request(), f"00-{'1' * 32}-{'2' * 16}-01"
    text = request.model_dump_json()
    data = {
        "object": {"data": json.loads(text)},
        "string": {"data": text},
        "base64": {"data_base64": b64encode(text.encode()).decode()},
    }
    event = {"specversion": "1.0", "type": request.ce_type(), "traceparent": trace} | data[form]
    envelope = Envelope(TOPIC, None, headers, json.dumps(event).encode())
    assert (envelope.decode(), envelope.task_id) == (request, request.task_id)
    assert envelope.in_binary_mode().headers["traceparent"] == trace


@pytest.mark.parametrize("body", [b"\xff", b"[]", b"[" * 100_000, b'{"type": 1}'], ids=len)
def test_a_broken_structured_event_says_what_it_is_not(body):
    envelope = Envelope(TOPIC, None, {"content-type": "application/cloudevents+json"}, body)
    with pytest.raises(Undecodable, match="not a CloudEvent"):
        envelope.decode()
