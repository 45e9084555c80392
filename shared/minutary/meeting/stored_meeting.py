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


def _sets_optional_field(model: BaseModel) -> bool:
    """The fields that are left out of JSON by default all came after release 1.0.0."""
    fields = type(model).model_fields
    for name in model.model_fields_set:
        given, is_default = getattr(model, name), fields[name].exclude_if
        if is_default and not is_default(given):
            return True
        parts = given if isinstance(given, tuple) else [given]
        if any(isinstance(part, BaseModel) and _sets_optional_field(part) for part in parts):
            return True
    return False


def _dump(meeting: Meeting, dump: SerializerFunctionWrapHandler) -> Any:
    data = dump_packed(meeting, dump)
    return {_WRAPPER: data} if _has_newer_keys(meeting) else data


def _load(data: Any, validate: ValidatorFunctionWrapHandler) -> Meeting:
    return load_packed(data.get(_WRAPPER, data) if isinstance(data, dict) else data, validate)


StoredMeeting = Annotated[Meeting, WrapValidator(_load), WrapSerializer(_dump)]
