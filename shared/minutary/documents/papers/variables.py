"""The variables of the notice's and the ballot's templates. docs/papers.md lists each."""

from dataclasses import dataclass
from typing import Any

from minutary.documents.templating.values import Insert, KeepWithPrevious
from minutary.documents.variables import Meeting, Number, Person


@dataclass(frozen=True)
class NoticeItem:
    number: str
    label: str
    title: str
    section: str
    restricted: bool
    speaker: str
    candidates: tuple[str, ...]
    attachments: tuple[str, ...]
    extra: dict[str, Any]


@dataclass(frozen=True)
class Proposal:
    kind: str
    heading: str
    decision: str | Insert


@dataclass(frozen=True)
class Choice:
    method: str
    seats: int
    text: str
    instruction: str
    candidates: tuple[str, ...]

    def __bool__(self) -> bool:
        return bool(self.candidates)


@dataclass(frozen=True)
class BallotItem:
    number: str
    label: str
    title: str
    section: str
    proposals: tuple[Proposal, ...]
    election: Choice
    note: str
    extra: dict[str, Any]


@dataclass(frozen=True)
class NoticeContext:
    meeting: Meeting
    questions: tuple[NoticeItem, ...]
    keep_with_previous: KeepWithPrevious


@dataclass(frozen=True)
class BallotContext:
    meeting: Meeting
    voter: Person
    weight: int | Number
    secret: bool
    questions: tuple[BallotItem, ...]
    keep_with_previous: KeepWithPrevious


CONTEXT_TYPES: dict[str, type] = {"notice": NoticeContext, "ballot": BallotContext}
