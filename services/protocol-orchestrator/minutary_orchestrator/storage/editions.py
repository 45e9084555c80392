"""Stores a task's edition as a new version, unless an equal or newer version exists."""

from uuid import UUID

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message
from minutary.record import Edition, StoredProtocol
from minutary.register.entries import Entry
from minutary.store import agendas, protocols, revisions
from minutary.store.database import Transaction
from minutary.store.register import writing
from minutary_orchestrator.saga.plan import PlanSummary


async def record(
    tx: Transaction,
    agenda_id: UUID,
    edition: Edition,
    entry: Entry | None,
    loaded: PlanSummary,
    user: str,
) -> StoredProtocol:
    agenda = await agendas.lock(tx, agenda_id)
    current = await protocols.find(tx, agenda.protocol_id)
    signed = await protocols.find(tx, agenda.signed_id)
    if current and agenda.protocol_sequence > loaded.sequence:
        return current
    is_new = False
    content, heading = await revisions.read_by(tx, agenda_id, loaded.sequence)
    if signed and signed.edition.content_fingerprint == edition.content_fingerprint:
        protocol = signed
    elif signed and signed.protocol_id != loaded.signed_id:
        raise Refusal(
            ErrorCode.PROTOCOL_FINALIZED,
            message(
                "version.finalized_meanwhile",
                "Version {version} was finalized while this task ran. To change it, "
                "add a correction with its date and reason to the meeting.",
                version=signed.version,
            ),
        )
    elif current and current.edition.fingerprint == edition.fingerprint:
        protocol = current
    else:
        protocol = await protocols.add(tx, agenda_id, edition, user, heading or agenda.heading)
        is_new = True
    await agendas.change(
        tx,
        agenda_id,
        protocol_id=protocol.protocol_id,
        protocol_sequence=loaded.sequence,
        protocol_content=content,
    )
    if is_new and entry:
        await writing.add(tx, protocol, entry)
    elif protocol.protocol_id != agenda.protocol_id:
        await writing.drop_replaced(tx, agenda_id)
    return protocol
