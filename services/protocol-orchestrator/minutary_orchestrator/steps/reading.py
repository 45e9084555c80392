"""Reads an agenda from its latest upload, or else from the agenda service."""

import asyncio
from dataclasses import dataclass
from uuid import UUID

from minutary.errors import ErrorCode, Problems, Refusal
from minutary.locales.messages import message
from minutary.meeting import Meeting, source_files
from minutary.meeting.packed_votes import packed
from minutary.runtime.concurrency import concurrently
from minutary.store import agendas, revisions
from minutary.store.revision import Revision
from minutary.store.uploads import advising_upload
from minutary.stored_file import StoredFile
from minutary_orchestrator.steps.dependencies import StepDependencies, StepInput
from minutary_orchestrator.storage import sagas


@dataclass(frozen=True)
class AgendaContent:
    sequence: int
    meeting: Meeting
    upload: Revision | None


async def read_agenda(deps: StepDependencies, step_input: StepInput) -> AgendaContent:
    check_rights = _RightsCheck(step_input.task.committees)
    sequence, file = await _take_sequence(deps, step_input.task.agenda_id)
    try:
        if file is None:
            return AgendaContent(sequence, await _ask_service(deps, step_input, check_rights), None)
        with advising_upload():
            upload = await deps.files_for(step_input).load_model(file, Revision)
        check_rights(upload.meeting.committee.type)
        if upload.obstacles:
            raise Problems(upload.obstacles)
        return AgendaContent(sequence, upload.meeting, upload)
    finally:
        # Even if loading fails: the committee's members may then read why.
        if check_rights.committee_type not in (None, step_input.task.committee_type):
            async with deps.database.begin() as tx:
                await sagas.change(
                    tx, step_input.task.id, committee_type=check_rights.committee_type
                )


async def pin_files(
    deps: StepDependencies, step_input: StepInput, source: AgendaContent
) -> dict[str, StoredFile]:
    """Hashes each Word file's content. A store's version tag could not stand in for that."""
    owners, files = source_files.owners(source.meeting), deps.files_for(step_input)

    async def pin(file_id: str) -> StoredFile:
        with source_files.reading(file_id, owners[file_id]):
            if source.upload is None:
                return await files.measure(file_id, deps.limits.max_word_bytes)
            if file_id not in source.upload.files:
                raise Refusal(
                    ErrorCode.SOURCE_NOT_FOUND,
                    message("saga.file_not_uploaded", "it is not in the meeting's folder."),
                )
            return source.upload.files[file_id]

    return dict(zip(owners, await concurrently(pin, list(owners)), strict=True))


@dataclass
class _RightsCheck:
    """Checks the right to a committee type once it is known, and remembers the type."""

    rights: list[str] | None
    committee_type: str | None = None

    def __call__(self, committee_type: str) -> None:
        if self.rights is not None and committee_type not in self.rights:
            raise Refusal(
                ErrorCode.FORBIDDEN,
                message("saga.no_right", "You have no right to this meeting's committee."),
            )
        self.committee_type = committee_type


async def _take_sequence(deps: StepDependencies, agenda_id: UUID) -> tuple[int, StoredFile | None]:
    """Numbers this reading before it begins, so a higher number never means older data."""
    async with deps.database.begin() as tx:
        if deps.agenda_service is None and await agendas.find(tx, agenda_id) is None:
            raise _not_found(agenda_id)
        agenda = await agendas.lock(tx, agenda_id)
        await agendas.change(tx, agenda_id, sequence=agenda.sequence + 1)
        return agenda.sequence + 1, await revisions.file_of(tx, agenda_id, agenda.revision)


async def _ask_service(
    deps: StepDependencies, step_input: StepInput, check_rights: _RightsCheck
) -> Meeting:
    agenda_id = step_input.task.agenda_id
    if deps.agenda_service is None:
        raise _not_found(agenda_id)
    with step_input.journal.exchange("agenda-service", "load", str(agenda_id)):
        meeting = await deps.agenda_service.meeting(agenda_id, check_rights)
    async with deps.database.begin() as tx:
        await agendas.describe(tx, agenda_id, meeting)
    return await asyncio.to_thread(packed, meeting)


def _not_found(agenda_id: UUID) -> Refusal:
    text = message("agenda.not_found", "There is no agenda {agenda_id}.", agenda_id=agenda_id)
    return Refusal(ErrorCode.AGENDA_NOT_FOUND, text)
