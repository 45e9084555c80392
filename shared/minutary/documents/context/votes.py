"""Words the result of one vote: its tallies, its outcome, and the reasons for that outcome."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

from minutary.documents import variables, wording
from minutary.documents.context.attendance import MOST_HOLDERS_LISTED, AttendanceWriter
from minutary.documents.context.figures import FigureWriter
from minutary.documents.context.people import NOBODY, Names
from minutary.meeting import Member, Outcome, Question, Verdict, Vote
from minutary.meeting.attendance import weight_of
from minutary.meeting.model import MotionKind
from minutary.meeting.readers.language_catalogue import Catalogue
from minutary.meeting.weights import Figure, as_figure

NO_VOTES = variables.Votes(NOBODY, NOBODY, NOBODY, NOBODY, NOBODY, NOBODY, (), unanimous=False)
INVALID = "invalid"
IN_BASE: dict[str, set[str]] = {
    "cast": {Vote.FOR, Vote.AGAINST},
    "voted": {Vote.FOR, Vote.AGAINST, Vote.ABSTAIN},
    "present": {Vote.FOR, Vote.AGAINST, Vote.ABSTAIN, Vote.NOT_VOTING, INVALID},
    "seats": {Vote.FOR, Vote.AGAINST, Vote.ABSTAIN, Vote.NOT_VOTING, INVALID, Vote.ABSENT},
}


@dataclass(frozen=True)
class VoteWriter:
    catalogue: Catalogue
    names: Names
    figures: FigureWriter
    attendance: AttendanceWriter
    roll_call: bool
    """Whether those who voted for are named too."""
    anonymous: bool
    """Whether sentences leave out who gave a veto or a casting vote."""

    def votes(self, verdict: Verdict, away: Set[str]) -> variables.Votes:
        """`away` has the ids of those whose absence is stated above the tallies."""
        people = {vote: self.names.voters(members) for vote, members in verdict.members.items()}
        return variables.Votes(
            in_favour=people[Vote.FOR],
            against=people[Vote.AGAINST],
            abstained=people[Vote.ABSTAIN],
            recused=people[Vote.RECUSED],
            absent=people[Vote.ABSENT],
            not_voting=people[Vote.NOT_VOTING],
            tallies=tuple(self._tallies(verdict, away)),
            unanimous=verdict.unanimous,
        )

    def tally(
        self, vote: str, figure: Figure, members: Sequence[Member], share: str = ""
    ) -> variables.Tally:
        count = self.figures.amount(figure)
        if share:
            text = self.catalogue.say("{amount}, or {share}", amount=count, share=share)
            count = variables.Number(count, text)
        return variables.Tally(
            vote=str(vote),
            label=self.catalogue.say(wording.VOTES[vote]),
            count=count,
            named=self.names.voters(members) if self.roll_call or vote != Vote.FOR else NOBODY,
            number=self.figures.number(figure),
            share=share,
        )

    def outcome(self, verdict: Verdict, outcome: Outcome, kind: MotionKind | None = None) -> str:
        """`kind` is a motion's, and None for a question that has no motions."""
        if outcome is Outcome.EXTERNAL:
            return ""  # `check` also fills the templates for what has not been voted on yet.
        if verdict.vetoed_by and self.anonymous:
            return self.catalogue.say("The proposal was vetoed.")
        if verdict.vetoed_by:
            members = self.names.voters(verdict.vetoed_by)
            return self.catalogue.say("The proposal was vetoed by {members}.", members=members)
        return self.catalogue.say(wording.outcome(outcome, kind, verdict.unanimous))

    def explanation(
        self, question: Question, verdict: Verdict, outcome: Outcome, away: Set[str]
    ) -> str:
        """The sentences that explain an outcome where the counts alone don't."""
        sentences = [self.secrecy(question) if verdict.was_put else ""]
        if verdict.was_taken and not verdict.figures:
            sentences += self._without_a_vote(verdict, away)
        if outcome is Outcome.NO_QUORUM:
            sentences.append(self.missing_quorum(verdict))
        elif _needs_its_majority_stated(question, verdict, outcome):
            sentences.append(self.majority(verdict))
        if verdict.casting_vote:
            chair = "" if self.anonymous else self.names.person(verdict.chair).listed
            phrase = wording.CASTING_VOTES[bool(chair), verdict.casting_vote is Vote.FOR]
            sentences.append(self.catalogue.say(phrase, chair=chair))
        if verdict.figures:
            sentences.append(self.base_of_shares(verdict, verdict.majority.of, verdict.base))
        return " ".join(filter(None, sentences))

    def secrecy(self, question: Question) -> str:
        return self.catalogue.say("The ballot was secret.") if question.secret else ""

    def missing_quorum(self, verdict: Verdict) -> str:
        turnout = self.attendance.turnout(verdict)
        return f"{turnout[0].upper()}{turnout[1:]}."

    def majority(self, verdict: Verdict) -> str:
        rule, of_election = verdict.majority, verdict.election is not None
        if rule.count:
            amount: object = self.figures.amount(as_figure(rule.count), after_of=True)
            if isinstance(amount, int):
                amount = self.catalogue.say("at least|{count} vote", amount, count=amount)
            return self.catalogue.say(wording.FIXED_MAJORITIES[of_election], amount=amount)
        recused = 0 if rule.of in ("cast", "voted") else len(verdict.members[Vote.RECUSED])
        in_base = rule.of == "seats" and verdict.seats == self.attendance.whole.seats
        bases = wording.WEIGHTED_BASES if self.figures.weighted else wording.BASES
        return self.catalogue.say(
            wording.MAJORITIES[of_election][in_base if recused else None],
            share=wording.share(self.catalogue, rule),
            base=self.catalogue.say(bases[rule.of]),
            recused=recused,
        )

    def base_of_shares(self, verdict: Verdict, of: str, base: Figure) -> str:
        if not (self.figures.weighted and base):
            return ""
        reduced = of == "seats" and verdict.seats < self.attendance.whole.seats
        return self.catalogue.say(
            wording.SHARES_OF[reduced],
            base=self.catalogue.say(wording.WEIGHTED_BASES[of]),
            amount=self.figures.amount(base),
        )

    def _without_a_vote(self, verdict: Verdict, away: Set[str]) -> Iterator[str]:
        """Who cast no vote, where there are no tallies to say so."""
        silent = {
            Vote.NOT_VOTING: verdict.members[Vote.NOT_VOTING],
            Vote.ABSENT: stepped_out(verdict, away),
        }
        for vote, members in silent.items():
            if members:
                tally = self.tally(vote, weight_of(members), members)
                named = not self.anonymous and len(members) <= MOST_HOLDERS_LISTED
                count = f"{tally.count} ({tally.named})" if named else tally.count
                yield f"{tally.label[0].upper()}{tally.label[1:]}: {count}."

    def _tallies(self, verdict: Verdict, away: Set[str]) -> Iterator[variables.Tally]:
        if not (figures := verdict.figures):
            return
        left = stepped_out(verdict, away)
        always: dict[str, Figure] = {
            Vote.FOR: figures.for_,
            Vote.AGAINST: figures.against,
            Vote.ABSTAIN: figures.abstain,
        }
        if_any: dict[str, Figure] = {
            Vote.NOT_VOTING: figures.not_voting,
            INVALID: figures.invalid,
            Vote.ABSENT: weight_of(left),
        }
        named: dict[str, Sequence[Member]] = {vote: verdict.members[vote] for vote in Vote}
        named |= {INVALID: (), Vote.ABSENT: left}
        for vote, figure in (*always.items(), *if_any.items()):
            if figure or vote in always:
                whole = verdict.base if vote in IN_BASE[verdict.majority.of] else 0
                share = self.figures.share(figure, whole, verdict.majority) if figure else ""
                yield self.tally(vote, figure, named[vote], share)


def stepped_out(verdict: Verdict, away: Set[str]) -> list[Member]:
    """Who attended and missed this vote, but for those who are `away` from all the question."""
    return [m for m in verdict.members[Vote.ABSENT] if m.attended and m.id not in away]


def _needs_its_majority_stated(question: Question, verdict: Verdict, outcome: Outcome) -> bool:
    """Whether the question has its own majority, or its counts suggest another outcome."""
    if not (figures := verdict.figures):
        return False
    carried = outcome is not Outcome.REJECTED
    special = question.majority is not None or verdict.majority.count is not None
    if verdict.casting_vote:
        # A casting vote can decide a tie that the rule, read alone, would decide otherwise.
        return special and carried == verdict.reaches_majority(second_vote=carried)
    return special or carried != (figures.for_ > figures.against)
