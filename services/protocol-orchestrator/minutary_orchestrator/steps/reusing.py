"""Checks that the store still has every file that a task plans to reuse.

A lost file is restored if that can be done. Otherwise its question is planned anew, and its version
gives way to a new one; but a finalized version is never replaced, and the task says what is lost.
"""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import replace
from uuid import UUID

from minutary.documents.extract_builder import ExtractBuilder
from minutary.errors import ErrorCode, Problem, Refusal
from minutary.files.verified import listing
from minutary.locales.messages import located, message
from minutary.meeting.source_files import owner_name
from minutary.record import Piece, StoredProtocol
from minutary.store import kept_files, lost_files, restored_files
from minutary.store.database import Database
from minutary.stored_file import StoredFile
from minutary_orchestrator.saga.plan import PlannedQuestion
from minutary_orchestrator.steps.planning import ExistingRecords
from minutary_orchestrator.steps.restoring import Restorer
from minutary_orchestrator.storage import extracts

Planned = tuple[tuple[PlannedQuestion, ...], str]
"""The questions, and the fingerprint of the protocol that they will make."""


class ReuseChecker:
    def __init__(
        self, database: Database, agenda_id: UUID, records: ExistingRecords, builder: ExtractBuilder
    ) -> None:
        self._database, self._agenda_id = database, agenda_id
        self._records, self._snapshot = records, builder.snapshot
        self._restorer = Restorer(database, agenda_id, builder)
        self._versions = [each for each in (records.signed, records.current) if each]
        self._reported: set[str] = set()
        self._given_up: StoredProtocol | None = None
        self.warnings: list[Problem] = []

    async def plan(self, plan: Callable[[ExistingRecords], Planned]) -> Planned:
        """Calls `plan`, and calls it again without the records whose files are lost."""
        planned = await asyncio.to_thread(plan, self._records)
        await self._restore_reported()
        if not await self._ends_with_a_whole_version(planned[1]):
            planned = await self._without_lost(planned, plan)
        return tuple(map(self._as_found, planned[0])), planned[1]

    async def record(self, snapshot: StoredFile) -> None:
        """Stores the losses and repairs. The task's `snapshot` replaces a lost, equal one."""
        lost, changed = self._restorer.lost, self._restorer.changed
        same = self._snapshot.content_fingerprint
        editions = (v.edition for v in self._versions if v.edition.content_fingerprint == same)
        snapshots = {e.snapshot_key: snapshot for e in editions if e.snapshot_key in lost}
        dead = [each.id for each in self._records.extracts.values() if self._is_lost(each.piece)]
        if not (lost or changed or self._reported):
            return
        async with self._database.begin() as tx:
            await restored_files.repoint(tx, self._agenda_id, changed | snapshots)
            await kept_files.keep(tx, [self._snapshot.kit.key] if snapshots else [])
            await extracts.retire(tx, dead)
            await lost_files.forget(tx, self._reported)
            if self._given_up:
                await restored_files.give_up(tx, self._given_up)

    async def _restore_reported(self) -> None:
        """Restores the files that downloads found lost, whichever version they belong to."""
        async with self._database.read_only() as tx:
            if not (reported := await lost_files.reported(tx)):
                return
            self._versions = await restored_files.all_versions(tx, self._agenda_id)
        editions = [version.edition for version in self._versions]
        files = [file for edition in editions for file in edition.files if file.key in reported]
        snapshots = [edition.snapshot for edition in editions if edition.snapshot_key in reported]
        self._reported = {file.key for file in (*files, *snapshots)}
        await self._restorer.ensure(files)
        await self._restorer.check_snapshots(snapshots)

    async def _ends_with_a_whole_version(self, fingerprint: str) -> bool:
        """Whether a version has this fingerprint, and its documents are there or were restored."""
        candidates = self._records.signed, self._records.current
        version = next((v for v in candidates if v and v.edition.fingerprint == fingerprint), None)
        if version is None:
            return False
        await self._restorer.ensure(version.edition.files)
        await self._restorer.check_snapshots([version.edition.snapshot])
        documents = version.edition.handed_out.items()
        if not (
            lost := {name: file for name, file in documents if file.key in self._restorer.lost}
        ):
            return True
        if refusal := self._refusal(version, lost):
            await self._record_restored()
            raise refusal
        self._given_up = version
        self._warn(
            message(
                "version.replaces_damaged",
                "This version replaces version {version}, of which these files are missing or "
                "damaged in the file store: {files}.",
                version=version.version,
                files=listing(lost),
            )
        )
        return False

    def _refusal(self, version: StoredProtocol, lost: dict[str, StoredFile]) -> Refusal | None:
        """Why the version can't give way to a new one: it may yet be restored, or it is signed."""
        drafts = self._restorer.lost_drafts
        if draft := next((drafts[f.key] for f in version.edition.files if f.key in drafts), None):
            return Refusal(
                ErrorCode.SOURCE_NOT_FOUND,
                message(
                    "version.files_and_draft_lost",
                    "These files of version {version} are missing or damaged in the file "
                    "store, and so is a draft that they are made from: {files}. "
                    "Upload the meeting again.",
                    version=version.version,
                    files=listing(lost),
                ),
                draft.question,
            )
        if version.finalized_at:
            return Refusal(
                ErrorCode.SOURCE_NOT_FOUND,
                message(
                    "version.finalized_files_lost",
                    "Version {version} is finalized, but these of its files are missing or "
                    "damaged in the file store, and could not be made again exactly as they were "
                    "signed: {files}. Put them back from a backup, or give the meeting a "
                    "correction to issue a new version.",
                    version=version.version,
                    files=listing(lost),
                ),
            )
        return None

    async def _without_lost(
        self, planned: Planned, plan: Callable[[ExistingRecords], Planned]
    ) -> Planned:
        records = self._records
        while True:
            pieces = [question.piece for question in planned[0] if question.piece]
            await self._restorer.ensure(file for piece in pieces for file in piece.files)
            if not (dead := {piece.block_key for piece in pieces if self._is_lost(piece)}):
                return planned
            self._warn_of_signed(pieces)
            records = records.without(dead)
            planned = await asyncio.to_thread(plan, records)

    async def _record_restored(self) -> None:
        if changed := self._restorer.changed:
            async with self._database.begin() as tx:
                await restored_files.repoint(tx, self._agenda_id, changed)

    def _warn_of_signed(self, pieces: Iterable[Piece]) -> None:
        if signed := self._records.signed:
            lost = self._restorer.lost & {piece.extract_key for piece in pieces}
            for part in (part for part in signed.edition.parts if part.piece.extract_key in lost):
                text = message(
                    "version.finalized_extract_lost",
                    "its extract in the finalized version {version} ({key}) is missing or damaged "
                    "in the file store, and could not be made again exactly as it was signed. "
                    "This version has a new extract.",
                    version=signed.version,
                    key=part.piece.extract_key,
                )
                self._warn(located(owner_name(part.number), text), part.number)

    def _warn(self, text: str, question: str | None = None) -> None:
        code = ErrorCode.SOURCE_NOT_FOUND
        self.warnings.append(Problem(code=code, message=text, question=question))

    def _is_lost(self, piece: Piece) -> bool:
        return any(file.key in self._restorer.lost for file in piece.files)

    def _as_found(self, question: PlannedQuestion) -> PlannedQuestion:
        """Points a question at its files' present keys. A restored one doesn't count as reused."""
        if (piece := question.piece) is None:
            return question
        restored = any(file.key in self._restorer.restored for file in piece.files)
        return replace(question, piece=piece.repointed(self._restorer.changed), reused=not restored)
