"""Makes the PDFs of an output folder's own store, in this process."""

from collections.abc import Mapping
from pathlib import Path

from minutary.documents import jobs
from minutary.files.port import FileStore
from minutary.pdf.result import Converted
from minutary.pdf.settings import OfficeSettings
from minutary.proof.stored_pdfs import StoredPdfs
from minutary.record import StoredProtocol, pdf_name
from minutary.store import pdfs
from minutary.store.database import Database
from minutary_cli.generating.output import OutputFolder


class LocalConverter:
    async def to_pdfs(self, documents: Mapping[str, Path], folder: Path) -> Converted:
        return jobs.to_pdfs(documents, folder, OfficeSettings())

    async def with_all_fonts(self, documents: Mapping[str, Path]) -> list[str]:
        return jobs.with_all_fonts(documents)


async def local_pdfs(
    database: Database, files: FileStore, output: OutputFolder, protocol: StoredProtocol
) -> Converted:
    """A version's PDFs. One that an earlier release wrote into the folder is stored as it is."""
    stored = StoredPdfs(database, files, protocol.agenda_id, LocalConverter())
    async with database.read_only() as tx:
        known = await pdfs.of_agenda(tx, protocol.agenda_id)
    documents, manifest = protocol.edition.documents, output.manifest
    for name, word in documents.items():
        is_current = manifest.written.get(name) == (word.sha256,)
        is_new = word.sha256 not in known and name not in manifest.pdfs_to_remake
        if is_current and is_new and output.is_unedited(pdf_name(name)):
            await stored.keep(word.sha256, output.root / pdf_name(name))
    return await stored.of(output.in_store(documents), output.scratch)
