"""Reads a Word file's zip archive of parts and relationships, within the size limits."""

import io
import posixpath
import struct
import zipfile
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from minutary.errors import Refusal
from minutary.limits import MB, Limits
from minutary.locales.messages import Message, message, plural
from minutary.runtime.caching import SizedCache, sized_cache
from minutary.word import strict
from minutary.word.kinds import COMPRESSIONS, ZIP_ERRORS, sniff
from minutary.word.notices import damaged, too_large, unreadable
from minutary.word.parsing import as_utf8, parse, with_our_prefixes
from minutary.word.tree import Element

CONTENT_TYPES = "[Content_Types].xml"
# About what a tag takes once parsed. It lets the limit on unpacked size bound memory as well.
BYTES_PER_TAG = 250
LARGEST_CACHED_PART = 1_000_000
_LOCAL_HEADER = struct.Struct("<26xHH")
"""It ends with the lengths of the name and the extra field, which stand before the content."""
NO_TEXT = message("word.text_missing", "its text is missing")
NOT_WORD = message("word.not_word", "it is not a Word document, whatever its name says")
_REFUSALS = {
    "doc": message(
        "word.is_doc", "it is in the old Word format (.doc); save it from Word as .docx"
    ),
    "rtf": message("word.is_rtf", "it is an RTF file; save it from Word as .docx"),
    "odt": message("word.is_odt", "it is an OpenDocument text (.odt); save it from Word as .docx"),
    "pdf": message("word.is_pdf", "it is a PDF; give the Word file that it was made from"),
    "encrypted": message(
        "word.encrypted", "it is protected by a password; save a copy without one"
    ),
    "damaged": message("word.cut_short", "it is damaged or was cut short; copy or save it again"),
    "empty": message("word.empty_file", "it is an empty file"),
    "other": NOT_WORD,
}


class Relationship(NamedTuple):
    type: str
    target: str
    """A part's name, without the leading slash; for a link, the address as it was written."""
    external: bool = False

    @property
    def kind(self) -> str:
        return self.type.rpartition("/")[2]


Relationships = Mapping[str, Relationship]
_common_parts = SizedCache[tuple[bytes, int]](8 * MB, 128)
"""A part's XML and its count of tags, by what the archive holds for it."""


def relationships_name(part: str) -> str:
    folder, _, name = part.rpartition("/")
    return f"{folder}/_rels/{name}.rels".lstrip("/")


class Package:
    def __init__(self, data: bytes, limits: Limits, outer: "Package | None" = None) -> None:
        """A package inside an `outer` one shares its allowance."""
        self.limits = limits
        self._outermost: Package = outer._outermost if outer else self
        self._unpacked = self._tags = 0
        self._relationships: dict[str, Relationships] = {}
        self._data, self._archive = data, _open_archive(data, limits)
        entries = self._archive.infolist()
        self._entries = {e.filename.replace("\\", "/").lstrip("/").lower(): e for e in entries}
        self._outermost._count_unpacked(
            max(len(data) if outer else 0, sum(entry.file_size for entry in entries))
        )
        main = self.related("", "officeDocument")
        if main is None:
            raise damaged(NO_TEXT) if self.has(CONTENT_TYPES) else unreadable(NOT_WORD)
        self.main = main

    @property
    def names(self) -> list[str]:
        """The name of every entry, in lower case."""
        return list(self._entries)

    def has(self, name: str) -> bool:
        return self._entry(name) is not None

    def read(self, name: str, size: int | None = None) -> bytes:
        entry = self._entry(name)
        if entry is None:
            raise damaged(message("word.part_missing", "{name} is missing", name=name))
        if entry.flag_bits & 1:
            raise unreadable(_REFUSALS["encrypted"])
        if entry.compress_type not in COMPRESSIONS:
            raise damaged(
                message(
                    "word.part_compression",
                    "{name} is packed in a way that Word doesn't read",
                    name=name,
                )
            )
        try:
            with self._archive.open(entry) as packed:
                # Unbounded, this would inflate everything before it looks at the declared size.
                return packed.read(size or entry.file_size + 1)
        except ZIP_ERRORS:
            raise damaged(
                message("word.part_corrupt", "{name} can't be unpacked", name=name)
            ) from None

    def read_xml(self, name: str) -> bytes:
        data = as_utf8(self.read(name), name)
        self.count_tags(_tags_in(data))
        return data

    def read_common(self, name: str) -> bytes:
        """Like `read_xml`, for a part that many files have in common. It is unpacked once."""
        if (packed := self._packed(name)) is None:
            return self.read_xml(name)
        if (known := _common_parts.get(packed)) is None:
            data = as_utf8(self.read(name), name)
            known = data, _tags_in(data)
            _common_parts.put(packed, known, 2 * len(data))
        self.count_tags(known[1])
        return known[0]

    def parse(self, name: str) -> Element:
        """Parses a part as Transitional OOXML, keeping the prefixes that it came with."""
        return parse_part(self.read_xml(name), name)

    def parse_story(self, name: str) -> Element:
        return with_our_prefixes(self.parse(name))

    def relationships(self, part: str) -> Relationships:
        if part not in self._relationships:
            name = relationships_name(part)
            found = _relationships(self.read_common(name), part) if self.has(name) else {}
            self._relationships[part] = found
        return self._relationships[part]

    def related(self, part: str, kind: str) -> str | None:
        for each in self.relationships(part).values():
            if each.kind == kind and not each.external and self.has(each.target):
                return each.target
        return None

    def content_type(self, name: str) -> str:
        types, name = self._content_types, name.lower()
        found = types.get(f"/{name}") or types.get(name.rpartition(".")[2])
        return found or "application/octet-stream"

    def count_tags(self, count: int) -> None:
        self._outermost._tags += count
        if self._outermost._tags * BYTES_PER_TAG > self.limits.max_word_unpacked_bytes:
            reason = message("word.too_much_content", "it has too much content to work on")
            raise too_large(reason, "max_word_unpacked_bytes")

    def _count_unpacked(self, size: int) -> None:
        self._unpacked += size
        if self._unpacked > (limit := self.limits.max_word_unpacked_bytes):
            reason = message(
                "word.unpacks_too_large", "it unpacks to more than {size}", size=_size(limit)
            )
            raise too_large(reason, "max_word_unpacked_bytes")

    def _entry(self, name: str) -> zipfile.ZipInfo | None:
        return self._entries.get(name.lower()) or self._entries.get(unquote(name).lower())

    def _packed(self, name: str) -> tuple[object, ...] | None:
        """All that unpacking a part depends on; None if it is too large to keep, or not there."""
        entry = self._entry(name)
        if entry is None or max(entry.file_size, entry.compress_size) > LARGEST_CACHED_PART:
            return None
        start = entry.header_offset
        if not 0 <= start <= len(self._data) - _LOCAL_HEADER.size:
            return None
        size = _LOCAL_HEADER.size + sum(_LOCAL_HEADER.unpack_from(self._data, start))
        stored = self._data[start : start + size + entry.compress_size]
        listed = entry.orig_filename, entry.flag_bits, entry.compress_type, entry.file_size
        # Some programs date each part at the time of saving.
        return stored[:10], stored[14:], entry.CRC, *listed

    @cached_property
    def _content_types(self) -> Mapping[str, str]:
        return _types(self.read_common(CONTENT_TYPES)) if self.has(CONTENT_TYPES) else {}


