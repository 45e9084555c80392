"""Calls one HTTP service. A transient failure raises `LinkDown`, and is never retried here."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractContextManager, aclosing, asynccontextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

import httpx
from opentelemetry.trace import Span, SpanKind, StatusCode

from minutary.outbound.connections import Connections
from minutary.outbound.credentials import Credentials
from minutary.outbound.replies import HttpReply, reaching, read, require_up
from minutary.outbound.settings import LinkSettings
from minutary.runtime.request_context import requester
from minutary.telemetry.tracing import span, trace_headers

_MAX_REDIRECTS = 5
# A cache on the way must not answer with a draft or a vote that has since changed.
_DEFAULT_HEADERS = {"User-Agent": "Minutary", "Cache-Control": "no-cache"}

# httpx logs every URL at INFO, and a URL can hold a file's name.
logging.getLogger("httpx").setLevel(logging.WARNING)


@dataclass(frozen=True)
class HttpCall:
    """An HTTP request. `name` goes into traces. `body` is httpx's arguments, and may be resent."""

    name: str
    url: httpx.URL
    method: str = "GET"
    headers: Mapping[str, str] = field(default_factory=dict)
    body: Mapping[str, Any] = field(default_factory=dict)


class HttpLink:
    def __init__(self, peer: str, settings: LinkSettings) -> None:
        """`peer` names the service in messages, such as "The agenda service"."""
        self._peer = peer
        self._settings = settings
        self._base = httpx.URL(str(settings.url))
        self._connections = Connections(settings)
        self._credentials = Credentials(settings, self._connections, peer)

    def url(self, path: str) -> httpx.URL:
        return httpx.URL(f"{str(self._base).rstrip('/')}/{path.lstrip('/')}")

    def is_own(self, url: httpx.URL) -> bool:
        base = self._base
        return (url.scheme, url.host, url.port) == (base.scheme, base.host, base.port)

    async def fetch(self, call: HttpCall, limit: int | None) -> HttpReply:
        """Reads the whole reply. Raises `TooLarge` as soon as it passes `limit` bytes."""
        with self._span(call) as traced, reaching(self._peer), self._connections.borrow() as client:
            async with asyncio.timeout(self._settings.call_seconds):
                async with aclosing(await self._request(client, call, traced)) as response:
                    return await read(response, limit)

    @asynccontextmanager
    async def open(self, call: HttpCall) -> AsyncIterator[httpx.Response]:
        """Streams the reply. The span ends with the headers: another task may read the body."""
        with reaching(self._peer), self._connections.borrow() as client:
            with self._span(call) as traced, reaching(self._peer):
                response = await self._request(client, call, traced)
            async with aclosing(response):
                yield response

    async def aclose(self) -> None:
        await self._connections.aclose()

    async def _request(
        self, client: httpx.AsyncClient, call: HttpCall, traced: Span
    ) -> httpx.Response:
        response = await self._send_following_redirects(client, call)
        traced.set_attribute("http.response.status_code", response.status_code)
        if response.is_error:
            traced.set_status(StatusCode.ERROR)
            await response.aclose()
        require_up(response, self._peer)
        return response

    async def _send_following_redirects(
        self, client: httpx.AsyncClient, call: HttpCall
    ) -> httpx.Response:
        response = await self._send_with_token(client, call, call.url)
        for _ in range(_MAX_REDIRECTS):
            target = _redirect_target(response)
            if target is None:
                break
            await response.aclose()
            if self.is_own(target):
                response = await self._send_with_token(client, call, target)
            else:  # An ECM may hand a download over to a pre-signed address.
                response = await _send(client, call, target, {})
        return response

    async def _send_with_token(
        self, client: httpx.AsyncClient, call: HttpCall, url: httpx.URL
    ) -> httpx.Response:
        context, token = self._context(), await self._credentials.headers()
        response = await _send(client, call, url, context | token)
        if response.status_code == 401 and self._credentials.renew_after_refusal(token):
            await response.aclose()
            response = await _send(client, call, url, context | await self._credentials.headers())
        return response

    def _context(self) -> dict[str, str]:
        headers = trace_headers()
        if user := requester():
            escaped = quote(user, safe="@:/|\\=,+", errors="replace")
            headers[self._settings.requester_header] = escaped
        return headers

    def _span(self, call: HttpCall) -> AbstractContextManager[Span]:
        # No URL: it can hold a file's key, and a key can be a name.
        attributes = {"http.request.method": call.method, "server.address": self._base.host}
        return span(call.name, kind=SpanKind.CLIENT, attributes=attributes)


async def _send(
    client: httpx.AsyncClient, call: HttpCall, url: httpx.URL, headers: dict[str, str]
) -> httpx.Response:
    # Built apart from the client, so that one requester's cookies never go out for another.
    headers = {**_DEFAULT_HEADERS, **call.headers, **headers}
    request = httpx.Request(call.method, url, headers=headers, **call.body)
    return await client.send(request, stream=True)


def _redirect_target(response: httpx.Response) -> httpx.URL | None:
    """Only a read is redirected, and never from HTTPS to HTTP."""
    if response.request.method != "GET" or response.next_request is None:
        return None
    target = response.next_request.url
    return target if target.scheme in ("https", response.url.scheme) else None
