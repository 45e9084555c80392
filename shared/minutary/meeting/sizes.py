"""How much a meeting holds once it is read, which may be far more than the size of its file."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import BaseModel

from minutary.errors import ErrorCode
from minutary.limits import Limits
from minutary.locales.messages import message
from minutary.meeting.field_errors import FieldError, FieldPath
from minutary.meeting.model import Meeting
from minutary.meeting.packed_votes import PackedVotes, strangers_among, with_votes

_BYTES_PER_VALUE = 200
_BYTES_PER_CHARACTER = 2


class Size(NamedTuple):
    values: int
    characters: int


def size_of(value: object) -> Size:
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
            case PackedVotes(letters=letters, strangers=strangers):
                pending += [letters, strangers]
            case BaseModel() as model:
                pending += [getattr(model, name) for name in model.model_fields_set]
    return Size(values, characters)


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


def overgrown(meeting: Meeting, limits: Limits) -> Iterator[FieldError]:
    """What reading can multiply: a long name for each use of its id, and votes of non-members."""
    members = dict.fromkeys(member.id for member in meeting.members)
    strangers = [strangers_among(question.votes, members) for question in meeting.questions]
    if sum(map(len, strangers)) > limits.max_meeting_values:
        yield too_many_values(("questions",), limits)
    elif size_of(with_votes(meeting, strangers)).characters > (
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
