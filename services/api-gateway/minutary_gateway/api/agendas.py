"""The routes of agendas."""

from collections.abc import AsyncIterator
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse

from minutary.replies import AgendaPage, AgendaSummary, Uploaded, Versions
from minutary.store.agendas import AgendaFilter, AgendaState
from minutary_gateway.access import Caller
from minutary_gateway.api.declared_responses import errors, location
from minutary_gateway.api.etags import RequestTerms, tagged
from minutary_gateway.api.file_responses import attachment, file_response
from minutary_gateway.api.parameters import AgendaId, Cursor, Day, Gateway, Limit, SignedIn
from minutary_gateway.api.revisions import MEETING_JSON
from minutary_gateway.operations import Operations
from minutary_gateway.operations.downloads import ZIP
from minutary_gateway.operations.paging import PAGE_SIZE
from minutary_gateway.operations.receiving import ZIP_SIGNATURE
from minutary_gateway.operations.revisions import Saved, Terms
from minutary_gateway.operations.uploading import AS_RELEASED

router = APIRouter(prefix="/api/v2/agendas", tags=["Agendas"])

Check = Annotated[
    bool,
    Query(
        description="Also open the drafts and templates, and list what is wrong in them. "
        "A meeting sent as JSON is always checked."
    ),
]
_MEETING_BODY = {
    "requestBody": {
        "description": "The meeting's folder, with meeting.yaml beside the Word files. Or the "
        "meeting alone, which may be unfinished, with the meeting file's keys.",
        "required": True,
        "content": {ZIP: {"schema": {"type": "string", "format": "binary"}}, **MEETING_JSON},
    }
}
_UPLOAD_ERRORS = (413, 415, 422, 502, 507)
_STATES = (
    "`new` has no protocol; `generated` has a current one that is not finalized; `finalized` has "
    "a finalized one; `out_of_date` has changed since its current one."
)


@router.post(
    "",
    status_code=201,
    response_model_exclude_none=True,
    responses={201: location("The new agenda."), **errors(*_UPLOAD_ERRORS)},
    openapi_extra=_MEETING_BODY,
)
async def upload_agenda(
    caller: SignedIn, gateway: Gateway, request: Request, response: Response, check: Check = False
) -> Uploaded:
    """Make a new agenda of a meeting."""
    return _created(response, await _upload(request, caller, gateway, None, check, AS_RELEASED))


@router.put(
    "/{agendaId}",
    status_code=201,
    response_model_exclude_none=True,
    responses=errors(404, 409, 412, *_UPLOAD_ERRORS),
    openapi_extra=_MEETING_BODY,
)
async def replace_agenda(
    agenda_id: AgendaId,
    caller: SignedIn,
    gateway: Gateway,
    request: Request,
    response: Response,
    terms: RequestTerms,
    check: Check = False,
) -> Uploaded:
    """Give an uploaded agenda a new revision. It needs the right to the old type and the new.

    A zip replaces the files too. JSON keeps them.
    """
    return tagged(response, await _upload(request, caller, gateway, agenda_id, check, terms))


@router.delete("/{agendaId}", status_code=204, responses=errors(404, 409, 412))
async def delete_agenda(
    agenda_id: AgendaId, caller: SignedIn, gateway: Gateway, terms: RequestTerms
) -> None:
    """Delete an uploaded agenda with its versions, tasks and files, unless one is finalized."""
    await gateway.deleting.delete(caller, agenda_id, terms.based_on)


@router.post(
    "/{agendaId}/next",
    status_code=201,
    response_model_exclude_none=True,
    responses={201: location("The new agenda."), **errors(404, 409, 413, 422, 502, 507)},
)
async def make_next_agenda(
    agenda_id: AgendaId, caller: SignedIn, gateway: Gateway, response: Response
) -> Uploaded:
    """Make the next meeting: the committee, members, templates and deferred questions.

    It has the next number and no date, votes, attendance or correction.
    """
    return _created(response, await gateway.next_meeting.create(caller, agenda_id))


@router.get("", response_model_exclude_none=True, responses=errors())
async def list_agendas(
    caller: SignedIn,
    gateway: Gateway,
    q: Annotated[
        str | None,
        Query(max_length=200, description="Words from the heading or the questions' titles."),
    ] = None,
    committee: Annotated[str | None, Query(description="A committee type.")] = None,
    state: Annotated[AgendaState | None, Query(description=_STATES)] = None,
    since: Annotated[Day, Query(alias="from", description="The first day.")] = None,
    until: Annotated[Day, Query(alias="to", description="The last day.")] = None,
    limit: Limit = PAGE_SIZE,
    cursor: Cursor = None,
) -> AgendaPage:
    """The agendas of the caller's committee types. A reader gets the finalized ones."""
    only = AgendaFilter(q, committee, state, since, until)
    return await gateway.agendas.page(caller, only=only, limit=limit, cursor=cursor)


@router.get("/{agendaId}", response_model_exclude_none=True, responses=errors(404))
async def get_agenda(agenda_id: AgendaId, caller: SignedIn, gateway: Gateway) -> AgendaSummary:
    """Its heading, its latest revision and its current protocol."""
    return await gateway.agendas.summary(caller, agenda_id)


@router.get("/{agendaId}/papers", **file_response(ZIP, also=(409,)))
async def download_papers(
    request: Request, agenda_id: AgendaId, caller: SignedIn, gateway: Gateway
) -> StreamingResponse:
    """A zip of the notice, each voter's ballot and a blank vote sheet. It needs no votes."""
    return await attachment(request, gateway.meeting_downloads.papers(caller, agenda_id))


@router.get("/{agendaId}/protocols", responses=errors(404))
async def list_protocols(agenda_id: AgendaId, caller: SignedIn, gateway: Gateway) -> Versions:
    """The versions of its protocol."""
    return await gateway.agendas.versions(caller, agenda_id)


async def _upload(
    request: Request,
    caller: Caller,
    gateway: Operations,
    agenda_id: UUID | None,
    check: bool,
    terms: Terms,
) -> Saved:
    body: AsyncIterator[bytes] = request.stream()
    if request.headers.get("content-type", "").lower().startswith("application/json"):
        # Release 1.0.0 took a zip under any type, and many clients declare JSON by default.
        start = await anext(body)
        body = _after(start, body)
        if not start.startswith(ZIP_SIGNATURE):
            return await gateway.uploading.json(caller, body, agenda_id, terms)
    size = _size(request)
    return await gateway.uploading.zip(caller, body, agenda_id, size=size, check=check, terms=terms)


async def _after(start: bytes, rest: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    yield start
    async for piece in rest:
        yield piece


def _created(response: Response, saved: Saved) -> Uploaded:
    response.headers["Location"] = f"{router.prefix}/{saved.agenda_id}"
    return tagged(response, saved)


def _size(request: Request) -> int | None:
    declared = request.headers.get("content-length", "")
    return int(declared) if declared.isdecimal() else None
