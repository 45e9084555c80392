"""Routes that list, upload and show meetings, and add a correction to one."""

import datetime as dt
from contextlib import suppress
from uuid import UUID

from fastapi import Response

from minutary.files.verified import FileLost
from minutary.locales.messages import message
from minutary.meeting import Correction
from minutary.meeting.readers.values import clean_text
from minutary.runtime import clock
from minutary_gateway.api.parameters import AgendaId, Cursor, Gateway
from minutary_gateway.api.protocols import attachment
from minutary_gateway.console.folder_zip import as_zip
from minutary_gateway.console.remarks import Remarks
from minutary_gateway.console.request_context import CurrentRequest, RequestContext, redirect
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.console.saving import after_saving
from minutary_gateway.operations import Operations
from minutary_gateway.operations.revisions import Terms
from minutary_gateway.rejection import invalid

router = signed_in_router()


@router.get("/")
async def list_meetings(
    context: CurrentRequest, gateway: Gateway, cursor: Cursor = None
) -> Response:
    page = await gateway.agendas.page(context.caller, cursor=cursor)
    return await context.render("meetings.html", page=page, cursor=cursor)


@router.post("/meetings")
async def upload_meeting(context: CurrentRequest, gateway: Gateway) -> Response:
    return await _upload(context, gateway, None)


@router.post("/meetings/{agendaId}")
async def replace_meeting(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId
) -> Response:
    return await _upload(context, gateway, agenda_id)


@router.get("/meetings/{agendaId}")
async def show_meeting(context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId) -> Response:
    caller = context.caller
    agenda = await gateway.agendas.summary(caller, agenda_id)
    versions = (await gateway.agendas.versions(caller, agenda_id)).items
    current = next((each for each in versions if each.protocol_id == agenda.protocol_id), None)
    tasks = (await gateway.tasks.page(caller, agenda_id=agenda_id, limit=1)).items
    values = {
        "agenda": agenda,
        "current": current,
        "task": tasks[0] if tasks else None,
        "carried_over": await gateway.actions.carried_over(caller, agenda),
    }
    if not agenda.revision:
        return await context.render("meeting.html", meeting=None, changes=None, **values)
    try:
        number, revision = await gateway.revisions.latest(caller, agenda_id)
    except FileLost as lost:
        return await context.render("lost_meeting.html", 502, reason=lost.message, **values)
    changes = None
    with suppress(FileLost):  # Generating replaces a lost snapshot, and its button is on this page.
        changes = current and await gateway.comparing.since(caller, current.protocol_id, revision)
    return await context.render(
        "meeting.html",
        revision=number,
        meeting=revision.meeting,
        remarks=Remarks(revision.meeting.questions, revision.problems, revision.warnings),
        changes=changes,
        today=clock.now().date(),
        **values,
    )


@router.get("/meetings/{agendaId}/folder")
async def download_folder(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId
) -> Response:
    return await attachment(context.request, gateway.downloads.folder(context.caller, agenda_id))


@router.post("/meetings/{agendaId}/correction")
async def add_correction(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId
) -> Response:
    based_on, correction = context.form.number("revision"), _correction(context.form.fields)
    uploaded = await gateway.editing.set_correction(context.caller, agenda_id, based_on, correction)
    return await after_saving(context, gateway, uploaded, "")


async def _upload(context: RequestContext, gateway: Operations, agenda_id: UUID | None) -> Response:
    uploaded = await gateway.uploading.zip(
        context.caller, as_zip(context.form), agenda_id, check=True, terms=Terms()
    )
    return redirect(f"/meetings/{uploaded.agenda_id}")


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
