"""Writes versions from an output folder's own store into the folder."""

from collections.abc import Container

from minutary.errors import MinutaryError
from minutary.files.port import FileStore
from minutary.pdf.result import Converted
from minutary.record import ProtocolRecord, StoredProtocol
from minutary.store import protocols
from minutary.store.database import Database
from minutary.stored_file import StoredFile
from minutary.workers.pool import Pool
from minutary_cli.generating.local_pdfs import local_pdfs
from minutary_cli.generating.output import OutputFolder, warn_of_lost
from minutary_cli.generating.pdfs import write_with_pdfs
from minutary_cli.generating.restoring import lost_documents, restored_proof


async def write_version(
    database: Database,
    files: FileStore,
    output: OutputFolder,
    protocol: StoredProtocol,
    remade: Container[str],
    pdf_pool: Pool | None,
) -> ProtocolRecord:
    """Writes a version of the folder's own store into the folder, with its signatures.

    Given a pool, it also makes the PDFs that are missing.
    """
    record, stored = await _with_proof(database, files, output, protocol)
    made: Converted | MinutaryError | None
    try:
        made = await local_pdfs(database, files, output, protocol, pdf_pool) if pdf_pool else None
    except MinutaryError as error:
        made = error
    return write_with_pdfs(output, record.with_remade(remade), output.in_store(stored), made)


async def keep_old_versions(
    database: Database, files: FileStore, current: StoredProtocol, output: OutputFolder
) -> None:
    async with database.read_only() as tx:
        versions = await protocols.versions(tx, current.agenda_id)
        wanted = [v for v in versions if v.version != current.version and output.needs_copy(v)]
        old_ones = [await protocols.find(tx, each.protocol_id) for each in wanted]
    for old in filter(None, old_ones):
        record, stored = await _with_proof(database, files, output, old)
        if lost := await lost_documents(files, old.edition.handed_out):
            warn_of_lost(old.version, lost)
        output.keep_version(record, output.in_store({n: stored[n] for n in stored.keys() - lost}))


async def _with_proof(
    database: Database, files: FileStore, output: OutputFolder, protocol: StoredProtocol
) -> tuple[ProtocolRecord, dict[str, StoredFile]]:
    """A version's record with its signatures, and all its files by name."""
    proof = await restored_proof(database, files, output, protocol)
    record = protocol.record.with_signatures(proof.signatures)
    return record, protocol.edition.handed_out | proof.files
