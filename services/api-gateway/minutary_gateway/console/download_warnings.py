"""Holds back a download that has warnings, as a browser would not show one in a header."""

from collections.abc import Awaitable, Sequence

from fastapi import Response

from minutary.errors import Problem
from minutary_gateway.api.file_responses import attachment
from minutary_gateway.console.request_context import RequestContext
from minutary_gateway.operations.downloads import Download


class Warned(Exception):
    def __init__(self, warnings: Sequence[Problem]) -> None:
        self.warnings = warnings


async def attachment_unless_warned(
    context: RequestContext,
    preparing: Awaitable[Download],
    disposition: str = "attachment",
    seen: Sequence[Problem] = (),
) -> Response:
    """Raises `Warned` with the warnings that are not `seen`, unless the address says `anyway`."""
    known = {(each.code, each.question) for each in seen}

    async def checked() -> Download:
        download = await preparing
        new = [each for each in download.warnings if (each.code, each.question) not in known]
        if new and "anyway" not in context.request.query_params:
            download.file.close()
            raise Warned(new)
        return download

    return await attachment(context.request, checked(), disposition)
