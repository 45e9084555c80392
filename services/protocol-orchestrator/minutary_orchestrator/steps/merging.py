"""From the stored blocks to a stored protocol."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from minutary import sources
from minutary.concurrently import concurrently
from minutary.documents import jobs
from minutary.documents.making import Maker
from minutary.errors import ErrorCode, Problem, Refusal
from minutary.files.journalled import TaskFiles
from minutary.record import Part

QUESTIONS_PER_PATIENCE = 200


async def merge(maker: Maker, parts: Sequence[Part]) -> tuple[str, tuple[Problem, ...]]:
    """The blocks go by way of the disk, so that no process holds them all."""
    meeting = maker.snapshot.meeting
    narrative = await maker.word_files(meeting.narrative_file_ids, None)
    with TemporaryDirectory(prefix="minutary-assembly-") as scratch:
        blocks = await _fetch(maker.files, parts, Path(scratch))
        out = Path(scratch, "protocol.docx")
        with sources.working_on(None, meeting.narrative_file_ids):
            warnings = await maker.pool.run(
                jobs.assemble_protocol,
                *(meeting, maker.kit, blocks, narrative, out, maker.limits),
                patience=max(1, len(parts) / QUESTIONS_PER_PATIENCE),
            )
        return await maker.files.save(out, "protocol.docx"), warnings


class LostBlocks(Refusal):
    def __init__(self, parts: Sequence[Part]) -> None:
        more = f" and {len(parts) - 1} more" if parts[1:] else ""
        message = (
            f"The file store has lost what was made for question {parts[0].number}{more}. "
            "Try again: it will be made anew."
        )
        super().__init__(ErrorCode.SOURCE_NOT_FOUND, message, parts[0].number)
        self.parts = parts


async def _fetch(files: TaskFiles, parts: Sequence[Part], folder: Path) -> list[Path]:
    paths = [folder / str(position) for position in range(len(parts))]

    async def fetch(position: int) -> bool:
        try:
            paths[position].write_bytes(await files.load(parts[position].piece.block_key))
        except Refusal as refusal:
            if refusal.code is not ErrorCode.SOURCE_NOT_FOUND:
                raise
            return False
        return True

    found = await concurrently(fetch, range(len(parts)))
    if lost := [part for part, is_there in zip(parts, found, strict=True) if not is_there]:
        raise LostBlocks(lost)
    return paths
