"""The meeting as one task read it. Every later step of the task works from this stored copy."""

from typing import Literal

from pydantic import Field

from minutary.errors import Problem
from minutary.meeting import Rules
from minutary.meeting.corrections import StoredCorrection
from minutary.meeting.stored_meeting import StoredMeeting
from minutary.serialization.base_model import Model
from minutary.stored_file import StoredFile


class Snapshot(Model):
    format: Literal[1] = 1
    sequence: int
    """Orders the snapshots of one agenda."""
    meeting: StoredMeeting
    """With the committee type's default rules filled in."""
    files: dict[str, StoredFile]
    """By file id."""
    kit: StoredFile
    """The committee type's templates and settings."""
    content_fingerprint: str
    server_rules: Rules | None = None
    """The default rules, where they were the server's and did not come with the meeting."""
    warnings: tuple[Problem, ...]
    corrections: tuple[StoredCorrection, ...] = ()
    """All so far, the meeting's own last. Release 1.0.0 left this out."""
    extract_contents: dict[str, str] = Field(default_factory=dict)
    """For the edition's field of this name."""

    @property
    def keeps_first_release_extracts(self) -> bool:
        """Whether some extracts are from 1.0.0. They print the meeting's form as it was stated."""
        return len(self.extract_contents) < len(self.meeting.questions)
