"""Routes that give out a version's protocol, its extracts and its archive."""

from collections.abc import Awaitable
from http import HTTPStatus
from typing import Annotated, Literal

from fastapi import Query, Response

from minutary.documents.audience import Audience
from minutary.locales.messages import message
from minutary_gateway.api.parameters import Gateway, ProtocolId
from minutary_gateway.api.protocols import FileFormat
from minutary_gateway.console.download_warnings import Warned, attachment_unless_warned
from minutary_gateway.console.remarks import Remark
from minutary_gateway.console.request_context import CurrentRequest, RequestContext
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.operations.downloads import Download, Format
from minutary_gateway.rejection import invalid

router = signed_in_router()


@router.get("/protocols/{protocolId}/file")
async def download_protocol(
    context: CurrentRequest,
    gateway: Gateway,
    protocol_id: ProtocolId,
    form: FileFormat = Format.DOCX,
    edition: Literal["full", "public"] = "full",
    inline: bool = False,
) -> Response:
    download = gateway.downloads.protocol(context.caller, protocol_id, form, edition == "public")
    return await download_response(context, download, "inline" if inline else "attachment")


@router.get("/protocols/{protocolId}/extract")
async def download_extract(
    context: CurrentRequest,
    gateway: Gateway,
    protocol_id: ProtocolId,
    # In a path, a browser would resolve a number such as `..` away.
    numbers: Annotated[tuple[str, ...], Query(alias="question")] = (),
    audience: Audience = Audience.MEMBER,
    form: FileFormat = Format.DOCX,
) -> Response:
    """One question's full extract is the stored one, which may bear signatures."""
    caller, downloads = context.caller, gateway.downloads
    if not numbers:
        raise invalid(message("console.extracts.none", "Tick at least one question."))
    if len(numbers) == 1 and audience is Audience.MEMBER:
        download = downloads.extract(caller, protocol_id, numbers[0], form)
    else:
        download = downloads.extract_of(caller, protocol_id, numbers, audience, form)
    return await download_response(context, download)


@router.get("/protocols/{protocolId}/archive")
async def download_archive(
    context: CurrentRequest,
    gateway: Gateway,
    protocol_id: ProtocolId,
    form: FileFormat = Format.DOCX,
) -> Response:
    download = gateway.downloads.archive(context.caller, protocol_id, form)
    return await download_response(context, download)


async def download_response(
    context: RequestContext, preparing: Awaitable[Download], disposition: str = "attachment"
) -> Response:
    """Sends the file, or a page with its warnings."""
    try:
        return await attachment_unless_warned(context, preparing, disposition)
    except Warned as warned:
        remarks = [Remark(warning, is_problem=False) for warning in warned.warnings]
        return await context.render("download_warning.html", HTTPStatus.CONFLICT, remarks=remarks)
