"""Routes that take a meeting's folder or zip, for a new meeting or in place of a stored one."""

from contextlib import suppress
from uuid import UUID

from fastapi import Response

from minutary.files.verified import FileLost
from minutary.locales.messages import message
from minutary_gateway.api.parameters import AgendaId, Gateway
from minutary_gateway.console.asking import answered_terms, ask, is_confirmed, number_in_query
from minutary_gateway.console.editor.document_parts import member_names
from minutary_gateway.console.editor.submission import Submission
from minutary_gateway.console.folder_zip import as_zip
from minutary_gateway.console.request_context import CurrentRequest, RequestContext, redirect
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.console.saving import after_saving
from minutary_gateway.operations import Operations
from minutary_gateway.operations.revisions import Clash, Saved
from minutary_gateway.operations.uploading import Unconfirmed
from minutary_gateway.rejection import invalid

router = signed_in_router()


@router.post("/meetings")
async def upload_meeting(context: CurrentRequest, gateway: Gateway) -> Response:
    try:
        saved = await _upload(context, gateway, None, None)
    except Unconfirmed as doubt:
        sent = Submission({}, [], is_folder=True)
        return await ask(context, "duplicate.html", sent, duplicates=doubt.preview.duplicates)
    return redirect(f"/meetings/{saved.agenda_id}")


@router.post("/meetings/{agendaId}")
async def replace_meeting(
    context: CurrentRequest, gateway: Gateway, agenda_id: AgendaId
) -> Response:
    await gateway.agendas.uploaded(context.caller, agenda_id)
    if (based_on := number_in_query(context, "revision")) is None:
        raise invalid(
            message(
                "console.upload.no_revision",
                "The form doesn't say which state of the meeting it replaces. Reload the page.",
            )
        )
    try:
        saved = await _upload(context, gateway, agenda_id, based_on)
    except Clash as clash:
        sent = await _folder(context, gateway, agenda_id)
        return await ask(context, "editor/clash.html", sent, clash=clash)
    except Unconfirmed as doubt:
        sent, changes = await _folder(context, gateway, agenda_id), doubt.preview.replaced
        return await ask(context, "editor/confirm.html", sent, changes=changes, remarks=())
    return await after_saving(context, gateway, saved, "")


async def _upload(
    context: RequestContext, gateway: Operations, agenda_id: UUID | None, based_on: int | None
) -> Saved:
    return await gateway.uploading.zip(
        context.caller,
        as_zip(context.form),
        agenda_id,
        check=True,
        terms=answered_terms(context, based_on),
        ask=not is_confirmed(context),
    )


async def _folder(context: RequestContext, gateway: Operations, agenda_id: UUID) -> Submission:
    """The form of an upload, for a page that asks about it."""
    sent = Submission({}, [], is_folder=True)
    with suppress(FileLost):
        _, latest = await gateway.revisions.latest(context.caller, agenda_id)
        sent.names = member_names(latest.contents.document)
    return sent
