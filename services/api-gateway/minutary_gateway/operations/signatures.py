"""Lists, takes and hands out a finalized version's signatures, and applies the seal."""

import asyncio
from collections.abc import AsyncIterable, Sequence
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from uuid import UUID

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message
from minutary.proof.checksums import with_checksums
from minutary.proof.signed_version import SignedVersion, copies_of, require_finalized
from minutary.record import StoredProtocol
from minutary.signature import Signature, SignatureFormat, Signatures
from minutary.signing import jobs
from minutary.signing.refusals import too_large
from minutary.signing.settings import SignatureSettings
from minutary.store import signatures
from minutary.store.signatures import Proof
from minutary_gateway.access import Caller
from minutary_gateway.operations import spooling
from minutary_gateway.operations.downloads import Download, Downloads, scratch_folder
from minutary_gateway.operations.protocols import Protocols, audit
from minutary_gateway.rejection import not_found, rejecting

SEALED_AT_ONCE = 25
MEDIA_TYPES = {
    SignatureFormat.PADES: "application/pdf",
    SignatureFormat.CMS: "application/pkcs7-signature",
}
_STATUS_BY_CODE = {
    ErrorCode.CONFLICT: HTTPStatus.CONFLICT,
    ErrorCode.LIMIT_EXCEEDED: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    ErrorCode.SIGNATURE_REFUSED: HTTPStatus.UNPROCESSABLE_ENTITY,
}


@dataclass(frozen=True)
class Signing:
    protocols: Protocols
    downloads: Downloads
    settings: SignatureSettings

    async def signatures(self, caller: Caller, protocol_id: UUID) -> Signatures:
        protocol = await self.protocols.stored(caller, protocol_id)
        return Signatures(items=(await self._proof(protocol)).signatures)

    async def attach(
        self, caller: Caller, protocol_id: UUID, content: AsyncIterable[bytes]
    ) -> Signatures:
        """Takes a signed PDF or a detached signature. Returns the signatures in it."""
        with rejecting(_STATUS_BY_CODE), scratch_folder() as folder:
            protocol = await self._to_be_signed(caller, protocol_id)
            version, upload = self._version(caller, protocol, 1), folder / "upload"
            await self._receive(content, upload, await version.most_bytes())
            added = await version.attach([upload], caller.name, folder)
        _audit("signature added", caller, protocol, added)
        return Signatures(items=tuple(added))

    async def seal(self, caller: Caller, protocol_id: UUID) -> Signatures:
        """Seals each PDF that lacks the seal, and returns all the version's signatures."""
        with rejecting(_STATUS_BY_CODE):
            protocol = await self._to_be_signed(caller, protocol_id)
            key, names = self._seal(), list(protocol.edition.documents)
            for start in range(0, len(names), SEALED_AT_ONCE):
                await self._seal_some(caller, protocol, names[start : start + SEALED_AT_ONCE], key)
        return Signatures(items=(await self._proof(protocol)).signatures)

    async def file(self, caller: Caller, protocol_id: UUID, signature_id: str) -> Download:
        """The signed PDF or the detached signature, as it was sent."""
        protocol = await self.protocols.stored(caller, protocol_id)
        proof = await self._proof(protocol)
        found = next((each for each in proof.signatures if each.id == signature_id), None)
        if found is None:
            raise not_found(
                message("api.signature_not_found", "This protocol has no such signature.")
            )
        with scratch_folder() as folder:
            wanted = {found.file: proof.files[found.file]}
            paths = await self.downloads.fetch(protocol, wanted, folder)
            file = await spooling.copied(paths[found.file])
        logged = partial(audit, caller=caller, protocol=protocol, document="signature")
        stem, _, extension = PurePosixPath(found.file).name.rpartition(".")
        name = await self.downloads.name(protocol, stem, extension)
        return Download(name, MEDIA_TYPES[found.format], file, logged)

    async def _seal_some(
        self, caller: Caller, protocol: StoredProtocol, names: list[str], key: jobs.SigningKey
    ) -> None:
        version, documents = self._version(caller, protocol, len(names)), protocol.edition.documents
        with scratch_folder() as folder:
            words = await self.downloads.fetch(protocol, {n: documents[n] for n in names}, folder)
            paths, warnings = await self.downloads.pdfs(protocol, words, folder)
            if warnings:  # Once sealed, a PDF with empty boxes could never be mended.
                raise Refusal(ErrorCode.CONFLICT, warnings[0].message)
            proof = await self._proof(protocol)
            copies = copies_of(paths, proof.signatures)
            earlier = {name: proof.files[name] for _, *signed in copies for name in signed}
            paths |= await self.downloads.fetch(protocol, earlier, folder)
            sources = [[paths[name] for name in each] for each in copies]
            if sealed := await version.run(jobs.sign_pdfs, sources, key, folder, self.settings):
                added = await version.attach(sealed, caller.name, folder)
                _audit("protocol sealed", caller, protocol, added)

    def _seal(self) -> jobs.SigningKey:
        file, password = self.settings.seal_certificate, self.settings.seal_password
        if file is None:
            text = message(
                "api.no_seal", "This gateway has no seal: MINUTARY_SEAL_CERTIFICATE is not set."
            )
            raise Refusal(ErrorCode.DEPENDENCY_UNAVAILABLE, text)
        return jobs.SigningKey(file, password.get_secret_value() if password else "")

    async def _to_be_signed(self, caller: Caller, protocol_id: UUID) -> StoredProtocol:
        protocol = await self.protocols.stored(caller, protocol_id)
        caller.require(protocol.committee_type)
        require_finalized(protocol)
        backend = self.protocols.backend
        return await with_checksums(backend.database, backend.files, protocol)

    def _version(self, caller: Caller, protocol: StoredProtocol, files: int) -> SignedVersion:
        backend = self.protocols.backend
        run = partial(self.downloads.workers.check, caller, time_factor=files)
        return SignedVersion(backend.database, backend.files, protocol, self.settings, run)

    async def _proof(self, protocol: StoredProtocol) -> Proof:
        async with self.protocols.backend.database.read_only() as tx:
            return await signatures.proof_of(tx, protocol)

    async def _receive(self, content: AsyncIterable[bytes], path: Path, most_bytes: int) -> None:
        with await asyncio.to_thread(path.open, "wb") as file:
            async for piece in content:
                if file.tell() + len(piece) > most_bytes:
                    raise too_large(self.settings.max_signature_bytes)
                await asyncio.to_thread(file.write, piece)


def _audit(
    event: str, caller: Caller, protocol: StoredProtocol, added: Sequence[Signature]
) -> None:
    for each in added:
        audit(event, caller, protocol, signatureId=each.id, status=each.status.value)
