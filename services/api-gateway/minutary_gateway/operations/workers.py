"""The gateway's worker processes for uploads, extracts and PDFs. They start on demand."""

import asyncio
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from minutary.pdf.converter import Converter
from minutary.workers.pool import Pool, PoolSettings
from minutary_gateway.access import Caller

Result = TypeVar("Result")

CONVERSIONS_AT_ONCE = 2


class Workers:
    """PDFs have workers of their own, and one caller's checks always leave a worker for others."""

    def __init__(self, settings: PoolSettings) -> None:
        self._share = settings.workers
        self.uploads = Pool(settings, self._share + 1)
        self.converter = Converter(Pool(settings, CONVERSIONS_AT_ONCE))
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @property
    def size(self) -> int:
        return self.uploads.size + self.converter.pool.size

    def close(self) -> None:
        self.uploads.close()
        self.converter.pool.close()

    async def check(
        self, caller: Caller, job: Callable[..., Result], *args: object, time_factor: float
    ) -> Result:
        async with self.turn(caller):
            return await self.uploads.run(job, *args, time_factor=time_factor)

    def turn(self, caller: Caller) -> asyncio.Semaphore:
        """To be held while a caller's job is in the pool `uploads`."""
        return self._turns.setdefault(caller.name, asyncio.Semaphore(self._share))
