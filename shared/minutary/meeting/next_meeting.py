"""Drafts the meeting that follows another: the same committee, with the questions put off."""

import re
from typing import Any, NamedTuple

from minutary.meeting.model import Meeting, MotionKind, Outcome, Question
from minutary.meeting.plain_data import Document, plain
from minutary.meeting.voting import Verdict, count_votes

# What is listed is carried over, so a key that is added later stays behind until it is listed.
_OF_MEETING = (
    *("place", "form", "remoteMethod", "language", "organization", "committee"),
    *("secretary", "certifier", "extra"),
)
_OF_MEMBER = ("id", "name", "position", "role", "veto", "voting", "weight", "extra")
_OF_TEXT = ("title", "sourceFileId", "decision", "majority")
_OF_QUESTION = (
    *_OF_TEXT,
    *("restricted", "publicTitle", "kind", "speaker", "prkkExtractFileId", "attachments", "extra"),
)
_DEFAULTS = {"role": "member", "veto": False, "kind": "regular", "form": "in_person", "extra": {}}


class NextMeeting(NamedTuple):
    document: Document
    """It has no date, so nothing can be generated until someone has looked at it."""
    file_ids: tuple[str, ...]


def next_meeting(meeting: Meeting, document: Document) -> NextMeeting:
    """`document` is that of `meeting`, which has its committee type's rules."""
    verdicts = (count_votes(meeting, question) for question in meeting.questions)
    deferred = [
        _deferred(question, typed, verdict)
        for question, typed, verdict in zip(
            meeting.questions, document["questions"], verdicts, strict=True
        )
        if verdict.outcome is Outcome.DEFERRED
    ]
    following = {
        "number": next_number(meeting.number, meeting.date.year),
        "date": None,
        **_only(document, _OF_MEETING),
        "members": [_member(member) for member in document["members"]],
        "questions": deferred,
    }
    following["committee"] = {key: value for key, value in following["committee"].items() if value}
    named = set(_texts(deferred))
    return NextMeeting(following, tuple(each for each in meeting.file_ids if each in named))


def next_number(number: str, year: int) -> str | None:
    """Adds one to the last figure that is not the year: 7/2026 gives 8/2026, and 09 gives 10."""
    figures = list(re.finditer(r"[0-9]{1,18}", number))
    years = [each for each in figures if re.fullmatch(r"(19|20)\d\d", each[0])]
    years = years or [each for each in figures if each[0] == f"{year % 100:02}"][-1:]
    if not (serials := [each for each in figures if each not in years] or figures):
        return None
    last = serials[-1]
    return f"{number[: last.start()]}{int(last[0]) + 1:0{len(last[0])}}{number[last.end() :]}"


def _member(member: Document) -> Document:
    named_by_id = member.get("id") == member.get("name")
    return _only(member | ({"id": None} if named_by_id else {}), _OF_MEMBER)


def _deferred(question: Question, typed: Document, verdict: Verdict) -> Document:
    carried = _only(typed, _OF_QUESTION)
    motions = zip(question.motions, verdict.motions, strict=True)
    if points := [
        _only(motion.model_dump(mode="json"), _OF_TEXT)
        for motion, result in motions
        if motion.kind is MotionKind.RESOLUTION
        and result.outcome in (Outcome.DEFERRED, Outcome.NO_QUORUM)
    ]:
        carried["motions"] = points
    if election := question.election:
        names = [candidate.name for candidate in election.candidates]
        carried["election"] = election.model_dump(mode="json", include={"seats", "method"})
        carried["election"]["candidates"] = names
    return carried


def _only(entry: Document, keys: tuple[str, ...]) -> Document:
    given = (key for key in keys if entry.get(key) not in (None, _DEFAULTS.get(key)))
    return {key: plain(entry[key]) for key in given}


def _texts(value: Any) -> list[str]:
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [text for item in items for text in _texts(item)]
    return [value] if isinstance(value, str) else []
