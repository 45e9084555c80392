"""The list of meetings, uploading one, and a meeting's own page."""

import datetime as dt
from contextlib import suppress
from uuid import UUID

from fastapi import Response

from minutary.files.verified import FileLost
from minutary.locales.messages import message
from minutary.meeting import Correction
from minutary.meeting.readers.values import clean_text
from minutary.replies import Uploaded
from minutary.runtime import clock
from minutary_gateway.api.parameters import AgendaId, Cursor, Gateway
from minutary_gateway.api.protocols import attachment
from minutary_gateway.console.packing import as_zip
from minutary_gateway.console.remarks import Remarks
from minutary_gateway.console.request_context import CurrentRequest, RequestContext, redirect
from minutary_gateway.console.route_guards import for_the_signed_in
from minutary_gateway.operations import Operations
from minutary_gateway.operations.editing import draft_of
from minutary_gateway.rejection import invalid

router = for_the_signed_in()


@router.get("/")
async def list_meetings(visit: CurrentRequest, gateway: Gateway, cursor: Cursor = None) -> Response:
    page = await gateway.agendas.page(visit.caller, cursor=cursor)
    return await visit.page("meetings.html", page=page, cursor=cursor)


@router.post("/meetings")
async def upload_meeting(visit: CurrentRequest, gateway: Gateway) -> Response:
    return await _upload(visit, gateway, None)


@router.post("/meetings/{agendaId}")
async def replace_meeting(visit: CurrentRequest, gateway: Gateway, agenda_id: AgendaId) -> Response:
    return await _upload(visit, gateway, agenda_id)


@router.get("/meetings/{agendaId}")
async def show_meeting(visit: CurrentRequest, gateway: Gateway, agenda_id: AgendaId) -> Response:
    caller = visit.caller
    agenda = await gateway.agendas.summary(caller, agenda_id)
    versions = (await gateway.agendas.versions(caller, agenda_id)).items
    current = next((each for each in versions if each.protocol_id == agenda.protocol_id), None)
    tasks = (await gateway.tasks.page(caller, agenda_id=agenda_id, limit=1)).items
    shown = {"agenda": agenda, "current": current, "task": tasks[0] if tasks else None}
    if not agenda.revision:
        return await visit.page("meeting.html", meeting=None, changes=None, **shown)
    try:
        number, revision = await gateway.uploading.latest(caller, agenda_id)
    except FileLost as lost:
        return await visit.page("lost_meeting.html", 502, reason=lost.message, **shown)
    changes = None
    with suppress(FileLost):  # Generating replaces a lost snapshot, and its button is on this page.
        changes = current and await gateway.comparing.since(caller, current.protocol_id, revision)
    return await visit.page(
        "meeting.html",
        revision=number,
        meeting=revision.meeting,
        remarks=Remarks(revision.meeting.questions, revision.problems, revision.warnings),
        changes=changes,
        draft_of=draft_of,
        today=clock.now().date(),
        **shown,
    )


@router.get("/meetings/{agendaId}/folder")
async def download_folder(visit: CurrentRequest, gateway: Gateway, agenda_id: AgendaId) -> Response:
    return await attachment(visit.request, gateway.downloads.folder(visit.caller, agenda_id))


@router.post("/meetings/{agendaId}/correction")
async def state_correction(
    visit: CurrentRequest, gateway: Gateway, agenda_id: AgendaId
) -> Response:
    based_on, correction = visit.form.number("revision"), _correction(visit.form.fields)
    uploaded = await gateway.editing.set_correction(visit.caller, agenda_id, based_on, correction)
    return await after_saving(visit, gateway, uploaded, f"/meetings/{agenda_id}")


def wants_protocol(visit: RequestContext) -> bool:
    """The button says so in the address: in the form, its field would come after the file."""
    return "generate" in visit.request.query_params


async def after_saving(
    visit: RequestContext, gateway: Operations, uploaded: Uploaded, address: str
) -> Response:
    """On to `address`, unless the button also asked for a protocol."""
    if not wants_protocol(visit):
        return redirect(address)
    if uploaded.problems:
        return redirect(f"/meetings/{uploaded.agenda_id}")
    accepted = await gateway.tasks.submit(visit.caller, uploaded.agenda_id)
    return redirect(f"/tasks/{accepted.task_id}")


async def _upload(visit: RequestContext, gateway: Operations, agenda_id: UUID | None) -> Response:
    uploaded = await gateway.uploading.zip(visit.caller, as_zip(visit.form), agenda_id, check=True)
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
