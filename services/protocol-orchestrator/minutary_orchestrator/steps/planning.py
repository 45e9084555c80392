"""Decides which extracts are reused and which have to be made."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Self
from uuid import uuid4

from minutary.meeting import Kind, Question, Rules
from minutary.meeting.corrections import printed_on_extract
from minutary.record import Part, StoredProtocol
from minutary_orchestrator.saga.plan import PlannedQuestion
from minutary_orchestrator.steps.correcting import CorrectionPlan
from minutary_orchestrator.steps.fingerprints import Fingerprints
from minutary_orchestrator.storage.extracts import Extract


@dataclass(frozen=True)
class ExistingRecords:
    """The agenda's existing extracts, and its current and finalized protocols."""

    extracts: dict[str, Extract]
    current: StoredProtocol | None
    signed: StoredProtocol | None
    lost_blocks: frozenset[str] = frozenset()
    """The block keys of the pieces that have lost a file."""

    def without(self, lost_blocks: set[str]) -> Self:
        """A copy in which the pieces with these block keys can't be reused."""
        whole = {k: e for k, e in self.extracts.items() if e.piece.block_key not in lost_blocks}
        return replace(self, extracts=whole, lost_blocks=self.lost_blocks | lost_blocks)

    @property
    def rules(self) -> Rules | None:
        """The rules that a finalized meeting was decided under. They outlast the server's."""
        return self.signed.edition.server_rules if self.signed else None

    @cached_property
    def current_parts(self) -> dict[str, Part]:
        return self._parts(self.current)

    @cached_property
    def signed_parts(self) -> dict[str, Part]:
        return self._parts(self.signed)

    def _parts(self, protocol: StoredProtocol | None) -> dict[str, Part]:
        parts = protocol.edition.parts if protocol else ()
        return {p.question_key: p for p in parts if p.piece.block_key not in self.lost_blocks}


def plan_questions(
    prints: Fingerprints, records: ExistingRecords, changes: CorrectionPlan
) -> tuple[tuple[PlannedQuestion, ...], str]:
    """Plans each question. Also returns the fingerprint of the protocol that they will make."""
    turns, agenda = count(), enumerate(prints.meeting.questions)
    planned = (_plan(prints, records, changes, *each) for each in agenda)
    questions = tuple(q if q.reused or q.prkk else replace(q, turn=next(turns)) for q in planned)
    if records.signed and prints.match(records.signed.edition):
        return questions, records.signed.edition.fingerprint
    return questions, prints.protocol((q.fingerprint for q in questions), changes.corrections)


def _plan(
    prints: Fingerprints,
    records: ExistingRecords,
    changes: CorrectionPlan,
    position: int,
    question: Question,
) -> PlannedQuestion:
    content, prkk = prints.question_contents[position], question.kind is Kind.PRKK
    corrections = printed_on_extract(changes.corrections, question.key)
    new = PlannedQuestion(
        position=position,
        question_key=question.key,
        number=question.number,
        prkk=prkk,
        corrected=bool(corrections),
        fingerprint=prints.extract(question.key, corrections),
        content_fingerprint=content,
        turn=None,
        reused=False,
        extract_id=None if prkk else uuid4(),
        piece=None,
    )
    # A signed extract stands until its own content changes, whatever an upgrade would make of it.
    signed = records.signed_parts.get(question.key)
    if signed and question.key in changes.standing:
        return _as_in(signed, new)
    active = records.extracts.get(question.key)
    if active and active.fingerprint == new.fingerprint:
        return replace(new, reused=True, extract_id=active.id, piece=active.piece)
    current = records.current_parts.get(question.key)
    return _as_in(current, new) if current and current.fingerprint == new.fingerprint else new


def _as_in(part: Part, new: PlannedQuestion) -> PlannedQuestion:
    return replace(
        new, reused=True, fingerprint=part.fingerprint, extract_id=part.extract_id, piece=part.piece
    )
