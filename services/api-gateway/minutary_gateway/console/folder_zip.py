"""Streams an uploaded folder as a zip, so that it passes the same checks as any other upload."""

import io
import zipfile
from collections.abc import AsyncIterator

from minutary.locales.messages import message
from minutary_gateway.console.forms import PostedFile, PostedForm
from minutary_gateway.rejection import invalid

ZIP_CONTROL = "zip"
MAX_FILES = 50_000  # ZipFile holds the list of them in memory.


async def as_zip(form: PostedForm) -> AsyncIterator[bytes]:
    files = form.files()
    if (first := await anext(files, None)) is None:
        raise invalid(
            message(
                "console.upload.no_file",
                "No file was chosen. Choose the meeting's folder, or its zip.",
            )
        )
    async for piece in first.content if first.name == ZIP_CONTROL else _packed(first, files):
        yield piece


async def _packed(first: PostedFile, rest: AsyncIterator[PostedFile]) -> AsyncIterator[bytes]:
    pipe, paths = _Pipe(), set[str]()
    file: PostedFile | None = first
    with zipfile.ZipFile(pipe, "w") as archive:
        while file:
            if file.path in paths:
                raise invalid(
                    message(
                        "console.upload.file_twice",
                        '"{path}" was chosen twice. Choose one meeting\'s folder.',
                        path=file.path,
                    )
                )
            if len(paths) == MAX_FILES:
                raise invalid(
                    message(
                        "console.upload.too_many_files",
                        "The folder has over {limit:,} files. Is it the meeting's own?",
                        limit=MAX_FILES,
                    )
                )
            paths.add(file.path)
            with archive.open(file.path, "w", force_zip64=True) as entry:
                async for piece in file.content:
                    entry.write(piece)
                    yield pipe.drain()
            yield pipe.drain()
            file = await anext(rest, None)
    yield pipe.drain()


class _Pipe(io.BytesIO):
    """Given a stream that it can't seek in, ZipFile never goes back to what it has written."""

    def tell(self) -> int:
        raise io.UnsupportedOperation

    def drain(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written
