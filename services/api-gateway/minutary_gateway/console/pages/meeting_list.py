"""Routes that list and search meetings, start the next one, and delete one."""

import datetime as dt
from http import HTTPStatus
from typing import Annotated, Any
from urllib.parse import urlencode
from uuid import UUID

from fastapi import Query, Response
from pydantic import BeforeValidator

from minutary.store.agendas import AgendaFilter, AgendaState
from minutary_gateway.api.parameters import AgendaId, Cursor, Gateway
from minutary_gateway.console.request_context import CurrentRequest, RequestContext, redirect
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.operations import Operations
from minutary_gateway.rejection import Rejection

_BLANK_IS_NONE = BeforeValidator(lambda typed: typed or None)

router = signed_in_router()


@router.get("/")
async def list_meetings(
    context: CurrentRequest,
    gateway: Gateway,
    q: Annotated[str, Query(max_length=200)] = "",
    committee: str = "",
    state: Annotated[AgendaState | None, _BLANK_IS_NONE] = None,
    since: Annotated[dt.date | None, _BLANK_IS_NONE, Query(alias="from")] = None,
    until: Annotated[dt.date | None, _BLANK_IS_NONE, Query(alias="to")] = None,
    cursor: Cursor = None,
) -> Response:
    only = AgendaFilter(q, committee, state, since, until)
    filters: dict[str, Any] = {"q": q, "committee": committee, "state": state}
    filters |= {"from": since, "to": until}
    return await context.render(
        "meetings.html",
        page=await gateway.agendas.page(context.caller, only=only, cursor=cursor),
        committee_types=await gateway.agendas.committee_types(context.caller),
        states=list(AgendaState),
        only=only,
        query=urlencode({name: value for name, value in filters.items() if value}),
        cursor=cursor,
    )


@router.post("/meetings/{agendaId}/next")
async def start_next_meeting(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId
) -> Response:
    next_id, is_new = await gateway.next_meeting.find_or_create(context.caller, agenda_id)
    return redirect(f"/meetings/{next_id}/particulars?{'started' if is_new else 'existing'}")


@router.get("/meetings/{agendaId}/delete")
async def show_deletion(context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId) -> Response:
    return await _deletion_page(context, gateway, agenda_id, overtaken=False)


@router.post("/meetings/{agendaId}/delete")
async def delete_meeting(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId
) -> Response:
    try:
        await gateway.deleting.delete(context.caller, agenda_id, context.form.number("revision"))
    except Rejection as refusal:
        if refusal.status not in (HTTPStatus.CONFLICT, HTTPStatus.PRECONDITION_FAILED):
            raise
        return await _deletion_page(context, gateway, agenda_id, overtaken=True)
    return redirect("/?deleted")


async def _deletion_page(
    context: RequestContext, gateway: Operations, agenda_id: UUID, overtaken: bool
) -> Response:
    await gateway.agendas.uploaded(context.caller, agenda_id)
    return await context.render(
        "delete.html",
        HTTPStatus.CONFLICT if overtaken else HTTPStatus.OK,
        agenda=await gateway.agendas.summary(context.caller, agenda_id),
        versions=(await gateway.agendas.versions(context.caller, agenda_id)).items,
        overtaken=overtaken,
    )
