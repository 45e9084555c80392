"""Describes what each voter's ballot asks. What is voted in secret gets a ballot with no name."""

from collections.abc import Iterator
from dataclasses import dataclass

from minutary.documents import wording
from minutary.documents.drafts import Drafts
from minutary.documents.papers.variables import BallotItem, Choice, Proposal
from minutary.documents.template_context import ContextBuilder, label
from minutary.meeting import Kind, Member, Question, Vote
from minutary.meeting.ballots import Election
from minutary.meeting.model import MotionKind

NO_CHOICE = Choice("", 0, "", "", ())


def is_for_a_vote(put: Question) -> bool:
    return put.kind is Kind.REGULAR and put.outcome not in ("deferred", "withdrawn", "noted")


@dataclass(frozen=True)
class _Proposal:
    printed: Proposal
    put: Question


class BallotQuestion:
    """One question on every ballot. Its drafts are read once, into `drafts`."""

    def __init__(
        self, place: int, question: Question, builder: ContextBuilder, drafts: Drafts
    ) -> None:
        self._question, self._builder, self._say = question, builder, builder.catalogue.say
        self._election = question.election if is_for_a_vote(question) else None
        self._proposals = list(self._read(place, drafts)) if is_for_a_vote(question) else []

    @property
    def has_secret(self) -> bool:
        is_secret_election = bool(self._election) and self._question.secret
        return is_secret_election or any(each.put.secret for each in self._proposals)

    def item(self, voter: Member | None) -> BallotItem:
        """What the voter is asked. With no voter, what the secret ballot asks."""
        question, secret = self._question, voter is None

        def is_asked(put: Question) -> bool:
            return put.secret == secret and not _is_recused(voter, put)

        election = self._election if is_asked(question) else None
        return BallotItem(
            number=question.number,
            label=label(question),
            title=question.title,
            section=question.section or "",
            proposals=tuple(each.printed for each in self._proposals if is_asked(each.put)),
            election=self._choice(election, voter) if election else NO_CHOICE,
            note=self._note(voter) if voter else "",
            extra=question.extra,
        )

    def _read(self, place: int, drafts: Drafts) -> Iterator[_Proposal]:
        question, say = self._question, self._say
        for at, motion in enumerate(question.motions):
            if is_for_a_vote(put := question.as_put(motion)):
                has_points = motion.kind is MotionKind.RESOLUTION
                text = drafts.decision(put, True, f"{place}-{at}", has_points)
                heading = ": ".join(filter(None, (say(wording.MOTIONS[motion.kind]), motion.title)))
                numbered = f"{question.number.rstrip('.')}/{at + 1}. {heading}"
                yield _Proposal(Proposal(motion.kind.value, numbered, text), put)
        if (question.source_file_id or question.decision) and not question.election:
            text = drafts.decision(question, True, str(place))
            heading = say("papers|Proposed decision")
            yield _Proposal(Proposal(MotionKind.RESOLUTION.value, heading, text), question)

    def _choice(self, election: Election, voter: Member | None) -> Choice:
        say, seats = self._say, election.seats
        if election.method == "plurality":
            instruction = say("papers|Mark no more than {seats}.", seats=seats)
        elif voter:
            votes = self._builder.figures.number(voter.voting_weight * seats)
            instruction = say("papers|Votes to share among the candidates: {votes}.", votes=votes)
        else:
            phrase = "papers|Multiply your votes by {seats}, and share them among the candidates."
            instruction = say(phrase, seats=seats)
        text = say(wording.ELECTIONS[election.method], seats, seats=seats)
        names = tuple(candidate.name for candidate in election.candidates)
        return Choice(election.method, seats, text, instruction, names)

    def _note(self, voter: Member) -> str:
        """Why the ballot asks nothing under this question, or not all."""
        if not (self._proposals or self._election):
            return self._say("papers|No decision is proposed for a vote.")
        if any(
            _is_recused(voter, put) for put in (self._question, *(p.put for p in self._proposals))
        ):
            return self._say("papers|You are recused, and do not vote.")
        return self._say("papers|The secret ballot is a separate paper.") if self.has_secret else ""


def _is_recused(voter: Member | None, put: Question) -> bool:
    return voter is not None and put.votes.get(voter.id) is Vote.RECUSED
