"""The models of a meeting once it is read: numbers filled in, and votes by member id.

Its JSON is a stored format. The docstrings here are the descriptions in the published schema.
"""

import datetime as dt
import json
import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from itertools import chain, islice
from typing import Annotated, Any, Literal, Self
from uuid import UUID, uuid5

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    JsonValue,
    PlainSerializer,
    PositiveInt,
    field_validator,
)

from minutary.locales import BUILT_IN
from minutary.locales.messages import message
from minutary.meeting.filenames import file_name
from minutary.meeting.language_codes import language_code
from minutary.meeting.rules import Majority, Rules
from minutary.serialization.base_model import Model

_AGENDA_NAMESPACE = UUID("6f1d3c0e-52b7-4a89-9c41-0d7e8b2a5f63")


class Vote(StrEnum):
    FOR = "for"
    AGAINST = "against"
    ABSTAIN = "abstain"
    RECUSED = "recused"
    ABSENT = "absent"


class Outcome(StrEnum):
    ADOPTED = "adopted"
    REJECTED = "rejected"
    NO_QUORUM = "no_quorum"
    VETOED = "vetoed"
    DEFERRED = "deferred"
    WITHDRAWN = "withdrawn"
    NOTED = "noted"
    EXTERNAL = "external"


class Form(StrEnum):
    IN_PERSON = "in_person"
    ABSENTEE = "absentee"
    MIXED = "mixed"


class Kind(StrEnum):
    REGULAR = "regular"
    PRKK = "prkk"


def _day_or_moment(value: Any) -> Any:
    # Left to itself, pydantic takes a day for its midnight, or a midnight for its day.
    if isinstance(value, str):
        return (dt.datetime if ":" in value else dt.date).fromisoformat(value)
    return value


Language = Literal["ru", "en"]
"""The languages in which Minutary itself speaks. Documents may be in others."""
StatedOutcome = Literal["adopted", "rejected", "deferred", "withdrawn", "noted"]
Deadline = Annotated[dt.datetime | dt.date, BeforeValidator(_day_or_moment)]
Votes = Annotated[Mapping[str, Vote], PlainSerializer(dict, return_type=dict[str, Vote])]
"""A dict, except in a large meeting that a service holds: see `packed_votes`."""
_PRESENT = frozenset({Vote.FOR, Vote.AGAINST, Vote.ABSTAIN})


class Person(Model):
    """A person. A name alone may stand for the whole entry."""

    name: str
    """The full name; in Russian, surname first."""
    position: str | None = None
    """The job title."""


class Member(Person):
    """A member of the committee."""

    id: str = Field(default_factory=lambda fields: fields.get("name", ""))
    """A short name to use in votes. The default is the name."""
    role: Literal["chair", "member", "deputy_chair"] = "member"
    """`chair` for the one who presides; `deputy_chair` for one who does when the chair can't."""
    attended: bool | Literal["remote", "ballot"] = True
    """Whether the member took part. `remote` and `ballot` count as attending."""
    veto: bool = False
    """Whether this member's vote against blocks a decision."""
    extra: dict[str, JsonValue] = Field(default_factory=dict)
    """Any further values, for templates."""

    def __hash__(self) -> int:
        return hash(self.id)


class Committee(Model):
    """The body that met."""

    name: str
    """The committee's name, as it is printed."""
    type: str = "default"
    """Selects the templates and settings in templates/<type>/."""
    seats: PositiveInt | None = None
    """Seats, vacant ones included. The default is the number of members."""
    rules: Rules = Field(default_factory=Rules)
    """Voting rules. They win over the committee type's."""
    extra: dict[str, JsonValue] = Field(default_factory=dict)
    """Any further values, for templates."""

    @field_validator("type")
    @classmethod
    def _is_a_folder_name(cls, name: str) -> str:
        if not re.fullmatch(r"\w[\w .-]{0,63}", name) or file_name(name) != name:
            raise ValueError(
                message(
                    "committee.type_invalid",
                    "it names a folder in templates/, so use up to 64 letters, digits, - and _.",
                )
            )
        return name


