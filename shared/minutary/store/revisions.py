"""Queries on the history of an uploaded agenda: one row for each revision."""

import datetime as dt
from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa

from minutary.meeting.differences import Difference
from minutary.runtime import clock
from minutary.store import agendas, kept_files
from minutary.store.agendas import Agenda, AgendaParticulars
from minutary.store.database import Transaction
from minutary.store.revision import Revision
from minutary.store.tables import revisions
from minutary.stored_file import StoredFile

MOST_CHANGES = 100
"""The history lists this many of a revision's changes, and counts the rest."""

_of_agenda = revisions.c.agenda_id == sa.bindparam("agenda")
_file = sa.select(revisions.c.file_key, revisions.c.file_sha256).where(
    _of_agenda, revisions.c.number == sa.bindparam("number")
)
_read_by = (
    sa.select(revisions.c.content, revisions.c.heading)
    .where(_of_agenda, revisions.c.sequence < sa.bindparam("sequence"))
    .order_by(revisions.c.number.desc())
    .limit(1)
)


async def add(
    tx: Transaction,
    agenda: Agenda,
    revision: Revision,
    file: StoredFile,
    user: str,
    changes: Sequence[Difference] | None = None,
    restored_from: int | None = None,
) -> int:
    """Makes the revision in `file` the latest of a locked agenda, and returns its number."""
    number, heading = agenda.revision + 1, AgendaParticulars.of(revision.meeting)
    row = {
        "agenda_id": agenda.id,
        "number": number,
        "file_key": file.key,
        "file_sha256": file.sha256,
        "created_by": user,
        "created_at": clock.now(),
        "sequence": agenda.sequence,
        "content": revision.content_digest,
        "heading": heading.model_dump(mode="json"),
        "restored_from": restored_from,
    }
    if changes is not None:
        listed = [each.model_dump(mode="json") for each in changes[:MOST_CHANGES]]
        row |= {"changes": listed, "changes_total": len(changes)}
    await tx.execute(sa.insert(revisions), row)
    await kept_files.keep(tx, [file.key, *(each.key for each in revision.stored)])
    await agendas.describe(
        tx,
        agenda.id,
        revision.meeting,
        revision=number,
        content=revision.content_digest,
        unfinished=bool(revision.unfinished),
    )
    return number


async def file_of(tx: Transaction, agenda_id: UUID, number: int) -> StoredFile | None:
    """The file that holds a revision. Release 1.0.0 recorded no hash for it."""
    row = (await tx.execute(_file, {"agenda": agenda_id, "number": number})).first()
    return StoredFile(key=row.file_key, sha256=row.file_sha256 or "") if row else None


async def page(
    tx: Transaction, agenda_id: UUID, limit: int, below: int | None
) -> Sequence[sa.RowMapping]:
    """Lists revisions, the newest first."""
    query = sa.select(revisions, revisions.c.number.label("revision"))
    query = query.where(revisions.c.agenda_id == agenda_id)
    if below is not None:
        query = query.where(revisions.c.number < below)
    rows = await tx.execute(query.order_by(revisions.c.number.desc()).limit(limit))
    return rows.mappings().all()


async def latest_at(tx: Transaction, agenda_id: UUID, moment: dt.datetime) -> int | None:
    """The number of the revision that was the latest at that moment."""
    earlier = revisions.c.agenda_id == agenda_id, revisions.c.created_at <= moment
    number: int | None = await tx.scalar(sa.select(sa.func.max(revisions.c.number)).where(*earlier))
    return number


async def read_by(
    tx: Transaction, agenda_id: UUID, sequence: int
) -> tuple[str | None, AgendaParticulars | None]:
    """The content's digest and the heading of the revision that a snapshot was made from.

    Both are unknown for an agenda service's meeting, and for a revision of release 1.0.0.
    """
    row = (await tx.execute(_read_by, {"agenda": agenda_id, "sequence": sequence})).first()
    return (row.content, AgendaParticulars.model_validate(row.heading)) if row else (None, None)
