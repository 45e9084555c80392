"""The routes of an uploaded agenda's meeting, files and history."""

import asyncio
import json
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.responses import StreamingResponse

from minutary.meeting.plain_data import plain, published
from minutary.replies import RevisionPage, Uploaded
from minutary_gateway.api.declared_responses import errors
from minutary_gateway.api.etags import RequestTerms, tag, tagged
from minutary_gateway.api.file_responses import attachment
from minutary_gateway.api.parameters import AgendaId, Gateway, Limit, SignedIn
from minutary_gateway.operations.paging import PAGE_SIZE
from minutary_gateway.operations.receiving import read_whole
from minutary_gateway.operations.revisions import Edit

router = APIRouter(prefix="/api/v2/agendas/{agendaId}", tags=["Agendas"])

FileId = Annotated[
    str,
    Path(
        alias="fileId",
        description="Its path in the meeting's folder, such as drafts/loan.docx or "
        "templates/default/settings.yaml.",
    ),
]
Earlier = Annotated[int | None, Query(ge=1, description="An earlier revision's number.")]
MEETING_JSON = {"application/json": {"schema": {"type": "object"}}}
_BYTES = {"*/*": {"schema": {"type": "string", "format": "binary"}}}
_CHANGE: dict[str, Any] = {
    "status_code": 201,
    "response_model_exclude_none": True,
    "responses": errors(404, 409, 412, 413, 422, 502, 507),
}


@router.get("/meeting", responses={200: {"content": MEETING_JSON}, **errors(404, 409, 502)})
async def get_agenda_meeting(
    agenda_id: AgendaId, caller: SignedIn, gateway: Gateway, revision: Earlier = None
) -> Response:
    """The meeting with the meeting file's keys, as `PUT` takes it. `ETag` names its revision."""
    number = revision or (await gateway.agendas.uploaded(caller, agenda_id)).revision
    document = (await gateway.revisions.at(caller, agenda_id, number)).contents.document
    body = await asyncio.to_thread(lambda: json.dumps(published(document), default=plain))
    response = Response(body, media_type="application/json")
    tag(response, number)
    return response


@router.get(
    "/files/{fileId:path}",
    response_class=StreamingResponse,
    responses={200: {"content": _BYTES}, **errors(404, 409, 502, 507)},
)
async def download_agenda_file(
    request: Request,
    agenda_id: AgendaId,
    file_id: FileId,
    caller: SignedIn,
    gateway: Gateway,
    revision: Earlier = None,
) -> StreamingResponse:
    """A draft, an attachment or a template, as it was sent."""
    preparing = gateway.meeting_downloads.file(caller, agenda_id, file_id, revision)
    return await attachment(request, preparing)


@router.put(
    "/files/{fileId:path}",
    openapi_extra={"requestBody": {"required": True, "content": _BYTES}},
    **_CHANGE,
)
async def replace_agenda_file(
    request: Request,
    response: Response,
    agenda_id: AgendaId,
    file_id: FileId,
    caller: SignedIn,
    gateway: Gateway,
    terms: RequestTerms,
) -> Uploaded:
    """Add or replace one file, in a new revision. A draft that can't be used is refused."""
    await gateway.agendas.uploaded(caller, agenda_id)
    content = await read_whole(request.stream(), file_id, gateway.limits.max_word_bytes)
    edit = Edit(files={file_id: content})
    return tagged(response, await gateway.revisions.apply(caller, agenda_id, edit, terms))


@router.delete("/files/{fileId:path}", **_CHANGE)
async def remove_agenda_file(
    response: Response,
    agenda_id: AgendaId,
    file_id: FileId,
    caller: SignedIn,
    gateway: Gateway,
    terms: RequestTerms,
) -> Uploaded:
    """Make a revision without this file. Earlier revisions keep it."""
    await gateway.revisions.file(caller, agenda_id, file_id)
    edit = Edit(files={file_id: None})
    return tagged(response, await gateway.revisions.apply(caller, agenda_id, edit, terms))


@router.get("/revisions", response_model_exclude_none=True, responses=errors(404))
async def list_revisions(
    agenda_id: AgendaId,
    caller: SignedIn,
    gateway: Gateway,
    limit: Limit = PAGE_SIZE,
    cursor: Annotated[
        int | None, Query(ge=1, lt=2**31, description="The previous page's `nextCursor`.")
    ] = None,
) -> RevisionPage:
    """Who changed the meeting, when, and how."""
    return await gateway.history.page(caller, agenda_id, limit=limit, cursor=cursor)


@router.post("/revisions/{revision}/restore", **_CHANGE)
async def restore_revision(
    response: Response,
    agenda_id: AgendaId,
    revision: int,
    caller: SignedIn,
    gateway: Gateway,
    terms: RequestTerms,
) -> Uploaded:
    """Go back: make a new revision with this one's meeting, files and templates."""
    return tagged(response, await gateway.history.restore(caller, agenda_id, revision, terms))
