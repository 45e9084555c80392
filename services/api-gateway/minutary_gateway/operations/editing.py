"""The console's small edits of a meeting: a draft, some votes, and the correction."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import get_args
from uuid import UUID

from minutary.locales.messages import message, plural
from minutary.meeting import Correction, Kind, Meeting, Question, Vote
from minutary.meeting.model import StatedOutcome
from minutary.runtime import clock
from minutary.serialization.base_model import Model
from minutary_gateway.access import Caller
from minutary_gateway.operations.agendas import Agendas
from minutary_gateway.operations.protocols import Protocols
from minutary_gateway.operations.revisions import Edit, Revisions, Saved
from minutary_gateway.rejection import invalid, not_found

STATED_OUTCOMES = get_args(StatedOutcome)


class Voting(Model):
    """One question's votes and stated outcome."""

    votes: dict[str, Vote]
    outcome: StatedOutcome | None


@dataclass(frozen=True)
class Editing:
    """`based_on` is the revision that the caller saw. Questions go by their position, from 1."""

    agendas: Agendas
    revisions: Revisions
    protocols: Protocols

    async def meeting(self, caller: Caller, agenda_id: UUID, based_on: int) -> Meeting:
        return (await self.revisions.at(caller, agenda_id, based_on)).meeting

    async def replace_draft(
        self,
        caller: Caller,
        agenda_id: UUID,
        based_on: int,
        position: int,
        content: bytes,
        name: str = "draft.docx",
    ) -> Saved:
        """Replaces a question's draft or typed decision; for a PRKK question, its extract."""
        revision = await self.revisions.at(caller, agenda_id, based_on)
        meeting, document = revision.meeting, revision.document()
        question = question_at(meeting, position)
        uses = Counter(file_id for each in meeting.questions for file_id in each.file_ids)
        uses.update(meeting.narrative_file_ids)
        file_id = draft_of(question)
        if not (file_id and uses[file_id] == 1 and PurePosixPath(file_id).name == name):
            file_id = revision.free_file_id(name)
        document["questions"][position - 1] |= (
            {"prkkExtractFileId": file_id}
            if question.kind is Kind.PRKK
            else {"sourceFileId": file_id, "decision": None, "prkkExtractFileId": None}
        )
        edit = Edit(document, {file_id: content})
        return await self.revisions.save(caller, agenda_id, based_on, edit)

    async def set_votes(
        self, caller: Caller, agenda_id: UUID, based_on: int, voting: Mapping[int, Voting]
    ) -> Saved:
        document = (await self.revisions.at(caller, agenda_id, based_on)).document()
        for position, given in voting.items():
            document["questions"][position - 1] |= given.model_dump(mode="json")
        return await self.revisions.save(caller, agenda_id, based_on, Edit(document))

    async def set_correction(
        self, caller: Caller, agenda_id: UUID, based_on: int, correction: Correction
    ) -> Saved:
        """Gives the reason for every change that revision `based_on` makes to the signed one."""
        revision = await self.revisions.at(caller, agenda_id, based_on)
        _require_plausible(correction.date, revision.meeting.date)
        document = revision.document() | {"correction": correction.model_dump(mode="json")}
        edit = Edit(document, confirms_correction=True)
        return await self.revisions.save(caller, agenda_id, based_on, edit)

    async def withdraw_correction(self, caller: Caller, agenda_id: UUID, based_on: int) -> Saved:
        """Takes back a correction that is not finalized. The changes made under it stay."""
        signed_id = (await self.agendas.find(caller, agenda_id)).signed_id
        signed = await self.protocols.stored(caller, signed_id) if signed_id else None
        correction = signed.edition.correction if signed else None
        document = (await self.revisions.at(caller, agenda_id, based_on)).document()
        document["correction"] = correction and correction.model_dump(mode="json")
        return await self.revisions.save(caller, agenda_id, based_on, Edit(document))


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


def _require_plausible(day: dt.date, held_on: dt.date) -> None:
    # Somewhere it is tomorrow already.
    last = max(held_on, clock.now().date() + dt.timedelta(days=1))
    if not held_on <= day <= last:
        raise invalid(
            message(
                "correction.implausible_date",
                "A correction can't be dated {date}. Give a day from the meeting's, "
                "{meeting_date}, to today.",
                date=day,
                meeting_date=held_on,
            )
        )
