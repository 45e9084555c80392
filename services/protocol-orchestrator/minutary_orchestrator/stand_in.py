"""Makes the extracts that a synthesizer of release 1.0.0 gives back during an upgrade.

It refuses this release's stored templates, as it must: it has neither their variables nor today's
checks. Tasks would otherwise fail until the last such synthesizer was replaced.
"""

from collections.abc import Sequence
from functools import partial

from minutary.documents import jobs
from minutary.documents.extract_builder import ExtractBuilder, open_snapshot
from minutary.errors import ErrorCode
from minutary.events import Event, ExtractFailed, ExtractSynthesized
from minutary.files.journalled import JournalledFiles
from minutary.journal import Journal
from minutary.messaging.error_reports import diagnose
from minutary.runtime.concurrency import concurrently
from minutary.runtime.request_context import acting_for
from minutary_orchestrator.saga.step import Step
from minutary_orchestrator.steps.dependencies import StepDependencies
from minutary_orchestrator.storage import questions, sagas

AT_ONCE = 4


async def stand_in(deps: StepDependencies, events: Sequence[Event]) -> Sequence[Event]:
    """Returns the events, with a reply of our own in place of each such refusal."""
    if not any(map(_is_given_back, events)):
        return events
    return await concurrently(partial(_answer, deps), events, AT_ONCE)


def _is_given_back(event: Event) -> bool:
    """Only release 1.0.0's problems have no id."""
    problem = event.problem if isinstance(event, ExtractFailed) else None
    return bool(problem and problem.code == ErrorCode.TEMPLATE_ERROR and problem.id is None)


async def _answer(deps: StepDependencies, event: Event) -> Event:
    match event:
        case ExtractFailed(turn=int(turn), attempt=int(attempt)) if _is_given_back(event):
            return await _make(deps, event, turn, attempt)
    return event


async def _make(deps: StepDependencies, refusal: ExtractFailed, turn: int, attempt: int) -> Event:
    async with deps.database.read_only() as tx:
        task = await sagas.read(tx, refusal.task_id)
        saga = task.read_saga() if task and not task.finished else None
        if not (task and saga and saga.awaits(Step.EXTRACT, turn, attempt)):
            return refusal
        question = (await questions.by_turn(tx, task.id, [turn]))[turn]
    journal = Journal()
    files = JournalledFiles(deps.files, journal)
    with acting_for(task.created_by, task.id, task.agenda_id):
        try:
            snapshot, templates = await open_snapshot(files, saga.summary.snapshot)
            builder = ExtractBuilder(snapshot, templates, files, deps.pool, deps.limits)
            piece = await builder.piece(jobs.make_extract, question.position, question.corrected)
        except Exception as error:
            failure = diagnose(error)._asdict()
            return refusal.model_copy(update={"journal": tuple(journal.entries), **failure})
    return ExtractSynthesized(
        task_id=task.id, journal=tuple(journal.entries), turn=turn, piece=piece
    )
