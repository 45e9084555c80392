"""Adds signatures to an output folder's version, in its own store or on its server."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path
from typing import Protocol
from uuid import UUID

from minutary.client import Client
from minutary.errors import ErrorCode, Problems
from minutary.files.directory import DirectoryStore
from minutary.proof.checksums import with_checksums
from minutary.proof.signed_version import SignedVersion, copies_of, require_finalized
from minutary.record import RECORD, ProtocolRecord
from minutary.signature import Signature
from minutary.signing import jobs
from minutary.signing.refusals import too_large
from minutary.signing.settings import SignatureSettings
from minutary.workers.pool import Pool, PoolSettings
from minutary.workers.temporary import own_temporary_folder
from minutary_cli.generating.current_version import restored_protocol, unedited_output
from minutary_cli.generating.local_pdfs import store_folders_pdfs
from minutary_cli.generating.local_user import local_user
from minutary_cli.generating.output import OutputFolder
from minutary_cli.generating.remote import write_remote_version
from minutary_cli.generating.versions import write_version
from minutary_cli.wiring.embedded import embedded_database


def sign_output(
    out: Path, certificate: Path, ask_password: Callable[[], str], token: str | None
) -> list[Signature]:
    """Signs each PDF that this certificate has not signed. The key never leaves this machine."""
    settings = SignatureSettings()
    certificate.stat()
    with _opened(out, token, settings) as (output, version):
        given = settings.certificate_password
        key = jobs.SigningKey(certificate, given.get_secret_value() if given else ask_password())
        jobs.sign_pdfs([], key, output.scratch, settings)  # A wrong password is told at once.
        record = version.write(pdf=True)
        if boxes := [each for each in record.warnings if each.code == ErrorCode.FONT_MISSING]:
            raise Problems(boxes)  # Once signed, such a PDF could never be mended.
        copies = copies_of(_pdfs_of(record), record.signatures)
        sources = [[output.root / name for name in each] for each in copies]
        added = version.attach(jobs.sign_pdfs(sources, key, output.scratch, settings))
        version.write(pdf=False)
        earlier = {each.id for each in record.signatures}
        return [each for each in added if each.id not in earlier]


def attach_to_output(out: Path, files: Sequence[Path], token: str | None) -> list[Signature]:
    with _opened(out, token, SignatureSettings(), files) as (output, version):
        added = version.attach(files)
        # A PDF that was signed in place is stored now, and the folder gets its own back.
        for name in set(output.edited()) & {each.document for each in added}:
            (output.root / name).unlink()
        version.write(pdf=False)
        return added


class _Version(Protocol):
    def write(self, *, pdf: bool) -> ProtocolRecord:
        """Brings the folder up to date with the store."""

    def attach(self, files: Sequence[Path]) -> list[Signature]: ...


def _pdfs_of(record: ProtocolRecord) -> list[str]:
    others = "signatures/", "attachments/"
    return [name for name in record.files if name.endswith(".pdf") and not name.startswith(others)]


@contextmanager
def _opened(
    out: Path, token: str | None, settings: SignatureSettings, attached: Sequence[Path] = ()
) -> Iterator[tuple[OutputFolder, _Version]]:
    with own_temporary_folder(), unedited_output(out, but=attached) as (output, protocol_id):
        if server := output.manifest.server:
            with Client(server, token) as client:
                yield output, _RemoteVersion(output, client, protocol_id)
        else:
            yield output, _LocalVersion(output, protocol_id, settings)


def _remade(output: OutputFolder) -> set[str]:
    """The questions that the folder's record shows as made anew, which signing doesn't change."""
    if not (output.root / RECORD).exists():
        return set()
    shown = ProtocolRecord.model_validate_json((output.root / RECORD).read_bytes())
    return {each.number for each in shown.questions if not each.reused}


class _RemoteVersion:
    def __init__(self, output: OutputFolder, client: Client, protocol_id: UUID) -> None:
        self._output, self._client = output, client
        self._record = client.record(protocol_id).with_remade(_remade(output))
        require_finalized(self._record)

    def write(self, *, pdf: bool) -> ProtocolRecord:
        return write_remote_version(self._client, self._record, self._output, pdf=pdf)

    def attach(self, files: Sequence[Path]) -> list[Signature]:
        protocol_id = self._record.protocol_id
        return [each for file in files for each in self._client.add_signature(protocol_id, file)]


class _LocalVersion:
    def __init__(
        self, output: OutputFolder, protocol_id: UUID, settings: SignatureSettings
    ) -> None:
        self._output, self._protocol_id, self._settings = output, protocol_id, settings

    def write(self, *, pdf: bool) -> ProtocolRecord:
        async def write(pool: Pool | None) -> ProtocolRecord:
            async with self._stored() as it:
                output, remade = self._output, _remade(self._output)
                return await write_version(it.database, it.files, output, it.protocol, remade, pool)

        with closing(Pool(PoolSettings())) as pool:  # Its workers start only if a PDF is missing.
            return asyncio.run(write(pool if pdf else None))

    def attach(self, files: Sequence[Path]) -> list[Signature]:
        async def attach() -> list[Signature]:
            async with self._stored() as it:
                await store_folders_pdfs(it.database, it.files, self._output, it.protocol)
                if largest > await it.most_bytes():
                    raise too_large(self._settings.max_signature_bytes)
                return await it.attach(files, local_user(), self._output.scratch)

        largest = max((file.stat().st_size for file in files), default=0)
        return asyncio.run(attach())

    @asynccontextmanager
    async def _stored(self) -> AsyncIterator[SignedVersion]:
        async with embedded_database(self._output.state) as database:
            protocol = await restored_protocol(database, self._output, self._protocol_id)
            require_finalized(protocol)
            files = DirectoryStore(self._output.store_folder)
            protocol = await with_checksums(database, files, protocol)
            yield SignedVersion(database, files, protocol, self._settings, asyncio.to_thread)
