"""Checks signature files against a finalized version, and stores them with it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from minutary.errors import ErrorCode, Refusal
from minutary.files import verified
from minutary.files.port import FileStore
from minutary.locales.messages import message
from minutary.record import ProtocolRecord, StoredProtocol, pdf_name
from minutary.signature import Signature, SignatureFormat
from minutary.signing import jobs
from minutary.signing.settings import SignatureSettings
from minutary.store import agendas, pdfs, signatures
from minutary.store.database import Database
from minutary.stored_file import StoredFile, digest_of_file

RunJob = Callable[..., Awaitable[Any]]


def require_finalized(version: ProtocolRecord | StoredProtocol) -> None:
    if not version.finalized_at:
        text = message(
            "signature.not_finalized",
            "Version {version} is not finalized. Finalize it first, and then sign it.",
            version=version.version,
        )
        raise Refusal(ErrorCode.CONFLICT, text)


def copies_of(names: Iterable[str], found: Iterable[Signature]) -> list[list[str]]:
    """For each PDF, its name and then those of its signed copies."""
    copies = {name: [name] for name in names}
    for each in found:
        if each.format is SignatureFormat.PADES and each.document in copies:
            copies[each.document].append(each.file)
    return [list(dict.fromkeys(each)) for each in copies.values()]


@dataclass(frozen=True)
class SignedVersion:
    database: Database
    files: FileStore
    protocol: StoredProtocol
    """It must be finalized, and have its checksums."""
    settings: SignatureSettings
    run: RunJob

    async def most_bytes(self) -> int:
        """The size above which a file can't be a signature of this version."""
        async with self.database.read_only() as tx:
            stored = await pdfs.of_agenda(tx, self.protocol.agenda_id)
        largest = max((each.size for each in stored.values()), default=0)
        return largest + self.settings.max_signature_bytes

    async def attach(self, uploads: Sequence[Path], user: str, scratch: Path) -> list[Signature]:
        """Checks and stores signature files. If one is refused, none is stored."""
        documents, stored_pdfs, earlier = await self._stored_files()
        signable = (
            documents | stored_pdfs | {n: f for n, f in earlier.items() if n.endswith(".pdf")}
        )
        hashes = {name: file.sha256 for name, file in signable.items()}
        candidates: list[list[str]] = await self.run(jobs.find_signed, uploads, hashes)
        paths = await self._fetch({n: signable[n] for names in candidates for n in names}, scratch)
        each_with = {
            upload: {name: paths[name] for name in names}
            for upload, names in zip(uploads, candidates, strict=True)
        }
        found: list[list[Signature]] = await self.run(
            jobs.check_signatures, each_with, self.settings
        )
        saved = [await self._save(upload, earlier.values()) for upload in uploads]
        signed = {each.document for in_file in found for each in in_file}
        async with self.database.begin() as tx:
            await agendas.lock(tx, self.protocol.agenda_id)
            for name in (name for name in stored_pdfs if name in signed):
                if not await pdfs.mark_signed(tx, self.protocol.agenda_id, stored_pdfs[name]):
                    text = message(
                        "signature.pdf_replaced",
                        "{name} has just been made again. Sign the new one.",
                        name=name,
                    )
                    raise Refusal(ErrorCode.CONFLICT, text)
            checked = zip(saved, found, strict=True)
            return await signatures.add(tx, self.protocol.protocol_id, checked, user)

    async def _stored_files(self) -> tuple[dict[str, StoredFile], ...]:
        """The version's Word files, its PDFs so far, and its signature files, each by name."""
        protocol = self.protocol
        async with self.database.read_only() as tx:
            by_hash = await pdfs.of_agenda(tx, protocol.agenda_id)
            earlier = await signatures.of_version(tx, protocol.protocol_id)
        words = protocol.edition.documents
        made = {
            pdf_name(n): by_hash[f.sha256].file for n, f in words.items() if f.sha256 in by_hash
        }
        return words, made, {each.name: each.file for each in earlier}

    async def _fetch(self, files: Mapping[str, StoredFile], scratch: Path) -> dict[str, Path]:
        folder = Path(mkdtemp(dir=scratch))
        paths = {name: folder / str(place) for place, name in enumerate(files)}
        lost = await verified.lost_among(
            files, lambda name, file: verified.download(self.files, file, paths[name])
        )
        if lost:
            raise next(iter(lost.values()))
        return paths

    async def _save(self, upload: Path, earlier: Iterable[StoredFile]) -> StoredFile:
        """A file that was sent before is not stored twice, but is put back if it was lost."""
        sha256 = await asyncio.to_thread(digest_of_file, upload)
        same = next((file for file in earlier if file.sha256 == sha256), None)
        if same is None:
            return StoredFile(key=await self.files.save(upload, "signature"), sha256=sha256)
        try:
            return await verified.verify(self.files, same)
        except verified.FileLost:
            key = await self.files.restore(same.key, upload, "signature")
            return StoredFile(key=key, sha256=sha256)
