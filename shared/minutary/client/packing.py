"""Packs a meeting's folder into a zip for upload."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from minutary.errors import Problems
from minutary.limits import Limits
from minutary.meeting import Folder, Reading, open_folder, read_meeting
from minutary.meeting.readers.folders import MEETING_FILES

_TEMPLATES = "templates"


@contextmanager
def packed(meeting: Path | str | bytes) -> Iterator[IO[bytes]]:
    """Yields a zip as it is, or zips a folder's templates and the files that its meeting names."""
    if isinstance(meeting, bytes):
        yield BytesIO(meeting)
    elif (path := Path(meeting)).is_file() and zipfile.is_zipfile(path):
        with path.open("rb") as file:
            yield file
    else:
        limits = Limits()
        with open_folder(path, limits) as folder, TemporaryFile() as file:
            _pack(folder, file, limits)
            yield file


def _pack(folder: Folder, file: IO[bytes], limits: Limits) -> None:
    reading = read_meeting(folder, limits)
    if reading.file is None or reading.meeting is None:
        raise Problems(reading.problems)
    # Word files are compressed already.
    with zipfile.ZipFile(file, "w", zipfile.ZIP_STORED) as archive:
        content = folder.read(reading.file, limits.max_meeting_bytes)
        archive.writestr(_usual_name(reading.file), content, zipfile.ZIP_DEFLATED)
        for name in _files_to_send(reading, folder):
            archive.writestr(name, folder.read(name, limits.max_upload_bytes))


def _usual_name(meeting_file: str) -> str:
    """The meeting file's name in the zip, where only the standard names are looked for."""
    if meeting_file in MEETING_FILES:
        return meeting_file
    return "meeting.json" if meeting_file.lower().endswith(".json") else "meeting.yaml"


def _files_to_send(reading: Reading, folder: Folder) -> list[str]:
    file_ids = reading.meeting.file_ids if reading.meeting else ()
    names = dict.fromkeys([reading.votes_file, *file_ids, *folder.names(_TEMPLATES)])
    return [name for name in names if name and name != reading.file and folder.exists(name)]
