"""Routes that show who changed a meeting, undo one change, and go back to an earlier revision."""

from dataclasses import replace
from functools import partial
from typing import Annotated
from uuid import UUID

from fastapi import Query, Response

from minutary_gateway.api.parameters import AgendaId, Gateway
from minutary_gateway.console.asking import answered_terms, ask, is_confirmed
from minutary_gateway.console.editor.document_parts import member_names
from minutary_gateway.console.editor.submission import Submission
from minutary_gateway.console.opened_meeting import opened
from minutary_gateway.console.request_context import CurrentRequest, RequestContext
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.console.saving import after_saving
from minutary_gateway.operations import Operations
from minutary_gateway.operations.revisions import Clash

REVISIONS_ON_A_PAGE = 20

router = signed_in_router()


@router.get("/meetings/{agendaId}/history")
async def show_history(
    context: CurrentRequest,
    gateway: Gateway,
    agenda_id: AgendaId,
    cursor: Annotated[int | None, Query(ge=1, lt=2**31)] = None,
) -> Response:
    meeting = await opened(context, gateway, agenda_id)
    # A revision saved this very moment is left out, as the page's forms don't know of it.
    below = min(cursor or meeting.number + 1, meeting.number + 1)
    page = await gateway.history.page(
        context.caller, agenda_id, limit=REVISIONS_ON_A_PAGE, cursor=below
    )
    names = member_names(meeting.document)
    return await meeting.render("history.html", page=page, cursor=cursor, names=names)


@router.post("/meetings/{agendaId}/history/{number}/restore")
async def go_back(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId, number: int
) -> Response:
    """Takes back every change that her page showed after revision `number`."""
    based_on, asking = context.form.number("revision"), not is_confirmed(context)
    return await _restore(context, gateway, agenda_id, number, based_on, asking, restored=number)


@router.post("/meetings/{agendaId}/undo")
async def undo(context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId) -> Response:
    """Takes back one revision's changes, and keeps what has been saved since."""
    undone = context.form.number("revision")
    return await _restore(context, gateway, agenda_id, undone - 1, undone, False, undone=1)


async def _restore(
    context: RequestContext,
    gateway: Operations,
    agenda_id: UUID,
    number: int,
    based_on: int,
    asking: bool,
    **query: object,
) -> Response:
    caller, terms = context.caller, answered_terms(context, based_on)
    seen = await gateway.revisions.at(caller, agenda_id, based_on)
    sent = Submission(context.form.fields, [], member_names(seen.contents.document))
    restore = partial(gateway.history.restore, caller, agenda_id, number)
    try:
        if asking:
            trial = await restore(replace(terms, preview=True))
            if changes := trial.changes:
                return await ask(context, "editor/confirm.html", sent, changes=changes, remarks=())
        saved = await restore(terms)
    except Clash as clash:
        return await ask(context, "editor/clash.html", sent, clash=clash)
    return await after_saving(context, gateway, saved, "", **query)
