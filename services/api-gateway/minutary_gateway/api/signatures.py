"""The routes of a protocol's electronic signatures."""

from typing import Annotated

from fastapi import APIRouter, Path, Request
from fastapi.responses import StreamingResponse

from minutary.signature import Signatures
from minutary_gateway.api.declared_responses import errors
from minutary_gateway.api.file_responses import attachment, file_response
from minutary_gateway.api.parameters import Gateway, ProtocolId, SignedIn
from minutary_gateway.operations.signatures import MEDIA_TYPES

router = APIRouter(prefix="/api/v2/protocol/{protocolId}", tags=["Protocols"])

SignatureId = Annotated[str, Path(alias="signatureId")]
_BINARY = {"schema": {"type": "string", "format": "binary"}}
_BODY = {
    "requestBody": {
        "description": "A signed PDF, or a detached CMS signature in DER, PEM or bare base64.",
        "required": True,
        "content": dict.fromkeys(MEDIA_TYPES.values(), _BINARY),
    }
}


@router.get("/signatures", responses=errors(404))
async def list_signatures(
    protocol_id: ProtocolId, caller: SignedIn, gateway: Gateway
) -> Signatures:
    """Who has signed which document, and what checking each signature found."""
    return await gateway.signing.signatures(caller, protocol_id)


@router.post(
    "/signatures",
    status_code=201,
    responses=errors(404, 409, 413, 422, 502, 504, 507),
    openapi_extra=_BODY,
)
async def add_signature(
    request: Request, protocol_id: ProtocolId, caller: SignedIn, gateway: Gateway
) -> Signatures:
    """Add a signature made elsewhere to a finalized version. Answers with those in the file.

    The body alone tells which document is signed. One that fits none is refused with
    SIGNATURE_REFUSED, and nothing is stored. A file that is sent again is checked again.
    """
    return await gateway.signing.attach(caller, protocol_id, request.stream())


@router.get("/signatures/{signatureId}/file", **file_response(*MEDIA_TYPES.values()))
async def download_signature(
    request: Request,
    protocol_id: ProtocolId,
    signature_id: SignatureId,
    caller: SignedIn,
    gateway: Gateway,
) -> StreamingResponse:
    """The signed PDF, or the detached signature."""
    return await attachment(request, gateway.signing.file(caller, protocol_id, signature_id))


@router.post("/seal", responses=errors(404, 409, 422, 501, 502, 504, 507))
async def seal_protocol(protocol_id: ProtocolId, caller: SignedIn, gateway: Gateway) -> Signatures:
    """Put the organisation's seal on each PDF of a finalized version that lacks it."""
    return await gateway.signing.seal(caller, protocol_id)
