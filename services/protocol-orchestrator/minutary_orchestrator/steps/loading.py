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
    build_template_set,
    find_files,
    read_settings,
    template_paths,
)
from minutary.errors import Problem, Problems
from minutary.meeting import Meeting, Rules, check_meeting
from minutary.runtime.concurrency import concurrently
from minutary.store import agendas, protocols
from minutary_orchestrator.saga.messages import Loaded
from minutary_orchestrator.saga.plan import Plan, PlanSummary
from minutary_orchestrator.steps.correcting import changes_since
from minutary_orchestrator.steps.dependencies import StepDependencies, StepInput
from minutary_orchestrator.steps.fingerprints import Fingerprints
from minutary_orchestrator.steps.planning import ExistingRecords, plan_questions
from minutary_orchestrator.steps.reading import AgendaContent, pin_files, read_agenda
from minutary_orchestrator.steps.reusing import ReuseChecker
from minutary_orchestrator.storage import extracts


async def load(deps: StepDependencies, step_input: StepInput) -> Loaded:
    source = await read_agenda(deps, step_input)
    records = await _records(deps, step_input.task.agenda_id)
    if source.meeting.language == "en-US":
        source = await _in_language_as_signed(deps, step_input, source, records)
    templates, own_templates = await _load_templates(deps, step_input, source)
    rules = _default_rules(templates, own_templates, records)
    meeting = source.meeting.with_default_rules(rules)

    # A finalized meeting that hasn't changed gets its signed version, whatever today's checks say.
    signed = records.signed
    warnings = [] if signed else await _check(deps, meeting, templates)
    sources = await pin_files(deps, step_input, source)
    prints = Fingerprints(meeting, sources, templates, own_templates)
    if signed and not await asyncio.to_thread(prints.match, signed.edition):
        warnings = await _check(deps, meeting, templates)
    changes = await asyncio.to_thread(changes_since, signed, prints)

    files = deps.files_for(step_input)
    snapshot = Snapshot(
        sequence=source.sequence,
        meeting=meeting,
        files=sources,
        kit=await files.save_hashed(templates.to_bytes(), "templates.zip"),
        content_fingerprint=prints.protocol_content,
        server_rules=None if "settings" in own_templates else rules,
        warnings=(*warnings, *changes.warnings),
        corrections=changes.corrections,
        extract_contents=changes.extract_contents,
    )
    builder = ExtractBuilder(snapshot, templates, files, deps.pool, deps.limits)
    reuse = ReuseChecker(deps.database, step_input.task.agenda_id, records, builder)
    questions, fingerprint = await reuse.plan(lambda kept: plan_questions(prints, kept, changes))
    snapshot = snapshot.model_copy(update={"warnings": (*snapshot.warnings, *reuse.warnings)})
    saved = await files.save_hashed(snapshot.model_dump_json().encode(), "snapshot.json")
    await reuse.record(saved)

    summary = PlanSummary(
        snapshot=saved,
        sequence=source.sequence,
        fingerprint=fingerprint,
        signed_id=signed.protocol_id if signed else None,
        missing=sum(question.turn is not None for question in questions),
        uncut=sum(question.prkk and question.piece is None for question in questions),
    )
    return Loaded(step_input.attempt, Plan(summary, questions))


async def _in_language_as_signed(
    deps: StepDependencies, step_input: StepInput, source: AgendaContent, records: ExistingRecords
) -> AgendaContent:
    """Turns en-US into en for a meeting that release 1.0.0 signed, as that release did."""
    if records.signed is None:
        return source
    british = replace(source, meeting=source.meeting.model_copy(update={"language": "en"}))
    templates, own = await _load_templates(deps, step_input, british)
    meeting = british.meeting.with_default_rules(_default_rules(templates, own, records))
    prints = Fingerprints(meeting, await pin_files(deps, step_input, british), templates, own)
    contents = await asyncio.to_thread(lambda: set(prints.question_contents))
    edition = records.signed.edition
    of_first_release = len(edition.extract_contents) < len(edition.parts)
    corrects_it = of_first_release and not contents.isdisjoint(edition.question_contents.values())
    return british if corrects_it or prints.match(edition) else source


async def _load_templates(
    deps: StepDependencies, step_input: StepInput, source: AgendaContent
) -> tuple[TemplateSet, dict[str, bytes]]:
    """Loads the templates and settings. Also returns those that came with the meeting."""
    kind, language = source.meeting.committee.type, source.meeting.language
    uploaded = source.upload.templates if source.upload else {}
    paths = template_paths(uploaded, kind, language)
    contents = await concurrently(
        deps.files_for(step_input).load_unchanged, [uploaded[path] for path in paths]
    )
    own = dict(zip(paths, contents, strict=True))
    found = await asyncio.to_thread(find_files, kind, language, own, deps.templates_dir)
    templates = await asyncio.to_thread(
        lambda: build_template_set(found, language, read_settings(found))
    )
    supplied = {name: file for name, (place, file) in found.items() if place.startswith(FOLDER)}
    return templates, supplied


def _default_rules(
    templates: TemplateSet, own: dict[str, bytes], records: ExistingRecords
) -> Rules:
    """The meeting's own settings win; then the rules that it was finalized under."""
    return (None if "settings" in own else records.rules) or templates.settings.rules


async def _check(deps: StepDependencies, meeting: Meeting, templates: TemplateSet) -> list[Problem]:
    """Raises the problems of the templates or the meeting, and returns the warnings."""
    if templates.origins and templates.protocol_digest not in deps.checked_templates:
        await deps.pool.run(jobs.check_kit, templates, deps.limits)
        deps.checked_templates.add(templates.protocol_digest)
    problems, warnings = await asyncio.to_thread(check_meeting, meeting, deps.limits)
    if problems:
        raise Problems(problems)
    return warnings


async def _records(deps: StepDependencies, agenda_id: UUID) -> ExistingRecords:
    async with deps.database.begin() as tx:
        agenda = await agendas.lock(tx, agenda_id)
        return ExistingRecords(
            await extracts.active(tx, agenda_id),
            await protocols.find(tx, agenda.protocol_id),
            await protocols.find(tx, agenda.signed_id),
        )
