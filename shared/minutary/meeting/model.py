"""The models of a meeting once it is read: numbers filled in, and votes by member id.

Its JSON is a stored format. The docstrings here are the descriptions in the published schema.
"""

import datetime as dt
import json
import re
from collections.abc import Iterator, Mapping, Sequence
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
from minutary.meeting.ballots import Counts, Election
from minutary.meeting.filenames import file_name
from minutary.meeting.language_codes import language_code
from minutary.meeting.rules import Majority, Rules
from minutary.meeting.weights import Figure, Weight, as_figure
from minutary.serialization.base_model import Model, optional

_AGENDA_NAMESPACE = UUID("6f1d3c0e-52b7-4a89-9c41-0d7e8b2a5f63")


class Vote(StrEnum):
    FOR = "for"
    AGAINST = "against"
    ABSTAIN = "abstain"
    RECUSED = "recused"
    ABSENT = "absent"
    NOT_VOTING = "not_voting"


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


class MotionKind(StrEnum):
    RESOLUTION = "resolution"
    AMENDMENT = "amendment"
    DEFER = "defer"
    PROCEDURAL = "procedural"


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
CHOICES = frozenset({Vote.FOR, Vote.AGAINST, Vote.ABSTAIN})
STANDING_ASIDE = frozenset({Vote.RECUSED, Vote.ABSENT})
ELSEWHERE = "(another question)"
"""The `joined_at` of one who was out of the room for all that is left of an agenda."""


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
    attended: bool | Literal["remote", "ballot", "written_opinion"] = True
    """Whether the member took part. `remote`, `ballot` and `written_opinion` count as attending."""
    veto: bool = False
    """Whether this member's vote against blocks a decision."""
    voting: bool = optional(True)
    """`false` for a member who is listed, but counts toward no quorum or majority."""
    weight: Weight | None = optional()
    """The member's votes, such as shares or square metres. The default is 1."""
    joined_at: str | None = optional()
    """The number of the first question for which the member was in the room."""
    left_after: str | None = optional()
    """The number of the last question for which the member was in the room."""
    proxy: str | Person | None = optional()
    """Who took part for this member: another member's id, or a person."""
    extra: dict[str, JsonValue] = Field(default_factory=dict)
    """Any further values, for templates."""

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def voting_weight(self) -> Figure:
        return as_figure(self.weight) if self.weight and self.voting else int(self.voting)

    @property
    def can_preside(self) -> bool:
        """Whether the member attended, and not through a proxy or a written opinion."""
        return self.attended not in (False, "written_opinion") and not self.proxy


class Committee(Model):
    """The body that met."""

    name: str
    """The committee's name, as it is printed."""
    type: str = "default"
    """Selects the templates and settings in templates/<type>/."""
    seats: PositiveInt | None = None
    """Seats, vacant ones included. The default is the number of voting members."""
    total_weight: Weight | None = optional()
    """All the votes that there are. The default is the sum of the voting members' weights."""
    unit: str | None = optional()
    """What weights are measured in, such as shares or м²."""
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
    text: str = ""
    """The opinion."""
    file_id: str | None = optional()
    """A Word file with the opinion, in place of the text."""


