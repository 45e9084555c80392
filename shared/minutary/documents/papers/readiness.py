"""Tells which of a meeting's problems matter before it is held."""

from collections.abc import Iterable

from minutary.errors import ErrorCode, Problem, Problems
from minutary.meeting import Meeting
from minutary.meeting.vote_checks import NOT_YET_VOTED

_UNKNOWN_YET = {*NOT_YET_VOTED, "sheet.no_votes"}
_NOBODY_LISTED = {"committee.no_members", "committee.no_voters"}


def require_ready(meeting: Meeting | None, problems: Iterable[Problem]) -> Meeting:
    """Returns the meeting if its papers can be made. Otherwise raises `Problems`."""
    blocking = obstacles(meeting, problems)
    if blocking or meeting is None:
        raise Problems(blocking)
    return meeting


def obstacles(meeting: Meeting | None, problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if not (meeting and _can_wait(problem, meeting))]


def _can_wait(problem: Problem, meeting: Meeting) -> bool:
    """Votes are yet to come, and so may be any file but a draft or the list of members."""
    path = problem.path or ""
    if problem.code == ErrorCode.SOURCE_NOT_FOUND:
        return bool(meeting.members) if path == "votesFile" else not path.endswith("sourceFileId")
    # Where holders are not listed, how many will be represented is not known either.
    is_unlisted = problem.id in _NOBODY_LISTED and meeting.weighted and not meeting.members
    return is_unlisted or problem.id in _UNKNOWN_YET
