"""Restores files that the embedded store has lost, from their copies in the output folder."""

from itertools import product
from pathlib import Path
from uuid import UUID

from minutary.files import verified
from minutary.files.port import FileStore
from minutary.files.unhashed import is_whole
from minutary.record import StoredProtocol
from minutary.store import agendas, lost_files, protocols, restored_files, signatures
from minutary.store.database import Database
from minutary.store.signatures import Proof
from minutary.stored_file import StoredFile, digest_of_file
from minutary_cli.generating.output import OutputFolder, warn_of_lost


async def restore_from_output(
    database: Database, files: FileStore, output: OutputFolder, agenda_id: UUID
) -> None:
    """Restores each version that a run may read. The task remakes what has no copy."""
    async with database.read_only() as tx:
        agenda = await agendas.find(tx, agenda_id)
        needed = output.manifest.protocol_id, agenda and agenda.signed_id
        versions = [
            await protocols.find(tx, each.protocol_id)
            for each in await protocols.versions(tx, agenda_id)
            if each.protocol_id in needed or not output.has_version(each.version)
        ]
    # The latest first: its copies also mend the extracts that it shares with earlier ones.
    for protocol in filter(None, reversed(versions)):
        if lost := await restore_version(database, files, output, protocol):
            async with database.begin() as tx:
                await lost_files.report(tx, (file.key for file in lost.values()))


async def restore_version(
    database: Database, files: FileStore, output: OutputFolder, protocol: StoredProtocol
) -> dict[str, StoredFile]:
    """Restores one version, and returns the documents that are still lost, by name."""
    is_shown = protocol.protocol_id == output.manifest.protocol_id
    folder = output.root if is_shown else output.folder_of(protocol.version)
    recorded = protocol.edition.handed_out
    documents = {n: _with_hash(output, n, f) if is_shown else f for n, f in recorded.items()}
    lost = {}
    for name in await lost_documents(files, documents):
        file, copy = documents[name], folder / name
        if copy.is_file() and digest_of_file(copy) == file.sha256:
            key = await files.restore(file.key, copy, "document.docx")
            documents[name] = StoredFile(key=key, sha256=file.sha256)
        else:
            lost[name] = file
    if changed := {recorded[n].key: file for n, file in documents.items() if file != recorded[n]}:
        async with database.begin() as tx:
            await restored_files.repoint(tx, protocol.agenda_id, changed)
    return lost


async def restored_proof(
    database: Database, files: FileStore, output: OutputFolder, protocol: StoredProtocol
) -> Proof:
    """A version's signatures. Their files are restored if need be, or left out with a warning."""
    async with database.read_only() as tx:
        proof = await signatures.proof_of(tx, protocol)
    lost = await restore_copies(files, proof.files, output.root, output.folder_of(protocol.version))
    if lost:
        warn_of_lost(protocol.version, lost)
    return Proof(proof.signatures, {n: f for n, f in proof.files.items() if n not in lost})


async def restore_copies(
    files: FileStore, wanted: dict[str, StoredFile], *folders: Path
) -> dict[str, StoredFile]:
    """Puts lost files back from copies of the same name in `folders`. Returns those still lost."""
    lost = await lost_documents(files, wanted)
    for name, folder in product(list(lost), folders):
        copy = folder / name
        if name in lost and copy.is_file() and digest_of_file(copy) == lost[name].sha256:
            await files.restore(lost.pop(name).key, copy, copy.name)
    return lost


async def lost_documents(
    files: FileStore, documents: dict[str, StoredFile]
) -> dict[str, StoredFile]:
    lost = await verified.lost_among(documents, lambda _, file: verified.verify(files, file))
    return {name: documents[name] for name in lost}


def _with_hash(output: OutputFolder, name: str, file: StoredFile) -> StoredFile:
    """Adds the hash that release 1.0.0 kept only in the manifest, unless the file is damaged."""
    if not file.sha256 and output.is_unedited(name) and _is_whole(output.root / name):
        return StoredFile(key=file.key, sha256=output.manifest.written[name][0])
    return file


def _is_whole(path: Path) -> bool:
    with path.open("rb") as file:
        return is_whole(file)
