"""A protocol's record and the meeting behind it; finalizing."""

import asyncio
from dataclasses import dataclass
from uuid import UUID

import structlog

from minutary.backend import Backend
from minutary.errors import ErrorCode, Refusal
from minutary.meeting import Meeting
from minutary.record import ProtocolRecord, StoredProtocol
from minutary.requester import acting_for
from minutary.snapshot import Snapshot
from minutary.store import protocols
from minutary_gateway.access import Caller
from minutary_gateway.rejection import conflict, not_found

log = structlog.get_logger()


@dataclass(frozen=True)
class Protocols:
    backend: Backend

    async def stored(self, caller: Caller, protocol_id: UUID) -> StoredProtocol:
        async with self.backend.database.look() as tx:
            protocol = await protocols.find(tx, protocol_id)
        if protocol is None:
            raise not_found(f"There is no protocol {protocol_id}.")
        caller.require(protocol.committee_type)
        return protocol

    async def record(self, caller: Caller, protocol_id: UUID) -> ProtocolRecord:
        return (await self.stored(caller, protocol_id)).record

    async def meeting(self, caller: Caller, protocol_id: UUID) -> Meeting:
        """As the task that made the protocol read it."""
        protocol = await self.stored(caller, protocol_id)
        snapshot = await self.snapshot(protocol)
        audit("downloaded", caller, protocol, document="meeting", format="json")
        return snapshot.meeting

    async def snapshot(self, protocol: StoredProtocol) -> Snapshot:
        """`protocol` must come from `stored`."""
        content = await self.backend.files.load(protocol.edition.snapshot_key)
        return await asyncio.to_thread(Snapshot.model_validate_json, content)

    async def finalize(self, caller: Caller, protocol_id: UUID) -> ProtocolRecord:
        protocol = await self.stored(caller, protocol_id)
        try:
            async with self.backend.database.begin() as tx:
                protocol = await protocols.finalize(tx, protocol, caller.name)
        except Refusal as refusal:
            if refusal.code is ErrorCode.CONTRACT_MISMATCH:
                raise conflict(refusal.message) from None
            raise
        audit("protocol finalized", caller, protocol)
        return protocol.record


def audit(event: str, caller: Caller, protocol: StoredProtocol, **details: str) -> None:
    with acting_for(caller.name, agenda_id=protocol.agenda_id):
        log.info(event, protocolId=str(protocol.protocol_id), **details)
