"""Which extracts can be reused and which are missing, and what finalizing forbids."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from uuid import uuid4

from minutary.errors import ErrorCode, Refusal
from minutary.meeting import Kind, Question, Rules
from minutary.record import Part, StoredProtocol
from minutary_orchestrator.saga.plan import PlannedQuestion
from minutary_orchestrator.steps.fingerprints import Fingerprints
from minutary_orchestrator.storage.extracts import Extract


@dataclass(frozen=True)
class Records:
    """What the agenda has already."""

    extracts: dict[str, Extract]
    current: StoredProtocol | None
    signed: StoredProtocol | None
    lost_blocks: set[str]

    @property
    def rules(self) -> Rules | None:
        """A signed meeting keeps the rules it was decided under, whatever the server's become."""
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
    prints: Fingerprints, records: Records
) -> tuple[tuple[PlannedQuestion, ...], str]:
    """The questions, and the fingerprint of the protocol that they will make."""
    signed = records.signed
    as_signed = signed and signed.edition.content_fingerprint == prints.protocol_content
    if signed and not as_signed:
        _require_correction(prints, signed)
    turns = count()
    planned = (_plan(prints, records, *each) for each in enumerate(prints.meeting.questions))
    questions = tuple(q if q.reused or q.prkk else replace(q, turn=next(turns)) for q in planned)
    if signed and as_signed:
        return questions, signed.edition.fingerprint
    return questions, prints.protocol(question.fingerprint for question in questions)


def _plan(
    prints: Fingerprints, records: Records, position: int, question: Question
) -> PlannedQuestion:
    content, prkk = prints.question_contents[position], question.kind is Kind.PRKK
    corrected = prints.meeting.correction is not None
    new = PlannedQuestion(
        position=position,
        question_key=question.key,
        number=question.number,
        prkk=prkk,
        corrected=corrected,
        fingerprint=prints.extract(prints.extract_contents[position], corrected),
        content_fingerprint=content,
        turn=None,
        reused=False,
        extract_id=None if prkk else uuid4(),
        piece=None,
    )
    # A signed extract stands until its own content changes, whatever an upgrade would make of it.
    signed = records.signed_parts.get(question.key)
    if signed and signed.content_fingerprint == content:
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


def _require_correction(prints: Fingerprints, signed: StoredProtocol) -> None:
    correction = prints.meeting.correction
    if correction is None or correction == signed.edition.correction:
        which = "a new" if correction else "a"
        raise Refusal(
            ErrorCode.PROTOCOL_FINALIZED,
            f"Version {signed.version} of this protocol is finalized, and the meeting has changed "
            f"since. Undo the change, or give the meeting {which} correction, with its date and "
            "reason.",
        )
