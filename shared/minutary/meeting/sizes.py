"""Measures a meeting and checks it against the limits. It may be far larger than its file."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import BaseModel

from minutary.errors import ErrorCode
from minutary.limits import Limits
from minutary.locales.messages import message
from minutary.meeting.field_errors import MAX_IDENTIFIER, FieldError, FieldPath
from minutary.meeting.model import Meeting, file_of
from minutary.meeting.packed_votes import PackedVotes, non_member_votes, with_votes

_BYTES_PER_VALUE = 200
_BYTES_PER_CHARACTER = 2


class ContentSize(NamedTuple):
    values: int
    characters: int


def size_of(value: object) -> ContentSize:
    """Counts the value and all that is inside it. A model's unset fields are not counted."""
    values = characters = 0
    pending = [value]
    while pending:
        values += 1
        match pending.pop():
            case str(text):
                characters += len(text)
            case dict(mapping):
                characters += sum(len(str(key)) for key in mapping)
                pending += mapping.values()
            case list(items) | tuple(items):
                pending += items
            case PackedVotes(letters=letters, non_members=non_members):
                pending += [letters, non_members]
            case BaseModel() as model:
                pending += [getattr(model, name) for name in model.model_fields_set]
    return ContentSize(values, characters)


def memory_of(value: object) -> int:
    """About how many bytes the value takes."""
    size = size_of(value)
    return size.values * _BYTES_PER_VALUE + size.characters * _BYTES_PER_CHARACTER


def too_many_values(place: FieldPath, limits: Limits) -> FieldError:
    text = message(
        "meeting.too_many_values",
        "by this point the meeting has more than {limit:,} values, apart from its members' "
        "votes ({setting}).",
        limit=limits.max_meeting_values,
        setting=limits.variable("max_meeting_values"),
    )
    return FieldError(place, text, ErrorCode.LIMIT_EXCEEDED)


def count_errors(questions: int, members: int, limits: Limits) -> Iterator[FieldError]:
    for key, count in (("questions", questions), ("members", members)):
        if count > (limit := getattr(limits, f"max_{key}")):
            text = message(
                "meeting.too_many_entries",
                "there are more than the limit of {limit:,} ({setting}).",
                limit=limit,
                setting=limits.variable(f"max_{key}"),
            )
            yield FieldError((key,), text, ErrorCode.LIMIT_EXCEEDED)


def roll_errors(meeting: Meeting, limits: Limits) -> Iterator[FieldError]:
    """Checks the members against the limits, before `all` becomes a vote for each of them."""
    yield from count_errors(0, len(meeting.members), limits)
    taken = sum(1 + len(question.motions) for question in meeting.questions)
    if taken * len(meeting.members) > limits.max_votes:
        text = message(
            "meeting.too_many_votes",
            "the members times the questions and motions make more than {limit:,} votes "
            "({setting}).",
            limit=limits.max_votes,
            setting=limits.variable("max_votes"),
        )
        yield FieldError(("questions",), text, ErrorCode.LIMIT_EXCEEDED)


def size_errors(meeting: Meeting, limits: Limits) -> Iterator[FieldError]:
    """Checks what can grow in reading: ids replaced by long names, and votes of non-members."""
    members = dict.fromkeys(member.id for member in meeting.members)
    non_members = [non_member_votes(question.votes, members) for question in meeting.questions]
    if sum(map(len, non_members)) > limits.max_meeting_values:
        yield too_many_values(("questions",), limits)
    elif size_of(with_votes(meeting, non_members)).characters > (
        most := limits.max_meeting_bytes * 3 // 2
    ):
        text = message(
            "meeting.too_many_characters",
            "with members' names written out, the meeting has more than {limit:,} "
            "characters, too many for {setting}.",
            limit=most,
            setting=limits.variable("max_meeting_bytes"),
        )
        yield FieldError((), text, ErrorCode.LIMIT_EXCEEDED)


def identifier_errors(meeting: Meeting) -> Iterator[FieldError]:
    """Checks the length of numbers, ids and file names, which travel in Kafka's messages."""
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
