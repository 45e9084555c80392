"""Generates with no server: runs the services in this process, on a store in the output folder."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from uuid import UUID, uuid4

from minutary.documents import jobs
from minutary.documents.settings import DocumentSettings
from minutary.errors import ErrorCode, Refusal
from minutary.events import ProtocolRequested, Topic
from minutary.files.directory import DirectoryStore
from minutary.files.verified import FileLost
from minutary.limits import Limits
from minutary.locales import BUILT_IN
from minutary.meeting import Meeting, OpenFolder, open_folder
from minutary.pdf import libreoffice
from minutary.pdf.settings import OfficeSettings
from minutary.record import ProtocolRecord, StoredProtocol
from minutary.runtime.concurrency import cancel, pause, together
from minutary.store import protocols, tasks
from minutary.store.uploads import Uploads
from minutary.task import Status, Task
from minutary.telemetry.startup import start_telemetry
from minutary.telemetry.tracing import span, unsampled
from minutary.workers.pool import Pool
from minutary_cli.generating.local_user import local_user
from minutary_cli.generating.options import GenerateOptions
from minutary_cli.generating.output import OutputFolder
from minutary_cli.generating.progress import ShowProgress, progress
from minutary_cli.generating.restoring import restore_from_output
from minutary_cli.generating.valid_meeting import read_valid_meeting
from minutary_cli.generating.versions import keep_old_versions, write_version
from minutary_cli.wiring import event_loop
from minutary_cli.wiring.embedded import embedded_database, run_embedded
from minutary_janitor.service import Janitor
from minutary_janitor.settings import JanitorSettings
from minutary_orchestrator.driver import SagaDriver
from minutary_orchestrator.saga.messages import Cancel
from minutary_orchestrator.settings import SagaSettings
from minutary_orchestrator.steps.dependencies import StepDependencies

POLL_SECONDS = 0.1
QUESTIONS_FOR_ONE_WORKER = 20
"""One worker makes this many extracts in the time that a second takes to start."""
WINDOW = 128
"""No other task waits behind this one, and fewer batches mean fewer commits."""
UNFINISHED = tasks.TaskFilter(statuses=(Status.PENDING, Status.IN_PROGRESS))


def generate_embedded(options: GenerateOptions, pool: Pool) -> ProtocolRecord:
    start_telemetry("minutary", usual_level="error")
    if options.pdf:
        libreoffice.require(OfficeSettings())
    limits = Limits()
    with open_folder(options.folder, limits) as folder:
        meeting = read_valid_meeting(folder, limits)
        if options.pdf or len(meeting.questions) > QUESTIONS_FOR_ONE_WORKER:
            pool.grow()
        with OutputFolder.locked(options.out, options.force) as output:
            output.check_writable(meeting, options.folder, None)
            return event_loop.run(_generate(options, folder, meeting, output, pool, limits))


async def _generate(
    options: GenerateOptions,
    folder: OpenFolder,
    meeting: Meeting,
    output: OutputFolder,
    pool: Pool,
    limits: Limits,
) -> ProtocolRecord:
    files, is_new = DirectoryStore(output.store_folder), not output.manifest.protocol_id
    async with _warming_up(pool, meeting, limits), embedded_database(output.state) as database:
        deps = StepDependencies(
            database, files, limits, pool, None, DocumentSettings().templates_dir
        )
        await restore_from_output(database, files, output, meeting.agenda_id)
        with progress() as show:
            protocol, remade = await _Generation(deps, meeting, show).make_protocol(folder)
        await keep_old_versions(database, files, protocol, output)
        pdf_pool = pool if options.pdf else None
        record = await write_version(database, files, output, protocol, remade, pdf_pool)
        if not is_new:
            await Janitor(database, files, JanitorSettings()).sweep_if_due()
    return record


@asynccontextmanager
async def _warming_up(pool: Pool, meeting: Meeting, limits: Limits) -> AsyncIterator[None]:
    """Compiles the built-in templates in each worker, in the background.

    A failure is ignored: the real job will meet it too, and report it.
    """
    language = meeting.language if meeting.language in BUILT_IN else "en"
    with unsampled():
        calls = [pool.run(jobs.compile_builtin, language, limits) for _ in range(pool.size)]
        running = [asyncio.create_task(call) for call in calls]
    try:
        yield
    finally:
        await cancel(*running)


class _Generation:
    def __init__(self, deps: StepDependencies, meeting: Meeting, show: ShowProgress) -> None:
        self._deps, self._database, self._meeting, self._show = deps, deps.database, meeting, show
        # Nobody could resume a suspended task.
        self._settings = SagaSettings(window=WINDOW, when_retries_run_out="fail")
        self._finished: list[Task] = []

    async def make_protocol(self, folder: OpenFolder) -> tuple[StoredProtocol, set[str]]:
        """Returns the protocol, and the numbers of the questions that were not reused."""
        interrupted, stop = await self._store_meeting(folder), asyncio.Event()
        await together(
            run_embedded(self._deps, self._settings, stop), self._run_tasks(interrupted, stop)
        )
        last = self._finished[-1]
        async with self._database.begin() as tx:
            protocol = await protocols.find(tx, last.protocol_id)
            made = [each for task in self._finished for each in await tasks.progress(tx, task.id)]
        if protocol is None:
            assert last.problem, "a task ends with a protocol or a problem"
            raise Refusal(ErrorCode(last.problem.code), last.problem.message, last.problem.question)
        return protocol, {question.number for question in made if not question.reused}

    async def _store_meeting(self, folder: OpenFolder) -> list[UUID]:
        """Stores the meeting, and returns the tasks of a killed run that can be resumed.

        If the meeting has changed since, they are cancelled.
        """
        agenda_id = self._meeting.agenda_id
        uploads = Uploads(self._database, self._deps.files, self._deps.limits)
        previous = None
        with suppress(FileLost):  # The folder is about to replace it.
            _, previous = await uploads.latest(agenda_id) or (0, None)
        revision = await uploads.store_files(folder, self._meeting, previous)
        async with self._database.begin() as tx:
            interrupted = [task.id for task in await tasks.page(tx, UNFINISHED, limit=100)]
        if previous and revision.model_dump_json() == previous.model_dump_json():
            return interrupted
        for task_id in interrupted:
            await SagaDriver(self._database, self._settings.rules).tell(task_id, [Cancel()])
        await uploads.add(agenda_id, revision, local_user())
        return []

    async def _run_tasks(self, interrupted: list[UUID], stop: asyncio.Event) -> None:
        """Finishes the interrupted tasks, then runs a new one, as templates may have changed."""
        for task_id in interrupted:
            await self._wait_for(task_id)
        request = ProtocolRequested(
            task_id=uuid4(), agenda_id=self._meeting.agenda_id, requested_by=local_user()
        )
        with span("generate"):
            async with self._database.begin() as tx:
                await tasks.submit(tx, request, self._meeting.committee.type)
        await self._wait_for(request.task_id)
        stop.set()

    async def _wait_for(self, task_id: UUID) -> None:
        while True:
            async with self._database.begin() as tx:
                task = await tasks.find(tx, task_id)
            assert task, "the janitor runs only afterwards"
            self._show(task.phase, task.questions_done, task.questions_total)
            if task.status.is_final:
                self._finished.append(task)
                return
            await pause(POLL_SECONDS, self._database.nudges(Topic.PROTOCOL_EVENTS))
