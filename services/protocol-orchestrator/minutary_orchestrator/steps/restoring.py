"""Checking the stored files of earlier versions, and putting back those that are lost.

A lost file is made again from the snapshot and templates that it was first made from. It is put
back only if the bytes have the recorded hash, so a version never changes.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

import structlog

from minutary.documents import jobs
from minutary.documents.extract_builder import ExtractBuilder, open_snapshot
from minutary.documents.snapshot import Snapshot
from minutary.errors import ErrorCode, Refusal
from minutary.files.verified import FileLost, lost_among
from minutary.meeting import Kind
from minutary.record import Part, StoredProtocol
from minutary.runtime.concurrency import concurrently
from minutary.store import restored_files
from minutary.store.database import Database
from minutary.stored_file import StoredFile, digest_of_file
from minutary_orchestrator.steps.merging import LostBlocks, write_protocol

log = structlog.get_logger()

AT_ONCE = 8
# These say nothing of whether the file can be made again, so they fail the task as usual.
_OF_THE_STORE = ErrorCode.STORAGE_FULL, ErrorCode.FORBIDDEN, ErrorCode.DEPENDENCY_UNAVAILABLE
_OF_A_LOST_FILE = ErrorCode.SOURCE_NOT_FOUND, ErrorCode.SOURCE_CHANGED


class Restorer:
    """`maker` is the task's own. It stands in where a version's snapshot or drafts are lost."""

    def __init__(self, database: Database, agenda_id: UUID, maker: ExtractBuilder) -> None:
        self._database, self._agenda_id = database, agenda_id
        self._maker, self._files = maker, maker.files
        self._checked: set[str] = set()
        self.lost: set[str] = set()
        """The keys of the files that could not be restored."""
        self.restored: set[str] = set()
        self.changed: dict[str, StoredFile] = {}
        """By old key, the files that have a new key now, or a hash that was not known."""
        self.lost_drafts: dict[str, Refusal] = {}
        """By the key of a file, the loss of the task's draft that it would be made from."""

    async def ensure(self, files: Iterable[StoredFile]) -> None:
        """Verify these files, and restore those that are lost if it can be done."""
        if lost := await self._verify(files):
            async with self._database.read_only() as tx:
                versions = await restored_files.all_versions(tx, self._agenda_id)
            await self._restore(versions, lost)

    async def check_snapshots(self, snapshots: Iterable[StoredFile]) -> None:
        """Verify these. No snapshot can be restored: each holds its own task's number."""
        for file in snapshots:
            try:
                await (
                    self._files.verify(file)
                    if file.sha256
                    else self._files.load_model(file, Snapshot)
                )
            except FileLost:
                self.lost.add(file.key)

    async def _verify(self, files: Iterable[StoredFile]) -> set[str]:
        """Each file is read once. Returns the keys of those newly found lost."""
        unchecked = {file.key: file for file in files if file.key not in self._checked}
        self._checked |= unchecked.keys()

        async def verify(key: str, file: StoredFile) -> None:
            if (found := await self._files.verify(file)) != file:
                self.changed[key] = found

        lost = set(await lost_among(unchecked, verify))
        self.lost |= lost
        return lost

    async def _restore(self, versions: list[StoredProtocol], lost: set[str]) -> None:
        # With no recorded hash, nothing could show that the bytes are the same.
        editions = [version.edition for version in versions]
        protocols = {e.file_key for e in editions if e.file_key in lost and e.file_sha256}
        blocks = (p.piece.block for e in editions if e.file_key in protocols for p in e.parts)
        wanted = lost | await self._verify(blocks)
        for version in versions:
            parts = [part for part in version.edition.parts if _restorable(part, wanted)]
            has_protocol = version.edition.file_key in protocols
            if not (parts or has_protocol):
                continue
            # A piece is made again as its first version made it.
            wanted -= {file.key for part in parts for file in part.piece.files}
            makers = [maker async for maker in self._makers(version)]
            await concurrently(partial(self._restore_piece, makers), parts, AT_ONCE)
            if has_protocol:
                await self._restore_protocol(makers, version)

    async def _makers(self, version: StoredProtocol) -> AsyncIterator[ExtractBuilder]:
        """The version's, with the task's copy of a draft that they share; then the task's."""
        try:
            snapshot, kit = await open_snapshot(self._files, version.edition.snapshot)
        except FileLost:
            log.warning("a version's snapshot is lost", version=version.version)
        else:
            ours = {file.sha256: file for file in self._maker.snapshot.files.values()}
            files = {name: ours.get(file.sha256, file) for name, file in snapshot.files.items()}
            yield replace(
                self._maker, snapshot=snapshot.model_copy(update={"files": files}), kit=kit
            )
        yield self._maker

    async def _restore_piece(self, makers: list[ExtractBuilder], part: Part) -> None:
        piece = part.piece
        for maker, position in _places_of(part, makers):
            prkk = maker.snapshot.meeting.questions[position].kind is Kind.PRKK
            with self._trying(maker, piece.files) as folder:
                job = jobs.cut_block if prkk else jobs.make_extract
                made = await maker.write_piece(job, position, corrected=False, folder=folder)
                await self._put_back(piece.extract, made.extract.path, "extract.docx")
                await self._put_back(piece.block, made.block.path, "block.bin")
            if not _restorable(part, self.lost):
                return

    async def _restore_protocol(
        self, makers: list[ExtractBuilder], version: StoredProtocol
    ) -> None:
        edition = version.edition.repointed(self.changed)
        for maker in makers:
            same_meeting = maker.snapshot.content_fingerprint == edition.content_fingerprint
            if same_meeting and edition.file_key in self.lost:
                with self._trying(maker, [edition.file]) as folder:
                    await write_protocol(maker, edition.parts, folder / "protocol.docx")
                    await self._put_back(edition.file, folder / "protocol.docx", "protocol.docx")

    async def _put_back(self, file: StoredFile, remade: Path, name: str) -> None:
        if file.key in self.lost and await asyncio.to_thread(digest_of_file, remade) == file.sha256:
            key = await self._files.restore(file.key, remade, name)
            self.lost.remove(file.key)
            self.restored.add(file.key)
            if key != file.key:
                self.changed[file.key] = StoredFile(key=key, sha256=file.sha256)
            log.warning("a lost file was restored", key=file.key)

    @contextmanager
    def _trying(self, maker: ExtractBuilder, files: Iterable[StoredFile]) -> Iterator[Path]:
        """A folder to make `files` in. A refusal leaves them lost."""
        try:
            with TemporaryDirectory(prefix="minutary-restoring-") as scratch:
                yield Path(scratch)
        except Refusal as refusal:
            if refusal.code in _OF_THE_STORE:
                raise
            log.warning("a lost file could not be made again", errorCode=refusal.code.value)
            of_a_draft = refusal.code in _OF_A_LOST_FILE and not isinstance(refusal, LostBlocks)
            if of_a_draft and maker is self._maker:
                self.lost_drafts |= {file.key: refusal for file in files}


def _restorable(part: Part, lost: set[str]) -> bool:
    return any(file.key in lost and file.sha256 for file in part.piece.files)


def _places_of(part: Part, makers: list[ExtractBuilder]) -> Iterator[tuple[ExtractBuilder, int]]:
    """Each maker whose meeting has this question, and its position there."""
    for maker in makers:
        for position, question in enumerate(maker.snapshot.meeting.questions):
            if question.key == part.question_key:
                yield maker, position
