"""The middleware of every request: tracing, the Host check, sign-in and error handling."""

from contextlib import suppress
from dataclasses import dataclass

from opentelemetry.trace import Span, SpanKind, StatusCode
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from minutary.lifecycle.probes import PROBES
from minutary.runtime.request_context import acting_for
from minutary.telemetry.metrics import Counter
from minutary.telemetry.tracing import span
from minutary_gateway.access import Caller, SignIn
from minutary_gateway.access.loopback import require_local_request
from minutary_gateway.api.problems import error_response

_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
REQUESTS = Counter(
    "minutary_http_requests_total",
    "Requests that the gateway has answered, by the class of their status.",
    ("status",),
    [["2xx"], ["3xx"], ["4xx"], ["5xx"]],
)


@dataclass
class _Sender:
    """Wraps ASGI's `send`: adds the default headers, and remembers the status that was sent."""

    send: Send
    status: int | None = None

    async def __call__(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status = message["status"]
            headers = MutableHeaders(scope=message)
            headers.setdefault("cache-control", "no-store")
            headers.setdefault("x-content-type-options", "nosniff")
        await self.send(message)


class RequestMiddleware:
    def __init__(self, app: ASGIApp, sign_in: SignIn) -> None:
        self._app = app
        self._sign_in = sign_in

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers, sender = Headers(scope=scope), _Sender(send)
        if scope["path"] in PROBES:
            return await self._serve(scope, receive, sender, headers)
        with span("HTTP", parent=headers, kind=SpanKind.SERVER) as current:
            try:
                return await self._serve(scope, receive, sender, headers)
            finally:
                _describe_span(current, scope, sender.status)
                if sender.status:
                    REQUESTS.add(f"{sender.status // 100}xx")

    async def _serve(
        self, scope: Scope, receive: Receive, sender: _Sender, headers: Headers
    ) -> None:
        try:
            caller = await self._authenticate(scope, headers)
        except Exception as error:
            return await error_response(error)(scope, receive, sender)
        with acting_for(caller.name if caller else None), suppress(ClientDisconnect):
            try:
                await self._app(scope, receive, sender)
            except Exception as error:
                # Halfway through a body, only a broken connection can tell the caller.
                if sender.status or isinstance(error, ClientDisconnect):
                    raise
                await error_response(error)(scope, receive, sender)

    async def _authenticate(self, scope: Scope, headers: Headers) -> Caller | None:
        """Authenticates every path under /api, so that no route can forget to."""
        if not self._sign_in.settings.has_sign_in:
            require_local_request(headers.get("host", ""), headers.get("origin"))
        if not scope["path"].startswith("/api/"):
            return None
        scope["caller"] = caller = await self._sign_in.caller(headers.get("authorization"))
        return caller


def _describe_span(current: Span, scope: Scope, status: int | None) -> None:
    """Names the span after the route's template, since the path may hold a user's text."""
    method = scope["method"] if scope["method"] in _METHODS else "HTTP"
    route = getattr(scope.get("route"), "path_format", "")
    current.update_name(f"{method} {route}".strip())
    known = {
        "http.request.method": method,
        "http.route": route,
        "http.response.status_code": status,
    }
    current.set_attributes({name: value for name, value in known.items() if value})
    if status and status >= 500:
        current.set_status(StatusCode.ERROR)
