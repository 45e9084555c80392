"""/healthz, /readyz and /metrics, for the services that have no other routes."""

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from minutary.telemetry.health import Health


def probes_app(health: Health) -> Starlette:
    async def healthz(_: Request) -> Response:
        return _verdict("Stuck", await health.stuck())

    async def readyz(_: Request) -> Response:
        return _verdict("Waiting for", await health.missing())

    def metrics(_: Request) -> Response:
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    return Starlette(
        routes=[Route(f"/{each.__name__}", each) for each in (healthz, readyz, metrics)]
    )


def _verdict(trouble: str, parts: list[str]) -> Response:
    if not parts:
        return JSONResponse({"status": "ok"})
    problem = {"title": "Service Unavailable", "status": 503}
    problem["detail"] = f"{trouble}: {', '.join(parts)}."
    return JSONResponse(problem, 503, media_type="application/problem+json")
