"""Serves the gateway under the path of its public address.

Routes, templates and redirects write every address from the gateway's own root, as `/tasks`.
The prefix is taken off and put on here alone. Scripts take their addresses from the page.
"""

import re
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# A quotation mark in a user's text is escaped, so this can only be a template's own attribute.
_OWN_ADDRESS = re.compile(r'(?:href|src|action)="(?=/(?!/))')


def with_prefix(page: str, prefix: str) -> str:
    return _OWN_ADDRESS.sub(rf"\g<0>{prefix}", page) if prefix else page


@dataclass(frozen=True)
class PathPrefix:
    """Takes the prefix off a request, unless a proxy has, and puts it on the answer's Location."""

    app: ASGIApp
    prefix: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and f"{scope['path']}/".startswith(f"{self.prefix}/"):
            scope["path"] = scope["path"].removeprefix(self.prefix) or "/"

        async def send_prefixed(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("location", "").startswith("/"):
                    headers["location"] = self.prefix + headers["location"]
            await send(message)

        await self.app(scope, receive, send_prefixed)
