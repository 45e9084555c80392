"""The routes that a platform asks of every service. They need no sign-in."""

from http import HTTPStatus

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from minutary.errors import ErrorCode
from minutary.telemetry.health import Health
from minutary_gateway.api.problems import problem_response
from minutary_gateway.rejection import Rejection

PROBES = frozenset({"/healthz", "/readyz", "/metrics"})

router = APIRouter(include_in_schema=False)


@router.get("/healthz")
async def healthz(request: Request) -> Response:
    return _verdict("Stuck", await _health(request).stuck())


@router.get("/readyz")
async def readyz(request: Request) -> Response:
    return _verdict("Waiting for", await _health(request).missing())


@router.get("/metrics")
def metrics() -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


def _health(request: Request) -> Health:
    health: Health = request.app.state.backend.health
    return health


def _verdict(trouble: str, parts: list[str]) -> Response:
    if not parts:
        return JSONResponse({"status": "ok"})
    status, message = HTTPStatus.SERVICE_UNAVAILABLE, f"{trouble}: {', '.join(parts)}."
    return problem_response(Rejection(status, ErrorCode.DEPENDENCY_UNAVAILABLE, message))
