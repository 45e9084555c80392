"""Merges the questions' stored blocks into the protocol, and saves it."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from minutary.documents import jobs
from minutary.documents.extract_builder import ExtractBuilder
from minutary.errors import ErrorCode, Problem, Refusal
from minutary.files.journalled import JournalledFiles
from minutary.files.verified import lost_among
from minutary.locales.messages import message
from minutary.meeting import source_files
from minutary.record import Part
from minutary.stored_file import StoredFile

QUESTIONS_PER_TIME_LIMIT = 200


async def merge(
    builder: ExtractBuilder, parts: Sequence[Part]
) -> tuple[StoredFile, tuple[Problem, ...]]:
    with TemporaryDirectory(prefix="minutary-assembly-") as scratch:
        out = Path(scratch, "protocol.docx")
        warnings = await write_protocol(builder, parts, out)
        return await builder.files.save_hashed(out, "protocol.docx"), warnings


async def write_protocol(
    builder: ExtractBuilder, parts: Sequence[Part], out: Path
) -> tuple[Problem, ...]:
    """Writes the protocol to `out`. Blocks go to disk beside it, to spare memory."""
    meeting = builder.snapshot.meeting
    narrative = await builder.word_files(meeting.narrative_file_ids, None, out.parent)
    blocks = await _fetch(builder.files, parts, out.parent)
    with source_files.working_on(None, meeting.narrative_file_ids):
        return await builder.pool.run(
            jobs.assemble_protocol,
            *(meeting, builder.templates, blocks, narrative, out, builder.limits),
            builder.snapshot.corrections[:-1],
            builder.snapshot.keeps_first_release_extracts,
            time_factor=max(1, len(parts) / QUESTIONS_PER_TIME_LIMIT),
        )


class LostBlocks(Refusal):
    def __init__(self, parts: Sequence[Part]) -> None:
        number, more = parts[0].number, len(parts) - 1
        if more:
            text = message(
                "version.blocks_lost",
                "The file store has lost what was made for question {number} and {more} more. "
                "Try again: it will be made anew.",
                number=number,
                more=more,
            )
        else:
            text = message(
                "version.block_lost",
                "The file store has lost what was made for question {number}. "
                "Try again: it will be made anew.",
                number=number,
            )
        super().__init__(ErrorCode.SOURCE_NOT_FOUND, text, number)
        self.parts = parts


async def _fetch(files: JournalledFiles, parts: Sequence[Part], folder: Path) -> list[Path]:
    blocks = {f"block-{position}": part.piece.block for position, part in enumerate(parts)}
    if lost := await lost_among(blocks, lambda name, block: files.download(block, folder / name)):
        raise LostBlocks([part for name, part in zip(blocks, parts, strict=True) if name in lost])
    return [folder / name for name in blocks]