class NarrativeFile(Model):
    """Narrative that was written in Word."""

    file_id: str
    """The Word file."""


Narrative = str | NarrativeFile


class Dissent(Model):
    """A member's dissenting opinion."""

    member: str
    """The member's id or name."""
    text: str
    """The opinion."""


class Action(Model):
    """An action item."""

    text: str
    """What is to be done."""
    owner: str | None = None
    """Who is to do it."""
    due: dt.date | None = None
    """By when."""


class Correction(Model):
    """Why a finalized protocol was changed."""

    date: dt.date
    """The day of the correction."""
    reason: str
    """What was corrected, and why."""


class Question(Model):
    """A question on the agenda."""

    id: str | None = None
    """Identifies the question when its number changes."""
    number: str = ""
    """Text, such as 3, 3.1 or 3a. The default is the question's position."""
    title: str
    """The question as it stands on the agenda."""
    kind: Kind = Kind.REGULAR
    """`prkk` if the question's extract arrives finished from elsewhere."""
    speaker: str | None = None
    """Who reported."""
    discussion: Narrative | None = None
    """What was said: text, or a Word file."""
    source_file_id: str | None = None
    """The Word file with the draft decision."""
    decision: str | None = None
    """A short draft decision as plain text, in place of a file."""
    prkk_extract_file_id: str | None = None
    """The finished extract of a PRKK question."""
    votes: Votes = Field(default_factory=dict)
    """Each member's vote. `all` stands for everyone who attended and is not listed."""
    outcome: StatedOutcome | None = None
    """The outcome of a question whose votes were not counted."""
    majority: Majority | None = None
    """This question's own majority, in place of the committee's."""
    chair: str | None = None
    """The member who presided over this question, if not the meeting's chair."""
    casting_vote: Literal["for", "against"] | None = None
    """The chair's second vote, which decides a tie."""
    dissents: tuple[Dissent, ...] = ()
    """Dissenting opinions."""
    actions: tuple[Action, ...] = ()
    """Action items."""
    invited: tuple[Person, ...] = ()
    """Those who came for this question alone. Its extract names them and no other invitee."""
    extra: dict[str, JsonValue] = Field(default_factory=dict)
    """Any further values, for templates."""

    @property
    def key(self) -> str:
        return self.id or self.number

    @property
    def file_ids(self) -> tuple[str, ...]:
        named = (self.source_file_id, self.prkk_extract_file_id, file_of(self.discussion))
        return _distinct(*named)

    @property
    def counted(self) -> bool:
        """Whether votes decide it. With an outcome or for PRKK, recusals and absences don't."""
        if self.outcome or self.kind is Kind.PRKK:
            return not _PRESENT.isdisjoint(self.votes.values())
        return True

    def had_in_room(self, member: Member) -> bool:
        return bool(member.attended) and self.votes.get(member.id) is not Vote.ABSENT

    def admits(self, member: Member) -> bool:
        """Whether the member was in the room for this question, and not recused."""
        return self.had_in_room(member) and self.votes.get(member.id) is not Vote.RECUSED


