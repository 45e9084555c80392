"""Turns every error into an RFC 9457 problem document."""

import math
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import structlog
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import iter_route_contexts
from starlette.exceptions import HTTPException

from minutary.errors import ErrorCode, LinkDown, MinutaryError
from minutary.locales.messages import located, message
from minutary.replies import ProblemDocument
from minutary.telemetry.tracing import trace_id
from minutary_gateway.rejection import Rejection, invalid, status_of

log = structlog.get_logger()

MEDIA_TYPE = "application/problem+json"
RETRY_SECONDS = 5
_OUTAGE = message(
    "api.outage", "A system that Minutary depends on is unavailable. Try again shortly."
)


def error_response(raised: Exception, headers: Mapping[str, str] | None = None) -> Response:
    error = _logged(raised)
    status, body = status_of(error), _document(error).model_dump_json(exclude_none=True)
    return Response(body, status, {**_headers_for(error, status), **(headers or {})}, MEDIA_TYPE)


def error_document(error: Exception) -> ProblemDocument:
    return _document(_logged(error))


def _document(error: MinutaryError) -> ProblemDocument:
    status = status_of(error)
    problems = error.problems if isinstance(error, Rejection) else ()
    # A driver's own words name hosts and accounts, so they go only to the log.
    shown = (LinkDown(_OUTAGE) if isinstance(error, LinkDown) else error).problem
    return ProblemDocument(
        title=status.phrase,
        status=status,
        detail=shown.message,
        code=error.code,
        problems=problems or None,
        id=shown.id,
        params=shown.params or None,
        path=problems[0].path if problems else None,
        trace_id=trace_id(),
    )


def _logged(error: Exception) -> MinutaryError:
    """Logs an error that is not the caller's fault, and makes a 500 of an unexpected one."""
    if isinstance(error, LinkDown):
        log.warning("a dependency is unavailable", reason=error.message)
    elif not isinstance(error, MinutaryError):
        log.error("unexpected error", exc_info=error)
        text = message(
            "api.internal_error", "The gateway failed. Its log has the cause, under this traceId."
        )
        error = Rejection(HTTPStatus.INTERNAL_SERVER_ERROR, ErrorCode.INTERNAL_ERROR, text)
    elif not isinstance(error, Rejection):
        log.error("a dependency refused", code=error.code.value)
    return error


def _headers_for(error: MinutaryError, status: HTTPStatus) -> dict[str, str]:
    if status is HTTPStatus.UNAUTHORIZED:
        return {"WWW-Authenticate": 'Bearer realm="minutary"'}
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        asked = error.retry_after if isinstance(error, LinkDown) else None
        return {"Retry-After": str(math.ceil(asked or RETRY_SECONDS))}
    return {}


async def _on_bad_parameters(_: Request, error: RequestValidationError) -> Response:
    # A body that is missing or isn't JSON has no field's name in its place.
    named = ((found["loc"][:2], found["msg"]) for found in error.errors()[:5])
    reasons = "; ".join(
        f"{at[-1] if isinstance(at[-1], str) else at[0]}: {why}" for at, why in named
    )
    return error_response(invalid(message("api.bad_parameters", "{reasons}.", reasons=reasons)))


async def _on_no_route(request: Request, error: HTTPException) -> Response:
    status = HTTPStatus(error.status_code)
    code = ErrorCode.NOT_FOUND if status is HTTPStatus.NOT_FOUND else ErrorCode.INVALID_REQUEST
    text = located(f"{request.method} {request.scope['path']}", _no_route(status, error.detail))
    headers = _allow(request) if status is HTTPStatus.METHOD_NOT_ALLOWED else None
    return error_response(Rejection(status, code, text), headers or error.headers)


def _no_route(status: HTTPStatus, detail: str) -> str:
    if status is HTTPStatus.NOT_FOUND:
        return message("api.no_route", "Not Found.")
    if status is HTTPStatus.METHOD_NOT_ALLOWED:
        return message("api.wrong_method", "Method Not Allowed.")
    return message("api.bad_request", "{reason}.", reason=detail)


def _allow(request: Request) -> dict[str, str]:
    """The `Allow` header. Starlette's own names the methods of only the first matching route."""
    methods = {
        method
        for route in iter_route_contexts(request.app.routes)
        for method in route.methods or ()
        if route.path_regex.match(request.scope["path"])
    }
    return {"Allow": ", ".join(sorted(methods))} if methods else {}


FRAMEWORK_HANDLERS: dict[Any, Any] = {
    RequestValidationError: _on_bad_parameters,
    HTTPException: _on_no_route,
}
