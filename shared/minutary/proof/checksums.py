"""Records the checksums of documents that release 1.0.0 stored without them."""

from minutary.files import verified
from minutary.files.port import FileStore
from minutary.record import StoredProtocol
from minutary.store import restored_files
from minutary.store.database import Database
from minutary.stored_file import StoredFile


async def with_checksums(
    database: Database, files: FileStore, protocol: StoredProtocol
) -> StoredProtocol:
    """Hashes each document that has no hash yet, and stores that. A lost one stays without."""
    found: dict[str, StoredFile] = {}

    async def measure(_: str, file: StoredFile) -> None:
        found[file.key] = await verified.verify(files, file)

    unhashed = {name: file for name, file in protocol.edition.documents.items() if not file.sha256}
    await verified.lost_among(unhashed, measure)
    if not found:
        return protocol
    async with database.begin() as tx:
        await restored_files.repoint(tx, protocol.agenda_id, found)
    return protocol.model_copy(update={"edition": protocol.edition.repointed(found)})
