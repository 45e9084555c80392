"""Queries on agendas and their revisions. An agenda's row is the lock on all of its records."""

import datetime as dt
from collections.abc import Collection, Iterable
from typing import Any, Self
from uuid import UUID

import sqlalchemy as sa

from minutary.meeting import Meeting
from minutary.runtime import clock
from minutary.serialization.base_model import Model
from minutary.store import kept_files
from minutary.store.database import Transaction, insert_new
from minutary.store.tables import agendas, revisions
from minutary.stored_file import StoredFile

_this = agendas.c.id == sa.bindparam("agenda")
_find = sa.select(agendas).where(_this)
_lock = _find.with_for_update(key_share=True)
_change = sa.update(agendas).where(_this)


class AgendaParticulars(Model):
    """Enough of a meeting to recognise it in a list."""

    organization: str | None
    committee: str
    number: str
    date: dt.date
    questions: int

    @classmethod
    def of(cls, meeting: Meeting) -> Self:
        return cls(
            organization=meeting.organization,
            committee=meeting.committee.name,
            number=meeting.number,
            date=meeting.date,
            questions=len(meeting.questions),
        )


class Agenda(Model):
    id: UUID
    committee_type: str | None
    heading: AgendaParticulars | None
    """Like the type, unknown until an agenda service's meeting has been loaded."""
    revision: int
    """The latest upload; 0 for an agenda service's meeting."""
    sequence: int
    """The latest snapshot."""
    extracts_sequence: int
    """The snapshot whose extracts are the active ones."""
    protocol_sequence: int
    """The snapshot that the current protocol stands for."""
    protocol_id: UUID | None
    """The current protocol."""
    signed_id: UUID | None
    """The protocol finalized last."""
    updated_at: dt.datetime


async def find(tx: Transaction, agenda_id: UUID) -> Agenda | None:
    row = (await tx.execute(_find, {"agenda": agenda_id})).mappings().first()
    return Agenda.model_validate(row) if row else None


async def lock(tx: Transaction, agenda_id: UUID) -> Agenda:
    """Locks the agenda until `tx` ends, creating it if need be."""
    while (row := (await tx.execute(_lock, {"agenda": agenda_id})).mappings().first()) is None:
        counters = ("revision", "sequence", "extracts_sequence", "protocol_sequence")
        blank = {"id": agenda_id, "updated_at": clock.now(), **dict.fromkeys(counters, 0)}
        await tx.execute(insert_new(tx, agendas), blank)
    return Agenda.model_validate(row)


async def change(tx: Transaction, agenda_id: UUID, **values: Any) -> None:
    await tx.execute(_change, {"agenda": agenda_id, "updated_at": clock.now(), **values})


async def describe(tx: Transaction, agenda_id: UUID, meeting: Meeting) -> None:
    heading = AgendaParticulars.of(meeting).model_dump(mode="json")
    await change(tx, agenda_id, committee_type=meeting.committee.type, heading=heading)


async def add_revision(
    tx: Transaction, agenda: Agenda, file: StoredFile, file_keys: Iterable[str], user: str
) -> int:
    """Adds a revision to a locked agenda. `file_keys` are the files that the revision names."""
    number = agenda.revision + 1
    row = {"agenda_id": agenda.id, "number": number, "created_by": user}
    row |= {"file_key": file.key, "file_sha256": file.sha256}
    await tx.execute(sa.insert(revisions).values(created_at=clock.now(), **row))
    await kept_files.keep(tx, [file.key, *file_keys])
    await change(tx, agenda.id, revision=number)
    return number


async def revision_file(tx: Transaction, agenda: Agenda) -> StoredFile | None:
    """The file that holds the agenda's latest upload. Release 1.0.0 recorded no hash for it."""
    latest = revisions.c.agenda_id == agenda.id, revisions.c.number == agenda.revision
    row = (await tx.execute(sa.select(revisions).where(*latest))).first()
    return StoredFile(key=row.file_key, sha256=row.file_sha256 or "") if row else None


async def page(
    tx: Transaction,
    committee_types: Collection[str] | None,
    limit: int,
    before: tuple[dt.datetime, UUID] | None = None,
) -> list[Agenda]:
    """Lists agendas, the latest changed first, below the `updated_at` and `id` in `before`."""
    query = sa.select(agendas).where(agendas.c.committee_type.is_not(None))
    if committee_types is not None:
        query = query.where(agendas.c.committee_type.in_(committee_types))
    if before:
        query = query.where(sa.tuple_(agendas.c.updated_at, agendas.c.id) < before)
    query = query.order_by(agendas.c.updated_at.desc(), agendas.c.id.desc()).limit(limit)
    return [Agenda.model_validate(row) for row in (await tx.execute(query)).mappings()]
