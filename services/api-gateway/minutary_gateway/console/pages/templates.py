"""Routes that give out and replace a meeting's templates, and edit its type's settings."""

from fastapi import Response

from minutary.meeting.merging import Contents, merge
from minutary.meeting.plain_data import Document
from minutary_gateway.api.parameters import AgendaId, Gateway
from minutary_gateway.api.protocols import attachment
from minutary_gateway.console.editor.layouts import SETTINGS
from minutary_gateway.console.remarks import Remark
from minutary_gateway.console.request_context import CurrentRequest
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.console.saving import Editing, editing, opened
from minutary_gateway.operations.templates import settings_file

router = signed_in_router()


@router.get("/meetings/{agendaId}/templates")
async def show_templates(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId
) -> Response:
    meeting = await opened(context, gateway, agenda_id)
    in_use = await gateway.templates.in_use(context.caller, meeting.revision)
    page = meeting.showing(Remark(problem, True) for problem in in_use.problems)
    form = SETTINGS.show(in_use.settings, "", page)
    stored = meeting.remarks.on_page("templates")
    others = [each for each in stored if each.problem.file != in_use.settings_path]
    return await meeting.render(
        "templates.html", form=form, templates=in_use.templates, found=page.remarks + others
    )


@router.get("/meetings/{agendaId}/templates/{name}")
async def download_template(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId, name: str
) -> Response:
    download = gateway.templates.download(context.caller, agenda_id, name)
    return await attachment(context.request, download)


@router.post("/meetings/{agendaId}/templates")
async def save_templates(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId
) -> Response:
    async with editing(context, gateway, agenda_id) as edit:
        seen, files = await gateway.templates.in_use(context.caller, edit.seen), edit.files.by_path
        for name, template in seen.templates.items():
            if upload := edit.sent.upload(name):
                files[template.path] = upload.path
            elif template.origin == "own" and edit.sent.fields.get(f"{name}:remove"):
                files[template.path] = None
        settings = SETTINGS.read(seen.settings, "", edit.sent) or {}
        if settings != seen.settings:
            merged = settings if files else await _with_colleagues(edit, seen.settings, settings)
            files[seen.settings_path] = settings_file(merged)
        return await edit.finish("/templates")


async def _with_colleagues(edit: Editing, seen: Document, mine: Document) -> Document:
    """Merges different settings, which would otherwise clash as two versions of one file."""
    caller, gateway = edit.context.caller, edit.gateway
    number, latest = await gateway.revisions.latest(caller, edit.agenda_id)
    if number == edit.based_on:
        return mine
    theirs = (await gateway.templates.in_use(caller, latest)).settings
    # Settings have a committee's shape: single values, and the rules.
    sides = ({"committee": side, "questions": [], "members": []} for side in (seen, theirs, mine))
    merged, conflicts = merge(*(Contents(side, {}) for side in sides))
    if not conflicts:
        edit.based_on, edit.document = number, latest.document()
    return dict(merged.document["committee"])
