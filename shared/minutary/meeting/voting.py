"""Counts a question's votes and works out its outcome under the committee's rules."""

from dataclasses import dataclass, replace

from pydantic import Field

from minutary.meeting.model import Meeting, Member, Outcome, Person, Question, Vote
from minutary.meeting.rules import HALF, Majority
from minutary.serialization.base_model import Model


class Tally(Model):
    for_: int = Field(alias="for")
    against: int
    abstain: int
    recused: int
    absent: int


@dataclass(frozen=True)
class Attendance:
    present: int
    seats: int
    quorum: bool


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    tally: Tally | None
    """None where no votes were counted."""
    members: dict[Vote, tuple[Member, ...]]
    """Under every vote, in the meeting's order. Without a count: only the recused and absent."""
    present: int
    seats: int
    """Less the recused, where the rules say so."""
    quorum: bool
    majority: Majority
    """The rule that applies to this question."""
    chair: Person | None
    casting_vote: Vote | None = None
    """FOR or AGAINST, where the chair's casting vote decided a tie."""
    vetoed_by: tuple[Member, ...] = ()
    unrecorded: int = 0
    """Members who attended and whose vote was not given. They are counted absent."""

    @property
    def unanimous(self) -> bool:
        everyone = self.present + self.unrecorded
        return self.outcome is Outcome.ADOPTED and len(self.members[Vote.FOR]) == everyone > 1

    @property
    def tied(self) -> bool:
        return len(self.members[Vote.FOR]) == len(self.members[Vote.AGAINST]) > 0

    @property
    def base(self) -> int:
        """What the majority is a share of."""
        cast = len(self.members[Vote.FOR]) + len(self.members[Vote.AGAINST])
        return {"cast": cast, "present": self.present, "seats": self.seats}[self.majority.of]

    def reaches_majority(self, second_vote: bool = False) -> bool:
        """Whether the votes for are enough.

        A `second_vote` for is one more vote cast, but not one more member or seat.
        """
        ayes = len(self.members[Vote.FOR]) + second_vote
        base = self.base + (second_vote and self.majority.of == "cast")
        return ayes > 0 and self.majority.reached(ayes, base)

    @property
    def casting_vote_can_adopt(self) -> bool:
        return self.majority.is_simple or self.reaches_majority(second_vote=True)


def count_attendance(meeting: Meeting) -> Attendance:
    """Counts who attended, and whether the meeting as a whole had a quorum."""
    present = sum(1 for member in meeting.members if member.attended)
    quorum = meeting.committee.rules.quorum.reached(present, meeting.seats)
    return Attendance(present, meeting.seats, quorum)


def count_votes(meeting: Meeting, question: Question) -> Verdict:
    """Counts a question's votes, and applies the quorum, majority, casting vote and veto."""
    rules, counted = meeting.committee.rules, question.counted
    members = _roll_call(meeting, question, counted)
    recused = len(members[Vote.RECUSED])
    present = len(meeting.members) - recused - len(members[Vote.ABSENT])
    seats = meeting.seats - (recused if rules.recusal == "reduces_seats" else 0)
    verdict = Verdict(
        outcome=Outcome(question.outcome or Outcome.EXTERNAL),
        tally=Tally.model_validate({v.value: len(members[v]) for v in Vote}) if counted else None,
        members=members,
        present=present,
        seats=seats,
        quorum=rules.quorum.reached(present, seats),
        majority=question.majority or rules.majority,
        chair=meeting.chair_of(question),
        unrecorded=sum(map(question.had_in_room, members[Vote.ABSENT])),
    )
    if not verdict.quorum and (counted or question.outcome in ("adopted", "rejected")):
        return replace(verdict, outcome=Outcome.NO_QUORUM)
    return _decide(verdict, question, rules.casting_vote) if counted else verdict


def _roll_call(
    meeting: Meeting, question: Question, counted: bool
) -> dict[Vote, tuple[Member, ...]]:
    members: dict[Vote, list[Member]] = {vote: [] for vote in Vote}
    unlisted = Vote.ABSENT if counted else None
    for member in meeting.members:
        vote = question.votes.get(member.id, unlisted) if member.attended else Vote.ABSENT
        if vote:
            members[vote].append(member)
    return {vote: tuple(listed) for vote, listed in members.items()}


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
    halved = len(verdict.members[Vote.FOR]) == verdict.base * HALF
    if chair_decides_ties and verdict.majority.more_than == HALF and halved:
        sides = (Vote.FOR, Vote.AGAINST)
        return next((side for side in sides if verdict.chair in verdict.members[side]), None)
    return None
