"""Step 3: cut the PRKK questions' blocks out of their files."""

from minutary.documents import jobs
from minutary.documents.extract_builder import ExtractBuilder, open_snapshot
from minutary.record import Piece
from minutary.runtime.concurrency import concurrently
from minutary.telemetry.tracing import span
from minutary_orchestrator.saga.messages import Shortened
from minutary_orchestrator.saga.plan import PlannedQuestion
from minutary_orchestrator.steps.dependencies import StepDependencies, StepInput
from minutary_orchestrator.storage import questions

# Few enough that another task's job never waits long for a worker.
AT_ONCE = 16


async def shorten(deps: StepDependencies, step_input: StepInput) -> Shortened:
    files = deps.files_for(step_input)
    snapshot, templates = await open_snapshot(files, step_input.loaded.snapshot)
    builder = ExtractBuilder(snapshot, templates, files, deps.pool, deps.limits)
    async with deps.database.read_only() as tx:
        uncut = [q for q in await questions.of_task(tx, step_input.task.id) if q.piece is None]

    async def cut(question: PlannedQuestion) -> tuple[int, Piece]:
        with span("question"):
            piece = await builder.piece(jobs.cut_block, question.position, question.corrected)
        return question.position, piece

    return Shortened(step_input.attempt, dict(await concurrently(cut, uncut, AT_ONCE)))
