"""Says which questions an extract on request is of. Importing it loads no Word code."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from minutary.documents.audience import Audience
from minutary.documents.brief import QuestionBrief
from minutary.meeting.corrections import StoredCorrection
from minutary.record import RecordedQuestion


@dataclass(frozen=True)
class OrderedQuestion:
    key: str
    brief: QuestionBrief
    files: Mapping[str, bytes]
    block: Path
    """As the version stored it."""
    recorded: RecordedQuestion


@dataclass(frozen=True)
class ExtractOrder:
    questions: tuple[OrderedQuestion, ...]
    audience: Audience
    corrections: tuple[StoredCorrection, ...]
    form_as_stated: bool
