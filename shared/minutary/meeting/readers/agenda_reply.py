"""A meeting from an agenda service."""

from typing import Any

from minutary.errors import Problems
from minutary.limits import Limits
from minutary.meeting.model import Meeting
from minutary.meeting.readers.canonical import Resolver, conform_meeting


def meeting_from_reply(data: dict[str, Any], limits: Limits) -> Meeting:
    """Unknown keys are ignored, and file ids stay as they came: they are keys in the file store.

    Raises `Problems`, naming each field. Contradictions are left to `check_meeting`.
    """
    meeting, faults = conform_meeting(data, limits, typed=False)
    if meeting:
        resolver = Resolver(meeting, typed=False)
        meeting = resolver.meeting({})
        faults += resolver.faults
    if faults or not meeting:
        numbers = [question.number for question in meeting.questions] if meeting else []
        raise Problems([fault.problem(numbers) for fault in faults])
    return meeting
