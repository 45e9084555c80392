"""Edits an uploaded meeting's drafts, votes and correction, with no new upload."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any, get_args
from uuid import UUID

from minutary.locales.messages import plural
from minutary.meeting import Correction, Kind, Meeting, Question, Vote, file_name
from minutary.meeting.model import StatedOutcome
from minutary.meeting.readers.folders import caseless
from minutary.replies import Uploaded
from minutary.serialization.base_model import Model
from minutary_gateway.access import Caller
from minutary_gateway.operations.uploading import Uploading
from minutary_gateway.rejection import not_found

STATED_OUTCOMES = get_args(StatedOutcome)


class Voting(Model):
    """One question's votes and stated outcome."""

    votes: dict[str, Vote]
    outcome: StatedOutcome | None


@dataclass(frozen=True)
class Editing:
    """`based_on` is the revision that the caller saw. Questions go by their position, from 1."""

    uploading: Uploading

    async def meeting(self, caller: Caller, agenda_id: UUID, based_on: int) -> Meeting:
        return (await self.uploading.still_latest(caller, agenda_id, based_on)).meeting

    async def replace_draft(
        self, caller: Caller, agenda_id: UUID, based_on: int, position: int, content: bytes
    ) -> Uploaded:
        """Replaces a question's draft or typed decision; for a PRKK question, its extract."""
        meeting = await self.meeting(caller, agenda_id, based_on)
        question = question_at(meeting, position)
        file_id = _own_file_id(meeting, question)
        update: dict[str, Any] = {"prkk_extract_file_id": file_id}
        if question.kind is not Kind.PRKK:
            update = {"source_file_id": file_id, "decision": None, "prkk_extract_file_id": None}
        meeting = _with_questions(meeting, {position: update})
        return await self.uploading.amend(caller, agenda_id, based_on, meeting, {file_id: content})

    async def set_votes(
        self, caller: Caller, agenda_id: UUID, based_on: int, voting: Mapping[int, Voting]
    ) -> Uploaded:
        meeting = await self.meeting(caller, agenda_id, based_on)
        updates = {position: dict(given) for position, given in voting.items()}
        meeting = _with_questions(meeting, updates)
        return await self.uploading.amend(caller, agenda_id, based_on, meeting)

    async def set_correction(
        self, caller: Caller, agenda_id: UUID, based_on: int, correction: Correction
    ) -> Uploaded:
        meeting = await self.meeting(caller, agenda_id, based_on)
        meeting = meeting.model_copy(update={"correction": correction})
        return await self.uploading.amend(caller, agenda_id, based_on, meeting)


def question_at(meeting: Meeting, position: int) -> Question:
    if not 0 < position <= len(meeting.questions):
        raise not_found(
            plural(
                "api.position_not_found",
                "This meeting has {count} question, not {position}.",
                "This meeting has {count} questions, not {position}.",
                len(meeting.questions),
                position=position,
            )
        )
    return meeting.questions[position - 1]


def draft_of(question: Question) -> str | None:
    return question.prkk_extract_file_id if question.kind is Kind.PRKK else question.source_file_id


def _with_questions(meeting: Meeting, updates: Mapping[int, dict[str, Any]]) -> Meeting:
    questions = list(meeting.questions)
    for position, update in updates.items():
        questions[position - 1] = question_at(meeting, position).model_copy(update=update)
    return meeting.model_copy(update={"questions": tuple(questions)})


def _own_file_id(meeting: Meeting, question: Question) -> str:
    """The file id for a question's new draft: its present one, unless that file is shared."""
    uses = Counter(file_id for each in meeting.questions for file_id in each.file_ids)
    uses.update(meeting.narrative_file_ids)
    if (current := draft_of(question)) and uses[current] == 1:
        return current
    taken, stem = set(map(caseless, uses)), f"drafts/{file_name(question.number)}"
    names = (f"{stem}-{attempt}.docx" if attempt > 1 else f"{stem}.docx" for attempt in count(1))
    return next(name for name in names if caseless(name) not in taken)
