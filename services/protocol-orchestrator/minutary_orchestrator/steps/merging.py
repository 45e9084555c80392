"""Merges the questions' stored blocks into the protocol and its public edition, and saves them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from minutary.documents import jobs
from minutary.documents.extract_builder import ExtractBuilder
from minutary.documents.stored_block import StoredBlock
from minutary.errors import ErrorCode, Problem, Refusal
from minutary.files.journalled import JournalledFiles
from minutary.files.verified import lost_among
from minutary.locales.messages import message
from minutary.meeting import source_files
from minutary.record import PROTOCOL, PUBLIC_EDITION, Part
from minutary.stored_file import StoredFile

QUESTIONS_PER_TIME_LIMIT = 200
ATTACHMENT = "attachment.bin"


class Merged(NamedTuple):
    file: StoredFile
    public_file: StoredFile | None
    attachments: dict[str, StoredFile]
    warnings: tuple[Problem, ...]


async def merge(builder: ExtractBuilder, blocks: Sequence[Path], folder: Path) -> Merged:
    warnings = await write_protocols(builder, blocks, folder)
    public, save = folder / PUBLIC_EDITION, builder.files.save_hashed
    return Merged(
        await save(folder / PROTOCOL, PROTOCOL),
        await save(public, PUBLIC_EDITION) if public.exists() else None,
        await _keep_attachments(builder, blocks, folder),
        warnings,
    )


async def write_protocols(
    builder: ExtractBuilder, blocks: Sequence[Path], folder: Path
) -> tuple[Problem, ...]:
    """Writes the protocol and any public edition into `folder`, under their usual names."""
    snapshot, meeting = builder.snapshot, builder.snapshot.meeting
    narrative = await builder.word_files(meeting.narrative_file_ids, None, folder)
    sources = meeting, builder.templates, blocks, narrative
    run = partial(builder.pool.run, time_factor=max(1, len(blocks) / QUESTIONS_PER_TIME_LIMIT))
    with source_files.working_on(None, meeting.narrative_file_ids):
        warnings: tuple[Problem, ...] = await run(
            jobs.assemble_protocol,
            *(*sources, folder / PROTOCOL, builder.limits),
            *(snapshot.corrections[:-1], snapshot.keeps_first_release_extracts),
        )
        if any(question.restricted for question in meeting.questions):
            await run(
                jobs.assemble_public_edition,
                *(*sources, folder / PUBLIC_EDITION, builder.limits),
                *(snapshot.corrections, snapshot.keeps_first_release_extracts),
            )
    return warnings


async def _keep_attachments(
    builder: ExtractBuilder, blocks: Sequence[Path], folder: Path
) -> dict[str, StoredFile]:
    """Verifies the files that go beside the documents. A company's own may change: it is copied."""
    kept = {}
    for question, block in zip(builder.snapshot.meeting.questions, blocks, strict=True):
        for name, file_id in StoredBlock(block).files.items() if question.attachments else ():
            copy = (await builder.word_files([file_id], question.number, folder)).paths[file_id]
            kept[name] = pinned = builder.snapshot.files[file_id]
            if pinned.key == file_id:
                kept[name] = await builder.files.save_hashed(copy, ATTACHMENT)
    return kept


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


async def fetch_blocks(files: JournalledFiles, parts: Sequence[Part], folder: Path) -> list[Path]:
    """Downloads the blocks into `folder`, to spare memory."""
    blocks = {f"block-{position}": part.piece.block for position, part in enumerate(parts)}
    if lost := await lost_among(blocks, lambda name, block: files.download(block, folder / name)):
        raise LostBlocks([part for name, part in zip(blocks, parts, strict=True) if name in lost])
    return [folder / name for name in blocks]
