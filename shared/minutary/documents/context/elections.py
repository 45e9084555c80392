"""Words the result of an election: the table of candidates, and who was elected."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, replace

from minutary.documents import variables, wording
from minutary.documents.context.votes import INVALID, VoteWriter, stepped_out
from minutary.meeting import ElectionResult, Meeting, Member, Outcome, Question, Verdict, Vote
from minutary.meeting.attendance import weight_of
from minutary.meeting.ballots import Ballot, Election
from minutary.meeting.elections import Standing
from minutary.meeting.weights import Figure

NO_ELECTION = variables.Election("", 0, "", "", (), False, False, (), (), (), 0)


@dataclass(frozen=True)
class ElectionWriter:
    """Words one question's election, given the verdict that has its `result`."""

    votes: VoteWriter
    meeting: Meeting
    question: Question
    election: Election
    verdict: Verdict
    result: ElectionResult

    def described(self, away: Set[str]) -> variables.Election:
        election, result, say = self.election, self.result, self.votes.catalogue.say
        return variables.Election(
            method=election.method,
            seats=election.seats,
            text=say(wording.ELECTIONS[election.method], election.seats, seats=election.seats),
            unit="" if self._multiplied else self.votes.figures.unit,
            candidates=tuple(self._candidates()),
            has_against=any(each.against is not None for each in result.standings),
            has_withheld=any(each.withheld is not None for each in result.standings),
            tallies=tuple(self._tallies(away)),
            elected=result.elected,
            tied=result.tied,
            vacant=result.vacant,
        )

    def outcome(self) -> str:
        say = self.votes.catalogue.say
        if not self.verdict.quorum:
            return say(wording.OUTCOMES[Outcome.NO_QUORUM])
        if elected := self.result.elected:
            phrase = "Elected: {names}." if len(elected) > 1 else "one|Elected: {names}."
            return say(phrase, names=variables.listed(elected))
        return say("Nobody was elected.")

    def explanation(self) -> str:
        return " ".join(filter(None, self._sentences()))

    def _sentences(self) -> Iterator[str]:
        votes, verdict, result = self.votes, self.verdict, self.result
        say = votes.catalogue.say
        yield votes.secrecy(self.question)
        if not verdict.quorum:
            yield votes.missing_quorum(verdict)
        elif self.question.majority:
            yield votes.majority(verdict)
            if result.short:
                # To name only those who came high enough would say that the others reached it.
                rule = self.question.majority
                short = (s.name for s in result.standings if not rule.reached(s.votes, s.base or 0))
                yield say("Short of that majority: {names}.", names=variables.listed(tuple(short)))
        if tied := variables.listed(result.tied):
            yield say("Tied for the last seat, and so not elected: {names}.", names=tied)
        if result.elected and result.vacant:
            yield say("{count} seat remains vacant.", result.vacant, count=result.vacant)
        if result.invalid:
            yield say("A ballot that gives more votes than the voter has is invalid.")
        if votes.figures.weighted:
            yield self._base_of_shares()
        if verdict.partly:
            yield say(wording.PARTLY_ADOPTED)

    def _base_of_shares(self) -> str:
        votes, rule, say = self.votes, self.question.majority, self.votes.catalogue.say
        base, *others = set(map(self._base, self.result.standings))
        if rule and others:
            phrase = "Percentages are, for each candidate, {base}."
            return say(phrase, base=say(wording.WEIGHTED_BASES[rule.of]))
        if rule or not self._multiplied:
            return votes.base_of_shares(self.verdict, rule.of if rule else "present", base)
        phrase = "Percentages are of the cumulative votes represented ({amount})."
        return say(phrase, amount=votes.figures.number(base))

    @property
    def _multiplied(self) -> bool:
        return self.election.method == "cumulative" and self.election.seats > 1

    def _base(self, standing: Standing) -> Figure:
        if standing.base is not None:
            return standing.base
        return self.verdict.present * (self.election.seats if self._multiplied else 1)

    def _candidates(self) -> Iterator[variables.Candidate]:
        figures, say = self.votes.figures, self.votes.catalogue.say
        for each in self.result.standings:
            status = "yes" if each.elected else "tie" if each.name in self.result.tied else "no"
            votes = figures.number(each.votes)
            share = figures.share(each.votes, self._base(each), self.question.majority)
            yield variables.Candidate(
                name=each.name,
                votes=votes,
                share=share,
                result=f"{votes} ({share})" if share else str(votes),
                against="" if each.against is None else str(figures.number(each.against)),
                withheld="" if each.withheld is None else str(figures.number(each.withheld)),
                elected=each.elected,
                status=say(f"elected|{status}"),
            )

    def _voters_for(self, candidate: str) -> list[Member]:
        ballots, spoilt = self.election.ballots, set(self.result.invalid)

        def chose(ballot: Ballot) -> bool:
            return bool(ballot.get(candidate)) if isinstance(ballot, dict) else candidate in ballot

        valid = (member for member in self.meeting.members if member not in spoilt)
        return [member for member in valid if chose(ballots.get(member.id, ()))]

    def _tallies(self, away: Set[str]) -> Iterator[variables.Tally]:
        for each in self.result.standings if self.votes.roll_call else ():
            if voters := self._voters_for(each.name):
                tally = self.votes.tally(Vote.FOR, each.votes, voters)
                yield replace(tally, label=each.name, count=tally.number)
        others = {
            Vote.NOT_VOTING: self.result.not_voting,
            INVALID: self.result.invalid,
            Vote.ABSENT: stepped_out(self.verdict, away),
        }
        for vote, members in others.items():
            if members:
                yield self.votes.tally(vote, weight_of(members), members)
