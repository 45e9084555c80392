"""What a service asks of the thing that carries its messages. Delivery is at least once."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Protocol
from uuid import UUID

from minutary.events import Envelope, Event, Topic


@dataclass(frozen=True)
class Subscription:
    service: str
    topic: Topic
    handle: Callable[[Sequence[Event]], Awaitable[None]]
    """Given events of one task. They are acknowledged when it returns."""
    give_up: Callable[[UUID], Awaitable[None]] | None
    """Told the task of a dead letter. With none, the subscription only listens in: it has no
    consumer group, hears what is sent from now on, and passes over what it can't handle."""
    batch: int = 200
    ordered: bool = True
    """Whether a task's events come together and in order, or each alone and all at once."""


class Bus(Protocol):
    async def publish(self, envelopes: Sequence[Envelope]) -> None:
        """Returns when the messages can no longer be lost. Raises `LinkDown`."""

    async def consume(self, subscription: Subscription, stop: asyncio.Event) -> None:
        """Deliver until `stop`, then finish what was begun."""
