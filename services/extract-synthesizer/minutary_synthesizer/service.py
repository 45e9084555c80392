"""Consumes extract requests, and publishes the replies."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from typing import Any
from uuid import UUID

from minutary.errors import UNHANDLED
from minutary.events import Envelope, Event, ExtractFailed, ExtractRequested, Fault, Topic
from minutary.lifecycle.loops import retry_while_down
from minutary.messaging.oversize import report_oversize, shorter_reply
from minutary.messaging.port import Bus, Oversize, Subscription
from minutary.runtime.concurrency import together
from minutary.runtime.request_context import acting_for
from minutary.telemetry.tracing import trace_headers
from minutary_synthesizer.failed_tasks import FailedTasks
from minutary_synthesizer.reply_batcher import ReplyBatcher
from minutary_synthesizer.synthesis import Reply

NAME = "extract-synthesizer"
BATCH = 16

Synthesize = Callable[[ExtractRequested], Coroutine[Any, Any, Reply]]


async def run_synthesizer(synthesize: Synthesize, bus: Bus, stop: asyncio.Event) -> None:
    failed, batcher = FailedTasks(), ReplyBatcher()

    async def answer(events: Sequence[Event]) -> None:
        (request,) = events
        assert isinstance(request, ExtractRequested), "the topic has no other type"
        with acting_for(request.requested_by, request.task_id, request.agenda_id):
            work = failed.unless_failed(request.task_id, synthesize(request))
            if reply := await batcher.batched(work):
                try:
                    await send(reply)
                except Oversize:
                    report_oversize(Envelope.of(reply, {}))
                    await send(shorter_reply(request, reply))

    async def give_up(task_id: UUID) -> None:
        unknown = {"turn": None, "attempt": None}
        await send(
            ExtractFailed(task_id=task_id, fault=Fault.CRASHED, problem=UNHANDLED, **unknown)
        )

    async def send(reply: Reply) -> None:
        # Only the sending is repeated while Kafka is down, and not the work.
        envelope = Envelope.of(reply, trace_headers())
        await retry_while_down(reply.topic, lambda: bus.publish([envelope]), stop)

    requests = Subscription(NAME, Topic.EXTRACT_REQUESTS, answer, give_up, BATCH, ordered=False)
    outcomes = Subscription(NAME, Topic.PROTOCOL_EVENTS, failed.on_events, give_up=None)
    await together(bus.consume(requests, stop), bus.consume(outcomes, stop))
