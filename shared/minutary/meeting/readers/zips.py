"""Reads a meeting's files from a zip, without unpacking it to disk."""

import io
import re
import stat
import struct
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import permutations
from pathlib import Path
from typing import IO

from minutary.errors import ErrorCode, Refusal
from minutary.limits import Limits
from minutary.locales.messages import message
from minutary.meeting.field_errors import quoted, size
from minutary.meeting.filenames import inner_path
from minutary.meeting.readers.encodings import detect
from minutary.meeting.readers.folders import (
    MEETING_FILES,
    PIECE,
    OpenFolder,
    caseless,
    is_ignored,
    link_refused,
    over_limit,
)

_ENCRYPTED, _NAME_IS_UTF8 = 0x1, 0x800
_UNICODE_PATH_FIELD = 0x7075
_CODE_PAGES = {"cp850": 2, "cp866": 1, "cp1251": 1, "koi8-r": 0.5}
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    OSError,
    ValueError,
    NotImplementedError,
    OverflowError,
)


class ZipFolder(OpenFolder):
    """A zipped folder. Refuses a zip that is damaged, too large, or has an entry outside it."""

    def __init__(self, source: Path | str | IO[bytes], limits: Limits) -> None:
        self._own = None
        try:
            if isinstance(source, Path | str):
                source = self._own = Path(source).open("rb")  # noqa: SIM115 - see close()
            self._zip = _open_within_limits(source, limits)
            self._entries = _from_meeting_folder(_by_name(self._zip.infolist()))
        except (Refusal, *_DAMAGE) as error:
            self.close()
            if isinstance(error, Refusal):
                raise
            text = message(
                "zip.unreadable",
                "This is not a zip file, or it is damaged. Zip the meeting's folder again.",
            )
            raise Refusal(ErrorCode.SOURCE_UNREADABLE, text) from None
        self._alike: dict[str, list[zipfile.ZipInfo]] = defaultdict(list)
        for name, entry in self._entries.items():
            self._alike[caseless(name)].append(entry)

    def pieces(self, path: str, limit: int) -> Iterator[bytes]:
        if not (entry := self._find(path)):
            raise self._not_found(path)
        _refuse_unreadable(entry, path, limit)
        try:
            with self._zip.open(entry) as stream:
                # Inflating stops at the entry's stated size, whatever it really holds.
                while piece := stream.read(min(entry.file_size + 1, PIECE)):
                    yield piece
        except _DAMAGE:
            text = message(
                "zip.entry_damaged",
                '"{path}" is damaged in the zip. Zip the meeting\'s folder again.',
                path=path,
            )
            raise Refusal(ErrorCode.SOURCE_UNREADABLE, text) from None

    def exists(self, path: str) -> bool:
        try:
            entry = self._find(path)
        except Refusal:
            return False
        return entry is not None and not _is_link(entry)

    def names(self, under: str = "") -> list[str]:
        prefix = f"{inner_path(under)}/" if under else ""
        return sorted(
            prefix + name[len(prefix) :]
            for name in self._entries
            if caseless(name[: len(prefix)]) == caseless(prefix) and not _has_ignored_part(name)
        )

    def close(self) -> None:
        if self._own:
            self._own.close()

    def _some_names(self) -> Collection[str]:
        return self.names()[:5000]

    def _find(self, path: str) -> zipfile.ZipInfo | None:
        for name in _spellings(inner_path(path)):
            if alike := self._alike.get(caseless(name)):
                return self._entries.get(name) or (alike[0] if len(alike) == 1 else None)
        return None


def _spellings(name: str) -> Iterator[str]:
    """The name, then how it looks in a wrongly detected code page, as short names may be."""
    yield name
    for written, read in permutations(_CODE_PAGES, 2):
        with suppress(UnicodeError):
            yield name.encode(written).decode(read)


def _open_within_limits(stream: IO[bytes], limits: Limits) -> zipfile.ZipFile:
    def limit(setting: str) -> dict[str, str]:
        return {"limit": size(getattr(limits, setting)), "setting": limits.variable(setting)}

    if stream.seek(0, io.SEEK_END) > limits.max_upload_bytes:
        text = message(
            "zip.too_large",
            "The zip is larger than the limit of {limit} ({setting}).",
            **limit("max_upload_bytes"),
        )
        raise Refusal(ErrorCode.LIMIT_EXCEEDED, text)
    if _directory_size(stream) > limits.max_meeting_bytes:
        text = message(
            "zip.too_many_files",
            "The zip's list of files is larger than the limit of {limit} ({setting}).",
            **limit("max_meeting_bytes"),
        )
        raise Refusal(ErrorCode.LIMIT_EXCEEDED, text)
    archive = zipfile.ZipFile(stream)
    if sum(entry.file_size for entry in archive.infolist()) > limits.max_upload_bytes:
        text = message(
            "zip.too_large_unpacked",
            "Unpacked, the zip is larger than the limit of {limit} ({setting}).",
            **limit("max_upload_bytes"),
        )
        raise Refusal(ErrorCode.LIMIT_EXCEEDED, text)
    return archive


