"""Routes that give out and replace a meeting's templates, and edit its type's settings."""

from fastapi import Response

from minutary.meeting.merging import Conflict, Contents, merge
from minutary.meeting.plain_data import Document
from minutary_gateway.api.file_responses import attachment
from minutary_gateway.api.parameters import AgendaId, Gateway
from minutary_gateway.console.asking import answered_terms, ask
from minutary_gateway.console.editor.layouts import SETTINGS
from minutary_gateway.console.opened_meeting import opened
from minutary_gateway.console.remarks import Remark
from minutary_gateway.console.request_context import CurrentRequest
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.console.saving import Editing, editing
from minutary_gateway.operations.revisions import Clash
from minutary_gateway.operations.templates import settings_file

_MINE = "mine"
"""Stands for the hash of a template that the form brings."""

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
            try:
                settings = await _with_colleagues(edit, seen.settings, settings)
            except Clash as clash:
                return await ask(context, "editor/clash.html", edit.sent, clash=clash)
            files[seen.settings_path] = settings_file(settings)
        return await edit.finish("/templates")


async def _with_colleagues(edit: Editing, seen: Document, mine: Document) -> Document:
    """Merges settings key by key, and so makes this an edit of the latest revision.

    They would otherwise clash as two versions of one file.
    """
    caller, gateway, files = edit.context.caller, edit.gateway, edit.files.by_path
    number, latest = await gateway.revisions.latest(caller, edit.agenda_id)
    if number == edit.based_on:
        return mine
    theirs = (await gateway.templates.in_use(caller, latest)).settings
    before, chosen = edit.seen.contents.files, {path: _MINE for path in files if files[path]}
    my_files = {path: before[path] for path in before.keys() - files.keys()} | chosen
    sides = (seen, before), (theirs, latest.contents.files), (mine, my_files)
    terms = answered_terms(edit.context, edit.based_on)
    # Settings have a committee's shape: single values, and the rules.
    merged, conflicts = merge(
        *(Contents({"committee": s, "questions": [], "members": []}, f) for s, f in sides),
        concede=terms.concede,
    )
    if conflicts and terms.overrule != number:
        raise Clash(number, list(map(_of_settings, conflicts)))
    for path in [path for path in files if merged.files.get(path, _MINE) != _MINE]:
        del files[path]
    edit.based_on, edit.document = number, latest.document()
    return dict(merged.document["committee"])


def _of_settings(conflict: Conflict) -> Conflict:
    return conflict.model_copy(update={"path": conflict.path.removeprefix("committee.")})
