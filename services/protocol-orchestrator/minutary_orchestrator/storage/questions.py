"""Reads and writes the rows of a task's questions."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields
from uuid import UUID

import sqlalchemy as sa

from minutary.record import Piece
from minutary.store.database import Transaction
from minutary.store.tables import task_questions as table
from minutary_orchestrator.saga.plan import PlannedQuestion

_of_task = table.c.task_id == sa.bindparam("task")
_rows = sa.select(*(table.c[field.name] for field in fields(PlannedQuestion))).where(_of_task)
_all = _rows.order_by(table.c.position)
_by_turns = _rows.where(table.c.turn.in_(sa.bindparam("turns", expanding=True)))
_change_by_turn = sa.update(table).where(_of_task, table.c.turn == sa.bindparam("at"))
_change_by_position = sa.update(table).where(_of_task, table.c.position == sa.bindparam("at"))


async def add(tx: Transaction, task_id: UUID, questions: Sequence[PlannedQuestion]) -> None:
    if questions:
        await tx.execute(sa.insert(table), [{"task_id": task_id, **vars(q)} for q in questions])


async def of_task(tx: Transaction, task_id: UUID) -> list[PlannedQuestion]:
    """The task's questions, in the agenda's order."""
    return [PlannedQuestion(*row) for row in await tx.execute(_all, {"task": task_id})]


async def by_turn(
    tx: Transaction, task_id: UUID, turns: Collection[int]
) -> dict[int, PlannedQuestion]:
    rows = await tx.execute(_by_turns, {"task": task_id, "turns": list(turns)})
    return {row.turn: PlannedQuestion(*row) for row in rows}


async def save_extracts(tx: Transaction, task_id: UUID, by_turn: Mapping[int, Piece]) -> None:
    rows = [{"task": task_id, "at": turn, "piece": piece} for turn, piece in by_turn.items()]
    await tx.execute(_change_by_turn, rows)


async def save_blocks(tx: Transaction, task_id: UUID, by_position: Mapping[int, Piece]) -> None:
    rows = [{"task": task_id, "at": at, "piece": piece} for at, piece in by_position.items()]
    await tx.execute(_change_by_position, rows)


async def adopt(
    tx: Transaction, task_id: UUID, by_position: Mapping[int, tuple[UUID, Piece]]
) -> None:
    """Take another task's extracts in place of this one's own."""
    rows = [
        {"task": task_id, "at": at, "extract_id": extract_id, "piece": piece}
        for at, (extract_id, piece) in by_position.items()
    ]
    await tx.execute(_change_by_position, rows)
