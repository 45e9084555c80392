"""Prepares the downloads of a protocol's files, as Word or PDF.

A download is verified and written to a temporary file before its first byte is sent, so it is whole
or an error. Cancelling the call stops the work. It is logged once it has all been sent.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import IO
from uuid import UUID

from minutary.documents.audience import Audience
from minutary.documents.extract_ordering import ExtractOrdering, places_of
from minutary.errors import ErrorCode, Problem, Problems, Refusal, disk_full
from minutary.files import verified
from minutary.files.port import FileStore
from minutary.locales.messages import message
from minutary.meeting import file_name
from minutary.proof.stored_pdfs import StoredPdfs
from minutary.record import PROTOCOL, PUBLIC_EDITION, RECORD, StoredProtocol, pdf_name
from minutary.store import signatures
from minutary.store.agendas import AgendaParticulars
from minutary.stored_file import StoredFile, digest_of_file
from minutary_gateway.access import Caller
from minutary_gateway.operations import spooling
from minutary_gateway.operations.protocols import Protocols, audit
from minutary_gateway.operations.workers import Workers
from minutary_gateway.rejection import Rejection, rejecting

ZIP = "application/zip"
NAME_PART_BYTES = 64
"""Three such parts leave a download's name within the 255 bytes that file systems allow."""

Warnings = tuple[Problem, ...]


class Format(StrEnum):
    DOCX = "docx"
    PDF = "pdf"


MEDIA_TYPES: dict[str, str] = {
    Format.DOCX: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    Format.PDF: "application/pdf",
}

_STATUS_OF_REFUSED_EXTRACT = {
    ErrorCode.INVALID_REQUEST: HTTPStatus.BAD_REQUEST,
    ErrorCode.NOT_FOUND: HTTPStatus.NOT_FOUND,
    ErrorCode.CONFLICT: HTTPStatus.CONFLICT,
    ErrorCode.TEMPLATE_ERROR: HTTPStatus.CONFLICT,
}


@dataclass(frozen=True)
class Download:
    name: str
    media_type: str
    file: IO[bytes]
    """A temporary file, which reading `content` closes."""
    audit: Callable[[str], None]
    """Logs an event about this download."""
    warnings: Warnings = ()
    """The warnings of making it on request, or of converting it to PDF."""

    @property
    def size(self) -> int:
        return spooling.size_of(self.file)

    async def content(self) -> AsyncIterator[bytes]:
        left = self.size
        self.file.seek(0)
        try:
            while piece := await asyncio.to_thread(self.file.read, spooling.PIECE):
                left -= len(piece)
                # Before the last piece: a client that has it may hang up, which ends this loop.
                if not left:
                    self.audit("downloaded")
                yield piece
        finally:
            self.file.close()
            if left:
                self.audit("download broken off")