def parse_part(data: bytes, name: str) -> Element:
    if strict.MARK not in data:
        return parse(data, name)
    transitional = strict.with_transitional_uris(data)
    root = parse(transitional, name)
    if transitional != data:
        strict.make_transitional(root)
    return root


def _open_archive(data: bytes, limits: Limits) -> zipfile.ZipFile:
    if len(data) > limits.max_word_bytes:
        reason = message(
            "word.too_large", "it is larger than {size}", size=_size(limits.max_word_bytes)
        )
        raise too_large(reason, "max_word_bytes")
    # Listing an archive costs memory for each entry, so a wild count is refused unlisted.
    if len(data) > 4_000_000 and data.count(b"PK\x01\x02") > 20 * limits.max_word_parts:
        raise _too_many_parts(limits.max_word_parts)
    if (kind := sniff(data)) != "docx":
        raise unreadable(_REFUSALS[kind])
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except ZIP_ERRORS:
        raise unreadable(_REFUSALS["damaged"]) from None
    if len(archive.infolist()) > limits.max_word_parts:
        raise _too_many_parts(limits.max_word_parts)
    return archive


def _tags_in(xml: bytes) -> int:
    return xml.count(b"<") + xml.count(b"=") // 2


@sized_cache(MB, 32, len)
def _types(xml: bytes) -> Mapping[str, str]:
    return {
        (each.get("PartName") or each.get("Extension", "")).lower(): each.get("ContentType", "")
        for each in parse_part(xml, CONTENT_TYPES)
    }


@sized_cache(MB, 64, lambda xml, part: len(xml))
def _relationships(xml: bytes, part: str) -> Relationships:
    found = parse_part(xml, relationships_name(part))
    return {each.get("Id", ""): _relationship(part, each) for each in found}


def _relationship(part: str, element: Element) -> Relationship:
    kind, target = element.get("Type", ""), element.get("Target", "")
    external = element.get("TargetMode") == "External"
    if kind.endswith("/hyperlink"):
        return Relationship(kind, target, external or not target.startswith("#"))
    if not external:
        path = posixpath.join("/", posixpath.dirname(part), target.replace("\\", "/"))
        target = posixpath.normpath(path).lstrip("/")
    return Relationship(kind, target, external)


def _too_many_parts(count: int) -> Refusal:
    reason = plural(
        "word.too_many_parts",
        "it has more than {count:,} part",
        "it has more than {count:,} parts",
        count,
    )
    return too_large(reason, "max_word_parts")


def _size(count: int) -> Message:
    if count >= 2**20:
        return message("word.megabytes", "{size:g} MB", size=count / 2**20)
    return plural("word.bytes", "{count:,} byte", "{count:,} bytes", count)
