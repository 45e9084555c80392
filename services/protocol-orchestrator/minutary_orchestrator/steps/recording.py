"""Puts each question's verdict and action items into the form that the record keeps."""

from collections.abc import Sequence
from uuid import UUID

from minutary.meeting import Meeting, Question, count_votes
from minutary.meeting.action_ids import action_ids
from minutary.record import RecordedAction, RecordedElection, RecordedMotion, RecordedQuestion


def recorded_questions(
    meeting: Meeting, agenda_id: UUID, reused: Sequence[bool]
) -> tuple[RecordedQuestion, ...]:
    """`reused` tells for each question whether its extract was."""
    rows = zip(meeting.questions, action_ids(meeting, agenda_id), reused, strict=True)
    return tuple(_recorded(meeting, *row) for row in rows)


def _recorded(
    meeting: Meeting, question: Question, derived_ids: Sequence[UUID], reused: bool
) -> RecordedQuestion:
    verdict = count_votes(meeting, question)
    motions = (
        RecordedMotion(
            kind=motion.kind,
            title=motion.title,
            outcome=taken.outcome,
            votes=taken.tally,
            weights=taken.weights,
        )
        for motion, taken in zip(question.motions, verdict.motions, strict=True)
    )
    actions = (
        RecordedAction(
            id=action.id or str(derived),
            text=action.text,
            owners=action.owners,
            due=str(action.due) if action.due else None,
        )
        for action, derived in zip(question.actions, derived_ids, strict=True)
    )
    election = verdict.election
    return RecordedQuestion(
        number=question.number,
        title=question.title,
        outcome=verdict.outcome,
        reused=reused,
        votes=verdict.tally,
        weights=verdict.weights,
        partly=verdict.partly,
        motions=tuple(motions),
        election=RecordedElection.model_validate(vars(election)) if election else None,
        actions=tuple(actions),
        restricted=question.restricted,
    )
