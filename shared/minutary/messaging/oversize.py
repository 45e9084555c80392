"""Shortens or replaces a message that is too large for Kafka."""

import structlog

from minutary.errors import ErrorCode, Problem
from minutary.events import (
    Envelope,
    ExtractFailed,
    ExtractRequested,
    ExtractSynthesized,
    Fault,
    ProtocolFailed,
    Topic,
)
from minutary.locales.messages import Message, message
from minutary.runtime.request_context import acting_for
from minutary.telemetry.metrics import Counter

log = structlog.get_logger()

KEPT_CHARACTERS = 200
"""Of each end of a long message."""
MAX_PROBLEM_BYTES = 1000
"""A shortened problem that is still larger, as JSON, loses its id, parameters and path."""
TOO_LARGE = Problem(
    code=ErrorCode.LIMIT_EXCEEDED,
    message=message(
        "task.oversize_message",
        "A message of this task is larger than Kafka accepts. Shorten any very long question "
        "number or file name, or raise the topic's max.message.bytes.",
    ),
)
OVERSIZE = Counter(
    "minutary_oversize_messages_total",
    "Messages that were too large to send.",
    ("topic",),
    [[topic] for topic in Topic],
)


def report_oversize(envelope: Envelope) -> None:
    OVERSIZE.add(envelope.topic)
    with acting_for(None, envelope.task_id):
        topic, size = str(envelope.topic), len(envelope.body)
        log.error("a message is too large to send", topic=topic, bytes=size)


def shorter_announcement(envelope: Envelope) -> Envelope | None:
    """A ProtocolFailed event without its question, or None if nothing can be left out."""
    if envelope.headers["ce_type"] != ProtocolFailed.ce_type():
        return None
    event = ProtocolFailed.model_validate_json(envelope.body)
    if event.question is None:
        return None
    short = event.model_copy(update={"error_message": event.error_code, "question": None})
    return Envelope(envelope.topic, envelope.key, envelope.headers, Envelope.of(short, {}).body)


def shorter_reply(
    request: ExtractRequested, reply: ExtractSynthesized | ExtractFailed
) -> ExtractFailed:
    """Shortens a failure. A success becomes a failure, as its warnings must not be lost."""
    if isinstance(reply, ExtractFailed):
        return reply.model_copy(update={"problem": _shortened(reply.problem), "journal": ()})
    return ExtractFailed(
        task_id=request.task_id,
        turn=request.turn,
        attempt=request.attempt,
        fault=Fault.REFUSED,
        problem=TOO_LARGE,
    )


def _shortened(problem: Problem) -> Problem:
    """Cuts a long text. The id goes with the parameters: a translation would lack them."""
    text = problem.message
    if len(text) > 2 * KEPT_CHARACTERS:
        text = f"{text[:KEPT_CHARACTERS]}…{text[-KEPT_CHARACTERS:]}"
    short = Problem(code=problem.code, message=text, path=problem.path)
    if len(short.model_dump_json().encode()) <= MAX_PROBLEM_BYTES:
        return short
    return Problem(code=problem.code, message=Message(text))
