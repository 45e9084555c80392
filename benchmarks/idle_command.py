"""The `minutary` command, with services that make no documents.

A synthesizer loads, makes and saves nothing: every reply names the same empty file. The
orchestrator still fetches each block, but merges none, and saves an empty protocol. The register
gets titles and typed decisions alone.
"""

from collections.abc import Callable
from contextlib import nullcontext
from inspect import signature
from unittest.mock import patch

from minutary.documents import jobs
from minutary.events import ExtractRequested, ExtractSynthesized
from minutary.files.port import FileStore
from minutary.record import Piece
from minutary.stored_file import digest
from minutary_cli.main import main

EMPTY = digest(b"")


class IdleSynthesis:
    def __init__(self, files: FileStore, *_: object) -> None:
        self._files, self._key = files, ""

    async def __call__(self, request: ExtractRequested) -> ExtractSynthesized:
        self._key = self._key or await self._files.save(b"", "block.bin")
        hashes = {"extract_sha256": EMPTY, "block_sha256": EMPTY}
        piece = Piece(extract_key=self._key, block_key=self._key, warnings=(), **hashes)
        return ExtractSynthesized(task_id=request.task_id, turn=request.turn, piece=piece)


class IdlePool:
    async def run(self, job: Callable, *args, time_factor: float = 1) -> tuple:
        if job is jobs.read_wordings:
            return tuple(source.wording([]) for source in args[0])
        assert job is jobs.assemble_protocol, job
        out = signature(job).bind(*args).arguments["out"]
        out.touch()
        return ()


if __name__ == "__main__":
    with (
        patch("minutary.workers.pool.Pool", lambda _: nullcontext(IdlePool())),
        patch("minutary_synthesizer.synthesis.Synthesis", IdleSynthesis),
    ):
        main()
