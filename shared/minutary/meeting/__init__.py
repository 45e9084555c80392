"""The meeting: its model, reading and checking it, and the voting rules."""

from minutary.meeting.filenames import file_name
from minutary.meeting.model import (
    Action,
    Committee,
    Correction,
    Dissent,
    Form,
    Kind,
    Language,
    Meeting,
    Member,
    Narrative,
    NarrativeFile,
    Outcome,
    Person,
    Question,
    Vote,
)
from minutary.meeting.rules import Majority, Quorum, Rules
from minutary.meeting.voting import Attendance, Tally, Verdict, count_attendance, count_votes

__all__ = [
    "Action",
    "Attendance",
    "Committee",
    "Correction",
    "Dissent",
    "Form",
    "Kind",
    "Language",
    "Majority",
    "Meeting",
    "Member",
    "Narrative",
    "NarrativeFile",
    "Outcome",
    "Person",
    "Question",
    "Quorum",
    "Rules",
    "Tally",
    "Verdict",
    "Vote",
    "count_attendance",
    "count_votes",
    "file_name",
]
