"""Makes an extract from an output folder's version, in its own store or on its server."""

import asyncio
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from uuid import UUID

from minutary.documents.audience import Audience
from minutary.errors import ErrorCode, Problems, Refusal
from minutary.locales.messages import message
from minutary.workers.pool import Pool, PoolSettings
from minutary.workers.temporary import own_temporary_folder
from minutary_cli.generating.current_version import restored_protocol, unedited_output
from minutary_cli.generating.output import OutputFolder
from minutary_cli.generating.warning import warn

WORD, PDF = "extract.docx", "extract.pdf"


@dataclass(frozen=True)
class ExtractRequest:
    numbers: Sequence[str]
    audience: Audience
    out: Path
    pdf: bool

    @property
    def targets(self) -> dict[str, Path]:
        """Where each form goes. No file gets a name that says it is the other form."""
        suffix = self.out.suffix.lower()
        if self.pdf and suffix == ".docx":
            return {WORD: self.out, PDF: self.out.with_suffix(".pdf")}
        return {PDF if self.pdf or suffix == ".pdf" else WORD: self.out}


def extract_from_output(folder: Path, request: ExtractRequest, token: str | None) -> list[Path]:
    """Returns the files that it wrote."""
    with unedited_output(folder) as (output, protocol_id):
        for target in request.targets.values():
            _refuse_to_replace_documents(output, target)
        if server := output.manifest.server:
            made = _download(server, token, protocol_id, request, output.scratch)
        else:
            with own_temporary_folder(), Pool(PoolSettings(), 1) as pool:
                made = asyncio.run(_make(output, protocol_id, request, pool))
        request.out.parent.mkdir(parents=True, exist_ok=True)
        return [Path(shutil.copyfile(made[form], to)) for form, to in request.targets.items()]


async def _make(
    output: OutputFolder, protocol_id: UUID, request: ExtractRequest, pool: Pool
) -> dict[str, Path]:
    from minutary.documents.extract_ordering import ExtractOrdering
    from minutary.files.directory import DirectoryStore
    from minutary.limits import Limits
    from minutary.pdf.converter import Converter
    from minutary.proof.stored_pdfs import StoredPdfs
    from minutary_cli.wiring.embedded import embedded_database

    files, made = DirectoryStore(output.store_folder), {WORD: output.scratch / WORD}
    async with embedded_database(output.state) as database:
        protocol = await restored_protocol(database, output, protocol_id)
        ordering = ExtractOrdering(files, pool, Limits())
        warnings = await ordering.write(
            protocol.edition, request.numbers, request.audience, made[WORD]
        )
        if PDF in request.targets:
            pdfs = StoredPdfs(database, files, protocol.agenda_id)
            converted = await pdfs.of(made, output.scratch, Converter(pool))
            if converted.problems:
                raise Problems(converted.problems)
            made[PDF] = converted.pdfs[WORD]
            warnings += converted.warnings
    for warning in warnings:
        warn(warning)
    return made


def _download(
    server: str, token: str | None, protocol_id: UUID, request: ExtractRequest, folder: Path
) -> dict[str, Path]:
    from minutary.client import Client

    with Client(server, token) as client:
        return {
            form: client.download_extract_of(
                protocol_id,
                request.numbers,
                folder / form,
                outsider=request.audience is Audience.OUTSIDER,
                pdf=form == PDF,
                on_warning=warn,
            )
            for form in request.targets
        }


def _refuse_to_replace_documents(output: OutputFolder, target: Path) -> None:
    """Case is ignored, as on Windows and macOS."""
    ours = [output.root / name for name in (*output.manifest.written, "versions")] + [output.state]
    place = Path(str(target.resolve()).casefold())
    if any(place.is_relative_to(str(each.resolve()).casefold()) for each in ours):
        text = message(
            "extract.would_replace_document",
            "{file} is one of the version's own files. Choose another --out.",
            file=target,
        )
        raise Refusal(ErrorCode.CONFLICT, text)
