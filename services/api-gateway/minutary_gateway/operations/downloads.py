"""A protocol's files, as Word or PDF, and an uploaded meeting's own. Each download is logged."""

import asyncio
import zipfile
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, ParamSpec, TypeVar
from uuid import UUID

import structlog

from minutary.concurrently import concurrently
from minutary.files.port import FileStore
from minutary.meeting import file_name, write_meeting
from minutary.requester import acting_for
from minutary_gateway.access import Caller
from minutary_gateway.operations.protocols import Protocols, audit
from minutary_gateway.operations.uploading import Uploading
from minutary_gateway.rejection import not_found

log = structlog.get_logger()

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

ZIP = "application/zip"
CONVERSIONS_AT_ONCE = 2
FILES_AT_ONCE = 16
_PIECE = 1024 * 1024


class Format(StrEnum):
    DOCX = "docx"
    PDF = "pdf"


MEDIA_TYPES = {
    Format.DOCX: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    Format.PDF: "application/pdf",
}


@dataclass(frozen=True)
class Download:
    name: str
    media_type: str
    content: AsyncIterator[bytes]


@dataclass(frozen=True)
class Downloads:
    protocols: Protocols
    uploading: Uploading
    files: FileStore
    _office: asyncio.Semaphore = field(
        default_factory=lambda: asyncio.Semaphore(CONVERSIONS_AT_ONCE)
    )

    async def protocol(
        self, caller: Caller, protocol_id: UUID, form: Format = Format.DOCX
    ) -> Download:
        protocol = await self.protocols.stored(caller, protocol_id)
        content = await self._document(protocol.edition.file_key, form)
        audit("downloaded", caller, protocol, document="protocol", format=form.value)
        return Download(f"protocol-v{protocol.version}.{form}", MEDIA_TYPES[form], content)

    async def extract(
        self, caller: Caller, protocol_id: UUID, number: str, form: Format = Format.DOCX
    ) -> Download:
        protocol = await self.protocols.stored(caller, protocol_id)
        part = next((part for part in protocol.edition.parts if part.number == number), None)
        if part is None:
            raise not_found(f'This protocol has no question "{number}".')
        content = await self._document(part.piece.extract_key, form)
        audit(
            "downloaded", caller, protocol, document="extract", format=form.value, question=number
        )
        return Download(f"extract-{file_name(number)}.{form}", MEDIA_TYPES[form], content)

    async def archive(
        self, caller: Caller, protocol_id: UUID, form: Format = Format.DOCX
    ) -> Download:
        """What `minutary generate` writes. It is packed first, so that it is whole or an error."""
        protocol = await self.protocols.stored(caller, protocol_id)
        keys = protocol.edition.keys_by_stem
        with TemporaryDirectory(prefix="minutary-archive-") as scratch:
            paths = await self._gather(list(keys.values()), Path(scratch), form)
            entries = {f"{stem}.{form}": path for stem, path in zip(keys, paths, strict=True)}
            record = protocol.record.model_dump_json(indent=2)
            packed = await asyncio.to_thread(_pack, entries, "protocol.json", record)
        audit("downloaded", caller, protocol, document="archive", format=form.value)
        return Download(f"protocol-v{protocol.version}.zip", ZIP, _read_out(packed))

    async def folder(self, caller: Caller, agenda_id: UUID) -> Download:
        """The latest revision as a meeting's folder, to be edited and uploaded again."""
        number, revision = await self.uploading.latest(caller, agenda_id)
        keys = [file.key for file in revision.by_path.values()]
        with TemporaryDirectory(prefix="minutary-folder-") as scratch:
            paths = await self._gather(keys, Path(scratch), Format.DOCX)
            entries = dict(zip(revision.by_path, paths, strict=True))
            typed = await asyncio.to_thread(write_meeting, revision.meeting)
            packed = await asyncio.to_thread(_pack, entries, "meeting.yaml", typed)
        with acting_for(caller.name, agenda_id=agenda_id):
            log.info("downloaded", document="folder", revision=number)
        return Download(f"meeting-{file_name(revision.meeting.number)}.zip", ZIP, _read_out(packed))

    async def _document(self, key: str, form: Format) -> AsyncIterator[bytes]:
        if form is Format.PDF:
            from minutary.documents import office

            return _whole(await self._convert(office.to_pdf, await self.files.load(key)))
        # The first piece is read now, while a failure can still be answered as an error.
        pieces = self.files.stream(key)
        return _resumed(await anext(pieces, b""), pieces)

    async def _gather(self, keys: list[str], folder: Path, form: Format) -> list[Path]:
        async def fetch(place: int) -> Path:
            path = folder / f"{place}.docx"
            await asyncio.to_thread(path.write_bytes, await self.files.load(keys[place]))
            return path

        paths = await concurrently(fetch, range(len(keys)), FILES_AT_ONCE)
        if form is Format.DOCX:
            return paths
        from minutary.documents import office

        return await self._convert(office.to_pdfs, paths, folder)

    async def _convert(
        self, convert: Callable[Arguments, Result], *args: Arguments.args, **named: Arguments.kwargs
    ) -> Result:
        async with self._office:
            return await asyncio.to_thread(convert, *args, **named)


def _pack(entries: dict[str, Path], text_name: str, text: str) -> IO[bytes]:
    packed = TemporaryFile()  # noqa: SIM115 - it has no name, so it is gone once closed or dropped
    # Word files and PDFs are compressed already.
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_STORED) as archive:
        for name, path in entries.items():
            archive.write(path, name)
        archive.writestr(text_name, text)
    packed.seek(0)
    return packed


async def _read_out(file: IO[bytes]) -> AsyncIterator[bytes]:
    with file:
        while piece := await asyncio.to_thread(file.read, _PIECE):
            yield piece


async def _whole(content: bytes) -> AsyncIterator[bytes]:
    yield content


async def _resumed(first: bytes, rest: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    yield first
    async for piece in rest:
        yield piece