@dataclass(frozen=True)
class Downloads:
    protocols: Protocols
    files: FileStore
    workers: Workers

    async def protocol(
        self, caller: Caller, protocol_id: UUID, form: Format = Format.DOCX, public: bool = False
    ) -> Download:
        """With no question restricted, the protocol is its own `public` edition."""
        protocol = await self.protocols.stored(caller, protocol_id)
        document = PUBLIC_EDITION if public and protocol.edition.public_file else PROTOCOL
        file, warnings = await self._document(protocol, document, form)
        stem = document.removesuffix(".docx")
        logged = _auditor(caller, protocol, document=stem, format=form.value)
        name = await self.name(protocol, stem, form)
        return Download(name, MEDIA_TYPES[form], file, logged, warnings)

    async def extract(
        self, caller: Caller, protocol_id: UUID, number: str, form: Format = Format.DOCX
    ) -> Download:
        protocol = await self.protocols.stored(caller, protocol_id)
        with rejecting(_STATUS_OF_REFUSED_EXTRACT):
            (place,) = places_of(protocol.edition, [number])
        name = protocol.edition.parts[place].extract_name
        file, warnings = await self._document(protocol, name, form)
        logged = _auditor(caller, protocol, document="extract", format=form.value, question=number)
        name = await self.name(protocol, f"extract-{_short(number)}", form)
        return Download(name, MEDIA_TYPES[form], file, logged, warnings)

    async def extract_of(
        self,
        caller: Caller,
        protocol_id: UUID,
        numbers: Sequence[str],
        audience: Audience = Audience.MEMBER,
        form: Format = Format.DOCX,
    ) -> Download:
        """Makes one extract for these questions."""
        protocol = await self.protocols.stored(caller, protocol_id)
        return await self.prepare_extract(protocol, numbers, audience, form, caller)

    async def prepare_extract(
        self,
        protocol: StoredProtocol,
        numbers: Sequence[str],
        audience: Audience,
        form: Format,
        caller: Caller,
    ) -> Download:
        """As `extract_of`, but it checks no rights. `caller` is whom the log names."""
        ordering = ExtractOrdering(self.files, self.workers.uploads, self.protocols.backend.limits)
        with scratch_folder() as folder:
            path = folder / "extract.docx"
            async with self.workers.turn(caller):
                with rejecting(_STATUS_OF_REFUSED_EXTRACT):
                    warnings = await ordering.write(protocol.edition, numbers, audience, path)
            if form is Format.PDF:
                pdfs, of_pdf = await self.pdfs(protocol, {path.name: path}, folder)
                (path,), warnings = pdfs.values(), [*warnings, *of_pdf]
            file = await spooling.copied(path)
        asked = {"question": ", ".join(numbers), "audience": audience.value, "format": form.value}
        logged = _auditor(caller, protocol, document="extract", **asked)
        kind = "-outsider" if audience is Audience.OUTSIDER else ""
        stem = f"extract-{_short('+'.join(dict.fromkeys(numbers)))}{kind}"
        name = await self.name(protocol, stem, form)
        return Download(name, MEDIA_TYPES[form], file, logged, tuple(warnings))

    async def archive(
        self, caller: Caller, protocol_id: UUID, form: Format = Format.DOCX
    ) -> Download:
        """Zips the documents, attachments and record, as `minutary generate` writes them."""
        protocol = await self.protocols.stored(caller, protocol_id)
        with scratch_folder() as folder:
            async with self.protocols.backend.database.read_only() as tx:
                proof = await signatures.proof_of(tx, protocol)
            documents = protocol.edition.documents
            entries, warnings = await self._fetch_documents(protocol, list(documents), folder, form)
            # A signature can't be checked without what it signs, whichever format was asked for.
            signed = {each.document for each in proof.signatures}
            others = {n: file for n, file in documents.items() if n in signed} | proof.files
            others |= protocol.edition.attachments
            missing = {name: file for name, file in others.items() if name not in entries}
            entries |= await self.fetch(protocol, missing, folder)
            hashes = {n: await asyncio.to_thread(digest_of_file, p) for n, p in entries.items()}
            record = protocol.record.holding(hashes).with_signatures(proof.signatures)
            record = record.model_copy(update={"warnings": (*record.warnings, *warnings)})
            texts = {RECORD: record.model_dump_json(indent=2)}
            file = await spooling.zipped(entries, texts)
        logged = _auditor(caller, protocol, document="archive", format=form.value)
        return Download(await self.name(protocol, "protocol", "zip"), ZIP, file, logged, warnings)

    async def name(self, protocol: StoredProtocol, document: str, extension: str) -> str:
        """As in `protocol-Credit Committee-7_2026-2026-04-18-v1.docx`."""
        labels = name_parts(await self.protocols.heading(protocol.protocol_id))
        return "-".join([document, *labels, f"v{protocol.version}.{extension}"])

    async def _document(
        self, protocol: StoredProtocol, name: str, form: Format
    ) -> tuple[IO[bytes], Warnings]:
        with scratch_folder() as folder:
            paths, warnings = await self._fetch_documents(protocol, [name], folder, form)
            (path,) = paths.values()
            return await spooling.copied(path), warnings

    async def _fetch_documents(
        self, protocol: StoredProtocol, names: list[str], folder: Path, form: Format
    ) -> tuple[dict[str, Path], Warnings]:
        """Fetches a version's documents into `folder`, in `form`. Returns their paths by name."""
        documents = protocol.edition.documents
        paths = await self.fetch(protocol, {name: documents[name] for name in names}, folder)
        return (paths, ()) if form is Format.DOCX else await self.pdfs(protocol, paths, folder)

    async def fetch(
        self, protocol: StoredProtocol, files: Mapping[str, StoredFile], folder: Path
    ) -> dict[str, Path]:
        """Fetches and verifies some of a version's files. Returns their paths by name."""
        paths = numbered_paths(list(files), Path(mkdtemp(dir=folder)))
        await self.protocols.read_files(
            protocol, files, lambda name, file: verified.download(self.files, file, paths[name])
        )
        return paths

    async def pdfs(
        self, protocol: StoredProtocol, documents: Mapping[str, Path], folder: Path
    ) -> tuple[dict[str, Path], Warnings]:
        """The stored PDFs of these Word files, by their own names. Missing ones are made."""
        database = self.protocols.backend.database
        stored = StoredPdfs(database, self.files, protocol.agenda_id)
        made = await stored.of(documents, folder, self.workers.converter)
        if made.problems:
            first = Problems(made.problems)
            hung = first.code is ErrorCode.TIMED_OUT
            status = HTTPStatus.GATEWAY_TIMEOUT if hung else HTTPStatus.BAD_GATEWAY
            raise Rejection(status, first.code, first.message, made.problems)
        return {pdf_name(name): path for name, path in made.pdfs.items()}, tuple(made.warnings)


def _auditor(caller: Caller, protocol: StoredProtocol, **details: str) -> Callable[[str], None]:
    return partial(audit, caller=caller, protocol=protocol, **details)


def name_parts(heading: AgendaParticulars | None) -> list[str]:
    """The parts of a file's name that say which meeting it is of."""
    if heading is None:
        return []
    fields = (name for name in ("committee", "number", "date") if name not in heading.blank)
    return [_short(str(getattr(heading, name))) for name in fields]


def _short(text: str) -> str:
    return file_name(text.encode()[:NAME_PART_BYTES].decode(errors="ignore").strip())


def numbered_paths(names: list[str], folder: Path) -> dict[str, Path]:
    """A path for each name, with none of a user's text in it."""
    return {name: folder / f"{place}.docx" for place, name in enumerate(names)}


@contextmanager
def scratch_folder() -> Iterator[Path]:
    try:
        with TemporaryDirectory(prefix="minutary-download-") as scratch:
            yield Path(scratch)
    except OSError as error:
        if not disk_full(error):
            raise
        text = message(
            "api.no_room_for_download",
            "The gateway has no room for the download in its temporary folder.",
        )
        raise Refusal(ErrorCode.STORAGE_FULL, text) from error
