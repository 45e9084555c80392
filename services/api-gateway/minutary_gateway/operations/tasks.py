"""Submits, lists, cancels and resumes tasks, and reports their status."""

import asyncio
import time
from collections.abc import Collection
from dataclasses import dataclass
from http import HTTPStatus
from uuid import UUID, uuid4

import structlog

from minutary.errors import ErrorCode
from minutary.events import CancelRequested, ProtocolRequested, ResumeRequested
from minutary.locales.messages import message
from minutary.replies import Accepted, TaskJournal, TaskPage, TaskQuestions, TaskStatus
from minutary.runtime.concurrency import pause
from minutary.runtime.request_context import acting_for
from minutary.store import agendas, journal, outbox, tasks
from minutary.store.backend import Backend
from minutary.store.database import Transaction
from minutary.task import Phase, Status, Task, public_message
from minutary.telemetry.tracing import unsampled
from minutary_gateway.access import Caller
from minutary_gateway.operations.paging import PAGE_SIZE, cursor_at, position_of
from minutary_gateway.rejection import Rejection, forbidden, not_found

log = structlog.get_logger()

LONGEST_WAIT = 300
# A wait overshoots the task's end by a twentieth of its length, within these bounds.
POLL_SHARE, SHORTEST_POLL, LONGEST_POLL = 0.05, 0.02, 0.5


@dataclass(frozen=True)
class Tasks:
    backend: Backend
    strict: bool
    stop: asyncio.Event

    async def submit(
        self, caller: Caller, agenda_id: UUID, idempotency_key: str | None = None
    ) -> Accepted:
        """Queues a task. A repeated key gets the first answer, even at the caller's limit."""
        caller.refuse_reader()
        request = _request(caller, agenda_id)
        async with self.backend.database.begin() as tx:
            committee_type = await _check_committee(tx, caller, agenda_id)
            unfinished = await tasks.count_unfinished(tx, caller.name)
            if earlier := await _submitted_before(tx, request, idempotency_key):
                return Accepted(task_id=earlier.id, status=Status.PENDING)
            self._require_room(unfinished)
            await tasks.submit(tx, request, committee_type, idempotency_key)
        with acting_for(caller.name, request.task_id, agenda_id):
            log.info("task submitted")
        return Accepted(task_id=request.task_id, status=Status.PENDING)

    async def status(self, caller: Caller, task_id: UUID, wait: float = 0) -> TaskStatus:
        """Waits up to `wait` seconds for its end. Open to all, unless ownership is strict."""
        caller.refuse_reader()
        task = await self._read(task_id)
        if task.created_by != caller.name:
            self._note_foreign_reader(caller, task)
        started, wait = time.monotonic(), min(wait, LONGEST_WAIT)
        while not (task.status.is_final or self.stop.is_set()):
            if (waited := time.monotonic() - started) >= wait:
                break
            interval = min(max(waited * POLL_SHARE, SHORTEST_POLL), LONGEST_POLL)
            await pause(min(interval, wait - waited), self.stop)
            with unsampled():
                task = await self._read(task_id)
        return _status_for(caller, task)

    async def page(
        self,
        caller: Caller,
        *,
        statuses: Collection[Status] = (),
        agenda_id: UUID | None = None,
        created_by: str | None = None,
        limit: int = PAGE_SIZE,
        cursor: str | None = None,
    ) -> TaskPage:
        if self.strict and not caller.admin:
            self._require_ownership(caller, created_by or caller.name)
            created_by = caller.name
        only = tasks.TaskFilter(
            statuses, agenda_id, created_by, caller.committees, caller.name, position_of(cursor)
        )
        async with self.backend.database.read_only() as tx:
            found = await tasks.page(tx, only, limit + 1)
        shown, more = found[:limit], len(found) > limit
        return TaskPage(
            items=tuple(_status_for(caller, task) for task in shown),
            next_cursor=cursor_at(shown[-1].created_at, shown[-1].id) if more else None,
        )

    async def questions(self, caller: Caller, task_id: UUID) -> TaskQuestions:
        async with self.backend.database.read_only() as tx:
            await self._find_permitted(tx, caller, task_id)
            return TaskQuestions(items=tuple(await tasks.progress(tx, task_id)))

    async def journal(self, caller: Caller, task_id: UUID) -> TaskJournal:
        async with self.backend.database.read_only() as tx:
            await self._find_permitted(tx, caller, task_id)
            return TaskJournal(items=tuple(await journal.read(tx, task_id)))

    async def cancel(self, caller: Caller, task_id: UUID) -> Accepted:
        return await self._send_to_task(
            caller, CancelRequested(task_id=task_id, requested_by=caller.name)
        )

    async def resume(self, caller: Caller, task_id: UUID) -> Accepted:
        return await self._send_to_task(
            caller, ResumeRequested(task_id=task_id, requested_by=caller.name)
        )

    async def _send_to_task(
        self, caller: Caller, request: CancelRequested | ResumeRequested
    ) -> Accepted:
        async with self.backend.database.begin() as tx:
            task = await self._find_permitted(tx, caller, request.task_id)
            if not task.status.is_final:
                await outbox.add(tx, [request])
        with acting_for(caller.name, task.id, task.agenda_id):
            log.info("request accepted", request=type(request).__name__)
        return Accepted(task_id=task.id, status=task.status)

    async def _read(self, task_id: UUID) -> Task:
        async with self.backend.database.read_only() as tx:
            return await _find(tx, task_id)

    async def _find_permitted(self, tx: Transaction, caller: Caller, task_id: UUID) -> Task:
        """Finds a task, and checks that the caller may see more of it than its status."""
        task = await _find(tx, task_id)
        self._require_ownership(caller, task.created_by)
        if not _has_right(caller, task):
            caller.require(task.committee_type)
        return task

    def _require_ownership(self, caller: Caller, owner: str) -> None:
        if self.strict and not caller.admin and owner != caller.name:
            raise forbidden(
                message("access.not_task_owner", "Only the caller who submitted a task may see it.")
            )

    def _note_foreign_reader(self, caller: Caller, task: Task) -> None:
        with acting_for(caller.name, task.id, task.agenda_id):
            log.warning(
                "asked for the status of someone else's task",
                reader=caller.name,
                owner=task.created_by,
                allowed=caller.admin or not self.strict,
            )
        self._require_ownership(caller, task.created_by)

    def _require_room(self, unfinished: int) -> None:
        limits = self.backend.limits
        if unfinished >= limits.max_unfinished_tasks:
            raise Rejection(
                HTTPStatus.TOO_MANY_REQUESTS,
                ErrorCode.LIMIT_EXCEEDED,
                message(
                    "api.too_many_tasks",
                    "You have {count} unfinished tasks, and the limit is {limit} ({setting}). "
                    "Wait for one to end, or cancel one.",
                    count=unfinished,
                    limit=limits.max_unfinished_tasks,
                    setting=limits.variable("max_unfinished_tasks"),
                ),
            )


