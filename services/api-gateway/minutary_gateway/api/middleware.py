"""What every request passes through: its span, the Host check, sign-in, and the last resort."""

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
from minutary_gateway.api.problems import answer_to

_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
REQUESTS = Counter(
    "minutary_http_requests_total",
    "Requests that the gateway has answered, by the class of their status.",
    ("status",),
    [["2xx"], ["3xx"], ["4xx"], ["5xx"]],
)


@dataclass
class _Answer:
    """The way out. It keeps answers from caches, and remembers the status once one is sent."""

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
        headers, answer = Headers(scope=scope), _Answer(send)
        if scope["path"] in PROBES:
            return await self._serve(scope, receive, answer, headers)
        with span("HTTP", parent=headers, kind=SpanKind.SERVER) as current:
            try:
                return await self._serve(scope, receive, answer, headers)
            finally:
                _describe(current, scope, answer.status)
                if answer.status:
                    REQUESTS.add(f"{answer.status // 100}xx")

    async def _serve(
        self, scope: Scope, receive: Receive, answer: _Answer, headers: Headers
    ) -> None:
        try:
            caller = await self._admit(scope, headers)
        except Exception as error:
            return await answer_to(error)(scope, receive, answer)
        with acting_for(caller.name if caller else None), suppress(ClientDisconnect):
            try:
                await self._app(scope, receive, answer)
            except Exception as error:
                # Halfway through a body, only a broken connection can tell the caller.
                if answer.status or isinstance(error, ClientDisconnect):
                    raise
                await answer_to(error)(scope, receive, answer)

    async def _admit(self, scope: Scope, headers: Headers) -> Caller | None:
        """Sign-in goes by the path, so that a route under /api can't forget to ask for it."""
        if not self._sign_in.settings.has_sign_in:
            require_local_request(headers.get("host", ""), headers.get("origin"))
        if not scope["path"].startswith("/api/"):
            return None
        scope["caller"] = caller = await self._sign_in.caller(headers.get("authorization"))
        return caller


def _describe(current: Span, scope: Scope, status: int | None) -> None:
    """By the route's template: the path itself may hold a user's text."""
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
