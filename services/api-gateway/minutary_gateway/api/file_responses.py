"""Declares and sends a response that is a file."""

import json
import re
from collections.abc import Awaitable
from typing import Any
from urllib.parse import quote

from fastapi import Request
from fastapi.responses import StreamingResponse

from minutary_gateway.api.declared_responses import errors
from minutary_gateway.api.disconnects import while_connected
from minutary_gateway.operations.downloads import Download


def file_response(*media_types: str, also: tuple[int, ...] = ()) -> dict[str, Any]:
    content = {name: {"schema": {"type": "string", "format": "binary"}} for name in media_types}
    responses = {200: {"content": content}, **errors(404, *also, 501, 502, 504, 507)}
    return {"response_class": StreamingResponse, "responses": responses}


async def attachment(
    request: Request, preparing: Awaitable[Download], disposition: str = "attachment"
) -> StreamingResponse:
    """Answers with a download. If the caller disconnects first, preparing it is cancelled."""
    download = await while_connected(request, preparing, lambda unsent: unsent.file.close())
    # The name goes twice, as RFC 6266 advises: in plain ASCII, and in full.
    plain = re.sub(r"[^A-Za-z0-9._-]", "_", download.name)
    names = f"filename=\"{plain}\"; filename*=UTF-8''{quote(download.name, safe='')}"
    headers = {"Content-Disposition": f"{disposition}; {names}"}
    headers["Content-Length"] = str(download.size)
    if download.warnings:
        # Proxies allow a header little room. An archive's protocol.json has every warning.
        first = download.warnings[0].model_dump(include={"code", "message"})
        headers["Minutary-Warning"] = json.dumps(first)
    return StreamingResponse(download.content(), headers=headers, media_type=download.media_type)
