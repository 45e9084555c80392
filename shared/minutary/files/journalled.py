"""The file store as a task sees it: every call is journalled, and known content is verified."""

from pathlib import Path

from minutary.errors import ErrorCode, Refusal
from minutary.files.port import FileStore
from minutary.journal import Journal
from minutary.stored_file import StoredFile, digest


class TaskFiles:
    def __init__(self, store: FileStore, journal: Journal) -> None:
        self._store = store
        self._journal = journal

    async def load(self, key: str, limit: int | None = None) -> bytes:
        with self._journal.exchange("file-store", "load", key):
            return await self._store.load(key, limit)

    async def load_unchanged(self, file: StoredFile, limit: int | None = None) -> bytes:
        content = await self.load(file.key, limit)
        if digest(content) != file.sha256:
            message = "It changed after the task had read it. Submit the task again."
            raise Refusal(ErrorCode.SOURCE_CHANGED, message)
        return content

    async def save(self, content: bytes | Path, name: str) -> str:
        with self._journal.exchange("file-store", "save") as exchange:
            exchange.subject = key = await self._store.save(content, name)
        return key

    async def save_hashed(self, content: bytes, name: str) -> StoredFile:
        return StoredFile.of(await self.save(content, name), content)
