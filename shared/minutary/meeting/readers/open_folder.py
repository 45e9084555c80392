"""Opens a folder, a meeting file or a zip as a `Folder`."""

from contextlib import suppress
from pathlib import Path

from minutary.errors import ErrorCode, Refusal
from minutary.limits import Limits
from minutary.locales.messages import message
from minutary.meeting.readers.folders import DirectoryFolder, OpenFolder


def open_folder(path: Path | str, limits: Limits) -> OpenFolder:
    path = Path(path)
    if path.is_dir():
        return DirectoryFolder(path)
    if not path.is_file():
        raise Refusal(
            ErrorCode.SOURCE_NOT_FOUND,
            message("folder.not_found", 'There is no folder or file "{path}".', path=path),
        )
    if path.suffix.lower() == ".zip" or _starts_as_a_zip(path):
        from minutary.meeting.readers.zips import ZipFolder

        return ZipFolder(path, limits)
    return DirectoryFolder(path.parent, meeting_file=path.name)


def _starts_as_a_zip(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as stream:
        return stream.read(4) == b"PK\x03\x04"
    return False
