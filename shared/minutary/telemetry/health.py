"""Runs a service's liveness and readiness checks, and reads its gauges."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import TypeVar

from minutary.telemetry.metrics import Gauge, GaugeReading
from minutary.telemetry.tracing import unsampled

Result = TypeVar("Result")
Check = Callable[[], Awaitable[bool]]
GaugeReader = Callable[[], Awaitable[list[GaugeReading]]]
CHECK_SECONDS = 3

RUNNING = Gauge("minutary_service_info", "1 for each process.", ("name", "version"))
STUCK = Gauge("minutary_stuck", "1 if this part has work and makes no progress.", ("part",))
READY = Gauge("minutary_ready", "1 if the service has what it needs of this.", ("dependency",))


@dataclass
class Health:
    liveness: dict[str, Check] = field(default_factory=dict)
    readiness: dict[str, Check] = field(default_factory=dict)
    gauge_readers: dict[str, GaugeReader] = field(default_factory=dict)
    service: str = "minutary"

    async def stuck(self) -> list[str]:
        """The parts that have work and make no progress."""
        return await _failing(self.liveness)

    async def missing(self) -> list[str]:
        """What the service needs and can't reach."""
        return await _failing(self.readiness)

    async def readings(self) -> list[GaugeReading]:
        """Reads all gauges. One that fails is left out: a gap is truer than a stale value."""
        stuck, missing, by_reader = await asyncio.gather(
            self.stuck(), self.missing(), _results(self.gauge_readers)
        )
        return [
            RUNNING.reads(1, self.service, version("minutary")),
            *(STUCK.reads(part in stuck, part) for part in self.liveness),
            *(READY.reads(needed not in missing, needed) for needed in self.readiness),
            *(reading for readings in by_reader.values() for reading in readings),
        ]


async def _failing(checks: Mapping[str, Check]) -> list[str]:
    results = await _results(checks)
    return [name for name in checks if not results.get(name)]


async def _results(calls: Mapping[str, Callable[[], Awaitable[Result]]]) -> dict[str, Result]:
    """Runs the calls at once, and returns the results of those that succeed in time."""
    with unsampled():
        results = await asyncio.gather(
            *(asyncio.wait_for(call(), CHECK_SECONDS) for call in calls.values()),
            return_exceptions=True,
        )
    named = zip(calls, results, strict=True)
    return {name: result for name, result in named if not isinstance(result, BaseException)}
