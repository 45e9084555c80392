"""Whether a service is alive, whether it can do its job, and how much work is waiting."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import TypeVar

from minutary.telemetry.metrics import Gauge, GaugeReading
from minutary.telemetry.tracing import unsampled

Answer = TypeVar("Answer")
Check = Callable[[], Awaitable[bool]]
Survey = Callable[[], Awaitable[list[GaugeReading]]]
CHECK_SECONDS = 3

RUNNING = Gauge("minutary_service_info", "1 for each process.", ("name", "version"))
STUCK = Gauge("minutary_stuck", "1 if this part has work and makes no progress.", ("part",))
READY = Gauge("minutary_ready", "1 if the service has what it needs of this.", ("dependency",))


@dataclass
class Health:
    liveness: dict[str, Check] = field(default_factory=dict)
    readiness: dict[str, Check] = field(default_factory=dict)
    surveys: dict[str, Survey] = field(default_factory=dict)
    service: str = "minutary"

    async def stuck(self) -> list[str]:
        """The parts that have work and make no progress."""
        return await _failing(self.liveness)

    async def missing(self) -> list[str]:
        """What the service needs and can't reach."""
        return await _failing(self.readiness)

    async def readings(self) -> list[GaugeReading]:
        """A survey that fails gives none: a gap in a graph is truer than a stale value."""
        stuck, missing, surveyed = await asyncio.gather(
            self.stuck(), self.missing(), _answers(self.surveys)
        )
        return [
            RUNNING.reads(1, self.service, version("minutary")),
            *(STUCK.reads(part in stuck, part) for part in self.liveness),
            *(READY.reads(needed not in missing, needed) for needed in self.readiness),
            *(reading for readings in surveyed.values() for reading in readings),
        ]


async def _failing(checks: Mapping[str, Check]) -> list[str]:
    answers = await _answers(checks)
    return [name for name in checks if not answers.get(name)]


async def _answers(questions: Mapping[str, Callable[[], Awaitable[Answer]]]) -> dict[str, Answer]:
    """Of those that answer in time, and without an error."""
    with unsampled():
        answers = await asyncio.gather(
            *(asyncio.wait_for(ask(), CHECK_SECONDS) for ask in questions.values()),
            return_exceptions=True,
        )
    named = zip(questions, answers, strict=True)
    return {name: answer for name, answer in named if not isinstance(answer, BaseException)}
