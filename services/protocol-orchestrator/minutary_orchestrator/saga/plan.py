"""The result of loading: each question, and whether its extract exists already."""

from dataclasses import dataclass
from uuid import UUID

from minutary.record import Piece
from minutary.serialization.base_model import Model
from minutary.stored_file import StoredFile


@dataclass(frozen=True)
class PlannedQuestion:
    position: int
    question_key: str
    number: str
    prkk: bool
    corrected: bool
    """Its extract prints the meeting's correction."""
    fingerprint: str
    content_fingerprint: str
    turn: int | None
    """Its place among the regular questions that are missing."""
    reused: bool
    extract_id: UUID | None
    piece: Piece | None


class PlanSummary(Model):
    snapshot: StoredFile
    sequence: int
    fingerprint: str
    """The fingerprint of the protocol to be made."""
    signed_id: UUID | None
    """The agenda's finalized protocol when it was loaded."""
    missing: int
    """Regular questions that need an extract."""
    uncut: int
    """PRKK questions that need a block."""


@dataclass(frozen=True)
class Plan:
    summary: PlanSummary
    questions: tuple[PlannedQuestion, ...]
