"""Works out who took part in a meeting or in one of its questions, and whether that is a quorum."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from minutary.meeting.model import Meeting, Member, Question
from minutary.meeting.weights import Figure, as_figure, exact_sum


@dataclass(frozen=True)
class Attendance:
    present: Figure
    seats: Figure
    quorum: bool
    heads: int | None = None
    """How many voting members that is. None where only their weight is known."""
    seat_count: int | None = None
    """The seats as a number of members. None where only their weight is known."""


def count_attendance(meeting: Meeting, question: Question | None = None) -> Attendance:
    """Counts who attended the meeting, or who was in the room for a question, recused or not."""
    if question:
        return turnout(meeting, meeting.in_room(question))
    everyone = turnout(meeting, [member for member in meeting.members if member.attended])
    if everyone.quorum and meeting.has_comings_and_goings and meeting.questions:
        # Those who were never in the room together made no quorum.
        each = [turnout(meeting, _staying(meeting, question)) for question in meeting.questions]
        if not any(found.quorum for found in each):
            return max(each, key=lambda found: found.present)
    return everyone


def able_to_vote(meeting: Meeting, question: Question) -> Attendance:
    """Counts those who were in the room for a question and not recused."""
    return turnout(meeting, list(filter(question.admits, meeting.in_room(question))))


def turnout(
    meeting: Meeting,
    members: Sequence[Member],
    unseated: Sequence[Member] = (),
    unlisted: Figure | None = None,
) -> Attendance:
    """The attendance that these members make, with the seats of the `unseated` taken away.

    Where the holders are not listed, it is `unlisted`, or else all that was represented.
    """
    seats = all_votes(meeting) - weight_of(unseated)
    heads: int | None
    if meeting.lists_voters:
        present, heads = weight_of(members), sum(member.voting for member in members)
    else:
        present = as_figure(meeting.represented or 0) if unlisted is None else unlisted
        heads = None if meeting.weighted else int(present)
    rule = meeting.committee.rules.quorum
    quorum = rule.reached((heads or 0) if rule.count else present, seats)
    seat_count = None if heads is None else meeting.seats - len(unseated)
    return Attendance(present, seats, quorum, heads, seat_count)


def all_votes(meeting: Meeting) -> Figure:
    """All the votes that there are. A vacant seat has one only where every member has one."""
    if total := meeting.committee.total_weight:
        return as_figure(total)
    return meeting.seats if one_vote_each(meeting) else weight_of(meeting.members)


def one_vote_each(meeting: Meeting) -> bool:
    """Whether a sum of weights is also a count of heads."""
    if not meeting.lists_voters:
        return not meeting.weighted
    return all(member.weight in (None, 1) for member in meeting.members if member.voting)


def weight_of(members: Iterable[Member]) -> Figure:
    return exact_sum(member.weight or 1 for member in members if member.voting)


def arrivals(meeting: Meeting, question: Question) -> tuple[Member, ...]:
    """Who joined at this question, with those whom they represent."""
    return _moving(meeting, question, lambda member: member.joined_at)


def departures(meeting: Meeting, question: Question) -> tuple[Member, ...]:
    """Who left after this question, with those whom they represent."""
    return _moving(meeting, question, lambda member: member.left_after)


def _moving(
    meeting: Meeting, question: Question, when: Callable[[Member], str | None]
) -> tuple[Member, ...]:
    moved = {member.id for member in meeting.members if when(member) == question.number}
    if not moved:
        return ()
    holders = meeting.proxies.items()
    moved |= {key for key, holder in holders if isinstance(holder, Member) and holder.id in moved}
    return tuple(member for member in _staying(meeting, question) if member.id in moved)


def _staying(meeting: Meeting, question: Question) -> tuple[Member, ...]:
    """Those who had come and not yet left, though they may have stepped out for the vote."""
    return meeting.in_room(question.model_copy(update={"votes": {}}))
