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
class Editing:
    """`based_on` is the revision that the caller saw."""

    agendas: Agendas
    revisions: Revisions
    protocols: Protocols

    async def set_correction(
        self, caller: Caller, agenda_id: UUID, based_on: int, correction: Correction
    ) -> Saved:
        """Gives the reason for every change that revision `based_on` makes to the signed one."""
        revision = await self.revisions.at(caller, agenda_id, based_on)
        _require_plausible(correction.date, revision.meeting.date)
        document = revision.document() | {"correction": correction.model_dump(mode="json")}
        edit = Edit(document, confirms_correction=True)
        return await self.revisions.save(caller, agenda_id, based_on, edit)

    async def withdraw_correction(self, caller: Caller, agenda_id: UUID, based_on: int) -> Saved:
        """Takes back a correction that is not finalized. The changes made under it stay."""
        signed_id = (await self.agendas.find(caller, agenda_id)).signed_id
        signed = await self.protocols.stored(caller, signed_id) if signed_id else None
        correction = signed.edition.correction if signed else None
        document = (await self.revisions.at(caller, agenda_id, based_on)).document()
        document["correction"] = correction and correction.model_dump(mode="json")
        return await self.revisions.save(caller, agenda_id, based_on, Edit(document))


def _require_plausible(day: dt.date, held_on: dt.date) -> None:
    # Somewhere it is tomorrow already.
    last = max(held_on, clock.now().date() + dt.timedelta(days=1))
    if not held_on <= day <= last:
        raise invalid(
            message(
                "correction.implausible_date",
                "A correction can't be dated {date}. Give a day from the meeting's, "
                "{meeting_date}, to today.",
                date=day,
                meeting_date=held_on,
            )
        )
