"""Finds what a meeting changes in its finalized protocol, and requires a correction for it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from minutary.errors import ErrorCode, Problem, Refusal
from minutary.locales.messages import message
from minutary.meeting import Correction, Outcome, count_votes
from minutary.meeting.corrections import (
    Heading,
    StoredCorrection,
    printed_on_extract,
    with_correction,
)
from minutary.meeting.field_errors import FieldError
from minutary.record import Edition, StoredProtocol
from minutary_orchestrator.steps.fingerprints import Fingerprints

DOUBTFUL = "CORRECTION_DOUBTFUL"
# The outcomes that a count of votes can give.
_OUTCOMES = {
    Outcome.ADOPTED: message("correction.outcome_adopted", "adopted"),
    Outcome.REJECTED: message("correction.outcome_rejected", "rejected"),
    Outcome.NO_QUORUM: message("correction.outcome_no_quorum", "no_quorum"),
    Outcome.VETOED: message("correction.outcome_vetoed", "vetoed"),
}


@dataclass(frozen=True)
class CorrectionPlan:
    corrections: tuple[StoredCorrection, ...]
    """Every correction so far, ending with the meeting's own."""
    extract_contents: dict[str, str]
    """The value for `Edition.extract_contents`."""
    standing: set[str] = field(default_factory=set)
    """The keys of the questions whose signed extracts stay as they are."""
    warnings: tuple[Problem, ...] = ()


def changes_since(signed: StoredProtocol | None, prints: Fingerprints) -> CorrectionPlan:
    """Plans the corrections. Refuses a change to a finalized protocol that has no new one."""
    if signed is None:
        return _first_version(prints)
    edition = signed.edition
    if prints.match(edition):
        keys = {part.question_key for part in edition.parts}
        return CorrectionPlan(edition.corrections, edition.extract_contents, keys)
    return _corrected(edition, prints, _new_correction(signed, prints.meeting.correction))


def _first_version(prints: Fingerprints) -> CorrectionPlan:
    """Plans for a protocol that was never finalized: no extract prints its correction."""
    if not (correction := prints.meeting.correction):
        return CorrectionPlan((), prints.extract_contents)
    text = message(
        "correction.never_finalized",
        "this protocol was never finalized, so there is nothing to correct. The protocol prints "
        "the correction, and no extract does. Remove it if it belongs to another meeting.",
    )
    stored = StoredCorrection(date=correction.date, reason=correction.reason)
    warning = FieldError(("correction",), text, DOUBTFUL).problem()
    return CorrectionPlan((stored,), prints.extract_contents, warnings=(warning,))


def _new_correction(signed: StoredProtocol, correction: Correction | None) -> Correction:
    if correction is None:
        text = message(
            "correction.missing",
            "Version {version} of this protocol is finalized, and the meeting has changed since. "
            "Undo the change, or give the meeting a correction, with its date and reason.",
            version=signed.version,
        )
        raise Refusal(ErrorCode.PROTOCOL_FINALIZED, text)
    used = {(each.date, each.reason) for each in signed.edition.corrections}
    if (correction.date, correction.reason) in used:
        text = message(
            "correction.already_used",
            "Version {version} of this protocol is finalized, and the meeting has changed since. "
            "Undo the change, or give the meeting a new correction, with its date and reason.",
            version=signed.version,
        )
        raise Refusal(ErrorCode.PROTOCOL_FINALIZED, text)
    return correction


def _corrected(signed: Edition, prints: Fingerprints, correction: Correction) -> CorrectionPlan:
    meeting, contents = prints.meeting, signed.question_contents
    keys = [question.key for question in meeting.questions]
    supplied = dict(zip(keys, prints.question_contents, strict=True))
    recounted = dict(_recounted(signed, prints))

    def unchanged(old: str, new: str) -> bool:
        if old in signed.extract_contents:
            return signed.extract_contents[old] == prints.extract_contents[new]
        return contents.get(old) == supplied[new] and new not in recounted

    agenda = [Heading(q.key, q.number, q.title) for q in meeting.questions]
    corrections = with_correction(signed.corrections, correction, signed.agenda, agenda, unchanged)
    untouched = set(keys) - set(corrections[-1].question_keys)
    standing = {
        key for key in untouched if unchanged(key, key) and _prints_due_corrections(signed, key)
    }
    inherited = standing - signed.extract_contents.keys()
    return CorrectionPlan(
        corrections,
        {key: content for key, content in prints.extract_contents.items() if key not in inherited},
        standing,
        (*_correction_warnings(signed, prints, correction), *recounted.values()),
    )


def _prints_due_corrections(signed: Edition, key: str) -> bool:
    """Whether a signed extract already prints the corrections that it should.

    An extract of release 1.0.0 prints its latest correction alone, always with the reason.
    """
    due = printed_on_extract(signed.corrections, key)
    return key in signed.extract_contents or not due or (len(due) == 1 and bool(due[0].reason))


def _recounted(signed: Edition, prints: Fingerprints) -> Iterator[tuple[str, Problem]]:
    """Warns of each unchanged question whose votes no longer give the signed outcome."""
    meeting = prints.meeting
    numbers = [question.number for question in meeting.questions]
    outcomes = {
        part.content_fingerprint: question.outcome
        for part, question in zip(signed.parts, signed.questions, strict=True)
    }
    for index, question in enumerate(meeting.questions):
        before = outcomes.get(prints.question_contents[index])
        if before and before != (now := count_votes(meeting, question).outcome):
            text = message(
                "correction.outcome_recounted",
                'the finalized version says "{before}", but the same votes now give "{now}". '
                "Check who chaired this question, and its casting vote.",
                before=_OUTCOMES.get(before, before),
                now=_OUTCOMES.get(now, now),
            )
            warning = FieldError(("questions", index), text, "OUTCOME_RECOUNTED")
            yield question.key, warning.problem(numbers)


def _correction_warnings(
    signed: Edition, prints: Fingerprints, correction: Correction
) -> Iterator[Problem]:
    if prints.protocol_content_with(signed.correction) == signed.content_fingerprint:
        text = message(
            "correction.changes_nothing",
            "it changes nothing in the finalized protocol. Make the change, or remove it.",
        )
        yield FieldError(("correction",), text, DOUBTFUL).problem()
    if signed.correction and correction.date < signed.correction.date:
        text = message(
            "correction.dated_before_previous",
            "it is dated before the previous correction, of {date}.",
            date=signed.correction.date,
        )
        yield FieldError(("correction", "date"), text, DOUBTFUL).problem()
