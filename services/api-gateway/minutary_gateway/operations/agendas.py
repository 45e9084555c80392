"""Finds and lists agendas, and the versions of their protocols."""

from dataclasses import dataclass
from uuid import UUID

from minutary.errors import ErrorCode, Problem
from minutary.locales.messages import message
from minutary.meeting import Meeting
from minutary.replies import AgendaPage, AgendaSummary, Versions
from minutary.store import agendas, protocols
from minutary.store.agendas import Agenda, AgendaFilter, AgendaParticulars
from minutary.store.backend import Backend
from minutary_gateway.access import Caller
from minutary_gateway.operations.paging import PAGE_SIZE, cursor_at, position_of
from minutary_gateway.operations.protocols import Protocols
from minutary_gateway.rejection import conflict, not_found


@dataclass(frozen=True)
class Agendas:
    backend: Backend

    async def find(self, caller: Caller, agenda_id: UUID) -> Agenda:
        """Finds an agenda that the caller may work with. A reader is refused."""
        agenda = await self._find(agenda_id)
        caller.require(agenda.committee_type)
        return agenda

    async def uploaded(self, caller: Caller, agenda_id: UUID) -> Agenda:
        """As `find`, for an agenda that is kept here and so can be changed."""
        agenda = await self.find(caller, agenda_id)
        if not agenda.revision:
            raise conflict(
                message(
                    "api.meeting_not_uploaded",
                    "This meeting comes from the agenda service. Change it there.",
                )
            )
        return agenda

    async def summary(self, caller: Caller, agenda_id: UUID) -> AgendaSummary:
        return await self._as_seen_by(caller, await self._find(agenda_id))

    async def page(
        self,
        caller: Caller,
        *,
        only: AgendaFilter | None = None,
        limit: int = PAGE_SIZE,
        cursor: str | None = None,
    ) -> AgendaPage:
        before, rights = position_of(cursor), caller.committees
        async with self.backend.database.read_only() as tx:
            found = await agendas.page(tx, rights, limit + 1, before, only, caller.read_only)
        shown, more = found[:limit], len(found) > limit
        return AgendaPage(
            items=tuple([await self._as_seen_by(caller, agenda) for agenda in shown]),
            next_cursor=cursor_at(shown[-1].updated_at, shown[-1].id) if more else None,
        )

    async def committee_types(self, caller: Caller) -> list[str]:
        """The types by which the caller's list can be filtered."""
        if caller.committees is not None:
            return sorted({*caller.committees, *caller.read_only})
        async with self.backend.database.read_only() as tx:
            return await agendas.committee_types(tx)

    async def versions(self, caller: Caller, agenda_id: UUID) -> Versions:
        """Lists the versions that the caller may see. Each keeps the committee type it had."""
        await self.summary(caller, agenda_id)
        async with self.backend.database.read_only() as tx:
            found = await protocols.versions(tx, agenda_id)
        return Versions(
            items=tuple(
                each
                for each in found
                if (caller.may_read if each.finalized_at else caller.may)(each.committee_type)
            )
        )

    async def duplicates(
        self, caller: Caller, meeting: Meeting, agenda_id: UUID
    ) -> tuple[AgendaSummary, ...]:
        """The committee's other meetings under this one's number, the finalized first."""
        key = AgendaParticulars.of(meeting).number_key(meeting.committee.type)
        async with self.backend.database.read_only() as tx:
            found = await agendas.numbered(tx, key)
        return others_among(found, caller, agenda_id)

    async def signed_heading(self, agenda: Agenda) -> AgendaParticulars | None:
        """The heading of the version that was finalized last."""
        if agenda.signed_id is None:
            return None
        return await Protocols(self.backend).heading(agenda.signed_id)

    async def _find(self, agenda_id: UUID) -> Agenda:
        async with self.backend.database.read_only() as tx:
            agenda = await agendas.find(tx, agenda_id)
        # A task on an unknown agenda leaves a row that describes nothing.
        if agenda is None or agenda.heading is None:
            text = message(
                "agenda.not_found", "There is no agenda {agenda_id}.", agenda_id=agenda_id
            )
            raise not_found(text, ErrorCode.AGENDA_NOT_FOUND)
        return agenda

    async def _as_seen_by(self, caller: Caller, agenda: Agenda) -> AgendaSummary:
        """A reader sees the meeting as it was finalized, with no sign of later work."""
        if caller.may(agenda.committee_type) or not (caller.read_only and agenda.signed_id):
            caller.require(agenda.committee_type)
            return _summary(agenda)
        async with self.backend.database.read_only() as tx:
            versions = await protocols.versions(tx, agenda.id)
        signed = next(each for each in versions if each.protocol_id == agenda.signed_id)
        caller.require(signed.committee_type, finalized=True)
        as_signed = {
            "committee_type": signed.committee_type,
            "heading": await self.signed_heading(agenda) or agenda.heading,
            "protocol_id": signed.protocol_id,
            "updated_at": signed.finalized_at,
            "revision": 0,
            "unfinished": None,
            "protocol_content": None,
        }
        return _summary(agenda.model_copy(update=as_signed))


def others_among(found: list[Agenda], caller: Caller, agenda_id: UUID) -> tuple[AgendaSummary, ...]:
    others = [each for each in found if each.id != agenda_id and caller.may(each.committee_type)]
    others.sort(key=lambda each: (each.signed_id is None, each.updated_at))
    return tuple(map(_summary, others))


def duplicate_warning(other: AgendaSummary) -> Problem:
    text = message(
        "meeting.duplicate",
        "This committee has another meeting No. {number}, of {date} (agenda {agenda_id}). "
        "Update that one, or give this one a number of its own.",
        number=other.number,
        date=other.date,
        agenda_id=other.agenda_id,
    )
    return Problem(code="DUPLICATE_MEETING", message=text, path="number")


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
        out_of_date=bool(agenda.out_of_date),
        unfinished=bool(agenda.unfinished),
        blank=heading.blank if agenda.unfinished else (),
    )
