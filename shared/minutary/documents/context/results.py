"""Words all that came of a question: its motions, and then its own vote or its election."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from minutary.documents import variables, wording
from minutary.documents.context.elections import NO_ELECTION, ElectionWriter
from minutary.documents.context.votes import NO_VOTES, VoteWriter
from minutary.documents.templating.values import Insert
from minutary.meeting import Kind, Meeting, Member, Outcome, Question, Verdict, count_votes
from minutary.meeting.model import MotionKind

VOTED_ON = {Outcome.ADOPTED, Outcome.REJECTED, Outcome.VETOED}


class ResultWriter:
    """A PRKK question's own file says how the vote went, so nothing is said here of that."""

    def __init__(self, meeting: Meeting, question: Question, writer: VoteWriter) -> None:
        self._meeting, self._question, self._writer = meeting, question, writer
        self._is_ours = question.kind is Kind.REGULAR
        self.verdict = verdict = count_votes(meeting, question)
        self._election = (
            ElectionWriter(writer, meeting, question, question.election, verdict, verdict.election)
            if question.election and verdict.election
            else None
        )

    @cached_property
    def away(self) -> tuple[Member, ...]:
        """Who attended, but not this question. One whose vote is `absent` may be in a tally."""
        meeting, question, verdict = self._meeting, self._question, self.verdict
        if not self._is_ours:
            return ()
        if verdict.figures or any(motion.figures for motion in verdict.motions):
            if not meeting.has_comings_and_goings:
                return ()
            question = question.model_copy(update={"votes": {}})
        there = {member.id for member in meeting.in_room(question)}
        return tuple(m for m in meeting.members if m.attended and m.id not in there)

    @cached_property
    def votes(self) -> variables.Votes:
        """The question's own vote."""
        return self._votes(self.verdict) if self._is_ours else NO_VOTES

    @cached_property
    def election(self) -> variables.Election:
        return self._election.described() if self._election else NO_ELECTION

    @property
    def nominees(self) -> tuple[str, ...]:
        """The candidates of an election that was not held."""
        planned = None if self._election else self._question.election
        return tuple(each.name for each in planned.candidates) if planned else ()

    @property
    def ends_with_motions(self) -> bool:
        """Whether the question's own proposal, if any, is printed as the last of its motions."""
        return bool(self._question.motions) and not self._election

    @property
    def has_main_proposal(self) -> bool:
        question = self._question
        own = self.verdict.own_outcome or question.decision or question.source_file_id
        return self.ends_with_motions and bool(own)

    @property
    def outcome_text(self) -> str:
        verdict, say = self.verdict, self._writer.catalogue.say
        if self._election:
            return self._election.outcome()
        if not self._question.motions:
            return self._writer.outcome(verdict, verdict.outcome) if self._is_ours else ""
        if verdict.partly:
            return say(wording.PARTLY_ADOPTED)
        deferred = verdict.outcome is Outcome.DEFERRED and verdict.own_outcome is None
        return say(wording.OUTCOMES[verdict.outcome]) if deferred else ""

    @property
    def explanation(self) -> str:
        if self._election:
            return self._election.explanation()
        if self._question.motions or not self._is_ours:
            return ""
        return self._writer.explanation(self._question, self.verdict, self.verdict.outcome)

    def motions(
        self, texts: Sequence[str | Insert], own_text: str | Insert
    ) -> Iterator[variables.Motion]:
        question, verdict = self._question, self.verdict
        taken = zip(question.motions, verdict.motions, texts, self._headings(), strict=True)
        for motion, result, text, heading in taken:
            put = question.as_put(motion)
            yield self._motion(put, result, result.outcome, motion.kind, heading, text)
        if self.has_main_proposal:
            voted_on = was_put(verdict, verdict.own_outcome)
            heading = self._writer.catalogue.say("motion|Main proposal") if voted_on else ""
            own = question.model_copy(update={"title": ""})
            yield self._motion(own, verdict, verdict.own_outcome, None, heading, own_text)

    def _motion(
        self,
        put: Question,
        verdict: Verdict,
        outcome: Outcome | None,
        kind: MotionKind | None,
        heading: str,
        text: str | Insert,
    ) -> variables.Motion:
        """`kind` is None for the question's own proposal, and `outcome` if that was not put."""
        writer = self._writer
        return variables.Motion(
            kind=(kind or MotionKind.RESOLUTION).value,
            title=put.title,
            heading=f"{heading}. {put.title}" if put.title else heading,
            moved_by=writer.names.named(put.moved_by),
            seconded_by=writer.names.named(put.seconded_by),
            decision=text,
            votes=self._votes(verdict) if outcome else NO_VOTES,
            secret=put.secret,
            put_to_vote=was_put(verdict, outcome),
            outcome=(outcome or verdict.outcome).value,
            outcome_text=writer.outcome(verdict, outcome, kind) if outcome else "",
            explanation=writer.explanation(put, verdict, outcome) if outcome else "",
        )

    def _headings(self) -> Iterator[str]:
        motions = self._question.motions
        of_kind, seen = Counter(motion.kind for motion in motions), Counter[MotionKind]()
        for motion in motions:
            seen[motion.kind] += 1
            name = self._writer.catalogue.say(wording.MOTIONS[motion.kind])
            yield f"{name} {seen[motion.kind]}" if of_kind[motion.kind] > 1 else name

    def _votes(self, verdict: Verdict) -> variables.Votes:
        return self._writer.votes(verdict, {member.id for member in self.away})


def was_put(verdict: Verdict, outcome: Outcome | None) -> bool:
    return verdict.figures is not None or verdict.election is not None or outcome in VOTED_ON
