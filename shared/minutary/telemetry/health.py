"""Whether a service is alive, and whether it can do its job."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

Check = Callable[[], Awaitable[bool]]
CHECK_SECONDS = 3


@dataclass
class Health:
    liveness: dict[str, Check] = field(default_factory=dict)
    readiness: dict[str, Check] = field(default_factory=dict)

    async def stuck(self) -> list[str]:
        """The parts that only a restart would help."""
        return await _failing(self.liveness)

    async def missing(self) -> list[str]:
        """What the service needs and can't reach."""
        return await _failing(self.readiness)


async def _failing(checks: Mapping[str, Check]) -> list[str]:
    answers = await asyncio.gather(
        *(asyncio.wait_for(check(), CHECK_SECONDS) for check in checks.values()),
        return_exceptions=True,
    )
    return [name for name, answer in zip(checks, answers, strict=True) if answer is not True]
