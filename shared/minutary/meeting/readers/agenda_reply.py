"""Reads a meeting from an agenda service's reply."""

from typing import Any

from minutary.errors import Problems
from minutary.limits import Limits
from minutary.meeting.model import Meeting
from minutary.meeting.readers.canonical import validate_meeting
from minutary.meeting.readers.resolver import Resolver


def meeting_from_reply(data: dict[str, Any], limits: Limits) -> Meeting:
    """Builds the meeting. Unknown keys are ignored, and file ids are kept as they came.

    Raises `Problems`, naming each field. Contradictions are left to `check_meeting`.
    """
    meeting, errors = validate_meeting(data, limits, typed=False)
    if meeting:
        resolver = Resolver(meeting, typed=False)
        meeting = resolver.meeting()
        errors += resolver.errors
    if errors or not meeting:
        numbers = [question.number for question in meeting.questions] if meeting else []
        raise Problems([error.problem(numbers) for error in errors])
    return meeting
