"""Runs the long steps: claims a work row, renews its lease, and gives the saga the result."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from datetime import timedelta
from functools import partial

import structlog

from minutary.errors import ErrorCode, LinkDown, Problem, Refusal
from minutary.events import Fault
from minutary.journal import Journal
from minutary.lifecycle.loops import repeat, retry_while_down
from minutary.locales.messages import message
from minutary.messaging.error_reports import diagnose
from minutary.runtime.concurrency import cancel
from minutary.runtime.request_context import acting_for
from minutary.telemetry.progress import watched
from minutary.telemetry.tracing import continuing, span
from minutary_orchestrator.driver import SagaDriver
from minutary_orchestrator.saga.messages import Failed, SagaMessage
from minutary_orchestrator.saga.step import WHOLE, Step
from minutary_orchestrator.settings import SagaSettings
from minutary_orchestrator.spans import trace_of
from minutary_orchestrator.steps.dependencies import StepInput
from minutary_orchestrator.storage import sagas, work
from minutary_orchestrator.storage.work import Lease

log = structlog.get_logger()

Steps = Mapping[Step, Callable[[StepInput], Awaitable[SagaMessage]]]

POLL_SECONDS = 0.5
DRAIN_SECONDS = 10
MAX_CLAIMS = 3
TOO_MANY_CLAIMS = Problem(
    code=ErrorCode.INTERNAL_ERROR,
    message=message(
        "saga.orchestrators_stopped", "Every orchestrator that took this task up stopped."
    ),
)


class StepRunner:
    def __init__(
        self, driver: SagaDriver, steps: Steps, settings: SagaSettings, stop: asyncio.Event
    ) -> None:
        self._driver, self._database = driver, driver.database
        self._steps = steps
        self._at_once = settings.steps_at_once
        self._term = timedelta(seconds=settings.lease_seconds)
        self._stop = stop
        self._nudge = self._database.nudges(work.NUDGE)
        self._held: dict[asyncio.Task[None], Lease] = {}
        self._fatal: Refusal | None = None

    async def run(self) -> None:
        """Runs steps until `stop`. Those that don't finish soon after are given back."""
        if self._database.embedded:
            async with self._database.begin() as tx:
                await work.lapse_all(tx)
        try:
            with watched("steps", "work") as progress:
                await repeat(
                    "work",
                    self._claim,
                    self._stop,
                    every=POLL_SECONDS,
                    nudge=self._nudge,
                    progress=progress,
                )
            if self._held:
                await asyncio.wait(self._held, timeout=DRAIN_SECONDS)
        finally:
            unfinished = dict(self._held)
            await cancel(*unfinished)
        with suppress(LinkDown):
            for lease in unfinished.values():
                async with self._database.begin() as tx:
                    await work.give_back(tx, lease)

    async def _claim(self) -> bool:
        if self._fatal:
            raise self._fatal
        if room := self._at_once - len(self._held):
            async with self._database.begin() as tx:
                leases = await work.claim(tx, room, self._term, self._held.values())
            for lease in leases:
                holding = asyncio.create_task(self._hold(lease))
                self._held[holding] = lease
                holding.add_done_callback(self._release)
        return False

    def _release(self, holding: asyncio.Task[None]) -> None:
        lease = self._held.pop(holding)
        self._nudge.set()
        match None if holding.cancelled() else holding.exception():
            case Refusal() as refusal:
                self._fatal = refusal
            case Exception() as error:
                log.error("a step was dropped", taskId=str(lease.task_id), exc_info=error)

    async def _hold(self, lease: Lease) -> None:
        """Runs a step while renewing its lease, and cancels it if the lease is lost."""
        working = asyncio.create_task(self._work(lease))
        try:
            while not (await asyncio.wait([working], timeout=self._term.total_seconds() / 3))[0]:
                with suppress(LinkDown):
                    async with self._database.begin() as tx:
                        if not await work.renew(tx, lease, self._term):
                            return
            working.result()
        finally:
            await cancel(working)

    async def _work(self, lease: Lease) -> None:
        task = await retry_while_down("work", lambda: self._task_of(lease), self._stop)
        if task is None:
            return
        journal = Journal()
        with (
            acting_for(task.created_by, task.id, task.agenda_id),
            continuing(trace_of(task, lease.step)),
        ):
            result = await self._attempt(lease, StepInput(task, lease.attempt, journal))
            try:
                await self._tell(lease, result, journal)
            except (LinkDown, Refusal):
                raise
            except Exception as error:
                await self._tell(lease, _failure(lease, error), Journal())

    async def _task_of(self, lease: Lease) -> sagas.TaskRow | None:
        async with self._database.read_only() as tx:
            return await sagas.read(tx, lease.task_id)

    async def _attempt(self, lease: Lease, step_input: StepInput) -> SagaMessage:
        if lease.claims > MAX_CLAIMS:
            return Failed(lease.step, WHOLE, lease.attempt, Fault.NO_ANSWER, TOO_MANY_CLAIMS)
        try:
            with span(f"{lease.step} attempt", attributes={"minutary.attempt": lease.attempt}):
                return await self._steps[lease.step](step_input)
        except Exception as error:
            return _failure(lease, error)

    async def _tell(self, lease: Lease, result: SagaMessage, journal: Journal) -> None:
        told = partial(self._driver.tell, lease.task_id, [result], journal.entries)
        with span("store result"):
            await retry_while_down("work", told, self._stop)


def _failure(lease: Lease, error: Exception) -> Failed:
    return Failed(lease.step, WHOLE, lease.attempt, *diagnose(error))
