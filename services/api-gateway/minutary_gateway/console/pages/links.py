"""Routes that make and revoke links, and the page that a link's holder gets."""

import datetime as dt
from collections.abc import Mapping
from typing import Annotated
from uuid import UUID

from fastapi import Query, Response
from starlette.requests import ClientDisconnect

from minutary.locales.messages import message
from minutary.pdf import libreoffice
from minutary.pdf.settings import OfficeSettings
from minutary.register.replies import LinkRequest, NewLink
from minutary.runtime import clock
from minutary_gateway.api.file_responses import attachment
from minutary_gateway.api.links import SHARED, LinkId, shared_url
from minutary_gateway.api.parameters import Gateway, ProtocolId
from minutary_gateway.api.problems import error_document, error_response
from minutary_gateway.console.pages.protocols import version_values
from minutary_gateway.console.request_context import CurrentRequest, RequestContext, redirect
from minutary_gateway.console.route_guards import public_router, signed_in_router
from minutary_gateway.operations import Operations
from minutary_gateway.operations.downloads import Format
from minutary_gateway.rejection import Rejection, invalid

router = signed_in_router()
open_router = public_router()


@router.get("/protocols/{protocolId}/links")
async def list_links(
    context: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId
) -> Response:
    return await _links_page(context, gateway, protocol_id)


@router.post("/protocols/{protocolId}/links")
async def create_link(
    context: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId
) -> Response:
    """Answers with the page itself: after a redirect, the address could not be shown."""
    fields, url_of = context.form.fields, shared_url(context.request)
    try:
        new = await gateway.links.create(context.caller, protocol_id, _wanted(fields), url_of)
    except Rejection as refusal:
        return await _links_page(context, gateway, protocol_id, refusal=refusal, typed=fields)
    return await _links_page(context, gateway, protocol_id, new)


@router.post("/links/{linkId}/revoke")
async def revoke_link(context: CurrentRequest, gateway: Gateway, link_id: LinkId) -> Response:
    link = await gateway.links.revoke(context.caller, link_id)
    return redirect(f"/protocols/{link.protocol_id}/links")


@open_router.get(SHARED + "{secret:path}")
async def follow_link(
    context: CurrentRequest,
    gateway: Gateway,
    secret: str,
    form: Annotated[str | None, Query(alias="format")] = None,
) -> Response:
    """A program gets the file, and a browser a page that offers it.

    The console's usual pages, that of an error too, would pass this address on in their links.
    """
    is_browser = "text/html" in context.request.headers.get("accept", "")
    try:
        if is_browser and form is None:
            has_pdf = libreoffice.find(OfficeSettings()) is not None
            shared = await gateway.links.view(secret)
            response = await context.render("shared.html", shared=shared, has_pdf=has_pdf)
        else:
            download = gateway.links.download(secret, _format(form))
            response = await attachment(context.request, download)
    except ClientDisconnect:
        raise
    except Exception as error:
        if is_browser:
            problem = error_document(error)
            response = await context.render("shared.html", problem.status, problem=problem)
        else:
            response = error_response(error)
    response.headers.update({"Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex"})
    return response


async def _links_page(
    context: RequestContext,
    gateway: Operations,
    protocol_id: UUID,
    new: NewLink | None = None,
    refusal: Rejection | None = None,
    typed: Mapping[str, str] | None = None,
) -> Response:
    links = await gateway.links.of_protocol(context.caller, protocol_id)
    values = await version_values(gateway, context.caller, protocol_id)
    values |= {"links": links.items, "new": new, "refusal": refusal, "typed": typed or {}}
    return await context.render("links.html", refusal.status if refusal else 200, **values)


def _wanted(fields: dict[str, str]) -> LinkRequest:
    try:
        return LinkRequest.model_validate(
            {
                "questions": [n for name, n in fields.items() if name.startswith("question")],
                "audience": fields.get("audience"),
                "expires_at": clock.now() + dt.timedelta(days=int(fields.get("days", ""))),
                "recipient": fields.get("recipient"),
            }
        )
    except (ValueError, OverflowError):
        text = message(
            "console.links.incomplete",
            "Tick at least one question, and choose the kind of extract and the number of days.",
        )
        raise invalid(text) from None


def _format(asked: str | None) -> Format:
    try:
        return Format(asked or Format.DOCX)
    except ValueError:
        raise invalid(message("console.links.bad_format", "format: use docx or pdf.")) from None