class Meeting(Model):
    """A committee's meeting: its particulars, members, agenda and votes."""

    id: UUID | None = None
    """Identifies the meeting. Without it, the committee, number and date do."""
    number: str
    """The protocol's number."""
    date: dt.date
    """The day of the meeting."""
    time: dt.time | None = None
    """When it began, in local time."""
    place: str | None = None
    """Where it was held."""
    form: Form = Form.IN_PERSON
    """How it was held."""
    remote_method: str | None = None
    """How remote members took part, such as by video link."""
    language: Annotated[str, AfterValidator(language_code), Field(examples=[*BUILT_IN])] = "ru"
    """ru, en, en-US, or the code of a language with a catalogue. By default, that of the text."""
    organization: str
    """The organisation's name, as it is printed."""
    committee: Committee
    """The body that met."""
    members: tuple[Member, ...]
    """All members of the committee, the absent too."""
    secretary: Person | None = None
    """Who kept the minutes."""
    invited: tuple[Person, ...] = ()
    """Those who attended without a vote. Only the protocol names them."""
    ballot_deadline: Deadline | None = None
    """The last day for ballots, with or without a time."""
    counters: tuple[Person, ...] = ()
    """Who counted the ballots."""
    certifier: Person | None = None
    """Who certifies extracts. The default is the secretary."""
    opening: Narrative | None = None
    """Narrative before the first question: text, or a Word file."""
    closing: Narrative | None = None
    """Narrative after the last question: text, or a Word file."""
    correction: Correction | None = None
    """Needed to change a finalized protocol."""
    questions: tuple[Question, ...]
    """The agenda, in order."""
    extra: dict[str, JsonValue] = Field(default_factory=dict)
    """Any further values, for templates."""

    @field_validator("questions")
    @classmethod
    def _number_by_position(cls, questions: tuple[Question, ...]) -> tuple[Question, ...]:
        return tuple(
            question if question.number else question.model_copy(update={"number": str(position)})
            for position, question in enumerate(questions, 1)
        )

    @property
    def agenda_id(self) -> UUID:
        identity = [self.committee.name, self.number, self.date.isoformat()]
        return self.id or uuid5(_AGENDA_NAMESPACE, json.dumps(identity))

    @property
    def seats(self) -> int:
        return self.committee.seats or len(self.members)

    @property
    def chair(self) -> Member | None:
        return next((member for member in self.members if member.role == "chair"), None)

    @property
    def presiding(self) -> Member | None:
        """Who is printed as the meeting's chair, and signs."""
        return next(self._possible_chairs(), None)

    @property
    def narrative_file_ids(self) -> tuple[str, ...]:
        return _distinct(file_of(self.opening), file_of(self.closing))

    @property
    def file_ids(self) -> tuple[str, ...]:
        of_questions = (file_id for question in self.questions for file_id in question.file_ids)
        return _distinct(*self.narrative_file_ids, *of_questions)

    def member(self, member_id: str) -> Member | None:
        return next((member for member in self.members if member.id == member_id), None)

    def chair_of(self, question: Question) -> Member | None:
        """Who chairs the question: its own chair or the meeting's, if present and not recused."""
        own = self.member(question.chair) if question.chair else None
        candidates = chain([own] if own else [], self._possible_chairs())
        return next(filter(question.admits, candidates), None)

    def _possible_chairs(self) -> Iterator[Member]:
        """The chair and the deputies who attended; with none, the first to chair a question."""
        officers = [m for m in self.members if m.attended and m.role != "member"]
        if officers:
            return iter(sorted(officers, key=lambda member: member.role != "chair"))
        named = (self.member(question.chair) for question in self.questions if question.chair)
        return islice((member for member in named if member and member.attended), 1)

    def with_only(self, questions: tuple[Question, ...]) -> Self:
        """The meeting with a part of its agenda, and with the same person presiding."""
        members, presiding = self.members, self.presiding
        if presiding and presiding.role == "member":
            deputy = presiding.model_copy(update={"role": "deputy_chair"})
            members = tuple(deputy if member is presiding else member for member in members)
        return self.model_copy(update={"members": members, "questions": questions})

    def with_default_rules(self, defaults: Rules) -> Self:
        rules = self.committee.rules.over(defaults)
        committee = self.committee.model_copy(update={"rules": rules})
        return self.model_copy(update={"committee": committee})


def file_of(narrative: Narrative | None) -> str | None:
    return narrative.file_id if isinstance(narrative, NarrativeFile) else None


def _distinct(*file_ids: str | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, file_ids)))
