"""The meeting: its model, reading and checking it, and the voting rules."""

from minutary.meeting.checks import check_meeting
from minutary.meeting.filenames import file_name
from minutary.meeting.folders import DirectoryFolder, Folder, OpenFolder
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
from minutary.meeting.opening import open_folder
from minutary.meeting.reading import Reading, read_meeting
from minutary.meeting.replies import meeting_from_reply
from minutary.meeting.rules import Majority, Quorum, Rules
from minutary.meeting.typed import read_yaml
from minutary.meeting.voting import Attendance, Tally, Verdict, count_attendance, count_votes
from minutary.meeting.writing import write_meeting
from minutary.meeting.zips import ZipFolder

__all__ = [
    "Action",
    "Attendance",
    "Committee",
    "Correction",
    "DirectoryFolder",
    "Dissent",
    "Folder",
    "Form",
    "Kind",
    "Language",
    "Majority",
    "Meeting",
    "Member",
    "Narrative",
    "NarrativeFile",
    "OpenFolder",
    "Outcome",
    "Person",
    "Question",
    "Quorum",
    "Reading",
    "Rules",
    "Tally",
    "Verdict",
    "Vote",
    "ZipFolder",
    "check_meeting",
    "count_attendance",
    "count_votes",
    "file_name",
    "meeting_from_reply",
    "open_folder",
    "read_meeting",
    "read_yaml",
    "write_meeting",
]
