"""Selects the part of a meeting that one question's extract may print."""

from collections.abc import Iterable, Mapping

from minutary.meeting import Correction, Meeting, Question
from minutary.serialization.base_model import Model


class QuestionBrief(Model):
    """All that can show in a question's extract and block. Templates are given nothing else."""

    meeting: Meeting
    """The particulars alone: no agenda, narrative or invitees, and nobody's comings and goings at
    other questions."""
    question: Question
    earlier_corrections: tuple[Correction, ...] = ()


def brief_for(
    meeting: Meeting,
    question: Question,
    correction: Correction | None = None,
    earlier: Iterable[Correction] = (),
) -> QuestionBrief:
    """The extract prints `earlier` and then `correction`, whatever the meeting's own is."""
    unseen = {"id": None, "opening": None, "closing": None, "invited": (), "questions": ()}
    narrowed = meeting.with_only((question,))
    return QuestionBrief.model_construct(
        meeting=narrowed.model_copy(update=unseen | {"correction": correction}),
        question=as_printed(question),
        earlier_corrections=tuple(earlier),
    )


def as_printed(question: Question) -> Question:
    """Drops what no document prints: the question's id, and the order of its votes."""
    motions = tuple(m.model_copy(update={"votes": _sorted(m.votes)}) for m in question.motions)
    printed: dict[str, object] = {"id": None, "votes": _sorted(question.votes), "motions": motions}
    if election := question.election:
        printed["election"] = election.model_copy(update={"ballots": _sorted(election.ballots)})
    return question.model_copy(update=printed)


def _sorted(by_voter: Mapping[str, object]) -> dict[str, object]:
    return dict(sorted(by_voter.items()))
