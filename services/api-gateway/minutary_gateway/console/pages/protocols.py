"""Routes that show, compare, download and finalize a version of a protocol."""

from collections.abc import Awaitable
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated, Any
from uuid import UUID

from fastapi import Query, Response

from minutary.errors import Problems
from minutary.files.verified import FileLost
from minutary.pdf import libreoffice
from minutary.pdf.settings import OfficeSettings
from minutary_gateway.access import Caller
from minutary_gateway.api.parameters import Gateway, ProtocolId
from minutary_gateway.api.protocols import FileFormat, attachment
from minutary_gateway.console.remarks import Remarks
from minutary_gateway.console.request_context import CurrentRequest, RequestContext, redirect
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.operations import Operations
from minutary_gateway.operations.changes import Changes
from minutary_gateway.operations.downloads import Download, Format
from minutary_gateway.rejection import Rejection

router = signed_in_router()


@router.get("/protocols/{protocolId}")
async def show_protocol(
    context: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId
) -> Response:
    values = await version_values(gateway, context.caller, protocol_id)
    record, earlier = values["record"], values["earlier"]
    changes = None
    if earlier:
        previous_id = earlier[-1].protocol_id
        with suppress(FileLost):  # The version's own documents may well be there.
            changes = await gateway.comparing.versions(context.caller, previous_id, protocol_id)
    remarks = Remarks(record.questions, (), record.warnings)
    return await context.render("protocol.html", remarks=remarks, changes=changes, **values)


@router.get("/protocols/{protocolId}/changes")
async def show_changes(
    context: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId, since: UUID | None = None
) -> Response:
    values = await version_values(gateway, context.caller, protocol_id)
    since = since or next((each.protocol_id for each in reversed(values["earlier"])), None)
    if since is None:
        return await context.render("changes.html", before=None, **values)
    changes = await gateway.comparing.versions(context.caller, since, protocol_id)
    before = await gateway.protocols.record(context.caller, since)
    return await context.render("changes.html", before=before, changes=changes, **values)


@router.get("/protocols/{protocolId}/preview")
async def show_preview(
    context: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId
) -> Response:
    return await context.render(
        "preview.html", **await version_values(gateway, context.caller, protocol_id)
    )


@router.get("/protocols/{protocolId}/file")
async def download_protocol(
    context: CurrentRequest,
    gateway: Gateway,
    protocol_id: ProtocolId,
    form: FileFormat = Format.DOCX,
    inline: bool = False,
) -> Response:
    download = gateway.downloads.protocol(context.caller, protocol_id, form)
    return await _download_response(context, download, "inline" if inline else "attachment")


@router.get("/protocols/{protocolId}/extract")
async def download_extract(
    context: CurrentRequest,
    gateway: Gateway,
    protocol_id: ProtocolId,
    # In a path, a browser would resolve a number such as `..` away.
    number: Annotated[str, Query(alias="question")],
    form: FileFormat = Format.DOCX,
) -> Response:
    download = gateway.downloads.extract(context.caller, protocol_id, number, form)
    return await _download_response(context, download)


@router.get("/protocols/{protocolId}/archive")
async def download_archive(
    context: CurrentRequest,
    gateway: Gateway,
    protocol_id: ProtocolId,
    form: FileFormat = Format.DOCX,
) -> Response:
    download = gateway.downloads.archive(context.caller, protocol_id, form)
    return await _download_response(context, download)


@router.get("/protocols/{protocolId}/finalize")
async def confirm_finalizing(
    context: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId
) -> Response:
    values = await version_values(gateway, context.caller, protocol_id)
    changes: Changes | None = None
    if (agenda := values["agenda"]).revision:
        _, revision = await gateway.revisions.latest(context.caller, agenda.agenda_id)
        changes = await gateway.comparing.since(context.caller, protocol_id, revision)
    return await context.render("finalize.html", behind=bool(changes), **values)


@router.post("/protocols/{protocolId}/finalize")
async def finalize(context: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId) -> Response:
    await gateway.protocols.finalize(context.caller, protocol_id)
    return redirect(f"/protocols/{protocol_id}")


async def _download_response(
    context: RequestContext, preparing: Awaitable[Download], disposition: str = "attachment"
) -> Response:
    """Sends the file, or a page with its warning: a browser wouldn't show one in a header."""

    async def unless_warned() -> Download:
        download = await preparing
        if download.warnings and "anyway" not in context.request.query_params:
            download.file.close()
            warning = Problems(download.warnings)
            raise Rejection(HTTPStatus.CONFLICT, warning.code, warning.message)
        return download

    return await attachment(context.request, unless_warned(), disposition)


async def version_values(gateway: Operations, caller: Caller, protocol_id: UUID) -> dict[str, Any]:
    """Loads the values that every page of a version shows."""
    record = await gateway.protocols.record(caller, protocol_id)
    versions = (await gateway.agendas.versions(caller, record.agenda_id)).items
    return {
        "record": record,
        "agenda": await gateway.agendas.summary(caller, record.agenda_id),
        "versions": versions,
        "earlier": [each for each in versions if each.version < record.version],
        "has_pdf": libreoffice.find(OfficeSettings()) is not None,
    }
