"""The variables that a template can use. Their names are public: docs/templates.md lists each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Self

from minutary.documents.templating.dates import DateParts
from minutary.documents.templating.values import Insert, KeepWithPrevious, Lines, Link


class Number(Decimal):
    """A number that prints as its language writes it, and may bring its unit along."""

    __slots__ = ("_text",)
    _text: str

    def __new__(cls, value: Decimal | int, text: str) -> Self:
        number = super().__new__(cls, value)
        number._text = text
        return number

    def __str__(self) -> str:
        return self._text

    def __format__(self, specification: str, *_: Any) -> str:
        return super().__format__(specification) if specification else self._text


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
    proxy: str = ""
    note: str = ""

    def __bool__(self) -> bool:
        return bool(self.name)

    def __str__(self) -> str:
        return self.name


class People(tuple[Person, ...], Lines):
    def __str__(self) -> str:
        return listed([person.listed for person in self])

    def lines(self) -> list[str]:
        if any(person.full != person.name for person in self):
            return [person.full for person in self]
        return [listed([person.name for person in self])]


def listed(names: Sequence[str]) -> str:
    """Commas would make two people of "Rafael Salamanca, Jr."."""
    return ("; " if any("," in name for name in names) else ", ").join(names)


@dataclass(frozen=True)
class Quorum:
    met: bool
    present: int | Number
    seats: int | Number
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
    end_time: str
    place: str
    form: str
    form_text: str
    remote_method: str
    language: str
    organization: str
    committee: str
    committee_type: str
    weighted: bool
    unit: str
    chair: Person
    deputy_chairs: People
    secretary: Person
    certifier: Person
    members: People
    long_roll: bool
    present: People
    remote: People
    by_ballot: People
    by_written_opinion: People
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
    count: int | Number
    named: People
    number: Number
    share: str


@dataclass(frozen=True)
class Votes:
    in_favour: People
    against: People
    abstained: People
    recused: People
    absent: People
    not_voting: People
    tallies: tuple[Tally, ...]
    unanimous: bool

    def __bool__(self) -> bool:
        return bool(self.tallies)


@dataclass(frozen=True)
class Motion:
    kind: str
    title: str
    heading: str
    moved_by: str
    seconded_by: str
    decision: str | Insert
    votes: Votes
    secret: bool
    put_to_vote: bool
    outcome: str
    outcome_text: str
    explanation: str


@dataclass(frozen=True)
class Candidate:
    name: str
    votes: Number
    share: str
    result: str
    against: str
    withheld: str
    elected: bool
    status: str


@dataclass(frozen=True)
class Election:
    method: str
    seats: int
    text: str
    unit: str
    candidates: tuple[Candidate, ...]
    has_against: bool
    has_withheld: bool
    tallies: tuple[Tally, ...]
    elected: tuple[str, ...]
    tied: tuple[str, ...]
    vacant: int

    def __bool__(self) -> bool:
        return bool(self.candidates)


@dataclass(frozen=True)
class Holder:
    person: Person
    weight: Number
    attendance: str


@dataclass(frozen=True)
class RollCall:
    title: str
    tallies: tuple[Tally, ...]


@dataclass(frozen=True)
class Dissent:
    member: Person
    text: object
    """Text, or an `Insert`. Declared so, it would refuse every template with {{ dissent.text }}."""


@dataclass(frozen=True)
class Action:
    question: str
    text: str
    owner: str
    due: Date
    owners: tuple[str, ...]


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
    away: People
    quorum: Quorum
    motions: tuple[Motion, ...]
    election: Election
    nominees: tuple[str, ...]
    moved_by: str
    seconded_by: str
    votes: Votes
    secret: bool
    put_to_vote: bool
    discussion: str | Insert
    decision: str | Insert
    outcome: str
    partly: bool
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
    section: str
    speaker: str
    link: Link
    block: Insert
    arrived: People
    left: People
    quorum: Quorum
    votes: Votes
    motions: tuple[Motion, ...]
    election: Election
    outcome: str
    partly: bool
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
    holders: tuple[Holder, ...]
    roll_calls: tuple[RollCall, ...]
    public: bool
    keep_with_previous: KeepWithPrevious


CONTEXT_TYPES: dict[str, type] = {
    "protocol": ProtocolContext,
    "extract": ExtractContext,
    "block": BlockContext,
}
