"""Stores an agenda's SIMPLE extracts. A unique index allows one active extract a question."""

from collections.abc import Collection, Sequence
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa

from minutary.record import Piece
from minutary.runtime import clock
from minutary.store import agendas, kept_files
from minutary.store.database import Transaction, insert_new
from minutary.store.tables import extracts
from minutary_orchestrator.saga.plan import PlannedQuestion
from minutary_orchestrator.storage import questions

SIMPLE = "SIMPLE"

_active = sa.select(*extracts.c["question_key", "id", "fingerprint", "piece"]).where(
    extracts.c.agenda_id == sa.bindparam("agenda"), extracts.c.type == SIMPLE, sa.text("active")
)


class Extract(NamedTuple):
    id: UUID
    fingerprint: str
    piece: Piece


async def active(tx: Transaction, agenda_id: UUID) -> dict[str, Extract]:
    """The agenda's active extracts, by question key."""
    rows = await tx.execute(_active, {"agenda": agenda_id})
    return {key: Extract(*rest) for key, *rest in rows}


async def retire(tx: Transaction, ids: Collection[UUID]) -> None:
    """Deactivates extracts whose files are lost. The agenda must be locked."""
    await _set_active(tx, ids, False)


async def keep(tx: Transaction, task_id: UUID, agenda_id: UUID, sequence: int) -> None:
    """Record a task's extracts. They become the active ones, unless a newer snapshot's are."""
    agenda = await agendas.lock(tx, agenda_id)
    found = await active(tx, agenda_id)
    own, standing, adopted = [], set(), {}
    for question in await questions.of_task(tx, task_id):
        there = found.get(question.question_key)
        if question.prkk:
            continue
        # What the plan reused has been verified, and may be signed: nothing takes its place.
        planned_another = there and question.turn is None and there.id != question.extract_id
        if there is None or there.fingerprint != question.fingerprint or planned_another:
            own.append(question)
            continue
        standing.add(there.id)
        if there.id != question.extract_id:  # A concurrent task got there first.
            adopted[question.position] = there.id, there.piece
    if adopted:
        await questions.adopt(tx, task_id, adopted)
    await _add(tx, agenda_id, own)
    if sequence > agenda.extracts_sequence:
        await _set_active(tx, {extract.id for extract in found.values()} - standing, False)
        await _set_active(tx, [question.extract_id for question in own], True)
        await agendas.change(tx, agenda_id, extracts_sequence=sequence)


async def _add(tx: Transaction, agenda_id: UUID, made: Sequence[PlannedQuestion]) -> None:
    """Inserts the extracts' rows. One reused from an earlier protocol has its row already."""
    alike = {"agenda_id": agenda_id, "type": SIMPLE, "active": False, "created_at": clock.now()}
    rows = [
        {"id": q.extract_id, "question_key": q.question_key, "fingerprint": q.fingerprint}
        | {"piece": q.piece, **alike}
        for q in made
    ]
    if rows:
        await tx.execute(insert_new(tx, extracts), rows)
    pieces = [question.piece for question in made if question.piece]
    await kept_files.keep(tx, (key for p in pieces for key in (p.extract_key, p.block_key)))


async def _set_active(tx: Transaction, ids: Collection[UUID | None], is_active: bool) -> None:
    if ids:
        await tx.execute(sa.update(extracts).where(extracts.c.id.in_(ids)).values(active=is_active))