class Action(Model):
    """An action item."""

    text: str
    """What is to be done."""
    owner: str | tuple[str, ...] | None = None
    """Who is to do it: one person, or a list."""
    due: dt.date | str | None = None
    """By when: a date, or words."""
    id: str | None = optional()
    """Identifies the action when its text or its place changes."""

    @field_validator("owner")
    @classmethod
    def _one_is_no_list(cls, owner: str | tuple[str, ...] | None) -> str | tuple[str, ...] | None:
        return next(iter(owner), None) if isinstance(owner, tuple) and len(owner) < 2 else owner

    @field_validator("due")
    @classmethod
    def _date_if_it_is_one(cls, due: dt.date | str | None) -> dt.date | str | None:
        if isinstance(due, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", due):
            return dt.date.fromisoformat(due)
        return due

    @property
    def owners(self) -> tuple[str, ...]:
        return self.owner if isinstance(self.owner, tuple) else _distinct(self.owner)


class Attachment(Model):
    """A file that goes with a question. Its path alone may stand for the whole entry."""

    file_id: str
    """The file. A Word file is also printed as an annex."""
    title: str | None = None
    """What it is called in the documents."""


class Correction(Model):
    """Why a finalized protocol was changed."""

    date: dt.date
    """The day of the correction."""
    reason: str
    """What was corrected, and why."""


class Motion(Model):
    """A proposal that was taken under a question, with a vote of its own."""

    kind: MotionKind = MotionKind.RESOLUTION
    """A `resolution` decides the question or a point of it. A carried `defer` puts it off."""
    title: str | None = None
    """What the motion is called."""
    moved_by: str | None = None
    """Who proposed it."""
    seconded_by: str | None = None
    """Who seconded it."""
    source_file_id: str | None = None
    """The Word file with its text."""
    decision: str | None = None
    """Its text, in place of a file."""
    votes: Votes = Field(default_factory=dict)
    """Each member's vote. Whoever is recused from the question or absent for it is so here."""
    counts: Counts | None = None
    """The totals, in place of votes."""
    secret: bool = False
    """Whether the ballot was secret. It then has counts, and no votes."""
    outcome: StatedOutcome | None = None
    """The outcome of a motion whose votes were not counted."""
    majority: Majority | None = None
    """Its own majority. By default the committee's, or for a resolution the question's."""
    casting_vote: Literal["for", "against"] | None = None
    """The chair's second vote, which decides a tie."""


class Question(Model):
    """A question on the agenda."""

    id: str | None = None
    """Identifies the question when its number changes."""
    number: str = ""
    """Text, such as 3, 3.1 or 3a. The default is the question's position."""
    title: str
    """The question as it stands on the agenda."""
    section: str | None = optional()
    """A heading of the agenda that begins at this question."""
    restricted: bool = optional(False)
    """Whether it was taken in closed session, and is left out of the public edition."""
    public_title: str | None = optional()
    """What the public edition calls a restricted question."""
    kind: Kind = Kind.REGULAR
    """`prkk` if the question's extract arrives finished from elsewhere."""
    speaker: str | None = None
    """Who reported."""
    discussion: Narrative | None = None
    """What was said: text, or a Word file."""
    motions: tuple[Motion, ...] = optional(())
    """Points, amendments and other motions, in the order taken, before its own resolution."""
    moved_by: str | None = optional()
    """Who proposed the resolution."""
    seconded_by: str | None = optional()
    """Who seconded it."""
    source_file_id: str | None = None
    """The Word file with the draft decision."""
    decision: str | None = None
    """A short draft decision as plain text, in place of a file."""
    prkk_extract_file_id: str | None = None
    """The finished extract of a PRKK question."""
    votes: Votes = Field(default_factory=dict)
    """Each member's vote. `all` stands for everyone in the room who is not listed."""
    counts: Counts | None = optional()
    """The totals, in place of votes."""
    secret: bool = optional(False)
    """Whether the ballot was secret. It then has totals, and no votes or ballots."""
    election: Election | None = optional()
    """An election, in place of a vote for or against."""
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
    attachments: tuple[Attachment, ...] = optional(())
    """Files that go with the question."""
    invited: tuple[Person, ...] = ()
    """Those who came for this question alone. Its extract names them and no other invitee."""
    extra: dict[str, JsonValue] = Field(default_factory=dict)
    """Any further values, for templates."""

    @property
    def key(self) -> str:
        return self.id or self.number

    @property
    def word_file_ids(self) -> tuple[str, ...]:
        """The files whose text is printed in the question's block."""
        return _distinct(
            self.source_file_id,
            self.prkk_extract_file_id,
            file_of(self.discussion),
            *(motion.source_file_id for motion in self.motions),
            *(dissent.file_id for dissent in self.dissents),
        )

    @property
    def file_ids(self) -> tuple[str, ...]:
        return _distinct(*self.word_file_ids, *(each.file_id for each in self.attachments))

    @property
    def has_votes(self) -> bool:
        """Whether it has a vote of its own for or against, by name or in totals."""
        return self.counts is not None or has_choices(self.votes)

    @property
    def counted(self) -> bool:
        """Whether its own votes decide it. Where something else may, recusals alone don't."""
        otherwise = self.outcome or self.kind is Kind.PRKK or self.motions or self.election
        return self.has_votes if otherwise else True

    @property
    def has_own_resolution(self) -> bool:
        """Whether anything is left to decide after its motions. An outcome may only sum them up."""
        if self.has_votes or self.election or self.source_file_id or self.decision:
            return True
        return all(motion.kind is not MotionKind.RESOLUTION for motion in self.motions)

    @property
    def standing_aside(self) -> dict[str, Vote]:
        """Those whom its votes mark as recused or absent."""
        return {voter: vote for voter, vote in self.votes.items() if vote in STANDING_ASIDE}

    @property
    def secret_in_its_motions(self) -> bool:
        """Whether `secret` holds for its motions, as it has nothing of its own to vote on."""
        own = self.has_votes or self.election or self.source_file_id or self.decision
        return self.secret and not own

    def as_put(self, motion: Motion) -> "Question":
        """The motion as a question of its own, under this one's number and chair."""
        inherited = self.majority if motion.kind is MotionKind.RESOLUTION else None
        fields: dict[str, Any] = dict(motion) | {
            "kind": Kind.REGULAR,
            "title": motion.title or "",
            "votes": self.standing_aside | dict(motion.votes.items()),
            "majority": motion.majority or inherited,
            "secret": motion.secret or self.secret_in_its_motions,
        }
        return Question.model_construct(number=self.number, chair=self.chair, **fields)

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
    end_time: dt.time | None = optional()
    """When it closed."""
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
    outside_chair: Person | None = optional(alias="chair")
    """A person who presided without being a member."""
    members: tuple[Member, ...]
    """All members of the committee, the absent too."""
    represented: Weight | None = optional()
    """The weight that took part, where the holders are not listed."""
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
        return self.committee.seats or sum(member.voting for member in self.members)

    @property
    def weighted(self) -> bool:
        """Whether votes are counted by weight, and not by heads."""
        return bool(self.committee.total_weight) or any(member.weight for member in self.members)

    @property
    def lists_voters(self) -> bool:
        """Whether the voters are among `members`. If not, only what they hold is known."""
        return any(member.voting for member in self.members)

    @property
    def places(self) -> dict[str, int]:
        """Each question's position on the agenda, by its number."""
        return {question.number: place for place, question in enumerate(self.questions)}

    @property
    def has_comings_and_goings(self) -> bool:
        return any(member.joined_at or member.left_after for member in self.members)

    @property
    def chair(self) -> Member | None:
        return next((member for member in self.members if member.role == "chair"), None)

    @property
    def presiding(self) -> Person | None:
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

    @property
    def proxies(self) -> dict[str, Person]:
        """Who holds each proxy, by the represented member's id. A holder may be a `Member`."""
        given = {member.id: member.proxy for member in self.members if member.proxy}
        if not given:
            return {}
        known = {m.name: m for m in self.members} | {m.id: m for m in self.members}
        return {
            key: known.get(to) or Person(name=to) if isinstance(to, str) else known.get(to.name, to)
            for key, to in given.items()
        }

    def in_room(self, question: Question) -> tuple[Member, ...]:
        """Who took part in the question, in person or not. The recused are among them."""
        there = {member.id for member in self._there(question, self.members)}
        there -= {
            represented
            for represented, holder in self.proxies.items()
            if isinstance(holder, Member) and holder.id not in there
        }
        return tuple(member for member in self.members if member.id in there)

    def chair_of(self, question: Question) -> Person | None:
        """Who chairs the question: its own chair or the meeting's, if present and not recused."""
        own = self.member(question.chair) if question.chair else None
        for person in chain([own] if own else [], self._possible_chairs()):
            if not isinstance(person, Member):
                return person
            if person.can_preside and question.admits(person) and self._there(question, [person]):
                return person
        return None

    def _there(self, question: Question, members: Sequence[Member]) -> list[Member]:
        """Those of `members` who had come, had not left, and are not marked absent."""
        there = list(filter(question.had_in_room, members))
        moving = [member for member in there if member.joined_at or member.left_after]
        if not moving:
            return there
        # An extract's meeting has no agenda: see `with_only`.
        places = self.places or {question.number: 0}
        now = places.get(question.number, 0)
        out = {member.id for member in moving if now not in stay_of(member, places)}
        return [member for member in there if member.id not in out]

    def _possible_chairs(self) -> Iterator[Person]:
        """The chair and the deputies who attended; with none, the first to chair a question."""
        officers = [m for m in self.members if m.role != "member" and m.can_preside]
        officers.sort(key=lambda member: member.role != "chair")
        if named := self.outside_chair:
            listed = (m for m in self.members if named.name in (m.id, m.name) and m.can_preside)
            return iter([next(listed, named), *officers])
        if officers:
            return iter(officers)
        own = (self.member(question.chair) for question in self.questions if question.chair)
        return islice((member for member in own if member and member.can_preside), 1)

    def with_only(self, questions: tuple[Question, ...]) -> Self:
        """The meeting with a part of its agenda, the same people in the room, and its chair."""
        members, presiding = self.members, self.presiding
        if isinstance(presiding, Member) and presiding.role == "member" and not self.outside_chair:
            deputy = presiding.model_copy(update={"role": "deputy_chair"})
            members = tuple(deputy if member is presiding else member for member in members)
        if self.has_comings_and_goings:
            places, kept = self.places, [question.number for question in questions]
            members = tuple(_staying_for(member, kept, places) for member in members)
        return self.model_copy(update={"members": members, "questions": questions})

    def with_default_rules(self, defaults: Rules) -> Self:
        rules = self.committee.rules.over(defaults)
        committee = self.committee.model_copy(update={"rules": rules})
        return self.model_copy(update={"committee": committee})


def file_of(narrative: Narrative | None) -> str | None:
    return narrative.file_id if isinstance(narrative, NarrativeFile) else None


def has_choices(votes: Mapping[str, Vote]) -> bool:
    """Whether anyone voted for, against or to abstain."""
    return not CHOICES.isdisjoint(votes.values())


def stay_of(member: Member, places: Mapping[str, int]) -> range:
    """The places on the agenda for which the member stayed: none, if a number is not on it."""
    first = places.get(member.joined_at, len(places)) if member.joined_at else 0
    last = places.get(member.left_after, -1) if member.left_after else len(places)
    return range(first, last + 1)


def _staying_for(member: Member, kept: Sequence[str], places: Mapping[str, int]) -> Member:
    """The member, with an arrival and a departure that name none but the kept questions."""
    if not (member.joined_at or member.left_after):
        return member
    stay = stay_of(member, places)
    there = [number for number in kept if places.get(number) in stay]
    if not there:
        return member.model_copy(update={"joined_at": ELSEWHERE, "left_after": None})
    came = there[0] != kept[0] or there[0] == member.joined_at
    went = there[-1] != kept[-1] or there[-1] == member.left_after
    marks = {"joined_at": there[0] if came else None, "left_after": there[-1] if went else None}
    return member.model_copy(update=marks)


def _distinct(*file_ids: str | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, file_ids)))
