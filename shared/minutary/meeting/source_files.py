"""Names the question and the Word file in an error about that file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from minutary.errors import Problem, Refusal, WorkerLost
from minutary.locales.messages import WHERE, located, message, without_place
from minutary.meeting import Meeting
from minutary.meeting.field_errors import FieldPath, either, question_name
from minutary.meeting.model import file_of


def owners(meeting: Meeting) -> dict[str, str | None]:
    """Maps each file id to the number of the first question that names it; None for narrative."""
    found: dict[str, str | None] = dict.fromkeys(meeting.narrative_file_ids)
    for question in meeting.questions:
        for file_id in question.file_ids:
            found.setdefault(file_id, question.number)
    return found


def places_of_files(meeting: Meeting) -> Iterator[tuple[FieldPath, str]]:
    """Yields each field that names a file, with the file's id."""
    named: dict[FieldPath, str | None] = {
        ("opening", "fileId"): file_of(meeting.opening),
        ("closing", "fileId"): file_of(meeting.closing),
    }
    for index, question in enumerate(meeting.questions):
        at = ("questions", index)
        named[*at, "sourceFileId"] = question.source_file_id
        named[*at, "prkkExtractFileId"] = question.prkk_extract_file_id
        named[*at, "discussion", "fileId"] = file_of(question.discussion)
        for i, motion in enumerate(question.motions):
            named[*at, "motions", i, "sourceFileId"] = motion.source_file_id
        for i, dissent in enumerate(question.dissents):
            named[*at, "dissents", i, "fileId"] = dissent.file_id
        for i, attachment in enumerate(question.attachments):
            named[*at, "attachments", i, "fileId"] = attachment.file_id
    return ((place, file_id) for place, file_id in named.items() if file_id)


def owner_name(question: str | None) -> str:
    """The place that a message about a Word file starts with."""
    return (
        question_name(question)
        if question
        else message("owner.narrative", "The meeting's narrative")
    )


def with_file(owner: str, file_id: str) -> str:
    return message("owner.with_file", "{owner}, file {file}", owner=owner, file=file_id)


def renumbered(warning: Problem, number: str) -> Problem | None:
    """The warning for its question under a new number. None unless it starts with that question."""
    owner = owner_name(number)
    match warning.params.get(WHERE):
        case [{"id": "owner.with_file" as place, "params": {"file": str(file_id)}}, *_]:
            where = with_file(owner, file_id)
        case [{"id": "field.question" as place}, *_]:
            where = owner
        case _:
            return None
    text = located(where, without_place(warning.message, str(place)))
    return warning.with_message(text, question=number)


def refusal_of(file_id: str, question: str | None, reason: Refusal) -> Refusal:
    """`reason` after the question, and after the file unless a parameter names the file already."""
    owner = owner_name(question)
    names_file = any(file_id in str(value) for value in reason.problem.params.values())
    where = owner if names_file else with_file(owner, file_id)
    return Refusal(reason.code, located(where, reason.message), question)


@contextmanager
def reading(file_id: str, question: str | None) -> Iterator[None]:
    """Adds the question and the file to a refusal that is raised inside."""
    try:
        yield
    except Refusal as reason:
        raise refusal_of(file_id, question, reason) from None


@contextmanager
def working_on(question: str | None, file_ids: Sequence[str]) -> Iterator[None]:
    """Adds the question and its files to `WorkerLost`, since a lost worker can't name them."""
    subject = question_name(question) if question else message("owner.protocol", "The protocol")
    where = with_file(subject, either(*file_ids)) if file_ids else subject
    try:
        yield
    except WorkerLost as lost:
        lost.message, lost.question = located(where, lost.message), question
        raise
