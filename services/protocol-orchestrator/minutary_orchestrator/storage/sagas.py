"""Reads, locks and updates a task's row, which holds its saga."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

import sqlalchemy as sa

from minutary.errors import LinkDown
from minutary.locales.messages import message
from minutary.serialization.base_model import Model
from minutary.store.database import Transaction
from minutary.store.tables import tasks
from minutary.task import Status
from minutary_orchestrator.saga.state import VERSION, Saga


class NewerSaga(LinkDown):
    """A later release wrote this saga. Its messages wait for an orchestrator that can read it."""


class _Versioned(Model):
    version: int


@dataclass(frozen=True)
class TaskRow:
    id: UUID
    agenda_id: UUID
    status: str
    phase: str
    created_by: str
    committees: list[str] | None
    committee_type: str | None
    questions_done: int
    trace: dict[str, str]
    saga: str | None
    created_at: datetime

    @property
    def finished(self) -> bool:
        return Status(self.status).is_final

    def read_saga(self) -> Saga | None:
        """The stored saga; None until the task has been started."""
        if self.saga is None:
            return None
        if _Versioned.model_validate_json(self.saga).version > VERSION:
            raise NewerSaga(
                message(
                    "saga.newer_release",
                    "A newer Minutary started this task. Upgrade this orchestrator.",
                )
            )
        return Saga.model_validate_json(self.saga)


_this = tasks.c.id == sa.bindparam("task")
_read = sa.select(*(tasks.c[name] for name in TaskRow.__annotations__)).where(_this)
# FOR NO KEY UPDATE, so that rows which refer to the task can still be inserted.
_lock = _read.with_for_update(key_share=True)
_change = sa.update(tasks).where(_this)


async def read(tx: Transaction, task_id: UUID) -> TaskRow | None:
    row = (await tx.execute(_read, {"task": task_id})).first()
    return TaskRow(*row) if row else None


async def lock(tx: Transaction, task_id: UUID) -> TaskRow | None:
    row = (await tx.execute(_lock, {"task": task_id})).first()
    return TaskRow(*row) if row else None


async def change(tx: Transaction, task_id: UUID, **values: Any) -> None:
    await tx.execute(_change, {"task": task_id, **values})


async def due(tx: Transaction, now: datetime, limit: int) -> list[UUID]:
    query = sa.select(tasks.c.id).where(tasks.c.wake_at <= now).order_by(tasks.c.wake_at)
    return list(await tx.scalars(query.limit(limit)))
