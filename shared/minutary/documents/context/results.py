"""Words all that came of a question: its motions, and then its own vote or its election."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from minutary.documents import variables, wording
from minutary.documents.context.elections import NO_ELECTION, ElectionWriter
from minutary.documents.context.votes import NO_VOTES, VoteWriter
from minutary.documents.templating.values import Insert, sentence
from minutary.meeting import Kind, Meeting, Member, Outcome, Question, Verdict
from minutary.meeting.model import MotionKind
from minutary.meeting.voting import present_for


class ResultWriter:
    """A PRKK question's own file says how the vote went, so nothing is said here of that."""

    def __init__(
        self, meeting: Meeting, question: Question, verdict: Verdict, writer: VoteWriter
    ) -> None:
        self._meeting, self._question, self._writer = meeting, question, writer
        self._is_ours = question.kind is Kind.REGULAR
        self.verdict = verdict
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
        if verdict.figures and not question.motions:
            if not meeting.has_comings_and_goings:
                return ()
            question = question.model_copy(update={"votes": {}})
        there = {member.id for member in present_for(meeting, question)}
        return tuple(m for m in meeting.members if m.attended and m.id not in there)

    @property
    def quorum(self) -> variables.Quorum:
        """That of its votes. If some had a quorum and others had none, the text tells of each."""
        verdict, described = self.verdict, self._writer.attendance.quorum
        if not verdict.motions:
            return described(verdict)
        own = self._question.title if self._election else self._main_heading
        headed = zip((*self._headings(), own), (*verdict.motions, verdict), strict=True)
        taken = [(heading, each) for heading, each in headed if each.was_taken]
        # The question's own vote speaks for it, or else the motion that had the most present.
        results = [each for _, each in reversed(taken)] or [verdict]
        met = verdict.outcome is not Outcome.NO_QUORUM
        deciding = max(results, key=lambda v: (v.quorum == met, v is verdict, v.present))
        if len({each.quorum for each in results}) == 1:
            return described(deciding)
        lines = (f"{sentence(heading)} {described(each).text}" for heading, each in taken)
        return replace(described(deciding), text="\n".join(lines))

    @cached_property
    def votes(self) -> variables.Votes:
        """The question's own vote."""
        return self._votes(self.verdict) if self._is_ours else NO_VOTES

    @cached_property
    def election(self) -> variables.Election:
        return self._election.described(self._away_ids) if self._election else NO_ELECTION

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
        return self._writer.explanation(
            self._question, self.verdict, self.verdict.outcome, self._away_ids
        )

    def motions(
        self, texts: Sequence[str | Insert], own_text: str | Insert
    ) -> Iterator[variables.Motion]:
        question, verdict = self._question, self.verdict
        taken = zip(question.motions, verdict.motions, texts, self._headings(), strict=True)
        for motion, result, text, heading in taken:
            put = question.as_put(motion)
            yield self._motion(put, result, result.outcome, motion.kind, heading, text)
        if self.has_main_proposal:
            heading = self._main_heading if verdict.was_taken else ""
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
            put_to_vote=verdict.was_put,
            outcome=(outcome or verdict.outcome).value,
            outcome_text=writer.outcome(verdict, outcome, kind) if outcome else "",
            explanation=writer.explanation(put, verdict, outcome, self._away_ids)
            if outcome
            else "",
        )

    @property
    def _main_heading(self) -> str:
        return self._writer.catalogue.say("motion|Main proposal")

    @property
    def _away_ids(self) -> set[str]:
        return {member.id for member in self.away}

    def _headings(self) -> Iterator[str]:
        motions = self._question.motions
        of_kind, seen = Counter(motion.kind for motion in motions), Counter[MotionKind]()
        for motion in motions:
            seen[motion.kind] += 1
            name = self._writer.catalogue.say(wording.MOTIONS[motion.kind])
            yield f"{name} {seen[motion.kind]}" if of_kind[motion.kind] > 1 else name

    def _votes(self, verdict: Verdict) -> variables.Votes:
        return self._writer.votes(verdict, self._away_ids)
