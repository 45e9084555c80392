"""Holds the state of one document being written: its ids, styles, lists, notes and parts."""

import hashlib
from collections import defaultdict
from contextlib import ExitStack, closing
from itertools import count
from typing import IO

from minutary.word.archive import Archive, relationship_xml, spool
from minutary.word.fragment import FragmentPart
from minutary.word.identifiers import TOP
from minutary.word.list_table import ListTable
from minutary.word.names import UniqueNames
from minutary.word.namespaces import DECLARATION, URIS
from minutary.word.note_numbers import NoteFormat
from minutary.word.package import Relationship
from minutary.word.parsing import Namespaces
from minutary.word.sections import SectionWriter
from minutary.word.style_table import FrameStyles, StyleTable
from minutary.word.template import BODY, LIST_TAGS, TemplateParts, content_type, part_name

LONGEST_BOOKMARK = 40
_THEME_TYPE = "application/vnd.openxmlformats-officedocument.theme+xml"
_FOLDERS = {"image": "media", "package": "embeddings", "oleObject": "embeddings"}
_FOLDERS |= {"chart": "charts", "chartEx": "charts", "control": "activeX"}
_FOLDERS |= dict.fromkeys(("theme", "themeOverride"), "theme")
_FOLDERS |= dict.fromkeys(("diagramData", "diagramLayout", "diagramDrawing"), "diagrams")
_FOLDERS |= dict.fromkeys(("diagramColors", "diagramQuickStyle"), "diagrams")


class Output(ExitStack):
    def __init__(
        self, template: TemplateParts, styles: FrameStyles, note_format: NoteFormat, out: IO[bytes]
    ) -> None:
        super().__init__()
        self._template = template
        self.archive = self.enter_context(closing(Archive(out)))
        self.namespaces = Namespaces()
        self.namespaces.add(template.namespaces)
        self.styles = StyleTable(styles)
        self.section_writer = SectionWriter(self.namespaces)
        self.bookmarks = UniqueNames({TOP}, "{}_{}", LONGEST_BOOKMARK)
        self.shapes = UniqueNames({each.lower() for each in template.shapes}, "{}_{}", 200)
        self.ids = count(1)
        self.lists = ListTable(template, self.append)
        self.text_chains = count(1000)
        self.shape_numbers = (n for n in count(1025) if self._is_free_shape_number(n))
        self.note_ids = {"footnote": count(1), "endnote": count(1)}
        self.note_format = note_format
        self.numbered_notes = dict.fromkeys(self.note_ids, 0)
        self.refers_to_restarted_notes = False
        self._has_theme = template.has_theme
        self._link_ids = count(template.highest_link + 1)
        self._part_numbers = count(1)
        self._pictures: dict[bytes, str] = {}
        self._spools: dict[str, IO[bytes]] = {}
        self._relationships: defaultdict[str, list[bytes]] = defaultdict(list)

    def append(self, what: str, xml: bytes) -> None:
        """Add to the `document`, the notes of a kind, or the list parts with a tag."""
        if what not in self._spools:
            self._spools[what] = self.enter_context(spool())
        self._spools[what].write(xml)

    def add_note(self, kind: str, content: bytes, numbered: bool = True) -> int:
        """LibreOffice matches notes to references by order, so ids go up with the text."""
        number, tag = next(self.note_ids[kind]), kind.encode()
        self.append(kind, b'<w:%s w:id="%d">%s</w:%s>' % (tag, number, content, tag))
        self.numbered_notes[kind] += numbered
        return number

    def add_theme_if_missing(self, theme: bytes) -> None:
        if theme and not self._has_theme:
            self._has_theme = True
            name = self._new_part_name("theme", "xml")
            self.archive.add(name, _THEME_TYPE, theme)
            self._relate_to_body("theme", name)

    def link_id(self) -> str:
        return f"rId{next(self._link_ids)}"

    def relate(self, owner: str, xml: bytes) -> None:
        self._relationships[owner].append(xml)

    def name_part(self, part: FragmentPart, kind: str) -> tuple[str, bool]:
        """Returns a name for a part, and whether it is new. Equal pictures are stored once."""
        if kind != "image" or part.links:
            return self._new_part_name(kind, part.extension), True
        digest = hashlib.sha256(part.data).digest() + part.extension.encode()
        if new := digest not in self._pictures:
            self._pictures[digest] = self._new_part_name(kind, part.extension)
        return self._pictures[digest], new

    def finish(self, body_start: bytes, note_starts: dict[str, bytes]) -> None:
        template = self._template
        self._write("document", body_start, [self._spools["document"]], "")
        if self.styles.added or "styles" in template.present:
            self._write("styles", template.styles_start, [b"".join(self.styles.added)])
        if "num" in self._spools or "numbering" in template.present:
            start = DECLARATION + f'<w:numbering xmlns:w="{URIS["w"]}">'.encode()
            lists = [(template.lists[tag], self._spools.get(tag, b"")) for tag in LIST_TAGS]
            self._write("numbering", start, [each for pair in lists for each in pair])
        for kind in self.note_ids:
            if kind in self._spools or kind in note_starts:
                start = note_starts.get(kind) or template.notes_start(kind)
                self._write(f"{kind}s", start, [self._spools.get(kind, b"")])
        for owner in dict.fromkeys([*template.relationships, *self._relationships]):
            if owner:
                own = template.relationships.get(owner, [])
                self.archive.add_relationships(owner, own + self._relationships[owner])
        self.archive.finish()

    def _write(
        self, kind: str, start: bytes, content: list[bytes | IO[bytes]], end: str | None = None
    ) -> None:
        name = part_name(kind)
        if name != BODY and kind not in self._template.present:
            self._relate_to_body(kind, name)
        end = f"</w:{kind}>" if end is None else end
        pieces = [self.namespaces.declared_in(start), *content, end.encode()]
        self.archive.add_spooled(
            name, content_type("document.main" if name == BODY else kind), pieces
        )

    def _relate_to_body(self, kind: str, name: str) -> None:
        relationship = Relationship(f"{URIS['r']}/{kind}", name)
        self.relate(BODY, relationship_xml(BODY, self.link_id(), relationship))

    def _new_part_name(self, kind: str, extension: str) -> str:
        stem = f"word/{_FOLDERS[kind]}/{kind}" if kind in _FOLDERS else "word/parts/part"
        names = (f"{stem}{number}.{extension}" for number in self._part_numbers)
        return next(name for name in names if name.lower() not in self._template.names)

    def _is_free_shape_number(self, number: int) -> bool:
        return self._template.shapes.isdisjoint((f"_x0000_s{number}", f"_x0000_i{number}"))
