"""Spans for sending and processing, in OpenTelemetry's messaging conventions.

A message names its `send` span in its headers, and its `process` span is that one's child.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from uuid import UUID

from opentelemetry.trace import Span, SpanKind

from minutary.events import Envelope, Topic
from minutary.telemetry.tracing import is_exporting, mark_failed, span, start_span, trace_headers

Attributes = dict[str, str | int]


@dataclass(frozen=True)
class Carrier:
    """Makes the spans of one messaging system, with its names for topics and groups."""

    system: str = "in_process"
    name_of: Callable[[Topic], str] = str
    group: str | None = None

    @contextmanager
    def sending(self, envelopes: Sequence[Envelope]) -> Iterator[Sequence[Envelope]]:
        """Starts a span for each message, and yields the messages with those spans' headers."""
        if not is_exporting():
            yield envelopes
            return
        sends = [self._start_send(envelope) for envelope in envelopes]
        try:
            yield [
                replace(envelope, headers={**envelope.headers, **trace_headers(send)})
                for envelope, send in zip(envelopes, sends, strict=True)
            ]
        except Exception as error:
            for send in sends:
                mark_failed(send, error)
            raise
        finally:
            for send in sends:
                send.end()

    def processing(
        self, envelopes: Sequence[Envelope], task_id: UUID
    ) -> AbstractContextManager[Span]:
        """One span for a task's batch: a child of the first message's, linked to the others'.

        The first, so that a task starts in its request's trace, whatever came along with it.
        """
        first, *others = envelopes
        attributes = self._describe("process", first, task_id)
        attributes |= (
            {"messaging.batch.message_count": len(envelopes)}
            if others
            else _message_attributes(first)
        )
        if self.group:
            attributes["messaging.consumer.group.name"] = self.group
        return span(
            f"process {self.name_of(first.topic)}",
            parent=first.headers,
            kind=SpanKind.CONSUMER,
            attributes=attributes,
            links=[other.headers for other in others] if is_exporting() else (),
        )

    def _start_send(self, envelope: Envelope) -> Span:
        attributes = self._describe("send", envelope, envelope.task_id)
        if envelope.topic is not Topic.DEAD_LETTERS:
            attributes |= _message_attributes(envelope)
        name = f"send {self.name_of(envelope.topic)}"
        return start_span(
            name, parent=envelope.headers, kind=SpanKind.PRODUCER, attributes=attributes
        )

    def _describe(self, operation: str, envelope: Envelope, task_id: UUID | None) -> Attributes:
        return {
            "messaging.system": self.system,
            "messaging.operation.name": operation,
            "messaging.operation.type": operation,
            "messaging.destination.name": self.name_of(envelope.topic),
            "minutary.task.id": str(task_id or ""),
        }


def _message_attributes(envelope: Envelope) -> Attributes:
    """A message's span attributes. Not its key or subject, which may hold anything."""
    attributes: Attributes = {
        "messaging.message.id": envelope.headers.get("ce_id", "")[:64],
        "cloudevents.event_type": envelope.headers.get("ce_type", "")[:64],
    }
    if envelope.place:
        partition, offset = envelope.place
        attributes["messaging.destination.partition.id"] = str(partition)
        attributes["messaging.kafka.offset"] = offset
    return attributes
