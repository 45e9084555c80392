"""What one question's extract is made from."""

from minutary.meeting import Correction, Meeting, Question
from minutary.model import Model


class QuestionBrief(Model):
    """All that can show in a question's extract and block. Templates are given nothing else."""

    meeting: Meeting
    """The particulars alone: no agenda and no narrative."""
    question: Question


def brief_for(meeting: Meeting, question: Question, correction: Correction | None) -> QuestionBrief:
    """`correction` is the one to print on this extract, whatever the meeting's own is."""
    unseen = {"id": None, "questions": (), "opening": None, "closing": None}
    # The order in which votes were typed shows nowhere, so it must not change the fingerprint.
    votes = dict(sorted(question.votes.items()))
    return QuestionBrief.model_construct(
        meeting=meeting.model_copy(update=unseen | {"correction": correction}),
        question=question.model_copy(update={"id": None, "votes": votes}),
    )
