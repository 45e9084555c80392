"""Makes the PDFs of an output folder's own store."""

from minutary.files.port import FileStore
from minutary.pdf.converter import Converter
from minutary.pdf.result import Converted
from minutary.proof.stored_pdfs import StoredPdfs
from minutary.record import StoredProtocol, pdf_name
from minutary.store import pdfs
from minutary.store.database import Database
from minutary.workers.pool import Pool
from minutary_cli.generating.output import OutputFolder
from minutary_cli.generating.restoring import restore_copies


async def local_pdfs(
    database: Database, files: FileStore, output: OutputFolder, protocol: StoredProtocol, pool: Pool
) -> Converted:
    await store_folders_pdfs(database, files, output, protocol)
    stored = StoredPdfs(database, files, protocol.agenda_id)
    documents = output.in_store(protocol.edition.documents)
    return await stored.of(documents, output.scratch, Converter(pool, at_once=pool.size))


async def store_folders_pdfs(
    database: Database, files: FileStore, output: OutputFolder, protocol: StoredProtocol
) -> None:
    """Stores the folder's PDFs that the store has lost, or that an earlier release wrote."""
    stored = StoredPdfs(database, files, protocol.agenda_id)
    async with database.read_only() as tx:
        known = await pdfs.of_agenda(tx, protocol.agenda_id)
    for name, word in protocol.edition.documents.items():
        pdf, is_current = pdf_name(name), output.manifest.written.get(name) == (word.sha256,)
        if word.sha256 in known:
            await restore_copies(files, {pdf: known[word.sha256].file}, output.root)
        elif is_current and output.is_unedited(pdf) and name not in output.manifest.pdfs_to_remake:
            await stored.keep(word.sha256, output.root / pdf)
