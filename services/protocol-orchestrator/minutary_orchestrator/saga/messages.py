"""The messages that the saga reacts to."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from minutary.errors import Problem
from minutary.events import Fault
from minutary.record import Edition, Piece, StoredProtocol
from minutary.register.entries import Entry
from minutary_orchestrator.saga.plan import Plan
from minutary_orchestrator.saga.step import Step


@dataclass(frozen=True)
class Loaded:
    attempt: int
    plan: Plan


@dataclass(frozen=True)
class Extracted:
    """A question's extract was made. Any attempt's will do: all use the same snapshot."""

    turn: int
    piece: Piece


@dataclass(frozen=True)
class Shortened:
    attempt: int
    pieces: Mapping[int, Piece]
    """By position."""


@dataclass(frozen=True)
class Assembled:
    attempt: int
    edition: Edition
    entry: Entry | None = None
    """For the register. None with an edition that was recorded before."""


@dataclass(frozen=True)
class Recorded:
    protocol: StoredProtocol


@dataclass(frozen=True)
class Failed:
    step: Step
    turn: int
    attempt: int
    fault: Fault
    problem: Problem
    retry_after: float | None = None


@dataclass(frozen=True)
class Abandon:
    """A message of this task became a dead letter."""

    problem: Problem


class Cancel:
    pass


class Resume:
    pass


@dataclass(frozen=True)
class Tick:
    """A stored deadline may have passed."""

    cleared_until: datetime | None = None
    """A request that was made after this may still be in a queue. None if nothing is queued."""


SagaMessage = (
    Loaded
    | Extracted
    | Shortened
    | Assembled
    | Recorded
    | Failed
    | Abandon
    | Cancel
    | Resume
    | Tick
)
