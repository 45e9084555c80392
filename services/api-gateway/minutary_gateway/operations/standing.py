"""Tells whether a meeting's protocol is up to date and may be signed, and finalizes it if so."""

from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from minutary.errors import Problem
from minutary.files.verified import FileLost
from minutary.locales.messages import message
from minutary.meeting import Correction
from minutary.record import ProtocolRecord, StoredProtocol
from minutary.replies import AgendaSummary
from minutary.store import agendas, protocols
from minutary.store.agendas import Agenda
from minutary.store.backend import Backend
from minutary.store.database import Transaction
from minutary.store.revision import Revision
from minutary_gateway.access import Caller
from minutary_gateway.operations.agendas import Agendas, duplicate_warning, others_among
from minutary_gateway.operations.changes import Comparing
from minutary_gateway.operations.protocols import Protocols
from minutary_gateway.operations.revisions import Revisions, Terms, require_unchanged
from minutary_gateway.rejection import conflict, stale

_OUT_OF_DATE = message(
    "protocol.out_of_date",
    "The meeting has changed since this version was generated, so it doesn't show the latest "
    "changes. Generate the protocol again.",
)


@dataclass(frozen=True)
class Standing:
    revision: int
    out_of_date: bool = False
    """Whether the meeting, a file or a template has changed since the current protocol."""
    problems: tuple[Problem, ...] = ()
    needs_correction: bool = False
    """Whether it differs from the finalized version, and no reason covers all the changes."""
    correction: Correction | None = None
    """The correction that is not finalized yet, and so can be withdrawn."""
    duplicates: tuple[AgendaSummary, ...] = ()
    """The committee's other meetings under this number, the finalized first."""
    signed_twin: UUID | None = None
    """Another meeting that is finalized under this number, so that this one can't be."""


@dataclass(frozen=True)
class Standings:
    backend: Backend
    agendas: Agendas
    revisions: Revisions
    protocols: Protocols
    comparing: Comparing

    async def of(self, caller: Caller, agenda_id: UUID) -> Standing:
        agenda = await self.agendas.find(caller, agenda_id)
        async with self.backend.database.read_only() as tx:
            numbered = await agendas.numbered(tx, agenda.number_key)
            signed = await protocols.find(tx, agenda.signed_id)
            twin = await _signed_twin(tx, caller, agenda, numbered)
        signed_twin = twin.agenda_id if twin else None
        duplicates = others_among(numbered, caller, agenda_id)
        if not agenda.revision:
            return Standing(0, duplicates=duplicates, signed_twin=signed_twin)
        revision = await self.revisions.at(caller, agenda_id, agenda.revision)
        out_of_date, correction = await self._out_of_date(caller, agenda), None
        if (stated := revision.meeting.correction) and not (
            signed and signed.edition.has_correction(stated)
        ):
            correction = stated
        needs_correction = revision.correction_for not in (None, revision.content_digest)
        if signed and not correction:
            may_differ = out_of_date or agenda.protocol_id != signed.protocol_id
            needs_correction = may_differ and await self._differs(caller, signed, revision)
        return Standing(
            agenda.revision,
            out_of_date,
            revision.problems,
            needs_correction,
            correction,
            duplicates,
            signed_twin,
        )

    async def corrections(self, caller: Caller, agenda_id: UUID) -> dict[UUID, Correction]:
        """The correction that each version was made under, by the version's id."""
        versions = (await self.agendas.versions(caller, agenda_id)).items
        stored = [await self.protocols.stored(caller, each.protocol_id) for each in versions]
        return {p.protocol_id: p.edition.correction for p in stored if p.edition.correction}

    async def finalize(self, caller: Caller, protocol_id: UUID, seen: int) -> ProtocolRecord:
        """Finalizes a version that is up to date, if the meeting is still at revision `seen`."""
        return await self._finalize(caller, protocol_id, Terms(seen))

    async def finalize_with_warnings(
        self, caller: Caller, protocol_id: UUID, if_revision: int | None = None
    ) -> ProtocolRecord:
        """Finalizes as release 1.0.0 did, and warns of what `finalize` would refuse."""
        terms = Terms(if_revision, exact=if_revision is not None, careful=False)
        return await self._finalize(caller, protocol_id, terms)

    async def _finalize(self, caller: Caller, protocol_id: UUID, terms: Terms) -> ProtocolRecord:
        protocol = await self.protocols.stored(caller, protocol_id)
        caller.require(protocol.committee_type)
        async with self.backend.database.read_only() as tx:
            before = await agendas.find(tx, protocol.agenda_id)
        assert before is not None
        doubts: list[Problem] = []
        if before.protocol_id == protocol_id and await self._out_of_date(caller, before):
            doubts.append(Problem(code="PROTOCOL_OUT_OF_DATE", message=_OUT_OF_DATE))

        async def check(tx: Transaction) -> None:
            numbered = await agendas.numbered(tx, before.number_key, lock=True)
            agenda = await agendas.lock(tx, before.id)
            require_unchanged(agenda, terms)
            if twin := await _signed_twin(tx, caller, agenda, numbered):
                doubts.append(duplicate_warning(twin))
            if terms.careful and doubts:
                raise conflict(doubts[0].message)
            if terms.careful and not terms.based_on == before.revision == agenda.revision:
                raise stale()

        if protocol.finalized_at:
            return await self.protocols.finalize(caller, protocol_id)
        record = await self.protocols.finalize(caller, protocol_id, check)
        return record.model_copy(update={"warnings": (*record.warnings, *doubts)})

    async def _out_of_date(self, caller: Caller, agenda: Agenda) -> bool:
        if agenda.out_of_date is not None or not (agenda.protocol_id and agenda.revision):
            return bool(agenda.out_of_date)
        with suppress(FileLost):  # Generating replaces a lost snapshot.
            revision = await self.revisions.uploads.at(agenda.id, agenda.revision)
            assert revision is not None
            return bool(await self.comparing.since(caller, agenda.protocol_id, revision))
        return False

    async def _differs(self, caller: Caller, signed: StoredProtocol, revision: Revision) -> bool:
        with suppress(FileLost):
            return bool(await self.comparing.since(caller, signed.protocol_id, revision))
        return False


async def _signed_twin(
    tx: Transaction, caller: Caller, agenda: Agenda, numbered: list[Agenda]
) -> AgendaSummary | None:
    """Another meeting whose finalized version has this one's number, whatever it has now."""
    if not (agenda.number_key and agenda.heading and agenda.committee_type):
        return None
    year, kind = agenda.heading.date.year, agenda.committee_type
    headings = await protocols.finalized_headings(tx, kind, year)
    signed = {id_ for id_, each in headings.items() if each.number_key(kind) == agenda.number_key}
    for each in numbered:
        # Release 1.0.0 kept no heading with a version, so the meeting's own stands for it.
        if each.signed_id and not await protocols.heading(tx, each.signed_id):
            signed.add(each.id)
    # Once a number is signed twice, refusing a correction would mend nothing.
    if agenda.id in signed:
        return None
    found = [twin for id_ in sorted(signed) if (twin := await agendas.find(tx, id_))]
    others = [
        each.model_copy(update={"heading": headings.get(each.id, each.heading)}) for each in found
    ]
    return next(iter(others_among(others, caller, agenda.id)), None)
