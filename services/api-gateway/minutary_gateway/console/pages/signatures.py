"""Routes that show who has signed a version, take a signature, and apply the seal."""

from collections import defaultdict

from fastapi import Response

from minutary.locales.messages import message
from minutary.signature import Signature
from minutary_gateway.api.file_responses import attachment
from minutary_gateway.api.parameters import Gateway, ProtocolId
from minutary_gateway.api.signatures import SignatureId
from minutary_gateway.console.pages.protocols import version_values
from minutary_gateway.console.request_context import CurrentRequest, redirect
from minutary_gateway.console.route_guards import signed_in_router
from minutary_gateway.rejection import invalid

router = signed_in_router()


@router.get("/protocols/{protocolId}/signatures")
async def show_signatures(
    context: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId
) -> Response:
    protocol = await gateway.protocols.stored(context.caller, protocol_id)
    by_document = defaultdict[str | None, list[Signature]](list)
    for each in (await gateway.signing.signatures(context.caller, protocol_id)).items:
        by_document[each.document].append(each)
    return await context.render(
        "signatures.html",
        by_document=by_document,
        may_sign=context.caller.may(protocol.committee_type),
        has_seal=gateway.signing.settings.seal_certificate is not None,
        **await version_values(gateway, context.caller, protocol_id),
    )


@router.post("/protocols/{protocolId}/signatures")
async def add_signature(
    context: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId
) -> Response:
    async for file in context.form.files():
        await gateway.signing.attach(context.caller, protocol_id, file.content)
        return redirect(f"/protocols/{protocol_id}/signatures")
    raise invalid(message("console.signatures.no_file", "Choose a signed PDF or a signature file."))


@router.post("/protocols/{protocolId}/seal")
async def seal(context: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId) -> Response:
    await gateway.signing.seal(context.caller, protocol_id)
    return redirect(f"/protocols/{protocol_id}/signatures")


@router.get("/protocols/{protocolId}/signatures/{signatureId}/file")
async def download_signature(
    context: CurrentRequest, gateway: Gateway, protocol_id: ProtocolId, signature_id: SignatureId
) -> Response:
    download = gateway.signing.file(context.caller, protocol_id, signature_id)
    return await attachment(context.request, download)
