"""Reads a protocol's record, meeting and documents, and finalizes it."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

import structlog

from minutary.documents.snapshot import Snapshot
from minutary.errors import ErrorCode, Refusal
from minutary.files import verified
from minutary.files.verified import FileLost
from minutary.locales.messages import message
from minutary.meeting import Meeting
from minutary.record import ProtocolRecord, StoredProtocol
from minutary.runtime.request_context import acting_for
from minutary.store import lost_files, protocols
from minutary.store.agendas import AgendaParticulars
from minutary.store.backend import Backend
from minutary.store.database import Transaction
from minutary.stored_file import StoredFile
from minutary_gateway.access import Caller
from minutary_gateway.rejection import conflict, not_found

log = structlog.get_logger()


@dataclass(frozen=True)
class Protocols:
    backend: Backend

    async def stored(self, caller: Caller, protocol_id: UUID) -> StoredProtocol:
        """Finds a protocol, and checks the caller's right to read it."""
        async with self.backend.database.read_only() as tx:
            protocol = await protocols.find(tx, protocol_id)
        if protocol is None:
            raise not_found(
                message(
                    "api.protocol_not_found",
                    "There is no protocol {protocol_id}.",
                    protocol_id=protocol_id,
                )
            )
        caller.require(protocol.committee_type, finalized=bool(protocol.finalized_at))
        return protocol

    async def record(self, caller: Caller, protocol_id: UUID) -> ProtocolRecord:
        return (await self.stored(caller, protocol_id)).record

    async def meeting(self, caller: Caller, protocol_id: UUID) -> Meeting:
        """The meeting as it was read for this version."""
        protocol = await self.stored(caller, protocol_id)
        snapshot = await self.snapshot(protocol)
        audit("downloaded", caller, protocol, document="meeting", format="json")
        return snapshot.meeting

    async def heading(self, protocol_id: UUID) -> AgendaParticulars | None:
        """The meeting's heading in a version, unless that is lost. No right is checked."""
        async with self.backend.database.read_only() as tx:
            if heading := await protocols.heading(tx, protocol_id):
                return heading
            protocol = await protocols.find(tx, protocol_id)
        with suppress(FileLost):
            if protocol:
                return AgendaParticulars.of((await self.snapshot(protocol)).meeting)
        return None

    async def snapshot(self, protocol: StoredProtocol) -> Snapshot:
        """Loads a version's snapshot. `protocol` must come from `stored`, which checks rights."""
        file = protocol.edition.snapshot
        try:
            return await verified.load_model(self.backend.files, file, Snapshot)
        except FileLost as lost:
            raise await self._report(protocol, {"snapshot.json": file}, lost.code) from None

    async def read_files(
        self,
        protocol: StoredProtocol,
        files: Mapping[str, StoredFile],
        read: Callable[[str, StoredFile], Awaitable[object]],
    ) -> None:
        """Calls `read` on each named file. Raises one `FileLost` for all that are lost."""
        if lost := await verified.lost_among(files, read):
            code = next(iter(lost.values())).code
            raise await self._report(protocol, {name: files[name] for name in lost}, code)

    async def finalize(
        self,
        caller: Caller,
        protocol_id: UUID,
        check: Callable[[Transaction], Awaitable[None]] | None = None,
    ) -> ProtocolRecord:
        """`check` runs in the transaction that finalizes, and may refuse."""
        protocol = await self.stored(caller, protocol_id)
        caller.require(protocol.committee_type)
        if not protocol.finalized_at:
            store, files = self.backend.files, protocol.edition.handed_out
            await self.read_files(protocol, files, lambda _, file: verified.verify(store, file))
        try:
            async with self.backend.database.begin() as tx:
                if check:
                    await check(tx)
                protocol = await protocols.finalize(tx, protocol, caller.name)
        except Refusal as refusal:
            if refusal.code is ErrorCode.CONTRACT_MISMATCH:
                raise conflict(refusal.message) from None
            raise
        audit("protocol finalized", caller, protocol)
        return protocol.record

    async def _report(
        self, protocol: StoredProtocol, lost: dict[str, StoredFile], code: ErrorCode
    ) -> FileLost:
        """Logs lost files, and records them for the agenda's next task. Returns the error."""
        keys = [file.key for file in lost.values()]
        log.error("stored files are lost", protocolId=str(protocol.protocol_id), keys=keys)
        async with self.backend.database.begin() as tx:
            await lost_files.report(tx, keys)
        return FileLost(
            code,
            message(
                "api.version_files_lost",
                "These files of version {version} are missing or damaged in the file store: "
                "{files}. Generate the protocol again, which restores what can be "
                "remade, or put them back from a backup.",
                version=protocol.version,
                files=verified.listing(lost),
            ),
        )


def audit(event: str, caller: Caller, protocol: StoredProtocol, **details: str) -> None:
    with acting_for(caller.name, agenda_id=protocol.agenda_id):
        log.info(event, protocolId=str(protocol.protocol_id), **details)
