"""Creates and reads tasks. Only the orchestrator changes one."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

import sqlalchemy as sa

from minutary.events import ProtocolRequested
from minutary.journal import JournalEntry
from minutary.runtime import clock
from minutary.store import journal, outbox
from minutary.store.database import Transaction, insert_new
from minutary.store.tables import purged_tasks, task_questions, tasks
from minutary.task import Phase, QuestionProgress, Status, Task
from minutary.telemetry.tracing import trace_headers

# If its request has not come through Kafka by then, the orchestrator starts the task anyway.
PENDING_WAIT = timedelta(seconds=60)

_tasks = sa.select(*(tasks.c[field] for field in Task.model_fields))
_by_id = _tasks.where(tasks.c.id == sa.bindparam("id"))


async def submit(
    tx: Transaction,
    request: ProtocolRequested,
    committee_type: str | None = None,
    idempotency_key: str | None = None,
) -> bool:
    """Store a PENDING task with its request. False if the caller has used that key before."""
    if created := await create(tx, request, committee_type, idempotency_key):
        await outbox.add(tx, [request])
    return created


async def create(
    tx: Transaction,
    request: ProtocolRequested,
    committee_type: str | None = None,
    idempotency_key: str | None = None,
) -> bool:
    at = clock.now()
    row = {
        "id": request.task_id,
        "agenda_id": request.agenda_id,
        "status": Status.PENDING,
        "phase": Phase.QUEUED,
        "created_by": request.requested_by,
        "committees": request.committees,
        "committee_type": committee_type,
        "idempotency_key": idempotency_key,
        "questions_total": 0,
        "questions_done": 0,
        "trace": trace_headers(),
        "wake_at": at + PENDING_WAIT,
        "created_at": at,
        "updated_at": at,
    }
    if await tx.scalar(insert_new(tx, tasks).returning(tasks.c.id), row) is None:
        return False
    entry = JournalEntry(at=at, system="task", action="status", result=Status.PENDING)
    await journal.add(tx, request.task_id, [entry])
    return True


async def find(tx: Transaction, task_id: UUID) -> Task | None:
    row = (await tx.execute(_by_id, {"id": task_id})).mappings().first()
    return Task.model_validate(row) if row else None


async def find_by_idempotency_key(tx: Transaction, user: str, key: str) -> Task | None:
    query = _tasks.where(tasks.c.created_by == user, tasks.c.idempotency_key == key)
    row = (await tx.execute(query)).mappings().first()
    return Task.model_validate(row) if row else None


async def was_purged(tx: Transaction, task_id: UUID) -> bool:
    return bool(await tx.scalar(sa.select(sa.exists().where(purged_tasks.c.id == task_id))))


async def count_unfinished(tx: Transaction, user: str) -> int:
    """Counts a user's unfinished tasks, and blocks their other submissions until `tx` ends."""
    if tx.dialect.name == "postgresql":
        await tx.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtext(user))))
    unfinished = tasks.c.created_by == user, tasks.c.completed_at.is_(None)
    return await tx.scalar(sa.select(sa.func.count()).where(*unfinished)) or 0


@dataclass(frozen=True)
class TaskFilter:
    statuses: Collection[Status] = ()
    agenda_id: UUID | None = None
    created_by: str | None = None
    committee_types: Collection[str] | None = None
    owner: str | None = None
    """With `committee_types`: also this user's tasks whose type is not known."""
    before: tuple[datetime, UUID] | None = None
    """The `created_at` and `id` of the last task of the previous page."""


async def page(tx: Transaction, only: TaskFilter, limit: int) -> list[Task]:
    """Lists the tasks that match, the newest first."""
    query = _tasks.order_by(tasks.c.created_at.desc(), tasks.c.id.desc()).limit(limit)
    if only.statuses:
        query = query.where(tasks.c.status.in_(only.statuses))
    if only.agenda_id:
        query = query.where(tasks.c.agenda_id == only.agenda_id)
    if only.created_by:
        query = query.where(tasks.c.created_by == only.created_by)
    if only.committee_types is not None:
        own = tasks.c.committee_type.is_(None) & (tasks.c.created_by == only.owner)
        query = query.where(tasks.c.committee_type.in_(only.committee_types) | own)
    if only.before:
        query = query.where(sa.tuple_(tasks.c.created_at, tasks.c.id) < only.before)
    return [Task.model_validate(row) for row in (await tx.execute(query)).mappings()]


async def oldest_unfinished(tx: Transaction, limit: int) -> list[Task]:
    query = _tasks.where(tasks.c.completed_at.is_(None)).order_by(tasks.c.created_at).limit(limit)
    return [Task.model_validate(row) for row in (await tx.execute(query)).mappings()]


async def progress(tx: Transaction, task_id: UUID) -> list[QuestionProgress]:
    """Lists a task's questions in the agenda's order; none until the agenda has been loaded."""
    q = task_questions.c
    query = sa.select(q.number, q.piece.is_not(None).label("done"), q.reused)
    rows = await tx.execute(query.where(q.task_id == task_id).order_by(q.position))
    return [QuestionProgress.model_validate(row) for row in rows.mappings()]
