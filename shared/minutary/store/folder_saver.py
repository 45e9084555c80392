"""Saves an uploaded folder's files to the file store, each distinct content only once."""

import asyncio
import hashlib
from collections.abc import Callable, Iterable
from itertools import chain, count
from pathlib import Path

import structlog

from minutary.files import verified
from minutary.files.port import FileStore
from minutary.runtime.thread_batcher import ThreadBatcher
from minutary.stored_file import StoredFile, digest

log = structlog.get_logger()

COPIES_PER_BATCH = 8

Pieces = Callable[[str, int], Iterable[bytes]]
"""Reads the file at a path, as `OpenFolder.pieces` does."""


class FolderSaver:
    """Reuses a matching `earlier` file if the store has it whole, and restores it if not."""

    def __init__(
        self,
        files: FileStore,
        pieces: Pieces,
        limit: int,
        scratch: Path,
        earlier: Iterable[StoredFile],
    ) -> None:
        self._files, self._pieces, self._limit = files, pieces, limit
        self._copies = (scratch / str(place) for place in count())
        self._earlier = {file.sha256: file for file in earlier}
        self._saved: dict[str, StoredFile] = {}
        self._read_in_thread = ThreadBatcher(self._read, COPIES_PER_BATCH)

    async def save(self, path: str) -> StoredFile:
        copy = next(self._copies)
        content, sha256 = await self._read_in_thread((path, copy))
        if sha256 not in self._saved:
            key = await self._store(content, copy, self._earlier.get(sha256))
            self._saved.setdefault(sha256, StoredFile(key=key, sha256=sha256))
        if content is copy:
            copy.unlink()
        return self._saved[sha256]

    async def _store(self, content: bytes | Path, copy: Path, earlier: StoredFile | None) -> str:
        if earlier is None:
            return await self._files.save(content, "source.docx")
        try:
            return (await verified.verify(self._files, earlier)).key
        except verified.FileLost:
            if isinstance(content, bytes):
                await asyncio.to_thread(copy.write_bytes, content)
            key = await self._files.restore(earlier.key, copy, "source.docx")
            log.warning("a lost file was restored", key=earlier.key)
            return key

    def _read(self, request: tuple[str, Path]) -> tuple[bytes | Path, str]:
        """Returns a small file's content, or a large one's copy on disk, and its hash."""
        path, copy = request
        pieces = iter(self._pieces(path, self._limit))
        first, second = next(pieces, b""), next(pieces, None)
        if second is None:
            return first, digest(first)
        sha256 = hashlib.sha256()
        with copy.open("wb") as out:
            for piece in chain([first, second], pieces):
                sha256.update(piece)
                out.write(piece)
        return copy, sha256.hexdigest()
