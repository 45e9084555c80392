"""The queue of long steps, and their leases. A task has at most one row in it.

Leases go by the database's clock, as the orchestrators' own may disagree.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

import sqlalchemy as sa

from minutary.runtime import clock
from minutary.store.columns import Moment
from minutary.store.database import Transaction, nudge
from minutary.store.tables import work
from minutary_orchestrator.saga.step import Step

NUDGE = "work"

_free = (
    sa.select(work.c.task_id)
    .where(work.c.task_id.not_in(sa.bindparam("held", expanding=True)))
    .order_by(work.c.available_at)
    .limit(sa.bindparam("limit"))
    .with_for_update(skip_locked=True)
)
_take = (
    sa.update(work)
    .where(work.c.task_id.in_(sa.bindparam("tasks", expanding=True)))
    .values(claims=work.c.claims + 1)
    .returning(work.c.task_id, work.c.step, work.c.attempt, work.c.claims)
)
_remove = sa.delete(work).where(work.c.task_id == sa.bindparam("task"))


@dataclass(frozen=True)
class Lease:
    task_id: UUID
    step: Step
    attempt: int
    claims: int
    """How many orchestrators have taken this attempt up, this one included."""


async def add(tx: Transaction, task_id: UUID, step: Step, attempt: int) -> None:
    row = {"task_id": task_id, "step": step, "attempt": attempt, "claims": 0}
    await tx.execute(sa.insert(work).values(available_at=_now(tx)), row)
    nudge(tx, NUDGE)


async def remove(tx: Transaction, task_id: UUID) -> None:
    await tx.execute(_remove, {"task": task_id})


async def claim(
    tx: Transaction, limit: int, term: timedelta, held: Iterable[Lease] = ()
) -> list[Lease]:
    """Leases up to `limit` free steps. Those `held` are skipped, even if their lease lapsed."""
    wanted = {"limit": limit, "held": [lease.task_id for lease in held]}
    if not (free := list(await tx.scalars(_free.where(work.c.available_at <= _now(tx)), wanted))):
        return []
    rows = await tx.execute(_take.values(available_at=_now(tx, term)), {"tasks": free})
    return [Lease(row.task_id, Step(row.step), row.attempt, row.claims) for row in rows]


async def renew(tx: Transaction, lease: Lease, term: timedelta) -> bool:
    """Extends a lease. False if the saga has moved on, or another orchestrator has the step."""
    renewed = await tx.execute(_held(lease).values(available_at=_now(tx, term)))
    return bool(renewed.rowcount)


async def give_back(tx: Transaction, lease: Lease) -> None:
    await tx.execute(_held(lease).values(available_at=_now(tx), claims=lease.claims - 1))


async def lapse_all(tx: Transaction) -> None:
    """Ends every lease. Only for an orchestrator that knows it is the only one."""
    await tx.execute(sa.update(work).values(available_at=_now(tx)))


def _now(tx: Transaction, plus: timedelta = timedelta(0)) -> sa.ColumnElement[datetime]:
    if tx.dialect.name == "sqlite":  # It runs in this process, so its clock is ours.
        return sa.literal(clock.now() + plus, Moment)
    return sa.func.statement_timestamp(type_=sa.DateTime(timezone=True)) + plus


def _held(lease: Lease) -> sa.Update:
    return sa.update(work).filter_by(**vars(lease))
