"""The file store in a directory, local or mounted by every service. A key is a path in it.

System calls are kept few. After each, a thread waits to get the interpreter's lock back, and that
takes longer than reading a small file does.
"""

import errno
import os
import shutil
import stat
from asyncio import to_thread
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from io import BufferedWriter, FileIO
from pathlib import Path
from typing import BinaryIO

from minutary.errors import LinkDown, disk_full
from minutary.files import refusals
from minutary.files.keys import DEFAULT_PREFIX, OwnKeys
from minutary.files.port import CHUNK_BYTES
from minutary.locales.messages import message
from minutary.locales.os_errors import os_reason
from minutary.runtime.thread_batcher import ThreadBatcher

READS_PER_BATCH = 16
WRITES_PER_BATCH = 2
"""A question's two files share one sync of their folder. More would wait on each other's."""
_NO_SUCH_FILE = {errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG, errno.ELOOP}
# Opening a pipe would wait for its writer. Windows has neither flag.
_OPEN_FLAGS = getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_NOFOLLOW", 0)


class DirectoryStore:
    can_list = True
    can_delete = True

    def __init__(self, root: Path, prefix: str = DEFAULT_PREFIX) -> None:
        self._root = root.resolve()
        self._own = OwnKeys(prefix)
        self._reads = ThreadBatcher(self._read, READS_PER_BATCH)
        self._writes = ThreadBatcher(_write, WRITES_PER_BATCH, finish=_sync_folders_of)

    async def load(self, key: str, limit: int | None = None) -> bytes:
        with _reading(key):
            return await self._reads((key, limit))

    async def stream(self, key: str) -> AsyncIterator[bytes]:
        with _reading(key), await to_thread(self._open, key) as file:
            while chunk := await to_thread(file.read, CHUNK_BYTES):
                yield chunk

    async def save(self, content: bytes | Path, name: str) -> str:
        key = self._own.fresh(name)
        with _store_errors(str(self._root)):
            await self._writes((f"{self._root}/{key}", content))
        return key

    async def restore(self, key: str, content: Path, name: str) -> str:
        fresh = await self.save(content, name)
        if key not in self._own:
            return fresh
        with _store_errors(key):
            await to_thread(_move, self._root / fresh, self._root / key)
        return key

    async def own_files(self, saved_before: datetime) -> AsyncIterator[str]:
        with _store_errors(str(self._root)):
            for day in await to_thread(sorted, (self._root / self._own.prefix).glob("*/")):
                for key in await to_thread(self._own_in, day, saved_before.timestamp()):
                    yield key

    async def delete(self, key: str) -> None:
        self._own.require(key)
        with _store_errors(key):
            await to_thread((self._root / key).unlink, missing_ok=True)

    async def aclose(self) -> None:
        pass

    def _path_of(self, key: str) -> str:
        if key in self._own:
            return f"{self._root}/{key}"
        if "\0" not in key:
            path = Path(os.path.realpath(self._root / key))
            if path.is_relative_to(self._root) and stat.S_ISREG(path.stat().st_mode):
                return str(path)
        raise refusals.not_found(key)

    def _open(self, key: str) -> FileIO:
        return FileIO(
            self._path_of(key), opener=lambda path, mode: os.open(path, mode | _OPEN_FLAGS)
        )

    def _read(self, request: tuple[str, int | None]) -> bytes:
        key, limit = request
        with self._open(key) as file:
            if limit is not None and os.fstat(file.fileno()).st_size > limit:
                raise refusals.too_large(key, limit)
            return file.readall()

    def _own_in(self, day: Path, saved_before: float) -> list[str]:
        keys = []
        with os.scandir(day) as entries:
            for entry in entries:
                key = f"{self._own.prefix}/{day.name}/{entry.name}"
                with suppress(FileNotFoundError):  # Another janitor was quicker.
                    saved = entry.stat(follow_symlinks=False).st_mtime
                    if key in self._own and saved < saved_before:
                        keys.append(key)
        return keys


def _write(request: tuple[str, bytes | Path]) -> Path:
    path, content = Path(request[0]), request[1]
    # Nobody knows the key until the file is whole, so it needs no temporary name.
    # What a crash leaves behind is an orphan like any other, and the janitor removes it.
    try:
        with _create(path) as file:
            _fill(file, content)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        with suppress(OSError):
            path.unlink()
        raise
    return path


def _move(source: Path, target: Path) -> None:
    _make_folder(target.parent)
    source.replace(target)
    _sync_folder(target.parent)


def _create(path: Path) -> BinaryIO:
    try:
        return BufferedWriter(FileIO(path, "x"))
    except FileNotFoundError:
        _make_folder(path.parent)
        return BufferedWriter(FileIO(path, "x"))


def _fill(file: BinaryIO, content: bytes | Path) -> None:
    if isinstance(content, Path):
        with content.open("rb") as source:
            shutil.copyfileobj(source, file, CHUNK_BYTES)
    else:
        file.write(content)


def _make_folder(folder: Path) -> None:
    if not folder.exists():
        _make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        _sync_folder(folder.parent)


def _sync_folders_of(files: list[Path]) -> None:
    for folder in {file.parent for file in files}:
        _sync_folder(folder)


def _sync_folder(folder: Path) -> None:
    if os.name != "posix":  # Windows can't open a folder.
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def _reading(key: str) -> Iterator[None]:
    with _store_errors(key):
        try:
            yield
        except OSError as error:
            if error.errno in _NO_SUCH_FILE:
                raise refusals.not_found(key) from None
            raise


@contextmanager
def _store_errors(target: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if disk_full(error):
            raise refusals.full() from error
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise refusals.forbidden(target) from error
        text = message(
            "file_store.directory_unusable",
            "The files directory can't be used: {reason}.",
            reason=os_reason(error),
        )
        raise LinkDown(text) from error
