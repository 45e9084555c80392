"""Says who took part, in what way, and whether they made a quorum."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from minutary.documents import variables, wording
from minutary.documents.context.figures import FigureWriter
from minutary.documents.context.people import Names
from minutary.meeting import (
    Attendance,
    Form,
    Meeting,
    Member,
    Person,
    Question,
    Verdict,
    count_attendance,
)
from minutary.meeting.readers.language_catalogue import Catalogue
from minutary.meeting.voting import present_for

MOST_HOLDERS_LISTED, MOST_MEMBERS_LISTED = 20, 100
"""With weights, and without. A longer list goes in an annex."""


def has_long_roll(meeting: Meeting) -> bool:
    return len(meeting.members) > (MOST_HOLDERS_LISTED if meeting.weighted else MOST_MEMBERS_LISTED)


class AttendanceWriter:
    def __init__(
        self, meeting: Meeting, catalogue: Catalogue, names: Names, figures: FigureWriter
    ) -> None:
        self._meeting, self._catalogue = meeting, catalogue
        self._names, self._figures = names, figures

    @cached_property
    def whole(self) -> Attendance:
        return count_attendance(self._meeting)

    @cached_property
    def _ways(self) -> dict[str, bool | str]:
        """How each member attended, by id. One who was represented took part as the holder did."""
        ways: dict[str, bool | str] = {m.id: m.attended for m in self._meeting.members}
        for key, holder in self._meeting.proxies.items():
            if isinstance(holder, Member) and ways[key] is True:
                ways[key] = holder.attended
        return ways

    def lists(self, question: Question | None) -> dict[bool | str, variables.People]:
        """The members by how they attended: the whole meeting, or this question alone."""
        members = self._meeting.members
        there = {m.id for m in (present_for(self._meeting, question) if question else members)}
        lists: dict[bool | str, list[variables.Person]] = {way: [] for way in wording.WAYS}
        for member in members:
            way = member.id in there and self._ways[member.id]
            lists[way].append(self._attendee(member, with_stay=question is None))
        return {way: variables.People(people) for way, people in lists.items()}

    def holders(self) -> Iterator[variables.Holder]:
        for member in self._meeting.members:
            note = self._attendee(member, with_stay=True).note
            way = self._catalogue.say(wording.WAYS[self._ways[member.id]])
            yield variables.Holder(
                person=self._names.person(member),
                weight=self._figures.number(member.voting_weight),
                attendance=f"{way} ({note})" if note else way,
            )

    def deputies(self) -> variables.People:
        """The deputy chairs who attended, but for one who presided."""
        deputies = (m for m in self._meeting.members if m.role == "deputy_chair" and m.can_preside)
        presiding = self._meeting.presiding
        return self._names.people(each for each in deputies if each != presiding)

    def invitees(self, questions: Iterable[Question]) -> Iterator[Person]:
        """Each invitee's position says which questions they came for."""
        numbers = defaultdict(list)
        for question in questions:
            for person in dict.fromkeys(question.invited):
                numbers[person].append(question.number)
        for person, theirs in numbers.items():
            purpose = wording.invited_for(self._catalogue, theirs)
            position = f"{person.position} ({purpose})" if person.position else purpose
            yield Person(name=person.name, position=position)

    def form(self, as_stated: bool) -> str:
        """The form as stated, widened to the ways in which members took part."""
        meeting, say = self._meeting, self._catalogue.say
        ways = set(self._ways.values())
        if meeting.remote_method and not ways:
            ways = {True, "remote"}
        if as_stated or meeting.form is Form.ABSENTEE:
            return say(wording.FORMS[meeting.form])
        by_ballot = meeting.form is Form.MIXED or "ballot" in ways
        if "remote" not in ways:
            return say(wording.FORMS[Form.MIXED if by_ballot else Form.IN_PERSON])
        form = say(wording.REMOTE_FORMS[True in ways, by_ballot])
        return f"{form} ({meeting.remote_method})" if meeting.remote_method else form

    def quorum(self, counted: Attendance | Verdict) -> variables.Quorum:
        phrase = wording.QUORUMS[counted.quorum, isinstance(counted, Verdict)]
        return variables.Quorum(
            met=counted.quorum,
            present=self._figures.amount(counted.present),
            seats=self._figures.amount(counted.seats, after_of=True),
            text=self._catalogue.say(phrase, turnout=self.turnout(counted)),
        )

    def turnout(self, counted: Attendance | Verdict) -> str:
        """States the heads, the weights, or both where a quorum of heads decides."""
        figures, rule = self._figures, self._meeting.committee.rules.quorum
        without_recused = counted.seats < self.whole.seats
        if not figures.weighted:
            present, seats = int(counted.present), int(counted.seats)
            return wording.turnout(self._catalogue, present, seats, without_recused)
        weights = self._catalogue.say(
            wording.WEIGHTED_TURNOUTS[without_recused],
            present=figures.number(counted.present),
            seats=figures.amount(counted.seats, after_of=True),
            share=figures.share(counted.present, counted.seats, rule) or "—",
        )
        if not rule.count or counted.heads is None:
            return weights
        heads = self._catalogue.say(
            "{present} member took part", counted.heads, present=counted.heads
        )
        return f"{heads}; {weights}"

    def _attendee(self, member: Member, with_stay: bool) -> variables.Person:
        """A member as a list of attendance has them: with their notes and their weight."""
        weight = self._figures.weight(member) if self._figures.weighted and member.voting else ""
        return self._names.with_notes(member, self._notes(member, with_stay), weight)

    def _notes(self, member: Member, with_stay: bool) -> Iterator[str]:
        if not member.voting:
            yield self._catalogue.say("non-voting")
        if with_stay and member.joined_at:
            yield self._catalogue.say("from item {number}", number=member.joined_at)
        if with_stay and member.left_after:
            yield self._catalogue.say("until the end of item {number}", number=member.left_after)
