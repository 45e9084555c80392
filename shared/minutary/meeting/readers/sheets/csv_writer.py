"""Writes a meeting's votes as CSV, with a row for each question and a column for each member."""

import csv
import io
from collections.abc import Mapping, Sequence

from minutary.limits import Limits
from minutary.meeting.model import Meeting, Vote
from minutary.meeting.readers.sheets import read_sheet

FILE = "votes.csv"


def write_sheet(meeting: Meeting, limits: Limits) -> bytes | None:
    """The members' votes, or None if a sheet can't hold them faithfully."""
    labels = [*(m.id for m in meeting.members), *(q.number for q in meeting.questions)]
    # A spreadsheet program would run a cell that begins with a sign, as a formula.
    if not all(label[:1].isalnum() for label in labels) or not _labels_read_back(meeting, limits):
        return None
    table = _table(meeting, [question.votes for question in meeting.questions])
    return table if len(table) <= limits.max_meeting_bytes else None


def _labels_read_back(meeting: Meeting, limits: Limits) -> bool:
    """An id such as "total" or "yes" may be misread, so try one vote in each row and column."""
    members, rows = meeting.members, len(meeting.questions)
    trial: dict[int, dict[str, Vote]] = {row: {} for row in range(rows)}
    for step in range(max(rows, len(members))):
        trial[step % rows][members[step % len(members)].id] = Vote.ABSENT
    read = read_sheet(_table(meeting, list(trial.values())), FILE, meeting, limits, {})
    return read.votes == trial and not read.problems


def _table(meeting: Meeting, votes: Sequence[Mapping[str, Vote]]) -> bytes:
    ids, text = [member.id for member in meeting.members], io.StringIO()
    rows = csv.writer(text)
    rows.writerow(["Question", *ids])
    for question, given in zip(meeting.questions, votes, strict=True):
        rows.writerow([question.number, *map(given.get, ids)])
    return text.getvalue().encode("utf-8-sig")
