"""Routes that show a meeting's agenda and give out its folder."""

from contextlib import suppress

from fastapi import Response

from minutary.files.verified import FileLost
from minutary_gateway.api.file_responses import attachment
from minutary_gateway.api.parameters import AgendaId, Gateway
from minutary_gateway.console.meeting_state import meeting_state
from minutary_gateway.console.pages.corrections import correction_form
from minutary_gateway.console.remarks import Remarks
from minutary_gateway.console.request_context import CurrentRequest, redirect
from minutary_gateway.console.route_guards import signed_in_router

router = signed_in_router()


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
        names={member.id: member.name for member in revision.meeting.members},
        remarks=Remarks.of(revision),
        state=state,
        changes=changes,
        duplicates=await gateway.agendas.duplicates(caller, revision.meeting, agenda_id),
        correcting=await correction_form(gateway, caller, agenda, revision),
        **values,
    )


@router.get("/meetings/{agendaId}/folder")
async def download_folder(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId
) -> Response:
    download = gateway.meeting_downloads.folder(context.caller, agenda_id)
    return await attachment(context.request, download)
