"""Step 1: read everything once, check it, save it as a snapshot, and see what is missing."""

import asyncio
from dataclasses import replace
from uuid import UUID

from minutary.documents import jobs
from minutary.documents.extract_builder import ExtractBuilder
from minutary.documents.snapshot import Snapshot
from minutary.documents.template_set import (
    FOLDER,
    TemplateSet,
    find_files,
    kit_of,
    read_settings,
    template_paths,
)
from minutary.errors import Problem, Problems
from minutary.meeting import Meeting, check_meeting
from minutary.runtime.concurrency import concurrently
from minutary.store import agendas, protocols
from minutary_orchestrator.saga.messages import Loaded
from minutary_orchestrator.saga.plan import Plan, Summary
from minutary_orchestrator.steps.correcting import changes_since
from minutary_orchestrator.steps.dependencies import StepDependencies, StepInput
from minutary_orchestrator.steps.fingerprints import Fingerprints
from minutary_orchestrator.steps.planning import Records, plan_questions
from minutary_orchestrator.steps.reading import AgendaContent, pin_files, read_agenda
from minutary_orchestrator.steps.reusing import Reuse
from minutary_orchestrator.storage import extracts


async def load(deps: StepDependencies, assignment: StepInput) -> Loaded:
    source = await read_agenda(deps, assignment)
    records = await _records(deps, assignment.task.agenda_id)
    if source.meeting.language == "en-US":
        source = await _in_language_as_signed(deps, assignment, source, records)
    kit, own_templates = await _kit(deps, assignment, source)
    server_rules = None if "settings" in own_templates else records.rules or kit.settings.rules
    meeting = source.meeting.with_default_rules(server_rules or kit.settings.rules)

    # A finalized meeting that hasn't changed gets its signed version, whatever today's checks say.
    signed = records.signed
    warnings = [] if signed else await _check(deps, meeting, kit)
    prints = Fingerprints(meeting, await pin_files(deps, assignment, source), kit, own_templates)
    if signed and not await asyncio.to_thread(prints.are_those_of, signed.edition):
        warnings = await _check(deps, meeting, kit)
    changes = await asyncio.to_thread(changes_since, signed, prints)

    files = deps.files_for(assignment)
    snapshot = Snapshot(
        sequence=source.sequence,
        meeting=meeting,
        files=dict(prints.files),
        kit=await files.save_hashed(kit.to_bytes(), "templates.zip"),
        content_fingerprint=prints.protocol_content,
        server_rules=server_rules,
        warnings=(*warnings, *changes.warnings),
        corrections=changes.corrections,
        extract_contents=changes.extract_contents,
    )
    maker = ExtractBuilder(snapshot, kit, files, deps.pool, deps.limits)
    reuse = Reuse(deps.database, assignment.task.agenda_id, records, maker)
    questions, fingerprint = await reuse.plan(lambda kept: plan_questions(prints, kept, changes))
    snapshot = snapshot.model_copy(update={"warnings": (*snapshot.warnings, *reuse.warnings)})
    saved = await files.save_hashed(snapshot.model_dump_json().encode(), "snapshot.json")
    await reuse.record(saved)

    summary = Summary(
        snapshot=saved,
        sequence=source.sequence,
        fingerprint=fingerprint,
        signed_id=signed.protocol_id if signed else None,
        missing=sum(question.turn is not None for question in questions),
        uncut=sum(question.prkk and question.piece is None for question in questions),
    )
    return Loaded(assignment.attempt, Plan(summary, questions))


async def _in_language_as_signed(
    deps: StepDependencies, assignment: StepInput, source: AgendaContent, records: Records
) -> AgendaContent:
    """Release 1.0.0 read en-US as en. What it signed stays in en, and so do its corrections."""
    if records.signed is None:
        return source
    british = replace(source, meeting=source.meeting.model_copy(update={"language": "en"}))
    kit, own = await _kit(deps, assignment, british)
    rules = kit.settings.rules if "settings" in own else records.rules or kit.settings.rules
    meeting = british.meeting.with_default_rules(rules)
    prints = Fingerprints(meeting, await pin_files(deps, assignment, british), kit, own)
    contents = await asyncio.to_thread(lambda: set(prints.question_contents))
    edition = records.signed.edition
    of_first_release = len(edition.extract_contents) < len(edition.parts)
    corrects_it = of_first_release and not contents.isdisjoint(edition.question_contents.values())
    return british if corrects_it or prints.are_those_of(edition) else source


async def _kit(
    deps: StepDependencies, assignment: StepInput, source: AgendaContent
) -> tuple[TemplateSet, dict[str, bytes]]:
    """The templates and settings, and by name those of them that came with the meeting."""
    kind, language = source.meeting.committee.type, source.meeting.language
    uploaded = source.upload.templates if source.upload else {}
    paths = template_paths(uploaded, kind, language)
    contents = await concurrently(
        deps.files_for(assignment).load_unchanged, [uploaded[path] for path in paths]
    )
    own = dict(zip(paths, contents, strict=True))
    found = await asyncio.to_thread(find_files, kind, language, own, deps.templates_dir)
    kit = await asyncio.to_thread(lambda: kit_of(found, language, read_settings(found)))
    return kit, {name: file for name, (place, file) in found.items() if place.startswith(FOLDER)}


async def _check(deps: StepDependencies, meeting: Meeting, kit: TemplateSet) -> list[Problem]:
    """Raises the problems of the templates or the meeting, and returns the warnings."""
    if kit.origins and kit.protocol_digest not in deps.sound_kits:
        await deps.pool.run(jobs.check_kit, kit, deps.limits)
        deps.sound_kits.add(kit.protocol_digest)
    problems, warnings = await asyncio.to_thread(check_meeting, meeting, deps.limits)
    if problems:
        raise Problems(problems)
    return warnings


async def _records(deps: StepDependencies, agenda_id: UUID) -> Records:
    async with deps.database.begin() as tx:
        agenda = await agendas.lock(tx, agenda_id)
        return Records(
            await extracts.active(tx, agenda_id),
            await protocols.find(tx, agenda.protocol_id),
            await protocols.find(tx, agenda.signed_id),
        )
