"""Every service's /healthz, /readyz and /metrics routes. They need no sign-in."""

import asyncio
import time
from collections.abc import Iterator
from http import HTTPStatus

import prometheus_client
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.exposition import choose_encoder
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from minutary.errors import ErrorCode
from minutary.replies import ProblemDocument
from minutary.telemetry.health import Health
from minutary.telemetry.metrics import Gauge, GaugeReading, expose

PROBES = frozenset({"/healthz", "/readyz", "/metrics"})
FRESH_SECONDS = 1
"""Anyone may ask for /metrics, so the database and Kafka are asked only this often."""


def probes_app(health: Health) -> Starlette:
    """An app with only these routes, for the services that have no others."""
    return Starlette(routes=probe_routes(health))


def probe_routes(health: Health) -> list[Route]:
    prometheus_client.disable_created_metrics()  # type: ignore[no-untyped-call]
    expose()
    collector = _Collector(health)

    async def healthz(_: Request) -> Response:
        return _health_response("Stuck", await health.stuck())

    async def readyz(_: Request) -> Response:
        return _health_response("Waiting for", await health.missing())

    async def metrics(request: Request) -> Response:
        await collector.refresh()
        encode, media_type = choose_encoder(request.headers.get("accept", ""))
        return Response(encode(collector), media_type=media_type)

    return [Route(f"/{each.__name__}", each) for each in (healthz, readyz, metrics)]


def _health_response(label: str, parts: list[str]) -> Response:
    if not parts:
        return JSONResponse({"status": "ok"})
    status, detail = HTTPStatus.SERVICE_UNAVAILABLE, f"{label}: {', '.join(parts)}."
    problem = ProblemDocument(
        title=status.phrase, status=status, detail=detail, code=ErrorCode.DEPENDENCY_UNAVAILABLE
    )
    body = problem.model_dump_json(exclude_none=True)
    return Response(body, status, media_type="application/problem+json")


class _Collector:
    """The process's counters, and the latest readings of its gauges."""

    def __init__(self, health: Health) -> None:
        self._health = health
        self._readings: list[GaugeReading] = []
        self._stale_at = 0.0
        self._refreshing = asyncio.Lock()

    async def refresh(self) -> None:
        async with self._refreshing:
            if time.monotonic() >= self._stale_at:
                self._readings = await self._health.readings()
                self._stale_at = time.monotonic() + FRESH_SECONDS

    def collect(self) -> Iterator[Metric]:
        yield from prometheus_client.REGISTRY.collect()
        families: dict[Gauge, GaugeMetricFamily] = {}
        for gauge, labels, value in self._readings:
            if gauge not in families:
                families[gauge] = GaugeMetricFamily(gauge.name, gauge.about, labels=gauge.labels)
            families[gauge].add_metric([str(label) for label in labels], value)
        yield from families.values()
