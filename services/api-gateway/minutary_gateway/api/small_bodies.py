"""Limits the JSON bodies that FastAPI parses itself, since it reads them whole into memory."""

from collections.abc import Callable, Coroutine
from http import HTTPStatus
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute
from starlette.types import Message

from minutary.errors import ErrorCode
from minutary.locales.messages import message
from minutary_gateway.rejection import Rejection

MAX_BODY_BYTES = 256 * 1024


class SmallBodyRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def limited(request: Request) -> Response:
            unread = [{"type": "http.request", "body": await _body(request)}]

            async def receive() -> Message:
                return unread.pop() if unread else await request.receive()

            return await handle(Request(request.scope, receive))

        return limited


async def _body(request: Request) -> bytes:
    body = b""
    async for piece in request.stream():
        body += piece
        if len(body) > MAX_BODY_BYTES:
            text = message(
                "api.json_too_large", "The body is over {limit:,} bytes.", limit=MAX_BODY_BYTES
            )
            raise Rejection(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, ErrorCode.LIMIT_EXCEEDED, text)
    return body
