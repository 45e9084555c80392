"""The routes of agendas."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from minutary.replies import AgendaPage, AgendaSummary, Uploaded, Versions
from minutary_gateway.api.declared_responses import errors, location
from minutary_gateway.api.parameters import AgendaId, Cursor, Gateway, Limit, SignedIn
from minutary_gateway.operations.downloads import ZIP
from minutary_gateway.operations.paging import PAGE_SIZE

router = APIRouter(prefix="/api/v2/agendas", tags=["Agendas"])

Check = Annotated[
    bool, Query(description="Also open the drafts and templates, and list what is wrong in them.")
]
_ZIP_BODY = {
    "requestBody": {
        "description": "The meeting's folder: meeting.yaml beside the Word files.",
        "required": True,
        "content": {ZIP: {"schema": {"type": "string", "format": "binary"}}},
    }
}
_UPLOAD_ERRORS = (413, 415, 422, 502, 507)


@router.post(
    "",
    status_code=201,
    response_model_exclude_none=True,
    responses={201: location("The new agenda."), **errors(*_UPLOAD_ERRORS)},
    openapi_extra=_ZIP_BODY,
)
async def upload_agenda(
    caller: SignedIn, gateway: Gateway, request: Request, response: Response, check: Check = False
) -> Uploaded:
    """Make a new agenda of a meeting."""
    uploaded = await gateway.uploading.zip(
        caller, request.stream(), size=_size(request), check=check
    )
    response.headers["Location"] = f"{router.prefix}/{uploaded.agenda_id}"
    return uploaded


@router.put(
    "/{agendaId}",
    status_code=201,
    response_model_exclude_none=True,
    responses=errors(404, 409, *_UPLOAD_ERRORS),
    openapi_extra=_ZIP_BODY,
)
async def replace_agenda(
    agenda_id: AgendaId, caller: SignedIn, gateway: Gateway, request: Request, check: Check = False
) -> Uploaded:
    """Give an uploaded agenda a new revision. It needs the right to the old type and the new."""
    return await gateway.uploading.zip(
        caller, request.stream(), agenda_id, size=_size(request), check=check
    )


@router.get("", response_model_exclude_none=True, responses=errors())
async def list_agendas(
    caller: SignedIn, gateway: Gateway, limit: Limit = PAGE_SIZE, cursor: Cursor = None
) -> AgendaPage:
    """The agendas of the caller's committee types."""
    return await gateway.agendas.page(caller, limit=limit, cursor=cursor)


@router.get("/{agendaId}", response_model_exclude_none=True, responses=errors(404))
async def get_agenda(agenda_id: AgendaId, caller: SignedIn, gateway: Gateway) -> AgendaSummary:
    """Its heading, its latest revision and its current protocol."""
    return await gateway.agendas.summary(caller, agenda_id)


@router.get("/{agendaId}/protocols", responses=errors(404))
async def list_protocols(agenda_id: AgendaId, caller: SignedIn, gateway: Gateway) -> Versions:
    """The versions of its protocol."""
    return await gateway.agendas.versions(caller, agenda_id)


def _size(request: Request) -> int | None:
    declared = request.headers.get("content-length", "")
    return int(declared) if declared.isdecimal() else None
