"""The Word files that a meeting names, and errors that say whose file it was."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from minutary.errors import Refusal, WorkerLost
from minutary.meeting import Meeting


def owners(meeting: Meeting) -> dict[str, str | None]:
    """Each file id with the number of the first question that names it; None for narrative."""
    found: dict[str, str | None] = dict.fromkeys(meeting.narrative_file_ids)
    for question in meeting.questions:
        for file_id in question.file_ids:
            found.setdefault(file_id, question.number)
    return found


def owner_name(question: str | None) -> str:
    return f"Question {question}" if question else "The meeting's narrative"


def refusal_of(file_id: str, question: str | None, reason: Refusal) -> Refusal:
    named = "" if file_id in reason.message else f", file {file_id}"
    return Refusal(reason.code, f"{owner_name(question)}{named}: {reason.message}", question)


@contextmanager
def reading(file_id: str, question: str | None) -> Iterator[None]:
    try:
        yield
    except Refusal as reason:
        raise refusal_of(file_id, question, reason) from None


@contextmanager
def working_on(question: str | None, file_ids: Sequence[str]) -> Iterator[None]:
    """A worker that was lost can't say what it had in hand, so this says it."""
    subject = f"Question {question}" if question else "The protocol"
    lead = f"{subject}, file {' or '.join(file_ids)}" if file_ids else subject
    try:
        yield
    except WorkerLost as lost:
        lost.message, lost.question = f"{lead}: {lost.message}", question
        raise
