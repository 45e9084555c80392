"""Lists the one PDF that is kept for each of an agenda's Word files."""

from uuid import UUID

import sqlalchemy as sa

from minutary.errors import Problem
from minutary.serialization.base_model import Model
from minutary.store import agendas, kept_files
from minutary.store.database import Transaction, insert_keys
from minutary.store.tables import pdfs, stray_files
from minutary.stored_file import StoredFile


class StoredPdf(Model):
    word_sha256: str
    file_key: str
    file_sha256: str
    size: int
    warnings: tuple[Problem, ...] = ()
    signed: bool = False

    @property
    def file(self) -> StoredFile:
        return StoredFile(key=self.file_key, sha256=self.file_sha256)


async def of_agenda(tx: Transaction, agenda_id: UUID) -> dict[str, StoredPdf]:
    """The agenda's PDFs, by the hashes of their Word files."""
    rows = await tx.execute(sa.select(pdfs).where(pdfs.c.agenda_id == agenda_id))
    return {row["word_sha256"]: StoredPdf.model_validate(row) for row in rows.mappings()}


async def keep_one(
    tx: Transaction, agenda_id: UUID, new: StoredPdf, replacing: StoredPdf | None
) -> StoredPdf:
    """Records `new`, unless a rival came first or the old PDF is signed. Returns the one kept."""
    await agendas.lock(tx, agenda_id)
    this = pdfs.c.agenda_id == agenda_id, pdfs.c.word_sha256 == new.word_sha256
    row = (await tx.execute(sa.select(pdfs).where(*this))).mappings().first()
    if row and (old := StoredPdf.model_validate(row)):
        if old != replacing or old.signed:
            await insert_keys(tx, stray_files, [new.file_key])
            return old
        await tx.execute(sa.delete(pdfs).where(*this))
    values = new.model_dump(mode="json", by_alias=False)
    await tx.execute(sa.insert(pdfs), values | {"agenda_id": agenda_id})
    await kept_files.keep(tx, [new.file_key])
    return new


async def mark_signed(tx: Transaction, agenda_id: UUID, file: StoredFile) -> bool:
    """Keeps a PDF from ever being replaced. False if it has been replaced already."""
    this = pdfs.c.agenda_id == agenda_id, pdfs.c.file_sha256 == file.sha256
    return bool((await tx.execute(sa.update(pdfs).where(*this).values(signed=True))).rowcount)
