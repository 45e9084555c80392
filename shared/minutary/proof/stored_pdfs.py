"""Gives a Word file's PDF, which is made once and stored: no two conversions are the same bytes."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from uuid import UUID

from minutary.errors import Problem
from minutary.files import verified
from minutary.files.port import FileStore
from minutary.locales.messages import message
from minutary.pdf.converter import Converter
from minutary.pdf.result import Converted
from minutary.record import pdf_name
from minutary.runtime.concurrency import concurrently, together
from minutary.store import pdfs
from minutary.store.database import Database
from minutary.store.pdfs import StoredPdf
from minutary.stored_file import digest_of_file


@dataclass(frozen=True)
class StoredPdfs:
    database: Database
    files: FileStore
    agenda_id: UUID

    async def of(
        self, documents: Mapping[str, Path], folder: Path, converter: Converter
    ) -> Converted:
        """Puts the PDF of each named Word file into `folder`.

        An unsigned one is made again if it is lost, or if the fonts that it lacked have come.
        """
        hashes = await asyncio.to_thread(_hashes, documents)
        async with self.database.read_only() as tx:
            by_hash = await pdfs.of_agenda(tx, self.agenda_id)
        kept = {name: by_hash[sha256] for name, sha256 in hashes.items() if sha256 in by_hash}
        folder = Path(mkdtemp(dir=folder))
        paths = {name: folder / f"stored-{place}.pdf" for place, name in enumerate(documents)}
        lost, problems = await self._fetch(kept, paths)
        doubtful = {n: documents[n] for n, pdf in kept.items() if pdf.warnings and not pdf.signed}
        mendable = await converter.with_all_fonts(doubtful) if doubtful else []
        replaced = {name: kept.pop(name) for name in {*lost, *mendable}}
        missing = [n for n in documents if n not in kept and n not in {p.file for p in problems}]
        turns = asyncio.Semaphore(converter.at_once)

        async def make(names: list[str]) -> None:
            """Stores its batch while the next one is being converted."""
            async with turns:
                batch = {name: documents[name] for name in names}
                made = await converter.to_pdfs(batch, Path(mkdtemp(dir=folder)))
            problems.extend(made.problems)
            paths.update(made.pdfs)
            kept.update(await self._keep_made(made, hashes, replaced))

        await together(*map(make, converter.batches(missing)))
        whole = [name for name in documents if name in kept]
        told = [warning for name in whole for warning in kept[name].warnings]
        places: dict[str | None, int] = {name: place for place, name in enumerate(documents)}
        problems.sort(key=lambda problem: places[problem.file])
        return Converted({name: paths[name] for name in whole}, problems, told)

    async def keep(self, word_sha256: str, pdf: Path) -> None:
        """Stores a PDF that was made elsewhere, unless its Word file has one."""
        new = await self._save(word_sha256, pdf, ())
        async with self.database.begin() as tx:
            await pdfs.keep_one(tx, self.agenda_id, new, None)

    async def _keep_made(
        self, made: Converted, hashes: Mapping[str, str], replaced: Mapping[str, StoredPdf]
    ) -> dict[str, StoredPdf]:
        """Stores new PDFs. Where another process's came first, that one takes the file's place."""

        async def save(name: str) -> StoredPdf:
            warnings = tuple(each for each in made.warnings if each.file == name)
            return await self._save(hashes[name], made.pdfs[name], warnings)

        saved = dict(zip(made.pdfs, await concurrently(save, list(made.pdfs)), strict=True))
        async with self.database.begin() as tx:
            kept = {
                name: await pdfs.keep_one(tx, self.agenda_id, new, replaced.get(name))
                for name, new in saved.items()
            }
        for name in (name for name in kept if kept[name] != saved[name]):
            await verified.download(self.files, kept[name].file, made.pdfs[name])
        return kept

    async def _save(self, word_sha256: str, pdf: Path, warnings: tuple[Problem, ...]) -> StoredPdf:
        return StoredPdf(
            word_sha256=word_sha256,
            file_key=await self.files.save(pdf, "document.pdf"),
            file_sha256=await asyncio.to_thread(digest_of_file, pdf),
            size=(await asyncio.to_thread(pdf.stat)).st_size,
            warnings=warnings,
        )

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


def _hashes(files: Mapping[str, Path]) -> dict[str, str]:
    return {name: digest_of_file(path) for name, path in files.items()}
