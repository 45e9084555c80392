"""Finds and lists agendas, and the versions of their protocols."""

from dataclasses import dataclass
from uuid import UUID

from minutary.errors import ErrorCode
from minutary.locales.messages import message
from minutary.replies import AgendaPage, AgendaSummary, Versions
from minutary.store import agendas, protocols
from minutary.store.agendas import Agenda
from minutary.store.backend import Backend
from minutary_gateway.access import Caller
from minutary_gateway.operations.paging import PAGE_SIZE, cursor_at, position_of
from minutary_gateway.rejection import not_found


@dataclass(frozen=True)
class Agendas:
    backend: Backend

    async def find(self, caller: Caller, agenda_id: UUID) -> Agenda:
        async with self.backend.database.read_only() as tx:
            agenda = await agendas.find(tx, agenda_id)
        # A task on an unknown agenda leaves a row that describes nothing.
        if agenda is None or agenda.heading is None:
            text = message(
                "agenda.not_found", "There is no agenda {agenda_id}.", agenda_id=agenda_id
            )
            raise not_found(text, ErrorCode.AGENDA_NOT_FOUND)
        caller.require(agenda.committee_type)
        return agenda

    async def summary(self, caller: Caller, agenda_id: UUID) -> AgendaSummary:
        return _summary(await self.find(caller, agenda_id))

    async def page(
        self, caller: Caller, *, limit: int = PAGE_SIZE, cursor: str | None = None
    ) -> AgendaPage:
        before = position_of(cursor)
        async with self.backend.database.read_only() as tx:
            found = await agendas.page(tx, caller.committees, limit + 1, before)
        shown, more = found[:limit], len(found) > limit
        return AgendaPage(
            items=tuple(map(_summary, shown)),
            next_cursor=cursor_at(shown[-1].updated_at, shown[-1].id) if more else None,
        )

    async def versions(self, caller: Caller, agenda_id: UUID) -> Versions:
        """Lists the versions that the caller may see. Each keeps the committee type it had."""
        await self.find(caller, agenda_id)
        async with self.backend.database.read_only() as tx:
            found = await protocols.versions(tx, agenda_id)
        return Versions(items=tuple(v for v in found if caller.may(v.committee_type)))


def _summary(agenda: Agenda) -> AgendaSummary:
    heading, committee_type = agenda.heading, agenda.committee_type
    assert heading is not None
    assert committee_type is not None
    return AgendaSummary(
        agenda_id=agenda.id,
        committee_type=committee_type,
        committee=heading.committee,
        organization=heading.organization,
        number=heading.number,
        date=heading.date,
        questions_total=heading.questions,
        revision=agenda.revision,
        protocol_id=agenda.protocol_id,
        finalized_protocol_id=agenda.signed_id,
        updated_at=agenda.updated_at,
    )
