"""Encodes and decodes events as CloudEvents in Kafka messages."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self
from uuid import UUID, uuid4

from pydantic import ValidationError

from minutary.events import structured
from minutary.events.contracts import EVENT_TYPES, BaseEvent, Event, Topic
from minutary.runtime import clock

UNREADABLE = "minutary_unreadable"
"""This header marks the bytes of a Kafka record batch that could not be unpacked, and says why."""


class Undecodable(Exception):
    """A message is not a valid event. The reason names fields, never their values."""


@dataclass(frozen=True, slots=True)
class Envelope:
    """A Kafka message. We write CloudEvents' binary mode, and read structured mode too."""

    topic: Topic
    key: bytes | None
    headers: Mapping[str, str]
    body: bytes
    place: tuple[int, int] | None = field(default=None, compare=False)
    """The partition and the offset, if it was read from Kafka."""

    @classmethod
    def of(cls, event: BaseEvent, trace: Mapping[str, str]) -> Self:
        headers = {
            "ce_specversion": "1.0",
            "ce_id": str(uuid4()),
            "ce_type": event.ce_type(),
            "ce_source": event.source,
            "ce_subject": str(event.subject),
            "ce_time": clock.now().isoformat().replace("+00:00", "Z"),
            "content-type": "application/json",
            **trace,
        }
        return cls(event.topic, event.key.encode(), headers, event.model_dump_json().encode())

    @property
    def is_tombstone(self) -> bool:
        return not self.body and "ce_type" not in self.headers

    def in_binary_mode(self) -> Self:
        """Converts from structured mode. Not every SDK declares it, so no ce_type implies it."""
        if "ce_type" in self.headers and not structured.is_declared(self.headers):
            return self
        try:
            attributes, data = structured.to_binary(self.body)
        except ValueError:
            return self
        kept = {name: v for name, v in self.headers.items() if name.lower() != "content-type"}
        return replace(self, headers=kept | attributes, body=data)

    def decode(self) -> BaseEvent:
        if cause := self.headers.get(UNREADABLE):
            raise Undecodable(f"its record batch can't be unpacked ({cause[:100]})")
        binary = self.in_binary_mode()
        name = binary.headers.get("ce_type")
        if name is None and structured.is_declared(self.headers):
            raise Undecodable("its body is not a CloudEvent in JSON")
        if name is None:
            raise Undecodable("it has no ce_type header")
        kind = EVENT_TYPES.get(name)
        if kind is None or kind.topic != self.topic:
            raise Undecodable(f"{name[:100]!r} is not a type of the topic {self.topic}")
        try:
            return kind.model_validate_json(binary.body)
        except ValidationError as error:
            raise Undecodable(f"it is not a valid {name}: {_reasons(error)}") from None

    @property
    def task_id(self) -> UUID | None:
        """The task that the message is about, as far as can be told without decoding it."""
        if self.topic is Topic.PROTOCOL_RECORDS:
            return None
        key = (self.key or b"").decode(errors="replace").partition("/")[0]
        binary = self.in_binary_mode()
        for candidate in (binary.headers.get("ce_subject", ""), key):
            with suppress(ValueError):
                return UUID(candidate)
        with suppress(ValidationError):
            return Event.model_validate_json(binary.body).task_id
        return None


def _reasons(error: ValidationError) -> str:
    return "; ".join(
        f"{'.'.join(map(str, found['loc'])) or 'body'}: {found['msg']}"
        for found in error.errors(include_input=False)[:5]
    )
