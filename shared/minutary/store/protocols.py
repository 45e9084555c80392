"""Stores, reads and finalizes the versions of each agenda's protocol."""

import datetime as dt
from uuid import UUID, uuid4

import sqlalchemy as sa

from minutary.errors import ErrorCode, Refusal
from minutary.events import ProtocolFinalized
from minutary.locales.messages import message
from minutary.meeting.corrections import with_correction
from minutary.record import Edition, StoredProtocol, Version
from minutary.runtime import clock
from minutary.store import agendas, kept_files, outbox, tables
from minutary.store.agendas import AgendaParticulars
from minutary.store.database import Transaction
from minutary.store.tables import protocols

_find = sa.select(protocols).where(protocols.c.protocol_id == sa.bindparam("protocol"))
_latest_version = sa.select(sa.func.max(protocols.c.version)).where(
    protocols.c.agenda_id == sa.bindparam("agenda")
)


async def find(tx: Transaction, protocol_id: UUID | None) -> StoredProtocol | None:
    if protocol_id is None:
        return None
    rows = await tx.execute(_find, {"protocol": protocol_id})
    row = rows.mappings().first()
    return await _with_corrections(tx, StoredProtocol.model_validate(row)) if row else None


async def _with_corrections(tx: Transaction, protocol: StoredProtocol) -> StoredProtocol:
    """Adds the earlier corrections to a version from release 1.0.0, which stored only its own."""
    edition = protocol.edition
    if edition.corrections or not edition.correction:
        return protocol
    older = [v for v in await versions(tx, protocol.agenda_id) if v.version < protocol.version]
    signed = await find(tx, next((v.protocol_id for v in older[::-1] if v.finalized_at), None))
    before, after = signed.edition.question_contents if signed else {}, edition.question_contents
    corrections = with_correction(
        signed.edition.corrections if signed else (),
        edition.correction,
        signed.edition.agenda if signed else (),
        edition.agenda,
        lambda old, new: before[old] == after[new],
    )
    whole = edition.model_copy(update={"corrections": corrections})
    return protocol.model_copy(update={"edition": whole})


async def versions(tx: Transaction, agenda_id: UUID) -> list[Version]:
    """Lists an agenda's versions, the oldest first."""
    query = sa.select(*(protocols.c[field] for field in Version.model_fields))
    query = query.where(protocols.c.agenda_id == agenda_id).order_by(protocols.c.version)
    return [Version.model_validate(row) for row in (await tx.execute(query)).mappings()]


async def heading(tx: Transaction, protocol_id: UUID) -> AgendaParticulars | None:
    """The meeting's heading as a version prints it. Release 1.0.0 kept it only in the snapshot."""
    this = protocols.c.protocol_id == protocol_id
    stored = await tx.scalar(sa.select(protocols.c.heading).where(this))
    return AgendaParticulars.model_validate(stored) if stored else None


async def finalized_headings(
    tx: Transaction, committee_type: str, year: int
) -> dict[UUID, AgendaParticulars]:
    """The heading that each meeting of a type and a year was last finalized under, by its id."""
    query = sa.select(protocols.c.agenda_id, protocols.c.heading).where(
        protocols.c.protocol_id == tables.agendas.c.signed_id,
        protocols.c.committee_type == committee_type,
        protocols.c.held_on.between(dt.date(year, 1, 1), dt.date(year, 12, 31)),
    )
    rows = [row for row in await tx.execute(query) if row.heading]
    return {row.agenda_id: AgendaParticulars.model_validate(row.heading) for row in rows}


async def add(
    tx: Transaction,
    agenda_id: UUID,
    edition: Edition,
    user: str,
    heading: AgendaParticulars | None = None,
) -> StoredProtocol:
    """Record the next version. The agenda must be locked."""
    protocol = StoredProtocol(
        protocol_id=uuid4(),
        agenda_id=agenda_id,
        version=(await tx.scalar(_latest_version, {"agenda": agenda_id}) or 0) + 1,
        committee_type=edition.committee_type,
        edition=edition,
        created_by=user,
        created_at=clock.now(),
        finalized_at=None,
    )
    row = dict(protocol)
    if heading:
        titles = agendas.folded(" ".join(question.title for question in edition.questions))
        row |= {"heading": heading.model_dump(mode="json"), "held_on": heading.date}
        row["words"] = f"{heading.words} {titles}"
    await tx.execute(sa.insert(protocols), row)
    keys = [file.key for file in edition.files]
    await kept_files.keep(tx, [*keys, edition.snapshot_key, edition.kit_key])
    return protocol


async def finalize(tx: Transaction, protocol: StoredProtocol, user: str) -> StoredProtocol:
    """Mark the agenda's current version as signed. Doing so again changes nothing."""
    agenda = await agendas.lock(tx, protocol.agenda_id)
    this = protocols.c.protocol_id == protocol.protocol_id
    at = await tx.scalar(sa.select(protocols.c.finalized_at).where(this))
    if at is None:
        if agenda.protocol_id != protocol.protocol_id:
            text = message(
                "protocol.not_current",
                "Version {version} is no longer current, so it can't be finalized.",
                version=protocol.version,
            )
            raise Refusal(ErrorCode.CONTRACT_MISMATCH, text)
        at = clock.now()
        await tx.execute(
            sa.update(protocols).where(this).values(finalized_at=at, finalized_by=user)
        )
        await agendas.change(tx, agenda.id, signed_id=protocol.protocol_id)
        event = ProtocolFinalized(
            protocol_id=protocol.protocol_id, agenda_id=agenda.id, version=protocol.version
        )
        await outbox.add(tx, [event])
    return protocol.model_copy(update={"finalized_at": at})
