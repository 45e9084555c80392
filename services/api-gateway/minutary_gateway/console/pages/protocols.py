"""One version of a protocol: its outcomes, its files, what changed in it, and finalizing it."""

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
from minutary_gateway.api.protocols import Form, attachment
from minutary_gateway.console.remarks import Remarks
from minutary_gateway.console.request_context import CurrentRequest, RequestContext, redirect
from minutary_gateway.console.route_guards import for_the_signed_in
from minutary_gateway.operations import Operations
from minutary_gateway.operations.changes import Changes
from minutary_gateway.operations.downloads import Download, Format
from minutary_gateway.rejection import Rejection

router = for_the_signed_in()


@router.get("/protocols/{protocolId}")
async def show_protocol(
    visit: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId
) -> Response:
    shown = await _version(gateway, visit.caller, protocol_id)
    record, earlier = shown["record"], shown["earlier"]
    changes = None
    if earlier:
        previous_id = earlier[-1].protocol_id
        with suppress(FileLost):  # The version's own documents may well be there.
            changes = await gateway.comparing.versions(visit.caller, previous_id, protocol_id)
    remarks = Remarks(record.questions, (), record.warnings)
    return await visit.page("protocol.html", remarks=remarks, changes=changes, **shown)


@router.get("/protocols/{protocolId}/changes")
async def show_changes(
    visit: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId, since: UUID | None = None
) -> Response:
    shown = await _version(gateway, visit.caller, protocol_id)
    since = since or next((each.protocol_id for each in reversed(shown["earlier"])), None)
    if since is None:
        return await visit.page("changes.html", before=None, **shown)
    changes = await gateway.comparing.versions(visit.caller, since, protocol_id)
    before = await gateway.protocols.record(visit.caller, since)
    return await visit.page("changes.html", before=before, changes=changes, **shown)


@router.get("/protocols/{protocolId}/preview")
async def show_preview(
    visit: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId
) -> Response:
    return await visit.page("preview.html", **await _version(gateway, visit.caller, protocol_id))


@router.get("/protocols/{protocolId}/file")
async def download_protocol(
    visit: CurrentRequest,
    gateway: Gateway,
    protocol_id: ProtocolId,
    form: Form = Format.DOCX,
    inline: bool = False,
) -> Response:
    download = gateway.downloads.protocol(visit.caller, protocol_id, form)
    return await _deliver(visit, download, "inline" if inline else "attachment")


@router.get("/protocols/{protocolId}/extract")
async def download_extract(
    visit: CurrentRequest,
    gateway: Gateway,
    protocol_id: ProtocolId,
    # In a path, a browser would resolve a number such as `..` away.
    number: Annotated[str, Query(alias="question")],
    form: Form = Format.DOCX,
) -> Response:
    download = gateway.downloads.extract(visit.caller, protocol_id, number, form)
    return await _deliver(visit, download)


@router.get("/protocols/{protocolId}/archive")
async def download_archive(
    visit: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId, form: Form = Format.DOCX
) -> Response:
    download = gateway.downloads.archive(visit.caller, protocol_id, form)
    return await _deliver(visit, download)


@router.get("/protocols/{protocolId}/finalize")
async def confirm_finalizing(
    visit: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId
) -> Response:
    shown = await _version(gateway, visit.caller, protocol_id)
    unsaid: Changes | None = None
    if (agenda := shown["agenda"]).revision:
        _, revision = await gateway.uploading.latest(visit.caller, agenda.agenda_id)
        unsaid = await gateway.comparing.since(visit.caller, protocol_id, revision)
    return await visit.page("finalize.html", behind=bool(unsaid), **shown)


@router.post("/protocols/{protocolId}/finalize")
async def finalize(visit: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId) -> Response:
    await gateway.protocols.finalize(visit.caller, protocol_id)
    return redirect(f"/protocols/{protocol_id}")


async def _deliver(
    visit: RequestContext, preparing: Awaitable[Download], disposition: str = "attachment"
) -> Response:
    """A browser shows no headers, so a warning is a page, with a link to the file as it is."""

    async def unless_warned() -> Download:
        download = await preparing
        if download.warnings and "anyway" not in visit.request.query_params:
            download.file.close()
            warning = Problems(download.warnings)
            raise Rejection(HTTPStatus.CONFLICT, warning.code, warning.message)
        return download

    return await attachment(visit.request, unless_warned(), disposition)


async def _version(gateway: Operations, caller: Caller, protocol_id: UUID) -> dict[str, Any]:
    """What every page of a version shows."""
    record = await gateway.protocols.record(caller, protocol_id)
    versions = (await gateway.agendas.versions(caller, record.agenda_id)).items
    return {
        "record": record,
        "agenda": await gateway.agendas.summary(caller, record.agenda_id),
        "versions": versions,
        "earlier": [each for each in versions if each.version < record.version],
        "has_pdf": libreoffice.find(OfficeSettings()) is not None,
    }