def _directory_size(stream: IO[bytes]) -> int:
    """The size of the list of entries, which ZipFile loads whole and has no public way to ask."""
    end = zipfile._EndRecData(stream)  # type: ignore[attr-defined]
    return int(end[zipfile._ECD_SIZE]) if end else 0  # type: ignore[attr-defined]


def _refuse_unreadable(entry: zipfile.ZipInfo, path: str, limit: int) -> None:
    if _is_link(entry):
        raise link_refused(path)
    if entry.file_size > limit:
        raise over_limit(path, limit)
    if entry.flag_bits & _ENCRYPTED:
        text = message(
            "zip.encrypted",
            '"{path}" is protected by a password. Make the zip without one.',
            path=path,
        )
        raise Refusal(ErrorCode.SOURCE_UNREADABLE, text)
    # zipfile can bound what Deflate unpacks to, but not bzip2 or LZMA.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        text = message(
            "zip.unusual_method",
            '"{path}" is packed by an unusual method. Make the zip with the usual one, Deflate.',
            path=path,
        )
        raise Refusal(ErrorCode.SOURCE_UNREADABLE, text)


def _by_name(entries: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    by_name: dict[str, zipfile.ZipInfo] = {}
    for entry, typed in zip(entries, _names(entries), strict=True):
        if typed.endswith(("/", "\\", "Icon\r")):
            continue
        try:
            name = inner_path(typed)
        except Refusal:
            text = message(
                "zip.entry_outside",
                "The zip's entry {path} leads outside it. Zip the folder itself.",
                path=quoted(typed),
            )
            raise Refusal(ErrorCode.SOURCE_UNREADABLE, text) from None
        if by_name.setdefault(name, entry) is not entry:
            text = message(
                "zip.entry_repeated",
                "The zip holds {path} twice. Zip the meeting's folder again.",
                path=quoted(name),
            )
            raise Refusal(ErrorCode.SOURCE_UNREADABLE, text)
    return by_name


def _names(entries: list[zipfile.ZipInfo]) -> Iterator[str]:
    """Decodes the names. An unflagged one is UTF-8 from macOS, or in a Windows code page."""
    stored = [_stored_name(entry) for entry in entries]
    words = re.findall(rb"[A-Za-z\x80-\xff]+", b" ".join(n for n in stored if not _is_utf8(n)))
    sample = b" ".join(word for word in words if not word.isascii())
    encoding = detect(b" %s " % sample, _CODE_PAGES)[0] if sample else "utf-8"
    for name in stored:
        yield name.decode("utf-8" if _is_utf8(name) else encoding, "replace")


def _stored_name(entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & _NAME_IS_UTF8:
        return entry.orig_filename.encode()
    extra = entry.extra
    while len(extra) >= 4:
        kind, length = struct.unpack("<HH", extra[:4])
        if kind == _UNICODE_PATH_FIELD and length > 5:
            return extra[9 : 4 + length]
        extra = extra[4 + length :]
    return entry.orig_filename.encode("cp437")


def _is_utf8(name: bytes) -> bool:
    return name.decode(errors="ignore").encode() == name


def _from_meeting_folder(entries: dict[str, zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """The entries from the meeting file's folder down, named from there."""
    roots = {
        name[: name.rfind("/") + 1]
        for name in entries
        if caseless(name.rpartition("/")[2]) in MEETING_FILES and not _has_ignored_part(name)
    }
    root = min(sorted(roots), key=len, default="")
    if beside := sorted(other for other in roots if not other.startswith(root)):
        text = message(
            "zip.several_meetings",
            "The zip holds more than one meeting: {first} and {second}. Zip one.",
            first=quoted(root),
            second=quoted(beside[0]),
        )
        raise Refusal(ErrorCode.CONTRACT_MISMATCH, text)
    return {name[len(root) :]: entry for name, entry in entries.items() if name.startswith(root)}


def _has_ignored_part(path: str) -> bool:
    return any(map(is_ignored, path.split("/")))


def _is_link(entry: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(entry.external_attr >> 16)
