"""Writes a download to an unnamed temporary file, which is deleted when it is closed."""

import asyncio
import os
import threading
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

PIECE = 1024 * 1024


class _Stopped(Exception):
    pass


async def copied(path: Path) -> IO[bytes]:
    return await _spooled(lambda out, stop: _copy(path, out, stop))


async def written(content: bytes) -> IO[bytes]:
    def write(out: IO[bytes], _: threading.Event) -> None:
        out.write(content)

    return await _spooled(write)


async def zipped(files: Mapping[str, Path], texts: Mapping[str, str]) -> IO[bytes]:
    """Zips `files` and `texts`. Each file is deleted once packed, to spare the disk."""

    def pack(out: IO[bytes], stop: threading.Event) -> None:
        # Entries are stored as they are: Word files and PDFs are compressed already.
        with zipfile.ZipFile(out, "w", zipfile.ZIP_STORED) as archive:
            for name, path in files.items():
                with archive.open(zipfile.ZipInfo.from_file(path, name), "w") as entry:
                    _copy(path, entry, stop)
                path.unlink()
            for name, text in texts.items():
                archive.writestr(name, text)

    return await _spooled(pack)


def size_of(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


async def _spooled(write: Callable[[IO[bytes], threading.Event], None]) -> IO[bytes]:
    """Run `write` in a thread. If the caller is cancelled, the thread is stopped first."""
    out, stop = TemporaryFile(), threading.Event()  # noqa: SIM115 - the caller closes it
    writing = asyncio.ensure_future(asyncio.to_thread(write, out, stop))
    try:
        await asyncio.shield(writing)
        out.flush()
    except BaseException:
        stop.set()
        with out:
            await asyncio.gather(writing, return_exceptions=True)
        raise
    return out


def _copy(path: Path, out: IO[bytes], stop: threading.Event) -> None:
    with path.open("rb") as source:
        while piece := source.read(PIECE):
            if stop.is_set():
                raise _Stopped
            out.write(piece)
