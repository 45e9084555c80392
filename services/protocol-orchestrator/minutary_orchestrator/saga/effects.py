"""The effects that the saga asks for. They are committed together with its next state."""

from collections.abc import Mapping
from dataclasses import dataclass

from minutary.errors import Problem
from minutary.record import Edition, Piece, StoredProtocol
from minutary.register.entries import Entry
from minutary_orchestrator.saga.messages import Failed
from minutary_orchestrator.saga.plan import Plan
from minutary_orchestrator.saga.step import WHOLE, Step


@dataclass(frozen=True)
class Send:
    """Requests a question's extract or, for any other step, adds a work row."""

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
    """Saves an extract in the task's own rows, where it stays until `KeepExtracts`."""

    turn: int
    piece: Piece


@dataclass(frozen=True)
class KeepExtracts:
    """Makes all the task's extracts the agenda's active ones at once."""


@dataclass(frozen=True)
class SaveBlocks:
    pieces: Mapping[int, Piece]


@dataclass(frozen=True)
class Record:
    """Stores the edition as a version, or finds an equal one. Yields `Recorded` or `Failed`."""

    edition: Edition
    attempt: int
    entry: Entry | None = None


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
