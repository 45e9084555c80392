"""Gives a Word file's PDF, which is made once and stored: no two conversions are the same bytes."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import Protocol
from uuid import UUID

from minutary.errors import Problem
from minutary.files import verified
from minutary.files.port import FileStore
from minutary.locales.messages import message
from minutary.pdf.result import Converted
from minutary.record import pdf_name
from minutary.store import pdfs
from minutary.store.database import Database
from minutary.store.pdfs import StoredPdf
from minutary.stored_file import digest_of_file

BATCH = 50
"""Each batch is stored before the next begins, so that a broken-off request's work is not lost."""


class Converter(Protocol):
    async def to_pdfs(self, documents: Mapping[str, Path], folder: Path) -> Converted: ...

    async def with_all_fonts(self, documents: Mapping[str, Path]) -> list[str]:
        """The names of those whose every character is in an installed font."""


@dataclass(frozen=True)
class StoredPdfs:
    database: Database
    files: FileStore
    agenda_id: UUID
    converter: Converter

    async def of(self, documents: Mapping[str, Path], folder: Path) -> Converted:
        """Puts the PDF of each named Word file into `folder`.

        An unsigned one is made again if it is lost, or if the fonts that it lacked have come.
        """
        hashes = {n: await asyncio.to_thread(digest_of_file, p) for n, p in documents.items()}
        async with self.database.read_only() as tx:
            by_hash = await pdfs.of_agenda(tx, self.agenda_id)
        kept = {name: by_hash[sha256] for name, sha256 in hashes.items() if sha256 in by_hash}
        folder = Path(mkdtemp(dir=folder))
        paths = {name: folder / f"stored-{place}.pdf" for place, name in enumerate(documents)}
        lost, problems = await self._fetch(kept, paths)
        doubtful = {n: documents[n] for n, pdf in kept.items() if pdf.warnings and not pdf.signed}
        mendable = await self.converter.with_all_fonts(doubtful) if doubtful else []
        replaced = {name: kept.pop(name) for name in {*lost, *mendable}}
        missing = [n for n in documents if n not in kept and n not in {p.file for p in problems}]
        for start in range(0, len(missing), BATCH):
            batch = {name: documents[name] for name in missing[start : start + BATCH]}
            made = await self.converter.to_pdfs(batch, folder)
            problems += made.problems
            for name, path in made.pdfs.items():
                warnings = tuple(each for each in made.warnings if each.file == name)
                pdf = path.replace(paths[name])
                kept[name] = await self.keep(hashes[name], pdf, warnings, replaced.get(name))
                if kept[name].file_sha256 != await asyncio.to_thread(digest_of_file, pdf):
                    await verified.download(self.files, kept[name].file, pdf)
        whole = [name for name in documents if name in kept]
        told = [warning for name in whole for warning in kept[name].warnings]
        return Converted({name: paths[name] for name in whole}, problems, told)

    async def keep(
        self,
        word_sha256: str,
        pdf: Path,
        warnings: tuple[Problem, ...] = (),
        replacing: StoredPdf | None = None,
    ) -> StoredPdf:
        """Stores a PDF. Returns the one that is kept, which may be another process's."""
        new = StoredPdf(
            word_sha256=word_sha256,
            file_key=await self.files.save(pdf, "document.pdf"),
            file_sha256=await asyncio.to_thread(digest_of_file, pdf),
            size=(await asyncio.to_thread(pdf.stat)).st_size,
            warnings=warnings,
        )
        async with self.database.begin() as tx:
            return await pdfs.keep_one(tx, self.agenda_id, new, replacing)

    async def _fetch(
        self, kept: Mapping[str, StoredPdf], paths: Mapping[str, Path]
    ) -> tuple[list[str], list[Problem]]:
        """Returns the names of the lost PDFs, and a problem for each that can't be made again."""
        lost = await verified.lost_among(
            {name: pdf.file for name, pdf in kept.items()},
            lambda name, file: verified.download(self.files, file, paths[name]),
        )
        problems = [
            Problem(
                code=error.code,
                file=name,
                message=message(
                    "proof.signed_pdf_lost",
                    "{file} is missing or damaged in the file store. It is signed, so it can't be "
                    "made again: put it back from a backup.",
                    file=verified.listing({pdf_name(name): kept[name].file}),
                ),
            )
            for name, error in lost.items()
            if kept[name].signed
        ]
        return list(lost), problems
