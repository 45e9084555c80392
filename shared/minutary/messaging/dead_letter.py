"""Builds and reads dead letters: messages that could not be handled, with the reason."""

from dataclasses import dataclass
from typing import Self

from minutary.events import Envelope, Topic
from minutary.events.envelope import UNREADABLE
from minutary.runtime import clock

PREFIX = "minutary_dead_"
# What is added must fit within Kafka's 1 MiB, or the message would block its partition after all.
ROOM = 900_000
SMALL_ROOM = 500
"""For a topic that takes less than Kafka's default."""


def dead_letter(original: Envelope, service: str, reason: str, room: int = ROOM) -> Envelope:
    notes = {"topic": original.topic, "service": service, "reason": reason}
    notes["at"] = clock.now().isoformat(timespec="seconds")
    key, headers, body = original.key, original.headers, original.body
    header_bytes = sum(len(f"{name}{value}".encode()) + 8 for name, value in headers.items())
    if len(key or b"") + header_bytes + len(body) > room:
        key, headers, body = key and key[: room // 10], {}, body[: room - room // 10]
        notes["truncated"] = "true"
    added = {PREFIX + name: str(note) for name, note in notes.items()}
    return Envelope(Topic.DEAD_LETTERS, key, {**headers, **added}, body)


@dataclass(frozen=True)
class DeadLetter:
    id: str
    """Its partition and offset, as in `0:17`."""
    at: str
    service: str
    reason: str
    original: Envelope | None
    """None if it can't be sent again: it is cut short, damaged, or not one of ours."""

    @classmethod
    def of(cls, place: str, letter: Envelope) -> Self:
        notes = {name.removeprefix(PREFIX): value for name, value in letter.headers.items()}
        headers = {name: v for name, v in letter.headers.items() if not name.startswith(PREFIX)}
        topic = letter.headers.get(f"{PREFIX}topic", "")
        whole = topic in set(Topic) and "truncated" not in notes and UNREADABLE not in headers
        original = Envelope(Topic(topic), letter.key, headers, letter.body) if whole else None
        at, service, reason = (notes.get(name, "") for name in ("at", "service", "reason"))
        return cls(place, at, service, reason, original)
