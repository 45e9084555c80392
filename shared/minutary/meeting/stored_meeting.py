"""A meeting as a field of a snapshot or a revision.

Release 1.0.0 passes over keys that it doesn't know. During an upgrade, one of its replicas would
count weighted votes by heads. So a meeting that has such keys is stored one level down, where that
release finds no meeting, and fails the task.
"""

from typing import Annotated, Any

from pydantic import (
    BaseModel,
    SerializerFunctionWrapHandler,
    ValidatorFunctionWrapHandler,
    WrapSerializer,
    WrapValidator,
)

from minutary.meeting.model import Meeting
from minutary.meeting.packed_votes import dump_packed, load_packed

_WRAPPER = "withNewerKeys"


def _has_newer_keys(meeting: Meeting) -> bool:
    has_invitees = any(question.invited for question in meeting.questions)
    return bool(meeting.remote_method) or has_invitees or _sets_optional_field(meeting)


def _sets_optional_field(value: object) -> bool:
    """The fields that are left out of JSON by default all came after release 1.0.0."""
    if isinstance(value, tuple):
        return any(map(_sets_optional_field, value))
    if not isinstance(value, BaseModel):
        return False
    for name, field in type(value).model_fields.items():
        given = getattr(value, name)
        if (field.exclude_if and not field.exclude_if(given)) or _sets_optional_field(given):
            return True
    return False


def _dump(meeting: Meeting, dump: SerializerFunctionWrapHandler) -> Any:
    data = dump_packed(meeting, dump)
    return {_WRAPPER: data} if _has_newer_keys(meeting) else data


def _load(data: Any, validate: ValidatorFunctionWrapHandler) -> Meeting:
    return load_packed(data.get(_WRAPPER, data) if isinstance(data, dict) else data, validate)


StoredMeeting = Annotated[Meeting, WrapValidator(_load), WrapSerializer(_dump)]
