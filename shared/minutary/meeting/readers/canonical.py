"""Validates a parsed meeting, and fills in what may be left out of it."""

import re
from typing import Any

from minutary.limits import Limits
from minutary.locales.messages import followed_by, message
from minutary.meeting.field_errors import FieldError
from minutary.meeting.model import Meeting
from minutary.meeting.readers.validation import Validator
from minutary.meeting.readers.vote_shorthand import without_shorthand
from minutary.meeting.sizes import count_errors, roll_errors

VOTES_FILE = "votesFile"


def validate_meeting(
    data: Any, limits: Limits, *, typed: bool
) -> tuple[Meeting | None, list[FieldError]]:
    """Builds the model from parsed data. `typed` is false for an agenda service's reply."""
    if not isinstance(data, dict):
        text = message(
            "meeting.keys_expected",
            "A meeting is a set of keys: number, date, committee, members, questions and so on.",
        )
        return None, [
            FieldError(
                (),
                text
                if data
                else followed_by(message("meeting.empty", "the meeting is empty."), text),
            )
        ]
    questions, members = (_as_list(data.get(key)) for key in ("questions", "members"))
    if excess := list(count_errors(len(questions), len(members), limits)):
        return None, excess
    validator = Validator(ignore_unknown_keys=not typed, also=(VOTES_FILE,), limits=limits)
    if questions:
        data = data | {"questions": list(map(without_shorthand, questions))}
    if data.get("members") is None and (data.get("represented") or data.get(VOTES_FILE)):
        data = data | {"members": []}
    meeting = validator.validate(Meeting, data)
    if meeting and (excess := list(roll_errors(meeting, limits))):
        return None, excess
    if meeting and not data.get("language"):
        meeting = meeting.model_copy(update={"language": _language_of(meeting)})
    return meeting, validator.errors


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _language_of(meeting: Meeting) -> str:
    texts = [
        meeting.organization,
        meeting.committee.name,
        *(q.title for q in meeting.questions[:20]),
    ]
    text = " ".join(texts).lower()
    return "ru" if 2 * len(re.findall("[а-я]", text)) >= len(re.findall("[a-z]", text)) else "en"
