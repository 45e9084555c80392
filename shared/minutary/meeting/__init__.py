"""The meeting: its model, reading and checking it, and the voting rules."""

from importlib import import_module
from typing import TYPE_CHECKING

from minutary.meeting.attendance import Attendance, arrivals, count_attendance, departures
from minutary.meeting.ballots import Candidate, Counts, Election
from minutary.meeting.elections import ElectionResult, Standing
from minutary.meeting.filenames import file_name
from minutary.meeting.model import (
    Action,
    Attachment,
    Committee,
    Correction,
    Dissent,
    Form,
    Kind,
    Language,
    Meeting,
    Member,
    Motion,
    MotionKind,
    Narrative,
    NarrativeFile,
    Outcome,
    Person,
    Question,
    Vote,
)
from minutary.meeting.rules import Majority, Quorum, Rules
from minutary.meeting.tallies import Figures, Tally, Weights
from minutary.meeting.voting import Verdict, count_votes

# Most processes only need the model, so the readers are imported on first use.
_MODULE_OF = {
    "DirectoryFolder": "readers.folders",
    "Folder": "readers.folders",
    "OpenFolder": "readers.folders",
    "Reading": "readers.meeting_file",
    "ZipFolder": "readers.zips",
    "check_meeting": "checks",
    "meeting_from_reply": "readers.agenda_reply",
    "meeting_schema": "schema",
    "open_folder": "readers.open_folder",
    "read_meeting": "readers.meeting_file",
    "read_yaml": "readers.parsing",
    "write_meeting": "yaml_writer",
}

if TYPE_CHECKING:
    from minutary.meeting.checks import check_meeting
    from minutary.meeting.readers.agenda_reply import meeting_from_reply
    from minutary.meeting.readers.folders import DirectoryFolder, Folder, OpenFolder
    from minutary.meeting.readers.meeting_file import Reading, read_meeting
    from minutary.meeting.readers.open_folder import open_folder
    from minutary.meeting.readers.parsing import read_yaml
    from minutary.meeting.readers.zips import ZipFolder
    from minutary.meeting.schema import meeting_schema
    from minutary.meeting.yaml_writer import write_meeting
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)


__all__ = [
    "Action",
    "Attachment",
    "Attendance",
    "Candidate",
    "Committee",
    "Correction",
    "Counts",
    "DirectoryFolder",
    "Dissent",
    "Election",
    "ElectionResult",
    "Figures",
    "Folder",
    "Form",
    "Kind",
    "Language",
    "Majority",
    "Meeting",
    "Member",
    "Motion",
    "MotionKind",
    "Narrative",
    "NarrativeFile",
    "OpenFolder",
    "Outcome",
    "Person",
    "Question",
    "Quorum",
    "Reading",
    "Rules",
    "Standing",
    "Tally",
    "Verdict",
    "Vote",
    "Weights",
    "ZipFolder",
    "arrivals",
    "check_meeting",
    "count_attendance",
    "count_votes",
    "departures",
    "file_name",
    "meeting_from_reply",
    "meeting_schema",
    "open_folder",
    "read_meeting",
    "read_yaml",
    "write_meeting",
]
