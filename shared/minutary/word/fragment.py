"""Defines `Fragment`, a self-contained piece of a document, and its stored format."""

import json
import re
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from minutary.locales.messages import message
from minutary.word.notices import unreadable
from minutary.word.parsing import Namespaces

MAGIC = b"minutary-fragment"
FORMAT_VERSION = 2
"""Each version has only added fields, so every earlier one can still be read."""
_TEXT = re.compile(rb"<[wm]:t(?: [^>]*)?>([^<\0]*)<")


class Style(NamedTuple):
    """A style that is independent of the file that it came from."""

    kind: str
    name: str
    parent: str
    """The key of the style that it is based on, if any."""
    definition: bytes
    """Its properties, without the document defaults under them."""
    from_table: tuple[str, ...]
    """The properties that a table style has a say in, as `pPr/spacing`."""
    listing: bytes
    """Whether and where Word's gallery lists it."""
    custom: bool


class ListPart(NamedTuple):
    tag: str
    """`numPicBullet`, `abstractNum` or `num`."""
    xml: bytes


class SharedList(NamedTuple):
    levels: bytes
    """The content of its definition."""
    start: int | None
    """Its first number; None for bullets."""


class Note(NamedTuple):
    kind: str
    """`footnote` or `endnote`."""
    content: bytes
    numbered: bool = True
    """False for a note with a mark of its own, such as an asterisk."""


class FragmentLink(NamedTuple):
    owner: str
    """In a fragment, the kind of story that has it; in a part, its relationship id."""
    type: str
    target: int | bytes
    """One of the fragment's parts, or an address escaped for an attribute."""
    external: bool


class FragmentPart(NamedTuple):
    extension: str
    content_type: str
    data: bytes
    links: tuple[FragmentLink, ...]
    has_placeholders: bool


class SectionBreak(NamedTuple):
    """Ends a section, and describes the next one."""

    start: str
    layout: bytes
    """Its page size, margins and columns; empty to go on with those around the fragment."""


class SlotPlace(NamedTuple):
    """The heading and the table cell that a slot stands under and in."""

    heading_level: int = 0
    """Of the last heading before it; 0 if there is none."""
    cell_width: int = 0
    """In twips; 0 outside a table."""
    cell_share: float = 1
    """The part of the column's width that the cell takes."""


@dataclass(repr=False)
class Fragment:
    """Body content that fits into any frame. The XML in it has placeholders for every id."""

    body: bytes = b""
    namespaces: Namespaces = field(default_factory=Namespaces)
    defaults: bytes = b""
    theme: bytes = b""
    """For a frame that has none, if there is a chart: LibreOffice would paint it black."""
    borrows_styles: bool = False
    styles: dict[str, Style] = field(default_factory=dict)
    list_ids: list[int] = field(default_factory=list)
    lists: list[ListPart] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    links: list[FragmentLink] = field(default_factory=list)
    parts: list[FragmentPart] = field(default_factory=list)
    bookmarks: list[str] = field(default_factory=list)
    shapes: list[str] = field(default_factory=list)
    breaks: list[SectionBreak] = field(default_factory=list)
    inserts: "list[Fragment]" = field(default_factory=list)
    places: list[SlotPlace] = field(default_factory=list)
    """One for each insert."""
    shared_lists: dict[str, SharedList] = field(default_factory=dict)
    is_draft: bool = False
    widths: list[int] = field(default_factory=list)
    """The width of the text in each section of the file that it came from, in twips."""
    needed_width: int = 0
    """In a narrower column, or on a page with less than `needed_height`, it must be fitted."""
    needed_height: int = 0
    insert_names: list[str] = field(default_factory=list)
    """The slot that each insert stands in. Release 1.0.0 left this out."""

    def text(self) -> bytes:
        """Its words, then its notes' and its inserts', for comparing it with another."""
        own = (
            word
            for xml in (self.body, *(n.content for n in self.notes))
            for word in _TEXT.findall(xml)
        )
        return b"".join((*own, *(insert.text() for insert in self.inserts)))

    def to_bytes(self) -> bytes:
        return pack(vars(self), FORMAT_VERSION)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        heading, _, content = data.partition(b"\n")
        known = tuple(b"%s %d " % (MAGIC, each) for each in range(1, FORMAT_VERSION + 1))
        if not heading.startswith(known):
            raise unreadable(
                message(
                    "word.block_format_unknown",
                    "it is not a block that this version of Minutary has stored",
                )
            )
        if not heading.endswith(b" %08x" % zlib.crc32(content)):
            raise unreadable(message("word.block_damaged", "the stored block is damaged"))
        end = at = content.index(b"\n")
        at += 1

        def decode(item: dict[str, Any]) -> Any:
            nonlocal at
            if "#" not in item:
                return item
            at += item["#"]
            return content[at - item["#"] : at]

        return cls._from_json(json.loads(content[:end], object_hook=decode))

    @classmethod
    def _from_json(cls, stored: dict[str, Any]) -> Self:
        typed: dict[str, Any] = {
            "namespaces": Namespaces(**stored["namespaces"]),
            "styles": {
                key: Style(*each)._replace(from_table=tuple(each[4]))
                for key, each in stored["styles"].items()
            },
            "lists": [ListPart(*each) for each in stored["lists"]],
            "notes": [Note(*each) for each in stored["notes"]],
            "links": [FragmentLink(*each) for each in stored["links"]],
            "parts": [
                FragmentPart(*each)._replace(links=tuple(FragmentLink(*link) for link in each[3]))
                for each in stored["parts"]
            ],
            "breaks": [SectionBreak(*each) for each in stored["breaks"]],
            "inserts": [cls._from_json(each) for each in stored["inserts"]],
            "places": [
                SlotPlace(*each) for each in stored.get("places", [[]] * len(stored["inserts"]))
            ],
            "shared_lists": {k: SharedList(*e) for k, e in stored.get("shared_lists", {}).items()},
        }
        return cls(**stored | typed)


def pack(fields: Mapping[str, Any], version: int) -> bytes:
    """Writes a line with the version and a checksum, a line of JSON, then the binary data."""
    blobs: list[bytes] = []

    def encode(item: bytes | Fragment | Namespaces) -> dict[str, Any]:
        if not isinstance(item, bytes):
            return vars(item)
        blobs.append(item)
        return {"#": len(item)}

    index = json.dumps(fields, default=encode, separators=(",", ":"), check_circular=False)
    content = b"".join([index.encode(), b"\n", *blobs])
    return b"%s %d %08x\n%s" % (MAGIC, version, zlib.crc32(content), content)


Inserts = Mapping[str, Fragment] | Callable[[str], Fragment]
"""The fragment for each slot's name."""


def insert_for(inserts: Inserts, name: str) -> Fragment:
    return inserts(name) if callable(inserts) else inserts[name]
