"""The bound on what names a part of a meeting, and so travels in messages, keys and errors."""

from collections.abc import Iterator

from minutary.errors import ErrorCode
from minutary.locales.messages import message
from minutary.meeting.field_errors import MAX_IDENTIFIER, FieldError, FieldPath
from minutary.meeting.model import Meeting, file_of


def overlong_identifiers(meeting: Meeting) -> Iterator[FieldError]:
    for place, identifier in _identifiers(meeting):
        if identifier and len(identifier) > MAX_IDENTIFIER:
            text = message(
                "value.identifier_too_long",
                "it has {length:,} characters, and the limit is {limit:,}. Shorten it.",
                length=len(identifier),
                limit=MAX_IDENTIFIER,
            )
            yield FieldError(place, text, ErrorCode.LIMIT_EXCEEDED)


def _identifiers(meeting: Meeting) -> Iterator[tuple[FieldPath, str | None]]:
    yield ("number",), meeting.number
    yield ("opening",), file_of(meeting.opening)
    yield ("closing",), file_of(meeting.closing)
    for index, member in enumerate(meeting.members):
        yield ("members", index, "id"), member.id
    for index, question in enumerate(meeting.questions):
        yield ("questions", index, "number"), question.number
        yield ("questions", index, "id"), question.id
        for file_id in question.file_ids:
            yield ("questions", index), file_id
