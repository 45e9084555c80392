"""Wraps the file store so that each call is written to a task's journal."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from minutary.files import verified
from minutary.files.port import FileStore
from minutary.journal import Exchange, Journal
from minutary.stored_file import StoredFile, digest_of_file


class JournalledFiles:
    """The reading methods check hashes, as their namesakes in `minutary.files.verified` do."""

    def __init__(self, store: FileStore, journal: Journal) -> None:
        self._store = store
        self._journal = journal

    async def load_unchanged(self, file: StoredFile) -> bytes:
        with self._loading(file.key):
            return await verified.load(self._store, file)

    async def load_model(self, file: StoredFile, model: type[verified.Parsed]) -> verified.Parsed:
        with self._loading(file.key):
            return await verified.load_model(self._store, file, model)

    async def download(self, file: StoredFile, path: Path, limit: int | None = None) -> StoredFile:
        with self._loading(file.key):
            return await verified.download(self._store, file, path, limit)

    async def load_or_download(
        self, file: StoredFile, path: Callable[[], Path], limit: int
    ) -> bytes | Path:
        with self._loading(file.key):
            return await verified.load_or_download(self._store, file, path, limit)

    async def verify(self, file: StoredFile) -> StoredFile:
        with self._loading(file.key):
            return await verified.verify(self._store, file)

    async def measure(self, key: str, limit: int) -> StoredFile:
        with self._loading(key):
            return await verified.measure(self._store, key, limit)

    async def save(self, content: bytes | Path, name: str) -> str:
        with self._journal.exchange("file-store", "save") as exchange:
            exchange.subject = key = await self._store.save(content, name)
        return key

    async def save_hashed(self, content: bytes | Path, name: str) -> StoredFile:
        if isinstance(content, bytes):
            return StoredFile.of(await self.save(content, name), content)
        sha256 = await asyncio.to_thread(digest_of_file, content)
        return StoredFile(key=await self.save(content, name), sha256=sha256)

    async def restore(self, key: str, content: Path, name: str) -> str:
        with self._journal.exchange("file-store", "save") as exchange:
            exchange.subject = key = await self._store.restore(key, content, name)
        return key

    def _loading(self, key: str) -> AbstractContextManager[Exchange]:
        return self._journal.exchange("file-store", "load", key)
