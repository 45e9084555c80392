"""Verifies the stored files of earlier versions, and restores those that are lost.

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
from minutary_orchestrator.steps.merging import (
    ATTACHMENT,
    LostBlocks,
    fetch_blocks,
    write_protocols,
)

log = structlog.get_logger()

AT_ONCE = 8
# These say nothing of whether the file can be made again, so they fail the task as usual.
_STORE_ERRORS = ErrorCode.STORAGE_FULL, ErrorCode.FORBIDDEN, ErrorCode.DEPENDENCY_UNAVAILABLE
_LOST_FILE_ERRORS = ErrorCode.SOURCE_NOT_FOUND, ErrorCode.SOURCE_CHANGED


class Restorer:
    """Restores lost files. The task's `builder` stands in where a version's sources are lost."""

    def __init__(self, database: Database, agenda_id: UUID, builder: ExtractBuilder) -> None:
        self._database, self._agenda_id = database, agenda_id
        self._builder, self._files = builder, builder.files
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
        """Verifies snapshots. A lost one can't be restored: it held its task's sequence number."""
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
        """Verifies the files not yet checked, and returns the keys of the lost ones."""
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
        protocols = {e.file_key for e in editions if _any_restorable(e.protocols.values(), lost)}
        blocks = (p.piece.block for e in editions if e.file_key in protocols for p in e.parts)
        wanted = lost | await self._verify(blocks)
        for version in versions:
            await self._restore_attachments(version.edition.attachments.values())
            parts = [part for part in version.edition.parts if _restorable(part, wanted)]
            has_protocol = version.edition.file_key in protocols
            if not (parts or has_protocol):
                continue
            # A piece is made again as its first version made it.
            wanted -= {file.key for part in parts for file in part.piece.files}
            builders = [builder async for builder in self._builders(version)]
            await concurrently(partial(self._restore_piece, builders), parts, AT_ONCE)
            if has_protocol:
                await self._restore_protocol(builders, version)

    async def _builders(self, version: StoredProtocol) -> AsyncIterator[ExtractBuilder]:
        """Yields the version's own builder, using the task's copies of drafts; then the task's."""
        try:
            snapshot, templates = await open_snapshot(self._files, version.edition.snapshot)
        except FileLost:
            log.warning("a version's snapshot is lost", version=version.version)
        else:
            ours = {file.sha256: file for file in self._builder.snapshot.files.values()}
            files = {name: ours.get(file.sha256, file) for name, file in snapshot.files.items()}
            yield replace(
                self._builder,
                snapshot=snapshot.model_copy(update={"files": files}),
                templates=templates,
            )
        yield self._builder

    async def _restore_piece(self, builders: list[ExtractBuilder], part: Part) -> None:
        piece = part.piece
        for builder, position in _positions_of(part, builders):
            prkk = builder.snapshot.meeting.questions[position].kind is Kind.PRKK
            with self._remaking(builder, piece.files) as folder:
                job = jobs.cut_block if prkk else jobs.make_extract
                made = await builder.write_piece(job, position, corrected=False, folder=folder)
                await self._put_back(piece.extract, made.extract, "extract.docx")
                await self._put_back(piece.block, made.block, "block.bin")
            if not _restorable(part, self.lost):
                return

    async def _restore_protocol(
        self, builders: list[ExtractBuilder], version: StoredProtocol
    ) -> None:
        edition = version.edition.repointed(self.changed)
        for builder in builders:
            same_meeting = builder.snapshot.content_fingerprint == edition.content_fingerprint
            if same_meeting and _any_restorable(edition.protocols.values(), self.lost):
                with self._remaking(builder, edition.protocols.values()) as folder:
                    blocks = await fetch_blocks(builder.files, edition.parts, folder)
                    await write_protocols(builder, blocks, folder)
                    for name, file in edition.protocols.items():
                        await self._put_back(file, folder / name, name)

    async def _restore_attachments(self, attachments: Iterable[StoredFile]) -> None:
        """Puts back the lost ones that the task's meeting has too."""
        builder = self._builder
        ours = {file.sha256: file_id for file_id, file in builder.snapshot.files.items()}
        for file in attachments:
            if file.key in self.lost and (file_id := ours.get(file.sha256)):
                with self._remaking(builder, [file]) as folder:
                    copies = await builder.word_files([file_id], None, folder)
                    await self._put_back(file, copies.paths[file_id], ATTACHMENT)

    async def _put_back(self, file: StoredFile, remade: Path, name: str) -> None:
        if file.key in self.lost and await asyncio.to_thread(digest_of_file, remade) == file.sha256:
            key = await self._files.restore(file.key, remade, name)
            self.lost.remove(file.key)
            self.restored.add(file.key)
            if key != file.key:
                self.changed[file.key] = StoredFile(key=key, sha256=file.sha256)
            log.warning("a lost file was restored", key=file.key)

    @contextmanager
    def _remaking(self, builder: ExtractBuilder, files: Iterable[StoredFile]) -> Iterator[Path]:
        """Yields a folder to remake `files` in. A refusal is logged, and leaves them lost."""
        try:
            with TemporaryDirectory(prefix="minutary-restoring-") as scratch:
                yield Path(scratch)
        except Refusal as refusal:
            if refusal.code in _STORE_ERRORS:
                raise
            log.warning("a lost file could not be made again", errorCode=refusal.code.value)
            of_a_draft = refusal.code in _LOST_FILE_ERRORS and not isinstance(refusal, LostBlocks)
            if of_a_draft and builder is self._builder:
                self.lost_drafts |= {file.key: refusal for file in files}


def _restorable(part: Part, lost: set[str]) -> bool:
    return _any_restorable(part.piece.files, lost)


def _any_restorable(files: Iterable[StoredFile], lost: set[str]) -> bool:
    return any(file.key in lost and file.sha256 for file in files)


def _positions_of(
    part: Part, builders: list[ExtractBuilder]
) -> Iterator[tuple[ExtractBuilder, int]]:
    """Each builder whose meeting has this question, and its position there."""
    for builder in builders:
        for position, question in enumerate(builder.snapshot.meeting.questions):
            if question.key == part.question_key:
                yield builder, position
