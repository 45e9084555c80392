"""Routes that edit the members and their attendance, and import a spreadsheet."""

from dataclasses import replace
from typing import Annotated

from fastapi import Query, Response

from minutary.locales.messages import message
from minutary_gateway.api.parameters import AgendaId, Gateway
from minutary_gateway.console.editor.document_parts import entries
from minutary_gateway.console.editor.layouts import MEMBERS
from minutary_gateway.console.editor.member_pages import MemberPage
from minutary_gateway.console.editor.references import follow_members
from minutary_gateway.console.opened_meeting import opened
from minutary_gateway.console.pages.particulars import listed_members
from minutary_gateway.console.request_context import CurrentRequest
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.console.saving import editing
from minutary_gateway.operations.importing import SheetOf
from minutary_gateway.rejection import invalid

MEMBERS_ON_A_PAGE = 50

router = signed_in_router()


@router.get("/meetings/{agendaId}/members")
async def show_members(
    context: CurrentRequest,
    gateway: Gateway,
    agenda_id: AgendaId,
    seat: Annotated[int, Query(alias="member")] = 1,
    find: str = "",
) -> Response:
    meeting = await opened(context, gateway, agenda_id)
    members = MemberPage.of(meeting.document, MEMBERS_ON_A_PAGE, seat, find)
    page = meeting.showing(meeting.remarks.on_page("members"))
    strays = meeting.strays(page.remarks)
    rows = replace(MEMBERS, only=members.indexes)
    form = rows.show(entries(meeting.document, "members"), "members", page)
    return await meeting.render(
        "members.html", form=form, members=members, names=page.names, strays=strays
    )


@router.post("/meetings/{agendaId}/members")
async def save_members(context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId) -> Response:
    async with editing(context, gateway, agenda_id) as edit:
        document, sent = edit.document, edit.sent
        before = entries(document, "members")
        document["members"] = (MEMBERS.read(before, "members", sent) or []) + listed_members(sent)
        follow_members(document, before, sent.rows.get("members", ()))
        return await edit.finish("/members", **MemberPage.query(sent.fields))


@router.post("/meetings/{agendaId}/{holding}/sheet")
async def import_sheet(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId, holding: SheetOf
) -> Response:
    async with editing(context, gateway, agenda_id) as edit:
        if not (sheet := edit.sent.upload("sheet")):
            raise invalid(message("editor.sheet.none", "No file was chosen. Choose a spreadsheet."))
        edit.document, warnings = await gateway.importing.sheet(
            context.caller, edit.seen, holding, sheet.name, sheet.path
        )
        return await edit.unconfirmed(warnings) or await edit.finish(f"/{holding}")
