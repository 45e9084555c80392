"""Reads a meeting's files from a directory, and never from outside it."""

import os
import re
import unicodedata
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Protocol, Self

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import followed_by, message
from minutary.locales.os_errors import os_reason
from minutary.meeting.field_errors import size, suggestion
from minutary.meeting.filenames import inner_path

MEETING_FILES = ("meeting.yaml", "meeting.yml", "meeting.json")
_IGNORED = re.compile(r"\.|~\$|(__MACOSX|Thumbs\.db|desktop\.ini)$", re.IGNORECASE)
_MAX_SUGGESTIONS = 20
PIECE = 1024 * 1024


class Folder(Protocol):
    """A meeting's files. Paths are relative to the meeting file, with / between their parts."""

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

    def read(self, path: str, limit: int) -> bytes:
        return b"".join(self.pieces(path, limit))

    @abstractmethod
    def pieces(self, path: str, limit: int) -> Iterator[bytes]:
        """A file's content a piece at a time, with the refusals of `Folder.read`."""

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
        advice = near or message("folder.add_file", "Put it there, or correct its name.")
        text = message(
            "folder.file_missing", '"{path}" is not in the meeting\'s folder.', path=path
        )
        return Refusal(ErrorCode.SOURCE_NOT_FOUND, followed_by(text, advice))


class DirectoryFolder(OpenFolder):
    """A folder on disk. A link is followed only while it stays inside the folder."""

    def __init__(self, path: Path | str, meeting_file: str | None = None) -> None:
        self.path = Path(os.path.realpath(path))
        self.meeting_file = meeting_file
        self._listings: dict[str, dict[str, list[str]]] = {}

    def pieces(self, path: str, limit: int) -> Iterator[bytes]:
        if not (file := self._file(path)):
            raise self._not_found(path)
        try:
            with Path(file).open("rb") as stream:
                if os.fstat(stream.fileno()).st_size > limit:
                    raise over_limit(path, limit)
                while piece := stream.read(PIECE):
                    if stream.tell() > limit:  # It is still being written.
                        raise over_limit(path, limit)
                    yield piece
        except OSError as error:
            text = message(
                "folder.file_unreadable",
                '"{path}" can\'t be read: {reason}. Close it, and check permissions.',
                path=path,
                reason=os_reason(error),
            )
            raise Refusal(ErrorCode.SOURCE_UNREADABLE, text) from None

    def exists(self, path: str) -> bool:
        try:
            return self._file(path) is not None
        except Refusal:
            return False

    def names(self, under: str = "") -> list[str]:
        top = self._find(under) if under else str(self.path)
        prefix = f"{inner_path(under)}/" if under else ""
        return sorted(prefix + name for name in self._walk(top)) if top else []

    def _some_names(self) -> Collection[str]:
        return list(islice(self._walk(str(self.path)), 5000))

    def _walk(self, top: str) -> Iterator[str]:
        for directory, subdirectories, files in os.walk(top):
            subdirectories[:] = [name for name in subdirectories if not is_ignored(name)]
            for name in files:
                if not is_ignored(name):
                    yield composed(Path(directory, name).relative_to(top).as_posix())

    # Paths are plain text below: with pathlib, finding the drafts took as long as parsing.
    def _file(self, path: str) -> str | None:
        found = self._find(path)
        return found if found and os.path.isfile(found) else None  # noqa: PTH113

    def _find(self, path: str) -> str | None:
        found = str(self.path)
        for part in inner_path(path).split("/"):
            name = part if os.path.lexists(f"{found}/{part}") else self._alike(found, part)
            if name is None:
                return None
            found = f"{found}/{name}"
            if _may_be_a_link(found) and self._is_outside(found):
                raise link_refused(path)
        return found

    def _is_outside(self, path: str) -> bool:
        return not Path(os.path.realpath(path)).is_relative_to(self.path)

    def _alike(self, directory: str, name: str) -> str | None:
        """Finds a name regardless of case and Unicode composition, as Windows and macOS do."""
        if directory not in self._listings:
            listing = defaultdict(list)
            with suppress(OSError):
                for child in Path(directory).iterdir():
                    listing[caseless(child.name)].append(child.name)
            self._listings[directory] = listing
        alike = self._listings[directory].get(caseless(name), [])
        alike = [child for child in alike if composed(child) == name] or alike
        return alike[0] if len(alike) == 1 else None


def _may_be_a_link(path: str) -> bool:
    """Windows also has junctions, which `islink` doesn't see."""
    return os.name == "nt" or os.path.islink(path)  # noqa: PTH114


def composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def caseless(name: str) -> str:
    return composed(name).casefold()


def is_ignored(name: str) -> bool:
    """Whether it is a hidden, lock or system file."""
    return bool(_IGNORED.match(name))


def over_limit(path: str, limit: int) -> Refusal:
    return Refusal(
        ErrorCode.LIMIT_EXCEEDED,
        message(
            "folder.file_too_large",
            '"{path}" is larger than the limit of {limit}.',
            path=path,
            limit=size(limit),
        ),
    )


def link_refused(path: str) -> Refusal:
    text = message(
        "folder.file_is_link",
        '"{path}" is a link, which may not lead out of the meeting\'s folder. Put a copy there.',
        path=path,
    )
    return Refusal(ErrorCode.SOURCE_NOT_FOUND, text)
