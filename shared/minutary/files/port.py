"""The interface of a file store.

Adapters raise `Refusal` (SOURCE_NOT_FOUND, FORBIDDEN, LIMIT_EXCEEDED, STORAGE_FULL) when the store
says no, and `LinkDown` when it doesn't answer. They never retry: the saga does.
"""

from collections.abc import AsyncIterator
from datetime import datetime
from pathlib import Path
from typing import Protocol

CHUNK_BYTES = 1024 * 1024


class FileStore(Protocol):
    @property
    def can_list(self) -> bool: ...

    @property
    def can_delete(self) -> bool: ...

    async def load(self, key: str, limit: int | None = None) -> bytes:
        """The whole file; LIMIT_EXCEEDED as soon as it passes `limit` bytes."""

    def stream(self, key: str) -> AsyncIterator[bytes]:
        """The file in chunks, for those too big to hold."""

    async def save(self, content: bytes | Path, name: str) -> str:
        """Write once, durably, under a fresh key, and return the key.

        `name` says what the file is, such as `extract.docx`. It is never a user's text.
        """

    async def restore(self, key: str, content: Path, name: str) -> str:
        """Put back a lost file that Minutary saved, and return its key.

        That is the old key, unless the store assigns keys itself. `content` must be the very bytes
        that were saved.
        """

    def own_files(self, saved_before: datetime) -> AsyncIterator[str]:
        """The keys of files that Minutary saved, and of no others. Empty unless `can_list`."""

    async def delete(self, key: str) -> None:
        """Remove a file that Minutary saved. One that is already gone is no error."""

    async def aclose(self) -> None: ...
