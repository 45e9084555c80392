"""Routes that show, compare and finalize a version of a protocol."""

from contextlib import suppress
from http import HTTPStatus
from typing import Any
from uuid import UUID

from fastapi import Response

from minutary.files.verified import FileLost
from minutary.meeting import Kind, Meeting, Outcome
from minutary.pdf import libreoffice
from minutary.pdf.settings import OfficeSettings
from minutary.record import ProtocolRecord, RecordedQuestion
from minutary_gateway.access import Caller
from minutary_gateway.api.parameters import Gateway, ProtocolId
from minutary_gateway.console.meeting_state import version_states
from minutary_gateway.console.remarks import Remarks
from minutary_gateway.console.request_context import CurrentRequest, redirect
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.operations import Operations
from minutary_gateway.rejection import Rejection

router = signed_in_router()


@router.get("/protocols/{protocolId}")
async def show_protocol(
    context: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId
) -> Response:
    values = await version_values(gateway, context.caller, protocol_id)
    record, earlier = values["record"], values["earlier"]
    changes = None
    if earlier:
        previous_id = earlier[-1].protocol_id
        with suppress(FileLost):  # The version's own documents may well be there.
            changes = await gateway.comparing.versions(context.caller, previous_id, protocol_id)
    meeting = await _meeting_unless_lost(gateway, context.caller, protocol_id)
    return await context.render(
        "protocol.html",
        questions=_as_printed(record, meeting),
        unit=meeting.committee.unit if meeting else None,
        remarks=Remarks(record.questions, (), record.warnings),
        changes=changes,
        **values,
    )


@router.get("/protocols/{protocolId}/changes")
async def show_changes(
    context: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId, since: UUID | None = None
) -> Response:
    values = await version_values(gateway, context.caller, protocol_id)
    since = since or next((each.protocol_id for each in reversed(values["earlier"])), None)
    if since is None:
        return await context.render("changes.html", before=None, **values)
    changes = await gateway.comparing.versions(context.caller, since, protocol_id)
    before = await gateway.protocols.record(context.caller, since)
    was, now = [
        _as_printed(each, await _meeting_unless_lost(gateway, context.caller, each.protocol_id))
        for each in (before, values["record"])
    ]
    return await context.render(
        "changes.html", before=before, changes=changes, was=was, now=now, **values
    )


@router.get("/protocols/{protocolId}/versions")
async def show_versions(
    context: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId
) -> Response:
    values = await version_values(gateway, context.caller, protocol_id)
    corrections = await gateway.standing.corrections(context.caller, values["record"].agenda_id)
    return await context.render("versions.html", corrections=corrections, **values)


@router.get("/protocols/{protocolId}/extracts")
async def choose_extract(
    context: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId
) -> Response:
    values = await version_values(gateway, context.caller, protocol_id)
    return await context.render("extracts.html", **values)


@router.get("/protocols/{protocolId}/preview")
async def show_preview(
    context: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId
) -> Response:
    return await context.render(
        "preview.html", **await version_values(gateway, context.caller, protocol_id)
    )


@router.get("/protocols/{protocolId}/finalize")
async def confirm_finalizing(
    context: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId
) -> Response:
    values = await version_values(gateway, context.caller, protocol_id)
    context.caller.require(values["agenda"].committee_type)
    return await context.render("finalize.html", refusal=None, **values)


@router.post("/protocols/{protocolId}/finalize")
async def finalize(context: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId) -> Response:
    seen = context.form.number("revision")
    try:
        await gateway.standing.finalize(context.caller, protocol_id, seen)
    except Rejection as refusal:
        if refusal.status != HTTPStatus.CONFLICT:
            raise
        values = await version_values(gateway, context.caller, protocol_id)
        return await context.render("finalize.html", refusal.status, refusal=refusal, **values)
    return redirect(f"/protocols/{protocol_id}")


async def version_values(gateway: Operations, caller: Caller, protocol_id: UUID) -> dict[str, Any]:
    """Loads the values that every page of a version shows. A reader gets no `standing`."""
    record = await gateway.protocols.record(caller, protocol_id)
    versions = (await gateway.agendas.versions(caller, record.agenda_id)).items
    agenda, standing = await gateway.agendas.summary(caller, record.agenda_id), None
    if caller.may(agenda.committee_type):
        standing = await gateway.standing.of(caller, record.agenda_id)
    if heading := await gateway.protocols.heading(protocol_id):
        printed = dict(heading) | {"blank": ()}
        printed["questions_total"] = printed.pop("questions")
        agenda = agenda.model_copy(update=printed)
    return {
        "record": record,
        "agenda": agenda,
        "standing": standing,
        "versions": versions,
        "states": version_states(agenda, versions, bool(standing and standing.out_of_date)),
        "earlier": [each for each in versions if each.version < record.version],
        "has_pdf": libreoffice.find(OfficeSettings()) is not None,
    }


async def _meeting_unless_lost(
    gateway: Operations, caller: Caller, protocol_id: UUID
) -> Meeting | None:
    protocol = await gateway.protocols.stored(caller, protocol_id)
    with suppress(FileLost):
        return (await gateway.protocols.snapshot(protocol)).meeting
    return None


def _as_printed(record: ProtocolRecord, meeting: Meeting | None) -> list[RecordedQuestion]:
    """The record's questions, less any count of a PRKK question's votes: no document has that."""
    prkk = {q.number: q for q in meeting.questions if q.kind is Kind.PRKK} if meeting else {}

    def uncounted(question: RecordedQuestion) -> RecordedQuestion:
        outcome = Outcome(prkk[question.number].outcome or Outcome.EXTERNAL)
        return question.model_copy(update={"outcome": outcome, "votes": None, "weights": None})

    return [uncounted(each) if each.number in prkk else each for each in record.questions]
