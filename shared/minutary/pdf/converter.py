"""Converts Word files in worker processes, and divides many files among them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path

from minutary.errors import WorkerLost
from minutary.locales.messages import located, message
from minutary.pdf import jobs
from minutary.pdf.result import Converted
from minutary.pdf.settings import OfficeSettings
from minutary.record import PROTOCOL, PUBLIC_EDITION
from minutary.workers.pool import Pool

LARGEST_BATCH = 50
"""A request that is broken off loses the work of its unfinished batches."""
SMALLEST_BATCH = 15
"""Starting LibreOffice costs as much as converting seven usual extracts."""


@dataclass(frozen=True)
class Converter:
    pool: Pool
    at_once: int = 1
    """How many of the pool's workers one caller's files may take."""

    def batches(self, names: Sequence[str]) -> Iterator[list[str]]:
        """Divides the files so that workers who take the batches in turn end together.

        A protocol takes as long as all its extracts, so it goes first, and alone. The batches
        of extracts get smaller towards the end.
        """
        alone = [n for n in names if n in (PROTOCOL, PUBLIC_EDITION)] if self.at_once > 1 else []
        yield from ([name] for name in alone)
        rest = [name for name in names if name not in alone]
        while rest:
            size = min(max(ceil(len(rest) / self.at_once), SMALLEST_BATCH), LARGEST_BATCH)
            if len(rest) < 2 * SMALLEST_BATCH:
                size = len(rest)
            yield rest[:size]
            rest = rest[size:]

    async def to_pdfs(self, documents: Mapping[str, Path], folder: Path) -> Converted:
        office = OfficeSettings()
        # LibreOffice has its own limit for each file, which is to be the one that is met.
        time_factor = len(documents) * (1 + 2 * office.office_seconds / self.pool.seconds)
        try:
            return await self.pool.run(
                jobs.to_pdfs, documents, folder, office, time_factor=time_factor
            )
        except WorkerLost as lost:
            lost.message = located(message("api.while_converting", "Making the PDF"), lost.message)
            raise

    async def with_all_fonts(self, documents: Mapping[str, Path]) -> list[str]:
        """The names of those whose every character is in an installed font."""
        return await self.pool.run(jobs.with_all_fonts, documents, time_factor=len(documents))
