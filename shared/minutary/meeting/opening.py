"""Opening whatever the user points at: a folder, a meeting file or a zip."""

import zipfile
from pathlib import Path

from minutary.errors import ErrorCode, Refusal
from minutary.limits import Limits
from minutary.meeting.folders import DirectoryFolder, OpenFolder
from minutary.meeting.zips import ZipFolder


def open_folder(path: Path | str, limits: Limits) -> OpenFolder:
    path = Path(path)
    if path.is_dir():
        return DirectoryFolder(path)
    if not path.is_file():
        raise Refusal(ErrorCode.SOURCE_NOT_FOUND, f'There is no folder or file "{path}".')
    if path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
        return ZipFolder(path, limits)
    return DirectoryFolder(path.parent, meeting_file=path.name)
