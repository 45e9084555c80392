"""Reads stored files, and checks each against its hash.

Every function raises `FileLost` for a file that is missing or damaged. A file whose `sha256` is
empty was recorded by release 1.0.0, and is judged by the checksums inside it.
"""

import asyncio
import hashlib
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import aclosing, contextmanager
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, TypeVar

from pydantic import ValidationError

from minutary.errors import ErrorCode, Refusal
from minutary.files import refusals
from minutary.files.port import FileStore
from minutary.files.unhashed import is_whole
from minutary.locales.messages import message
from minutary.runtime.concurrency import concurrently
from minutary.serialization.base_model import Model
from minutary.stored_file import StoredFile, digest

Parsed = TypeVar("Parsed", bound=Model)
Result = TypeVar("Result")

SMALL_FILE_BYTES = 512 * 1024
"""A file up to this size is read in one call. A larger one is streamed."""
FILES_AT_ONCE = 16
MAX_LISTED = 20


class FileLost(Refusal):
    """The store no longer has what was saved: SOURCE_NOT_FOUND, or SOURCE_CHANGED if damaged."""


async def load(store: FileStore, file: StoredFile, limit: int | None = None) -> bytes:
    """Reads a whole file into memory. Its hash must be known."""
    with _missing_as_lost():
        content = await store.load(file.key, limit)
    if await _in_thread_if_large(digest, content) != file.sha256:
        raise _damaged(file)
    return content


async def load_model(store: FileStore, file: StoredFile, model: type[Parsed]) -> Parsed:
    """Reads a JSON file as `model`. With no hash, one that doesn't parse counts as damaged."""
    if file.sha256:
        return await asyncio.to_thread(model.model_validate_json, await load(store, file))
    with _missing_as_lost():
        content = await store.load(file.key)
    try:
        return await asyncio.to_thread(model.model_validate_json, content)
    except ValidationError:
        raise _damaged(file) from None


async def copy(
    store: FileStore, file: StoredFile, out: IO[bytes], limit: int | None = None
) -> StoredFile:
    """Stream a file into `out`, which must be readable too. Returns the file with its hash."""
    found = await measure(store, file.key, limit, out)
    if not (found == file if file.sha256 else await asyncio.to_thread(is_whole, out)):
        raise _damaged(file)
    return found


async def download(
    store: FileStore, file: StoredFile, path: Path, limit: int | None = None
) -> StoredFile:
    with path.open("w+b") as out:
        return await copy(store, file, out, limit)


async def load_or_download(
    store: FileStore, file: StoredFile, path: Callable[[], Path], limit: int
) -> bytes | Path:
    """A small file's content. A large one is written to `path()`. Its hash must be known."""
    async with aclosing(_chunks(store, file.key, limit)) as chunks:
        with _missing_as_lost():
            first = await anext(chunks, b"")
            if len(first) <= SMALL_FILE_BYTES and digest(first) == file.sha256:
                return first
            sha256, target = hashlib.sha256(first), path()
            with target.open("wb") as out:
                out.write(first)
                await _take(chunks, sha256.update, out.write)
    if sha256.hexdigest() != file.sha256:
        raise _damaged(file)
    return target


async def verify(store: FileStore, file: StoredFile) -> StoredFile:
    """Read a file and keep none of it. Returns the file with its hash."""
    if not file.sha256:
        with SpooledTemporaryFile(SMALL_FILE_BYTES) as spool:
            return await copy(store, file, spool)
    if await measure(store, file.key) != file:
        raise _damaged(file)
    return file


async def measure(
    store: FileStore, key: str, limit: int | None = None, out: IO[bytes] | None = None
) -> StoredFile:
    """The hash of what the store has under `key` now."""
    sha256 = hashlib.sha256()
    with _missing_as_lost():
        await _take(_chunks(store, key, limit), sha256.update, *([out.write] if out else []))
    return StoredFile(key=key, sha256=sha256.hexdigest())


async def lost_among(
    files: Mapping[str, StoredFile], read: Callable[[str, StoredFile], Awaitable[object]]
) -> dict[str, FileLost]:
    """Call `read` on each name and file, and return the losses by name."""

    async def attempt(name: str) -> FileLost | None:
        try:
            await read(name, files[name])
        except FileLost as lost:
            return lost
        return None

    results = await concurrently(attempt, list(files), FILES_AT_ONCE)
    return {name: lost for name, lost in zip(files, results, strict=True) if lost}


def listing(files: Mapping[str, StoredFile]) -> str:
    """Files for a message: each name with the key that an operator would look for in a backup."""
    named = [f"{name} ({file.key})" for name, file in files.items()]
    rest = [f"… (+{len(named) - MAX_LISTED})"] if len(named) > MAX_LISTED else []
    return ", ".join(named[:MAX_LISTED] + rest)


async def _take(chunks: AsyncIterator[bytes], *takers: Callable[[bytes], object]) -> None:
    async for chunk in chunks:
        await _in_thread_if_large(lambda content: [take(content) for take in takers], chunk)


async def _chunks(store: FileStore, key: str, limit: int | None) -> AsyncGenerator[bytes, None]:
    try:
        whole = await store.load(
            key, SMALL_FILE_BYTES if limit is None else min(limit, SMALL_FILE_BYTES)
        )
    except Refusal as refusal:
        if refusal.code is not ErrorCode.LIMIT_EXCEEDED:
            raise
    else:
        yield whole
        return
    size = 0
    async for chunk in store.stream(key):
        size += len(chunk)
        if limit is not None and size > limit:
            raise refusals.too_large(key, limit)
        yield chunk


async def _in_thread_if_large(work: Callable[[bytes], Result], content: bytes) -> Result:
    """Runs `work` in a thread, unless the switch would cost more than the work."""
    return (
        work(content)
        if len(content) <= SMALL_FILE_BYTES
        else await asyncio.to_thread(work, content)
    )


@contextmanager
def _missing_as_lost() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.code is ErrorCode.SOURCE_NOT_FOUND:
            raise FileLost(refusal.code, refusal.message) from None
        raise


def _damaged(file: StoredFile) -> FileLost:
    text = message(
        "file_store.damaged",
        "The file store's {key} was cut short or altered after it was saved.",
        key=file.key,
    )
    return FileLost(ErrorCode.SOURCE_CHANGED, text)
