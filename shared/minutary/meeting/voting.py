"""Counts a question's votes and works out its outcome under the committee's rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from minutary.meeting.attendance import all_votes, one_vote_each, turnout, weight_of
from minutary.meeting.elections import ElectionResult, count_election
from minutary.meeting.model import (
    Meeting,
    Member,
    MotionKind,
    Outcome,
    Person,
    Question,
    Vote,
)
from minutary.meeting.rules import HALF, Majority
from minutary.meeting.tallies import Figures, Tally, Weights
from minutary.meeting.weights import Figure

RollCall = Mapping[Vote, Sequence[Member]]
VOTED_ON = (Outcome.ADOPTED, Outcome.REJECTED, Outcome.VETOED)


@dataclass(frozen=True)
class Verdict:
    """What came of a question. Its figures are those of its own vote, after any motions."""

    outcome: Outcome
    tally: Tally | None
    """None where no votes were counted, or only their weights are known."""
    members: dict[Vote, tuple[Member, ...]]
    """Under every vote, in the meeting's order. With no roll call, nobody is under a choice."""
    present: Figure
    seats: Figure
    """Less the recused, where the rules say so."""
    quorum: bool
    majority: Majority
    """The rule that applies to this question."""
    chair: Person | None
    casting_vote: Vote | None = None
    """FOR or AGAINST, where the chair's casting vote decided a tie."""
    vetoed_by: tuple[Member, ...] = ()
    unrecorded: int = 0
    """Members who were in the room and whose vote was not given. They are counted absent."""
    figures: Figures | None = None
    """None where no votes for and against were counted."""
    weights: Weights | None = None
    """The figures of a weighted committee."""
    heads: int | None = None
    """How many members were present. None where only their weight is known."""
    own_outcome: Outcome | None = None
    """That of its own resolution. None if it has none, or has an election, or it was not put."""
    motions: tuple["Verdict", ...] = ()
    election: ElectionResult | None = None
    partly: bool = False
    """Some of its resolutions were adopted, and some were not."""

    @property
    def recused(self) -> Figure:
        return weight_of(self.members[Vote.RECUSED])

    @property
    def was_put(self) -> bool:
        """Whether its own proposal came to a vote, or its election was held."""
        return bool(self.figures or self.election) or self.own_outcome in VOTED_ON

    @property
    def was_taken(self) -> bool:
        """Whether it was put, or would have been but for the quorum."""
        return self.was_put or self.own_outcome is Outcome.NO_QUORUM

    @property
    def unanimous(self) -> bool:
        if not self.figures or self.own_outcome is not Outcome.ADOPTED or self.unrecorded:
            return False
        return self.figures.for_ == self.present and (self.heads or 0) > 1

    @property
    def tied(self) -> bool:
        return self.figures is not None and self.figures.for_ == self.figures.against > 0

    @property
    def base(self) -> Figure:
        """What the majority is a share of."""
        figures = self.figures or Figures()
        of_votes = {"cast": figures.cast, "voted": figures.voted}
        return (of_votes | {"present": self.present, "seats": self.seats})[self.majority.of]

    def reaches_majority(self, second_vote: bool = False) -> bool:
        """Whether the votes for are enough.

        A `second_vote` for is one more vote cast, but not one more member or seat.
        """
        ayes = (self.figures.for_ if self.figures else 0) + second_vote
        base = self.base + (second_vote and self.majority.of in ("cast", "voted"))
        return ayes > 0 and self.majority.reached(ayes, base)

    @property
    def casting_vote_can_adopt(self) -> bool:
        return self.majority.is_simple or self.reaches_majority(second_vote=True)


def count_votes(meeting: Meeting, question: Question) -> Verdict:
    """Takes a question's motions in order, and then its own resolution or election."""
    if not question.motions:
        return _count(meeting, question)
    motions = tuple(_take_motions(meeting, question))
    taken = list(zip(question.motions, motions, strict=True))
    if any(m.kind is MotionKind.DEFER and v.outcome is Outcome.ADOPTED for m, v in taken):
        return replace(_count(meeting, _not_put(question)), motions=motions, own_outcome=None)
    own = _count(meeting, question)
    outcomes = [verdict.outcome for m, verdict in taken if m.kind is MotionKind.RESOLUTION]
    if question.has_own_resolution:
        outcomes.append(own.outcome)
    else:
        own = replace(own, own_outcome=None)
    partly = Outcome.ADOPTED in outcomes and len(set(outcomes)) > 1
    outcome = Outcome.ADOPTED if partly else outcomes[-1] if outcomes else own.outcome
    return replace(own, outcome=outcome, partly=partly, motions=motions)


def present_for(meeting: Meeting, question: Question) -> tuple[Member, ...]:
    """Who was in the room for the question: if it had several votes, for any of them."""
    if not question.motions:
        return meeting.in_room(question)
    verdict = count_votes(meeting, question)
    puts = zip(
        (*map(question.as_put, question.motions), question),
        (*verdict.motions, verdict),
        strict=True,
    )
    taken = [put for put, result in puts if result.was_taken] or [question]
    there = {member.id for put in taken for member in meeting.in_room(put)}
    return tuple(member for member in meeting.members if member.id in there)


