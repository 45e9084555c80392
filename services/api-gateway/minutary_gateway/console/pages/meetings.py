"""Routes that list, upload and show meetings."""

from contextlib import suppress
from uuid import UUID

from fastapi import Response

from minutary.files.verified import FileLost
from minutary_gateway.api.parameters import AgendaId, Cursor, Gateway
from minutary_gateway.api.protocols import attachment
from minutary_gateway.console.folder_zip import as_zip
from minutary_gateway.console.meeting_state import meeting_state
from minutary_gateway.console.pages.corrections import correction_form
from minutary_gateway.console.remarks import Remarks
from minutary_gateway.console.request_context import CurrentRequest, RequestContext, redirect
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.operations import Operations
from minutary_gateway.operations.revisions import Terms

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
    if not caller.may(agenda.committee_type):
        return redirect(f"/protocols/{agenda.finalized_protocol_id}")
    values: dict[str, object] = {"agenda": agenda}
    values["carried_over"] = await gateway.actions.carried_over(caller, agenda)
    if not agenda.revision:
        state = await meeting_state(gateway, caller, agenda)
        return await context.render("meeting.html", meeting=None, state=state, **values)
    try:
        number, revision = await gateway.revisions.latest(caller, agenda_id)
    except FileLost as lost:
        return await context.render("lost_meeting.html", 502, reason=lost.message, **values)
    state, changes = await meeting_state(gateway, caller, agenda), None
    with suppress(FileLost):  # Generating replaces a lost snapshot, and its button is on this page.
        if state.current and state.standing.out_of_date:
            changes = await gateway.comparing.since(caller, state.current.protocol_id, revision)
    return await context.render(
        "meeting.html",
        revision=number,
        meeting=revision.meeting,
        remarks=Remarks.of(revision),
        state=state,
        changes=changes,
        correcting=await correction_form(gateway, caller, agenda, revision),
        **values,
    )


@router.get("/meetings/{agendaId}/folder")
async def download_folder(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId
) -> Response:
    return await attachment(context.request, gateway.downloads.folder(context.caller, agenda_id))


async def _upload(context: RequestContext, gateway: Operations, agenda_id: UUID | None) -> Response:
    uploaded = await gateway.uploading.zip(
        context.caller, as_zip(context.form), agenda_id, check=True, terms=Terms()
    )
    return redirect(f"/meetings/{uploaded.agenda_id}")
