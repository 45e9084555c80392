"""The interface of a message bus. Delivery is at least once."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Protocol
from uuid import UUID

from minutary.events import Envelope, Event, Topic


class Oversize(Exception):
    """The messages at these places in the batch are too large to send. The others were sent."""

    def __init__(self, places: Sequence[int]) -> None:
        super().__init__(places)
        self.places = places


@dataclass(frozen=True)
class Subscription:
    service: str
    topic: Topic
    handle: Callable[[Sequence[Event]], Awaitable[None]]
    """Called with events of one task. They are acknowledged when it returns."""
    give_up: Callable[[UUID], Awaitable[None]] | None
    """Called with the task of a dead letter. If None, the subscription only observes: it has no
    consumer group, gets what is sent from now on, and skips what it can't handle."""
    batch: int = 200
    ordered: bool = True
    """Whether a task's events come together and in order, or each alone and all at once."""


class Bus(Protocol):
    async def publish(self, envelopes: Sequence[Envelope]) -> None:
        """Returns when the messages can no longer be lost. Raises `LinkDown` or `Oversize`."""

    async def consume(self, subscription: Subscription, stop: asyncio.Event) -> None:
        """Deliver until `stop`, then finish what was begun."""

    async def catch_up(self, service: str, topic: Topic) -> None:
        """Returns when `service` has handled all that has been published to `topic` so far."""