def _request(caller: Caller, agenda_id: UUID) -> ProtocolRequested:
    committees = None if caller.committees is None else tuple(sorted(caller.committees))
    return ProtocolRequested(
        task_id=uuid4(), agenda_id=agenda_id, requested_by=caller.name, committees=committees
    )


async def _check_committee(tx: Transaction, caller: Caller, agenda_id: UUID) -> str | None:
    """Checks the right to an uploaded agenda, and returns its committee type.

    An agenda service's meeting is checked when it is loaded, since its type may have changed.
    """
    agenda = await agendas.find(tx, agenda_id)
    if agenda is None or not agenda.revision:
        return None
    caller.require(agenda.committee_type)
    return agenda.committee_type


async def _submitted_before(
    tx: Transaction, request: ProtocolRequested, key: str | None
) -> Task | None:
    if key is None:
        return None
    earlier = await tasks.find_by_idempotency_key(tx, request.requested_by, key)
    if earlier and earlier.agenda_id != request.agenda_id:
        text = message(
            "api.idempotency_key_reused",
            "You have used this Idempotency-Key for another agenda. Send a new one.",
        )
        raise Rejection(HTTPStatus.UNPROCESSABLE_ENTITY, ErrorCode.INVALID_REQUEST, text)
    return earlier


async def _find(tx: Transaction, task_id: UUID) -> Task:
    if task := await tasks.find(tx, task_id):
        return task
    raise not_found(
        message(
            "api.task_not_found",
            "There is no task {task_id}. Finished tasks are deleted after a while.",
            task_id=task_id,
        )
    )


def _has_right(caller: Caller, task: Task) -> bool:
    """Whether the caller may see its details. Until the committee is known, its owner may."""
    unloaded_own = task.committee_type is None and task.created_by == caller.name
    return unloaded_own or caller.may(task.committee_type)


def _status_for(caller: Caller, task: Task) -> TaskStatus:
    failed, suspended = task.status is Status.FAILED, task.phase is Phase.SUSPENDED
    problem = task.problem if failed or suspended else None
    reason = None
    if problem:
        reason = problem.message if _has_right(caller, task) else public_message(problem)
    return TaskStatus(
        task_id=task.id,
        agenda_id=task.agenda_id,
        status=task.status,
        phase=task.phase,
        questions_total=task.questions_total,
        questions_done=task.questions_done,
        protocol_id=task.protocol_id if task.status is Status.COMPLETED else None,
        error_code=problem.code if problem and failed else None,
        error_message=reason if failed else None,
        suspended_reason=None if failed else reason,
        question=problem.question if problem else None,
        problem=problem if _has_right(caller, task) else None,
        created_by=task.created_by,
        created_at=task.created_at,
        updated_at=task.updated_at,
        completed_at=task.completed_at,
        trace_id=task.trace_id,
    )
