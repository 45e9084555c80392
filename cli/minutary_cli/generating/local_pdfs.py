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
from minutary_cli.generating.restoring import restore_copies


class LocalConverter:
    async def to_pdfs(self, documents: Mapping[str, Path], folder: Path) -> Converted:
        return jobs.to_pdfs(documents, folder, OfficeSettings())

    async def with_all_fonts(self, documents: Mapping[str, Path]) -> list[str]:
        return jobs.with_all_fonts(documents)


async def local_pdfs(
    database: Database, files: FileStore, output: OutputFolder, protocol: StoredProtocol
) -> Converted:
    await store_folders_pdfs(database, files, output, protocol)
    stored = StoredPdfs(database, files, protocol.agenda_id, LocalConverter())
    return await stored.of(output.in_store(protocol.edition.documents), output.scratch)


async def store_folders_pdfs(
    database: Database, files: FileStore, output: OutputFolder, protocol: StoredProtocol
) -> None:
    """Stores the folder's PDFs that the store has lost, or that an earlier release wrote."""
    stored = StoredPdfs(database, files, protocol.agenda_id, LocalConverter())
    async with database.read_only() as tx:
        known = await pdfs.of_agenda(tx, protocol.agenda_id)
    for name, word in protocol.edition.documents.items():
        pdf, is_current = pdf_name(name), output.manifest.written.get(name) == (word.sha256,)
        if word.sha256 in known:
            await restore_copies(files, {pdf: known[word.sha256].file}, output.root)
        elif is_current and output.is_unedited(pdf) and name not in output.manifest.pdfs_to_remake:
            await stored.keep(word.sha256, output.root / pdf)
