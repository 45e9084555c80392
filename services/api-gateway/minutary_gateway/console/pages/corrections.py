"""Routes that state and withdraw a finalized meeting's correction."""

import datetime as dt
from contextlib import suppress
from dataclasses import dataclass, replace

from fastapi import Response

from minutary.files.verified import FileLost
from minutary.locales.messages import message
from minutary.meeting import Correction
from minutary.meeting.readers.values import clean_text
from minutary.replies import AgendaSummary
from minutary.runtime import clock
from minutary.store.revision import Revision
from minutary_gateway.access import Caller
from minutary_gateway.api.parameters import AgendaId, Gateway
from minutary_gateway.console.request_context import CurrentRequest
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.console.saving import after_saving
from minutary_gateway.operations import Operations
from minutary_gateway.operations.changes import Changes
from minutary_gateway.operations.corrections import correction_dates
from minutary_gateway.rejection import invalid

router = signed_in_router()


@dataclass(frozen=True)
class CorrectionForm:
    version: int
    """The version that was finalized last."""
    changes: Changes | None
    """All that the reason must cover. None if that version's snapshot is lost."""
    first_day: dt.date
    last_day: dt.date

    @property
    def usual_day(self) -> dt.date:
        return max(self.first_day, clock.now().date())


async def correction_form(
    gateway: Operations, caller: Caller, agenda: AgendaSummary, revision: Revision
) -> CorrectionForm | None:
    """None for a meeting that was never finalized."""
    if agenda.finalized_protocol_id is None:
        return None
    signed = await gateway.protocols.stored(caller, agenda.finalized_protocol_id)
    changes = None
    with suppress(FileLost):
        changes = await gateway.comparing.since(caller, signed.protocol_id, revision)
        changes = replace(changes, particulars=changes.particulars - {"correction"})
    days = correction_dates(revision.meeting.date, signed.edition.correction)
    return CorrectionForm(signed.version, changes, *days)


@router.post("/meetings/{agendaId}/correction")
async def state_correction(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId
) -> Response:
    based_on, correction = context.form.number("revision"), _correction(context.form.fields)
    saved = await gateway.corrections.state(context.caller, agenda_id, based_on, correction)
    return await after_saving(context, gateway, saved, "")


@router.post("/meetings/{agendaId}/correction/withdraw")
async def withdraw_correction(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId
) -> Response:
    based_on = context.form.number("revision")
    saved = await gateway.corrections.withdraw(context.caller, agenda_id, based_on)
    return await after_saving(context, gateway, saved, "")


def _correction(fields: dict[str, str]) -> Correction:
    try:
        day = dt.date.fromisoformat(fields.get("date", ""))
    except ValueError:
        raise invalid(
            message(
                "console.correction.no_date", "A correction needs its date, such as 2026-04-30."
            )
        ) from None
    if not (reason := clean_text(fields.get("reason", ""))):
        raise invalid(message("console.correction.no_reason", "A correction needs its reason."))
    return Correction(date=day, reason=reason)
