"""The gateway's worker processes for uploads, extracts and PDFs. They start on demand."""

import asyncio
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar
from weakref import WeakValueDictionary

from minutary.documents import jobs
from minutary.errors import WorkerLost
from minutary.locales.messages import located, message
from minutary.pdf.result import Converted
from minutary.pdf.settings import OfficeSettings
from minutary.workers.pool import Pool, PoolSettings
from minutary_gateway.access import Caller

Result = TypeVar("Result")

CONVERSIONS_AT_ONCE = 2


class Workers:
    """PDFs have workers of their own, and one caller's checks always leave a worker for others."""

    def __init__(self, settings: PoolSettings) -> None:
        self._share = settings.workers
        self.uploads = Pool(settings, self._share + 1)
        self._pdfs = Pool(settings, CONVERSIONS_AT_ONCE)
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @property
    def size(self) -> int:
        return self.uploads.size + self._pdfs.size

    def close(self) -> None:
        self.uploads.close()
        self._pdfs.close()

    async def check(
        self, caller: Caller, job: Callable[..., Result], *args: object, time_factor: float
    ) -> Result:
        async with self.turn(caller):
            return await self.uploads.run(job, *args, time_factor=time_factor)

    def turn(self, caller: Caller) -> asyncio.Semaphore:
        """To be held while a caller's job is in the pool `uploads`."""
        return self._turns.setdefault(caller.name, asyncio.Semaphore(self._share))

    async def to_pdfs(self, documents: Mapping[str, Path], folder: Path) -> Converted:
        office = OfficeSettings()
        # LibreOffice has its own limit for each file, which is to be the one that is met.
        time_factor = len(documents) * (1 + 2 * office.office_seconds / self._pdfs.seconds)
        try:
            return await self._pdfs.run(
                jobs.to_pdfs, documents, folder, office, time_factor=time_factor
            )
        except WorkerLost as lost:
            lost.message = located(message("api.while_converting", "Making the PDF"), lost.message)
            raise

    async def with_all_fonts(self, documents: Mapping[str, Path]) -> list[str]:
        return await self._pdfs.run(jobs.with_all_fonts, documents, time_factor=len(documents))
