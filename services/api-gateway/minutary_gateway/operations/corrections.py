"""States and withdraws a finalized meeting's correction."""

import datetime as dt
from dataclasses import dataclass
from uuid import UUID

from minutary.locales.messages import message
from minutary.meeting import Correction
from minutary.runtime import clock
from minutary_gateway.access import Caller
from minutary_gateway.operations.agendas import Agendas
from minutary_gateway.operations.protocols import Protocols
from minutary_gateway.operations.revisions import Edit, Revisions, Saved
from minutary_gateway.rejection import invalid


@dataclass(frozen=True)
class Corrections:
    """`based_on` is the revision that the caller saw."""

    agendas: Agendas
    revisions: Revisions
    protocols: Protocols

    async def state(
        self, caller: Caller, agenda_id: UUID, based_on: int, correction: Correction
    ) -> Saved:
        """Gives the reason for every change that revision `based_on` makes to the signed one."""
        revision = await self.revisions.at(caller, agenda_id, based_on)
        last = await self._last_finalized(caller, agenda_id)
        _require_plausible(correction.date, *correction_dates(revision.meeting.date, last))
        if correction == last:
            raise invalid(
                message(
                    "correction.on_the_record",
                    "This correction is in the finalized version already. Say what has changed "
                    "since.",
                )
            )
        document = revision.document() | {"correction": correction.model_dump(mode="json")}
        edit = Edit(document, confirms_correction=True)
        return await self.revisions.save(caller, agenda_id, based_on, edit)

    async def withdraw(self, caller: Caller, agenda_id: UUID, based_on: int) -> Saved:
        """Takes back a correction that is not finalized. The changes made under it stay."""
        correction = await self._last_finalized(caller, agenda_id)
        document = (await self.revisions.at(caller, agenda_id, based_on)).document()
        document["correction"] = correction and correction.model_dump(mode="json")
        return await self.revisions.save(caller, agenda_id, based_on, Edit(document))

    async def _last_finalized(self, caller: Caller, agenda_id: UUID) -> Correction | None:
        if signed_id := (await self.agendas.find(caller, agenda_id)).signed_id:
            return (await self.protocols.stored(caller, signed_id)).edition.correction
        return None


def correction_dates(held_on: dt.date, previous: Correction | None) -> tuple[dt.date, dt.date]:
    """The first and the last day that a new correction may be dated."""
    first = max(held_on, previous.date) if previous else held_on
    # Somewhere it is tomorrow already.
    return first, max(first, clock.now().date() + dt.timedelta(days=1))


def _require_plausible(day: dt.date, first: dt.date, last: dt.date) -> None:
    if not first <= day <= last:
        raise invalid(
            message(
                "correction.implausible_date",
                "A correction can't be dated {date}: it comes after the meeting and any earlier "
                "correction. Give a day from {first} to today.",
                date=day,
                first=first,
            )
        )
