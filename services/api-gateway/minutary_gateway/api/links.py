"""The routes that make, list and revoke links to extracts."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Path, Request

from minutary.register.replies import LinkList, LinkRequest, NewLink
from minutary_gateway.api.declared_responses import errors
from minutary_gateway.api.parameters import Gateway, ProtocolId, SignedIn
from minutary_gateway.api.small_bodies import SmallBodyRoute

router = APIRouter(prefix="/api/v2", tags=["Links"], route_class=SmallBodyRoute)

SHARED = "/shared/"
"""A link's address is this path and its secret. It is outside /api, so it needs no sign-in."""

LinkId = Annotated[UUID, Path(alias="linkId")]


def shared_url(request: Request) -> Callable[[str], str]:
    base = request.app.state.console_settings.public_url or str(request.base_url)
    return lambda secret: f"{base.rstrip('/')}{SHARED}{secret}"


@router.post(
    "/protocol/{protocolId}/links",
    status_code=HTTPStatus.CREATED,
    response_model_exclude_none=True,
    responses=errors(404, 409, 413, 422, 502, 504, 507),
)
async def create_link(
    request: Request,
    protocol_id: ProtocolId,
    wanted: LinkRequest,
    caller: SignedIn,
    gateway: Gateway,
) -> NewLink:
    """A link that gives one extract of a finalized version to someone with no account.

    `GET url` answers with the Word file, or with `?format=pdf` the PDF; 410 once the link has
    expired or is revoked. If a correction has replaced the version, the header `Minutary-Warning`
    has the code VERSION_REPLACED.
    """
    return await gateway.links.create(caller, protocol_id, wanted, shared_url(request))


@router.get("/protocol/{protocolId}/links", response_model_exclude_none=True, responses=errors(404))
async def list_links(protocol_id: ProtocolId, caller: SignedIn, gateway: Gateway) -> LinkList:
    """Who was given which extract of this version, and each use."""
    return await gateway.links.of_protocol(caller, protocol_id)


@router.delete("/links/{linkId}", status_code=HTTPStatus.NO_CONTENT, responses=errors(404))
async def revoke_link(link_id: LinkId, caller: SignedIn, gateway: Gateway) -> None:
    """The link gives nothing from now on. It stays in the list."""
    await gateway.links.revoke(caller, link_id)