def _take_motions(meeting: Meeting, question: Question) -> Iterator[Verdict]:
    """Each motion's verdict. Those after a carried motion to defer are deferred with the rest."""
    deferred = False
    for motion in question.motions:
        put = question.as_put(motion)
        verdict = _count(meeting, _not_put(put) if deferred and not motion.outcome else put)
        deferred |= motion.kind is MotionKind.DEFER and verdict.outcome is Outcome.ADOPTED
        yield verdict


def _not_put(question: Question) -> Question:
    unvoted = {"votes": question.standing_aside, "counts": None, "election": None}
    return question.model_copy(update=unvoted | {"outcome": "deferred"})


def _count(meeting: Meeting, question: Question) -> Verdict:
    """Counts one vote, and applies the quorum, majority, casting vote and veto."""
    # Packed votes are slow to look up one by one.
    question = question.model_copy(update={"votes": dict(question.votes.items())})
    rules, counted, election = meeting.committee.rules, question.counted, question.election
    room = [member for member in meeting.in_room(question) if member.voting]
    members = _roll_call(meeting, question, room)
    aside = {member.id for vote in (Vote.RECUSED, Vote.ABSENT) for member in members[vote]}
    voters = [member for member in room if member.id not in aside]
    figures = _figures(meeting, question, members, voters) if counted else None
    unseated = members[Vote.RECUSED] if rules.recusal == "reduces_seats" else ()
    present = turnout(meeting, voters, unseated, figures.present if figures else None)
    verdict = Verdict(
        outcome=Outcome(question.outcome or Outcome.EXTERNAL),
        tally=_tally(meeting, question, members, figures) if figures else None,
        members=members,
        present=present.present,
        seats=present.seats,
        quorum=present.quorum,
        majority=question.majority or rules.majority,
        chair=meeting.chair_of(question),
        unrecorded=len(room) - len(voters) - len(members[Vote.RECUSED]),
        figures=figures,
        weights=Weights.of(figures) if figures and meeting.weighted else None,
        heads=present.heads,
    )
    if election and election.was_held:
        result = count_election(
            election, voters, present, question.majority, members[Vote.NOT_VOTING]
        )
        outcome = Outcome.ADOPTED if result.elected else Outcome.REJECTED
        outcome = outcome if present.quorum else Outcome.NO_QUORUM
        return replace(verdict, outcome=outcome, election=result)
    if not verdict.quorum and (counted or question.outcome in ("adopted", "rejected")):
        verdict = replace(verdict, outcome=Outcome.NO_QUORUM)
    elif counted:
        verdict = _decide(verdict, question, rules.casting_vote)
    return replace(verdict, own_outcome=None if election else verdict.outcome)


def _roll_call(
    meeting: Meeting, question: Question, room: Sequence[Member]
) -> dict[Vote, tuple[Member, ...]]:
    members: dict[Vote, list[Member]] = {vote: [] for vote in Vote}
    unlisted = Vote.ABSENT if question.counted and question.counts is None else None
    there = {member.id for member in room}
    for member in meeting.members:
        vote = question.votes.get(member.id, unlisted) if member.id in there else Vote.ABSENT
        if vote and member.voting:
            members[vote].append(member)
    return {vote: tuple(listed) for vote, listed in members.items()}


def _figures(
    meeting: Meeting, question: Question, members: RollCall, voters: Sequence[Member]
) -> Figures:
    named = _by_vote({vote: weight_of(listed) for vote, listed in members.items()})
    if question.counts is None:
        return named
    stated = Figures.of(question.counts)
    if not meeting.lists_voters:
        return replace(stated, absent=max(all_votes(meeting) - stated.present, 0))
    not_voting = stated.not_voting + max(weight_of(voters) - stated.present, 0)
    return replace(stated, not_voting=not_voting, recused=named.recused, absent=named.absent)


def _tally(
    meeting: Meeting, question: Question, members: RollCall, figures: Figures
) -> Tally | None:
    if question.counts is None:
        return Tally.of(_by_vote({vote: len(listed) for vote, listed in members.items()}))
    return Tally.of(figures) if one_vote_each(meeting) else None


def _by_vote(totals: Mapping[Vote, Figure]) -> Figures:
    return Figures(**{"for_" if vote is Vote.FOR else vote: n for vote, n in totals.items()})


def _decide(verdict: Verdict, question: Question, chair_decides_ties: bool) -> Verdict:
    casting = _casting_vote(verdict, question, chair_decides_ties) if verdict.tied else None
    carried = casting is Vote.FOR if casting else verdict.reaches_majority()
    if not carried:
        return replace(verdict, outcome=Outcome.REJECTED, casting_vote=casting)
    vetoed_by = tuple(member for member in verdict.members[Vote.AGAINST] if member.veto)
    outcome = Outcome.VETOED if vetoed_by else Outcome.ADOPTED
    return replace(verdict, outcome=outcome, casting_vote=casting, vetoed_by=vetoed_by)


def _casting_vote(verdict: Verdict, question: Question, chair_decides_ties: bool) -> Vote | None:
    """The vote that decides a tie: the chair's second, or else the chair's ordinary one."""
    if question.casting_vote:
        vote = Vote(question.casting_vote)
        valid = verdict.chair and (vote is Vote.AGAINST or verdict.casting_vote_can_adopt)
        return vote if valid else None
    halved = weight_of(verdict.members[Vote.FOR]) == verdict.base * HALF
    if chair_decides_ties and verdict.majority.more_than == HALF and halved:
        sides = (Vote.FOR, Vote.AGAINST)
        return next((side for side in sides if verdict.chair in verdict.members[side]), None)
    return None
