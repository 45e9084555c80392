"""Selects the part of a meeting that one question's extract may print."""

from collections.abc import Iterable

from minutary.meeting import Correction, Meeting, Question
from minutary.serialization.base_model import Model


class QuestionBrief(Model):
    """All that can show in a question's extract and block. Templates are given nothing else."""

    meeting: Meeting
    """The particulars alone: no agenda, narrative or invitees."""
    question: Question
    earlier_corrections: tuple[Correction, ...] = ()


def brief_for(
    meeting: Meeting,
    question: Question,
    correction: Correction | None = None,
    earlier: Iterable[Correction] = (),
) -> QuestionBrief:
    """The extract prints `earlier` and then `correction`, whatever the meeting's own is."""
    unseen = {"id": None, "opening": None, "closing": None, "invited": ()}
    return QuestionBrief.model_construct(
        meeting=meeting.with_only(()).model_copy(update=unseen | {"correction": correction}),
        question=as_printed(question),
        earlier_corrections=tuple(earlier),
    )


def as_printed(question: Question) -> Question:
    """Drops what no document prints: the question's id, and the order of its votes."""
    return question.model_copy(update={"id": None, "votes": dict(sorted(question.votes.items()))})
