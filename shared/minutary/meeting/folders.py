"""Where a meeting's files are. Nothing here reaches outside the meeting."""

import os
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import Protocol, Self

from minutary.errors import ErrorCode, Refusal
from minutary.meeting.faults import size, suggestion
from minutary.meeting.filenames import inner_path

MEETING_FILES = ("meeting.yaml", "meeting.yml", "meeting.json")
_LITTER = re.compile(r"\.|~\$|(__MACOSX|Thumbs\.db|desktop\.ini)$", re.IGNORECASE)
_MAX_SUGGESTIONS = 20


class Folder(Protocol):
    """Paths are relative to the meeting file, with / between their parts."""

    def read(self, path: str, limit: int) -> bytes:
        """Raises `Refusal`: SOURCE_NOT_FOUND, SOURCE_UNREADABLE, or LIMIT_EXCEEDED over `limit`."""

    def exists(self, path: str) -> bool: ...

    def names(self, under: str = "") -> list[str]:
        """The whole path of each file at any depth, sorted, without hidden and lock files."""


class OpenFolder(ABC):
    """A `Folder` that can be used in a `with` statement, and that explains a missing file."""

    meeting_file: str | None = None
    """Set where the user named the meeting file."""
    _suggested = 0

    @abstractmethod
    def read(self, path: str, limit: int) -> bytes: ...

    @abstractmethod
    def exists(self, path: str) -> bool: ...

    @abstractmethod
    def names(self, under: str = "") -> list[str]: ...

    @abstractmethod
    def _some_names(self) -> Collection[str]: ...

    def close(self) -> None:  # noqa: B027 - a directory holds nothing open
        pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _not_found(self, path: str) -> Refusal:
        # Comparing thousands of missing names with thousands of files would take minutes.
        self._suggested += 1
        names = self._some_names() if self._suggested <= _MAX_SUGGESTIONS else ()
        moved = [name for name in names if Path(name).stem.lower() == Path(path).stem.lower()]
        near = suggestion(path, moved, 0) or suggestion(path, names, 0.8)
        advice = near or " Put it there, or correct its name."
        return Refusal(
            ErrorCode.SOURCE_NOT_FOUND, f'"{path}" is not in the meeting\'s folder.{advice}'
        )


class DirectoryFolder(OpenFolder):
    def __init__(self, path: Path | str, meeting_file: str | None = None) -> None:
        self.path = Path(os.path.realpath(path))
        self.meeting_file = meeting_file

    def read(self, path: str, limit: int) -> bytes:
        file = self._find(path)
        if not file or not file.is_file():
            raise self._not_found(path)
        try:
            with file.open("rb") as stream:
                length = os.fstat(stream.fileno()).st_size
                if length > limit or len(content := stream.read(limit + 1)) > limit:
                    raise over_limit(path, limit)
                return content
        except OSError as error:
            text = (
                f'"{path}" can\'t be read: {error.strerror}. Close it, and check its permissions.'
            )
            raise Refusal(ErrorCode.SOURCE_UNREADABLE, text) from None

    def exists(self, path: str) -> bool:
        try:
            file = self._find(path)
        except Refusal:
            return False
        return bool(file and file.is_file())

    def names(self, under: str = "") -> list[str]:
        top = self._find(under) if under else self.path
        prefix = f"{inner_path(under)}/" if under else ""
        return sorted(prefix + name for name in self._walk(top)) if top else []

    def _some_names(self) -> Collection[str]:
        return list(islice(self._walk(self.path), 5000))

    def _walk(self, top: Path) -> Iterator[str]:
        for directory, subdirectories, files in os.walk(top):
            subdirectories[:] = [name for name in subdirectories if not is_litter(name)]
            for name in files:
                if not is_litter(name):
                    yield composed(Path(directory, name).relative_to(top).as_posix())

    def _find(self, path: str) -> Path | None:
        found: Path | None = self.path
        for part in inner_path(path).split("/"):
            found = found and _child(found, part)
            if found and not _real(found).is_relative_to(self.path):
                raise link_refused(path)
        return found


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _child(directory: Path, name: str) -> Path | None:
    """A meeting typed on Windows or macOS names its files with no regard to case or composition."""
    try:
        if (directory / name).exists():
            return directory / name
        alike = [child for child in directory.iterdir() if caseless(child.name) == caseless(name)]
    except (OSError, ValueError):
        return None
    return alike[0] if len(alike) == 1 else None


def composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def caseless(name: str) -> str:
    return composed(name).casefold()


def is_litter(name: str) -> bool:
    return bool(_LITTER.match(name))


def over_limit(path: str, limit: int) -> Refusal:
    return Refusal(ErrorCode.LIMIT_EXCEEDED, f'"{path}" is larger than the limit of {size(limit)}.')


def link_refused(path: str) -> Refusal:
    text = f'"{path}" is a link, which may not lead out of the meeting\'s folder. Put a copy there.'
    return Refusal(ErrorCode.SOURCE_NOT_FOUND, text)
