"""Routes that start a meeting, and edit its particulars, committee and rules."""

import re
from dataclasses import replace

from fastapi import Response

from minutary.meeting import Committee
from minutary.meeting.plain_data import Document
from minutary.meeting.readers.values import clean_text
from minutary_gateway.api.parameters import AgendaId, Gateway
from minutary_gateway.console.editor.controls import Showing
from minutary_gateway.console.editor.document_parts import part
from minutary_gateway.console.editor.layouts import PARTICULARS
from minutary_gateway.console.editor.submission import Submission, submitted
from minutary_gateway.console.opened_meeting import opened
from minutary_gateway.console.request_context import CurrentRequest, RequestContext, redirect
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.console.saving import NewFiles, editing
from minutary_gateway.operations.revisions import Edit

USUAL_TYPE = Committee.model_fields["type"].default
_BEFORE_A_POSITION = re.compile(r"\t+| [-–—] ")

router = signed_in_router()


@router.get("/new")
async def show_new_meeting(context: CurrentRequest) -> Response:
    form = PARTICULARS.show(_blank_meeting(context), "", Showing())
    return await context.render("editor/new_meeting.html", form=form)


@router.post("/new")
async def create_meeting(context: CurrentRequest, gateway: Gateway) -> Response:
    document, files = _blank_meeting(context), NewFiles()
    async with submitted(context.form, context.limits) as sent:
        sent.keep = files.keep
        document = _read(document, sent) | {"members": listed_members(sent)}
        committee_type = part(document, "committee").get("type", USUAL_TYPE)
        settings = await gateway.templates.starting_settings(committee_type)
        edit = Edit(document, files.by_path | settings)
        saved = await gateway.revisions.create(context.caller, edit)
    return redirect(f"/meetings/{saved.agenda_id}")


@router.post("/example")
async def create_example(context: CurrentRequest, gateway: Gateway) -> Response:
    committee_type = _blank_meeting(context)["committee"]["type"]
    edit = await gateway.importing.example(context.caller, context.language, committee_type)
    saved = await gateway.revisions.create(context.caller, edit)
    return redirect(f"/meetings/{saved.agenda_id}")


@router.get("/meetings/{agendaId}/particulars")
async def show_particulars(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId
) -> Response:
    meeting = await opened(context, gateway, agenda_id)
    page = meeting.showing(meeting.remarks.on_page("particulars"))
    strays = meeting.strays(page.remarks)
    form = replace(PARTICULARS.show(meeting.document, "", page), remarks=page.remarks)
    twins = await gateway.agendas.duplicates(context.caller, meeting.revision.meeting, agenda_id)
    return await meeting.render("particulars.html", form=form, strays=strays, duplicates=twins)


@router.post("/meetings/{agendaId}/particulars")
async def save_particulars(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId
) -> Response:
    async with editing(context, gateway, agenda_id) as edit:
        edit.document = _read(edit.document, edit.sent)
        return await edit.finish("/particulars")


def listed_members(sent: Submission) -> list[Document]:
    """Reads a pasted list: a name on each line, with any position after a dash or a tab."""
    lines = filter(None, map(str.strip, clean_text(sent.fields.get("listed", "")).split("\n")))
    pieces = (map(str.strip, _BEFORE_A_POSITION.split(line, 1)) for line in lines)
    return [dict(zip(("name", "position"), each, strict=False)) for each in pieces]


def _blank_meeting(context: RequestContext) -> Document:
    context.caller.require_any()
    allowed = context.caller.committees or [USUAL_TYPE]
    committee_type = USUAL_TYPE if USUAL_TYPE in allowed else min(allowed)
    return {"language": context.language, "committee": {"type": committee_type}, "questions": []}


def _read(document: Document, sent: Submission) -> Document:
    read: Document = PARTICULARS.read(document, "", sent)
    if other := read.pop("otherLanguage", None):
        read["language"] = other
    return read
