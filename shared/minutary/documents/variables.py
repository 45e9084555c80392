"""The variables that a template can use. Their names are public: docs/templates.md lists each."""

from dataclasses import dataclass, field
from typing import Any

from minutary.documents.templating.dates import DateParts
from minutary.documents.templating.values import Insert, KeepWithPrevious, Lines, Link


@dataclass(frozen=True)
class Date(DateParts):
    text: str = ""
    short: str = ""
    iso: str = ""
    month_name: str = ""

    def __bool__(self) -> bool:
        return bool(self.text)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Person:
    name: str = ""
    position: str = ""
    full: str = ""
    short: str = ""
    listed: str = ""
    extra: dict[str, Any] = field(default_factory=dict, hash=False)

    def __bool__(self) -> bool:
        return bool(self.name)

    def __str__(self) -> str:
        return self.name


class People(tuple[Person, ...], Lines):
    def __str__(self) -> str:
        return _listed([person.listed for person in self])

    def lines(self) -> list[str]:
        if any(person.position for person in self):
            return [person.full for person in self]
        return [_listed([person.name for person in self])]


def _listed(names: list[str]) -> str:
    """Commas would make two people of "Rafael Salamanca, Jr."."""
    return ("; " if any("," in name for name in names) else ", ").join(names)


@dataclass(frozen=True)
class Quorum:
    met: bool
    present: int
    seats: int
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Correction:
    date: Date
    reason: str

    def __bool__(self) -> bool:
        return bool(self.date)


@dataclass(frozen=True)
class Meeting:
    number: str
    date: Date
    time: str
    place: str
    form: str
    form_text: str
    remote_method: str
    language: str
    organization: str
    committee: str
    committee_type: str
    chair: Person
    secretary: Person
    certifier: Person
    members: People
    present: People
    remote: People
    by_ballot: People
    absent: People
    invited: People
    counters: People
    ballot_deadline: Date
    quorum: Quorum
    correction: Correction
    corrections: tuple[Correction, ...]
    extra: dict[str, Any]
    committee_extra: dict[str, Any]


@dataclass(frozen=True)
class Tally:
    vote: str
    label: str
    count: int
    named: People


@dataclass(frozen=True)
class Votes:
    in_favour: People
    against: People
    abstained: People
    recused: People
    absent: People
    tallies: tuple[Tally, ...]
    unanimous: bool

    def __bool__(self) -> bool:
        return bool(self.tallies)


@dataclass(frozen=True)
class Dissent:
    member: Person
    text: str


@dataclass(frozen=True)
class Action:
    question: str
    text: str
    owner: str
    due: Date


@dataclass(frozen=True)
class Attachment:
    title: str
    text: str
    annex: int = 0
    file: str = ""
    sha256: str = ""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Question:
    number: str
    label: str
    title: str
    kind: str
    speaker: str
    chair: Person
    invited: People
    quorum: Quorum
    votes: Votes
    put_to_vote: bool
    discussion: str | Insert
    decision: str | Insert
    outcome: str
    outcome_text: str
    explanation: str
    casting_vote: str
    dissents: tuple[Dissent, ...]
    actions: tuple[Action, ...]
    extra: dict[str, Any]
    attachments: tuple[Attachment, ...] = field(default=(), kw_only=True)


@dataclass(frozen=True)
class AgendaItem:
    number: str
    label: str
    title: str
    speaker: str
    link: Link
    block: Insert
    outcome: str
    extra: dict[str, Any]


@dataclass(frozen=True)
class BlockContext:
    meeting: Meeting
    question: Question
    keep_with_previous: KeepWithPrevious


@dataclass(frozen=True)
class ExtractContext:
    meeting: Meeting
    question: Question
    block: Insert
    keep_with_previous: KeepWithPrevious


@dataclass(frozen=True)
class ProtocolContext:
    meeting: Meeting
    questions: tuple[AgendaItem, ...]
    actions: tuple[Action, ...]
    opening: str | Insert
    closing: str | Insert
    public: bool
    keep_with_previous: KeepWithPrevious


CONTEXT_TYPES: dict[str, type] = {
    "protocol": ProtocolContext,
    "extract": ExtractContext,
    "block": BlockContext,
}
