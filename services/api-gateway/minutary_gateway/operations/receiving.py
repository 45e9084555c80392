"""Saves an upload's body to a temporary file, within the size limit, and opens it as a zip."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from minutary.errors import ErrorCode, Problem, Problems, Refusal, disk_full
from minutary.limits import Limits
from minutary.locales.messages import message
from minutary.meeting import Meeting, ZipFolder
from minutary.meeting.field_errors import size
from minutary.meeting.readers.folders import over_limit
from minutary_gateway.rejection import Rejection

ZIP_SIGNATURE = b"PK"
_WRITE_AT = 1024 * 1024
_UPLOAD_ERRORS = (
    ErrorCode.CONTRACT_MISMATCH,
    ErrorCode.LIMIT_EXCEEDED,
    ErrorCode.SOURCE_NOT_FOUND,
    ErrorCode.SOURCE_UNREADABLE,
)


class UnusableUpload(Rejection):
    """An upload that was not stored. `legible` is as much of its meeting as could be read."""

    def __init__(self, problems: Sequence[Problem], legible: Meeting | None = None) -> None:
        summary = Problems(problems)
        too_large = summary.code is ErrorCode.LIMIT_EXCEEDED
        status = (
            HTTPStatus.REQUEST_ENTITY_TOO_LARGE if too_large else HTTPStatus.UNPROCESSABLE_ENTITY
        )
        super().__init__(status, summary.code, summary.message, problems)
        self.legible = legible


@asynccontextmanager
async def received(
    content: AsyncIterable[bytes], declared_size: int | None, limits: Limits
) -> AsyncIterator[tuple[Path, ZipFolder]]:
    """Yields the zip as a file and as a folder. Stops reading as soon as it is over the limit."""
    require_within(declared_size or 0, limits)
    with reporting_full_disk(), TemporaryDirectory(prefix="minutary-upload-") as scratch:
        file = Path(scratch, "upload.zip")
        with await asyncio.to_thread(file.open, "wb") as spool:
            await _spool(content, spool, limits)
        with rejecting_bad_uploads():
            folder = await asyncio.to_thread(ZipFolder, file, limits)
        with folder:
            yield file, folder


async def read_whole(content: AsyncIterable[bytes], name: str, limit: int) -> bytes:
    """Reads a body that is one file. Stops as soon as it is over the limit."""
    whole = bytearray()
    async for piece in content:
        whole += piece
        if len(whole) > limit:
            raise UnusableUpload([over_limit(name, limit).problem])
    return bytes(whole)


@contextmanager
def rejecting_bad_uploads() -> Iterator[None]:
    """Turns a refusal of the upload's content into a 4xx. The file store's refusals pass."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code not in _UPLOAD_ERRORS:
            raise
        found = refusal.problems if isinstance(refusal, Problems) else [refusal.problem]
        raise UnusableUpload(found) from None


async def _spool(content: AsyncIterable[bytes], spool: IO[bytes], limits: Limits) -> None:
    waiting, total = bytearray(), 0
    async for piece in content:
        total += len(piece)
        require_within(total, limits)
        waiting += piece
        if len(waiting) >= _WRITE_AT:
            await asyncio.to_thread(_write, spool, waiting)
    await asyncio.to_thread(_write, spool, waiting)


def _write(spool: IO[bytes], waiting: bytearray) -> None:
    """Writes and empties `waiting`. A zip is told by its signature: few clients set a type."""
    if not spool.tell() and not waiting.startswith(ZIP_SIGNATURE):
        text = message(
            "api.body_not_zip",
            "The body is not a zip. Zip the meeting's folder, and send that file as the body.",
        )
        raise Rejection(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, ErrorCode.INVALID_REQUEST, text)
    spool.write(waiting)
    spool.flush()
    waiting.clear()


@contextmanager
def reporting_full_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if not disk_full(error):
            raise
        text = message(
            "api.no_room_for_upload",
            "The gateway has no room for the upload in its temporary folder.",
        )
        raise Refusal(ErrorCode.STORAGE_FULL, text) from error


def require_within(total: int, limits: Limits) -> None:
    if total > limits.max_upload_bytes:
        text = message(
            "api.upload_too_large",
            "The upload is larger than the limit of {limit} ({setting}).",
            limit=size(limits.max_upload_bytes),
            setting=limits.variable("max_upload_bytes"),
        )
        raise UnusableUpload([Problem(code=ErrorCode.LIMIT_EXCEEDED, message=text)])
