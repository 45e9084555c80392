"""What the saga asks to be done, in the transaction that stores its next state."""

from collections.abc import Mapping
from dataclasses import dataclass

from minutary.errors import Problem
from minutary.record import Edition, Piece, StoredProtocol
from minutary_orchestrator.saga.messages import Failed
from minutary_orchestrator.saga.plan import Plan
from minutary_orchestrator.saga.step import WHOLE, Step


@dataclass(frozen=True)
class Send:
    """Request a question's extract or, for any other step, leave a work row."""

    step: Step
    turn: int
    attempt: int


@dataclass(frozen=True)
class NoteRetry:
    failure: Failed


@dataclass(frozen=True)
class SavePlan:
    plan: Plan


@dataclass(frozen=True)
class SaveExtract:
    """With the task alone, until all have come."""

    turn: int
    piece: Piece


@dataclass(frozen=True)
class KeepExtracts:
    """Make the task's extracts the agenda's, all together."""


@dataclass(frozen=True)
class SaveBlocks:
    pieces: Mapping[int, Piece]


@dataclass(frozen=True)
class Record:
    """Settle which protocol the task ends with. Answered at once, by `Recorded` or `Failed`."""

    edition: Edition
    attempt: int


@dataclass(frozen=True)
class Complete:
    protocol: StoredProtocol


@dataclass(frozen=True)
class Fail:
    problem: Problem
    turn: int = WHOLE


Effect = (
    Send | NoteRetry | SavePlan | SaveExtract | KeepExtracts | SaveBlocks | Record | Complete | Fail
)
