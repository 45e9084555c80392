"""The routes of protocols and their files."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query, Request
from fastapi.responses import StreamingResponse

from minutary.documents.audience import Audience
from minutary.meeting.rest_model import Meeting
from minutary.record import ProtocolRecord
from minutary_gateway.api.declared_responses import errors
from minutary_gateway.api.etags import RequestTerms
from minutary_gateway.api.file_responses import attachment, file_response
from minutary_gateway.api.parameters import Gateway, ProtocolId, SignedIn
from minutary_gateway.operations.downloads import MEDIA_TYPES, ZIP, Format

router = APIRouter(prefix="/api/v2/protocol/{protocolId}", tags=["Protocols"])

_FORMATS = (
    "`pdf` is PDF/A-2b. One that lacks something of its Word file is refused with PDF_INCOMPLETE. "
    "The header `Minutary-Warning` tells of characters that no font has."
)
_EDITIONS = "`public` leaves out the restricted questions. With none, it is the protocol itself."
_QUESTIONS = "A question's number. Give it once for each question."
_AUDIENCES = (
    "`outsider` leaves out members' names, speakers, discussion, dissents and actions. "
    "The header `Minutary-Warning` tells of a member whom a decision itself names."
)
FileFormat = Annotated[Format, Query(alias="format", description=_FORMATS)]
Number = Annotated[str, Path(description="The question's number, percent-encoded.")]


@router.get("", responses=errors(404))
async def get_protocol(
    protocol_id: ProtocolId, caller: SignedIn, gateway: Gateway
) -> ProtocolRecord:
    """The record: each question's outcome and counts, and the warnings."""
    return await gateway.protocols.record(caller, protocol_id)


@router.get("/file", **file_response(*MEDIA_TYPES.values()))
async def download_protocol(
    request: Request,
    protocol_id: ProtocolId,
    caller: SignedIn,
    gateway: Gateway,
    form: FileFormat = Format.DOCX,
    edition: Annotated[Literal["full", "public"], Query(description=_EDITIONS)] = "full",
) -> StreamingResponse:
    """The protocol itself."""
    preparing = gateway.downloads.protocol(caller, protocol_id, form, edition == "public")
    return await attachment(request, preparing)


@router.get("/extract", **file_response(*MEDIA_TYPES.values(), also=(409,)))
async def download_extract_of(
    request: Request,
    protocol_id: ProtocolId,
    numbers: Annotated[list[str], Query(alias="question", min_length=1, description=_QUESTIONS)],
    caller: SignedIn,
    gateway: Gateway,
    audience: Annotated[Audience, Query(description=_AUDIENCES)] = Audience.MEMBER,
    form: FileFormat = Format.DOCX,
) -> StreamingResponse:
    """One extract for these questions, made on request. 409 if it could not be truthful."""
    preparing = gateway.downloads.extract_of(caller, protocol_id, numbers, audience, form)
    return await attachment(request, preparing)


@router.get("/extracts/{number:path}/file", **file_response(*MEDIA_TYPES.values()))
async def download_extract(
    request: Request,
    protocol_id: ProtocolId,
    number: Number,
    caller: SignedIn,
    gateway: Gateway,
    form: FileFormat = Format.DOCX,
) -> StreamingResponse:
    """One question's certified extract."""
    return await attachment(request, gateway.downloads.extract(caller, protocol_id, number, form))


@router.get("/archive", **file_response(ZIP))
async def download_archive(
    request: Request,
    protocol_id: ProtocolId,
    caller: SignedIn,
    gateway: Gateway,
    form: FileFormat = Format.DOCX,
) -> StreamingResponse:
    """A zip of what `minutary generate` writes: the documents, attachments and `protocol.json`."""
    return await attachment(request, gateway.downloads.archive(caller, protocol_id, form))


@router.get("/meeting", responses=errors(404, 502))
async def get_protocol_meeting(
    protocol_id: ProtocolId, caller: SignedIn, gateway: Gateway
) -> Meeting:
    """The meeting as it was read for this version."""
    return Meeting.from_model(await gateway.protocols.meeting(caller, protocol_id))


@router.post("/finalize", responses=errors(404, 409, 412, 502, 507))
async def finalize_protocol(
    protocol_id: ProtocolId, caller: SignedIn, gateway: Gateway, terms: RequestTerms
) -> ProtocolRecord:
    """Mark the agenda's current version as signed. From then on a change needs a `correction`.

    The answer warns if the meeting has changed since the version was made, or if the committee has
    finalized another meeting under this number.
    """
    return await gateway.standing.finalize_with_warnings(caller, protocol_id, terms.based_on)
