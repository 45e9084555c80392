"""Updates an agenda's records after lost files are restored. No version's content changes."""

from collections.abc import Mapping
from uuid import UUID

import sqlalchemy as sa

from minutary.record import Edition, StoredProtocol
from minutary.store import agendas, kept_files
from minutary.store.database import Transaction
from minutary.store.tables import extracts, protocols
from minutary.stored_file import StoredFile


async def all_versions(tx: Transaction, agenda_id: UUID) -> list[StoredProtocol]:
    """Reads an agenda's versions in full, the oldest first."""
    query = sa.select(protocols).where(protocols.c.agenda_id == agenda_id)
    rows = await tx.execute(query.order_by(protocols.c.version))
    return [StoredProtocol.model_validate(row) for row in rows.mappings()]


async def repoint(tx: Transaction, agenda_id: UUID, files: Mapping[str, StoredFile]) -> None:
    """Record, for each old key in `files`, the file's new key or its newly known hash."""
    await agendas.lock(tx, agenda_id)
    for protocol in await all_versions(tx, agenda_id):
        if (edition := protocol.edition.repointed(files)) != protocol.edition:
            await _save(tx, protocol, edition)
    rows = sa.select(extracts.c.id, extracts.c.piece).where(extracts.c.agenda_id == agenda_id)
    for extract_id, piece in (await tx.execute(rows)).all():
        if (new := piece.repointed(files)) != piece:
            await tx.execute(sa.update(extracts).where(extracts.c.id == extract_id), {"piece": new})
    await kept_files.keep(tx, (file.key for file in files.values()))


async def give_up(tx: Transaction, protocol: StoredProtocol) -> None:
    """Keep any task from ending with this version, whose documents are lost for good.

    A task ends with the current version if their fingerprints match, so this one's is cleared.
    """
    await agendas.lock(tx, protocol.agenda_id)
    this = protocols.c.protocol_id == protocol.protocol_id
    edition = (await tx.execute(sa.select(protocols.c.edition).where(this))).scalar_one()
    await _save(tx, protocol, edition.model_copy(update={"fingerprint": ""}))


async def _save(tx: Transaction, protocol: StoredProtocol, edition: Edition) -> None:
    this = protocols.c.protocol_id == protocol.protocol_id
    await tx.execute(sa.update(protocols).where(this).values(edition=edition))
