"""The server behind both stand-ins: checks the token, and delays, fails and records calls."""

import asyncio
import random
import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from fastapi import FastAPI, Request, Response
from starlette.types import Message, Receive, Scope, Send

from minutary_cli.sandbox.conditions import Conditions
from minutary_cli.sandbox.server import ThreadedServer

_CONDITIONS_PATH = "/sandbox/conditions"
_CALLS_KEPT = 100_000


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    requester: str | None
    status: int


class StandIn(ThreadedServer):
    """A stand-in's server. `calls` holds the latest calls, and `watch` is called with each."""

    def __init__(self, app: FastAPI, name: str, port: int | None, host: str, token: str) -> None:
        super().__init__(self._serve, name, port, host)
        self.conditions = Conditions()
        self.calls: deque[Call] = deque(maxlen=_CALLS_KEPT)
        self.watch: Callable[[Call], None] = lambda _: None
        self._routes = app
        self._authorization = f"Bearer {token}".encode()
        self._random = random.Random(0)
        app.get(_CONDITIONS_PATH)(self._read_conditions)
        app.put(_CONDITIONS_PATH)(self._replace_conditions)

    def set(self, **conditions: Any) -> None:
        """Replace the `Conditions`. With none given, it behaves well again."""
        self.conditions = Conditions(**conditions)

    async def _read_conditions(self) -> Conditions:
        return self.conditions

    async def _replace_conditions(self, conditions: Conditions) -> Conditions:
        self.conditions = conditions
        return conditions

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)

        async def send_and_record(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._record_call(request, message["status"])
            await send(message)

        refusal = await self._refusal(request)
        await (refusal or self._routes)(scope, receive, send_and_record)

    async def _refusal(self, request: Request) -> Response | None:
        given = request.headers.get("Authorization", "").encode()
        if not secrets.compare_digest(given, self._authorization):
            return Response(status_code=401, headers={"WWW-Authenticate": "Bearer"})
        now = self.conditions
        if request.scope["path"] == _CONDITIONS_PATH or now.method not in (None, request.method):
            return None
        if now.fail_next:
            self.conditions = now.model_copy(update={"fail_next": now.fail_next - 1})
        await asyncio.sleep(now.delay)
        if now.fail_next or self._random.random() < now.failure_rate:
            wait = {} if now.retry_after is None else {"Retry-After": str(now.retry_after)}
            return Response(status_code=now.status, headers=wait)
        return None

    def _record_call(self, request: Request, status: int) -> None:
        requester = unquote(request.headers.get("X-Requested-By", "")) or None
        self.calls.append(Call(request.method, request.scope["path"], requester, status))
        self.watch(self.calls[-1])
