"""Step 4: merge the blocks into the protocol, and save it."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

from minutary.documents.extract_builder import ExtractBuilder, open_snapshot
from minutary.record import Edition, Part
from minutary.runtime.concurrency import background
from minutary.store import agendas, protocols
from minutary.store.database import Transaction
from minutary_orchestrator.saga.messages import Assembled
from minutary_orchestrator.saga.plan import PlannedQuestion
from minutary_orchestrator.steps.dependencies import StepDependencies, StepInput
from minutary_orchestrator.steps.merging import fetch_blocks, merge
from minutary_orchestrator.steps.recording import recorded_questions
from minutary_orchestrator.steps.registering import make_entry
from minutary_orchestrator.storage import questions


async def assemble(deps: StepDependencies, step_input: StepInput) -> Assembled:
    files, loaded = deps.files_for(step_input), step_input.loaded
    async with deps.database.read_only() as tx:
        if made := await _made_before(tx, step_input.task.agenda_id, loaded.fingerprint):
            return Assembled(step_input.attempt, made)
        planned = await questions.of_task(tx, step_input.task.id)
    snapshot, templates = await open_snapshot(files, loaded.snapshot)
    parts = tuple(map(_part, planned))
    builder = ExtractBuilder(snapshot, templates, files, deps.pool, deps.limits)
    with TemporaryDirectory(prefix="minutary-assembly-") as scratch:
        blocks = await fetch_blocks(files, parts, Path(scratch))
        async with background() as beside:  # Merging keeps only one worker busy.
            merged = beside.create_task(merge(builder, blocks, Path(scratch)))
            entry = await make_entry(builder, step_input.task.agenda_id, blocks)
    file, public_file, attachments, warnings = merged.result()
    of_questions = (warning for part in parts for warning in part.piece.warnings)
    reused = [question.reused for question in planned]
    edition = Edition(
        fingerprint=loaded.fingerprint,
        content_fingerprint=snapshot.content_fingerprint,
        committee_type=snapshot.meeting.committee.type,
        file_key=file.key,
        file_sha256=file.sha256,
        snapshot_key=loaded.snapshot.key,
        snapshot_sha256=loaded.snapshot.sha256,
        kit_key=snapshot.kit.key,
        correction=snapshot.meeting.correction,
        corrections=snapshot.corrections,
        extract_contents=snapshot.extract_contents,
        server_rules=snapshot.server_rules,
        questions=await asyncio.to_thread(
            recorded_questions, snapshot.meeting, step_input.task.agenda_id, reused
        ),
        warnings=(*snapshot.warnings, *warnings, *of_questions),
        parts=parts,
        public_file=public_file,
        attachments=attachments,
    )
    return Assembled(step_input.attempt, edition, entry)


async def _made_before(tx: Transaction, agenda_id: UUID, fingerprint: str) -> Edition | None:
    """The current or finalized edition with this fingerprint, if there is one."""
    agenda = await agendas.find(tx, agenda_id)
    for protocol_id in {agenda.protocol_id, agenda.signed_id} if agenda else ():
        protocol = await protocols.find(tx, protocol_id)
        if protocol and protocol.edition.fingerprint == fingerprint:
            return protocol.edition
    return None


def _part(question: PlannedQuestion) -> Part:
    return Part.model_validate(vars(question))
