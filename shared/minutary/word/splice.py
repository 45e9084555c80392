"""Inserts a fragment into an output, by giving each of its placeholders a value."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from minutary.word.archive import link_xml, relationship_xml
from minutary.word.fitting import fit
from minutary.word.fragment import Fragment, FragmentLink, Note, SlotPlace
from minutary.word.geometry import Room
from minutary.word.headings import demote_headings, has_draft_headings
from minutary.word.markers import xml_text
from minutary.word.output import Output
from minutary.word.package import Relationship
from minutary.word.placeholders import Placeholder, fill
from minutary.word.sections import THIN_PARAGRAPH, section_layouts
from minutary.word.template import part_name


class Surroundings(NamedTuple):
    """The heading above a fragment in the output, and the cell that it is in."""

    heading_level: int = 0
    cell: Room | None = None

    def at(self, place: SlotPlace, room: Room) -> "Surroundings":
        """Returns the surroundings of an insert, given the room of the text around it."""
        width = min(place.cell_width, int(place.cell_share * room.width))
        cell = room.cell(width) if place.cell_width else self.cell
        return Surroundings(place.heading_level or self.heading_level, cell)


def splice(fragment: Fragment, output: Output, surroundings: Surroundings, in_cell: bool) -> bytes:
    """Adds the fragment's styles, lists, notes and parts to the output, and returns its body."""
    output.namespaces.add(fragment.namespaces)
    output.add_theme_if_missing(fragment.theme)
    fragment = _fitted(fragment, output, surroundings.cell)
    if fragment.is_draft and surroundings.heading_level and has_draft_headings(fragment):
        fragment = demote_headings(fragment, surroundings.heading_level)
    values = _PlaceholderValues(fragment, output, surroundings, in_cell)
    body = values.fill(fragment.body)
    for each in fragment.lists:
        output.append(each.tag, values.fill(each.xml))
    return body


def _fitted(fragment: Fragment, output: Output, cell: Room | None) -> Fragment:
    section_writer = output.section_writer
    sections = [
        (cell or section_writer.room(layout or section_writer.layout), width)
        for layout, width in zip(section_layouts(fragment), fragment.widths, strict=False)
    ]
    width, height = fragment.needed_width, fragment.needed_height
    if all(room.width >= width and room.height >= height for room, _ in sections):
        return fragment
    in_notes = [(section_writer.room(section_writer.layout), fragment.widths[0])]
    notes = [
        each._replace(content=fit(each.content, output.namespaces, in_notes))
        for each in fragment.notes
    ]
    return replace(fragment, body=fit(fragment.body, output.namespaces, sections), notes=notes)


class _PlaceholderValues(dict[bytes, bytes]):
    """A placeholder gets its value when it is first met, so ids follow the order of the text."""

    def __init__(
        self, fragment: Fragment, output: Output, surroundings: Surroundings, in_cell: bool
    ) -> None:
        self._fragment = fragment
        self._output = output
        self._surroundings = surroundings
        self._in_cell = in_cell
        self._layout_around = output.section_writer.layout
        self._styles: dict[str, tuple[str, str]] = {}
        self._parts: dict[int, str] = {}
        self._list_ids = set(fragment.list_ids)
        self._list_copies: Counter[bytes] = Counter()
        self._notes_added: list[int] = []
        # Claimed at once, so that a block's own names come before those of the draft in it.
        self._bookmarks = [output.bookmarks.claim(name) for name in fragment.bookmarks]

    def fill(self, xml: bytes) -> bytes:
        return fill(xml, self.__getitem__)

    def __missing__(self, key: bytes) -> bytes:
        found = self._value(chr(key[0]), key[1:].decode())
        self[key] = xml = found if isinstance(found, bytes) else str(found).encode()
        return xml

    def _value(self, kind: str, name: str) -> bytes | str | int:
        fragment, output = self._fragment, self._output
        match kind:
            case Placeholder.STYLE:
                return xml_text(self._style(name)[0])
            case Placeholder.ID:
                return next(output.ids)
            case Placeholder.GUID:
                return f"{{{UUID(int=next(output.ids), version=4)}}}".upper()
            case Placeholder.LINK:
                return self._link(fragment.links[int(name)])
            case Placeholder.LIST:
                return self._list(name)
            case Placeholder.LIST_DEFINITION | Placeholder.PICTURE_BULLET:
                return next(output.lists.definition_ids)
            case Placeholder.LIST_SIGNATURE:
                return next(output.lists.signatures)
            case Placeholder.BOOKMARK_NAME:
                return xml_text(self._bookmarks[int(name)])
            case Placeholder.NOTE:
                return self._note(fragment.notes[int(name)])
            case Placeholder.NOTE_NUMBER:
                return self._note_number(int(name))
            case Placeholder.INSERT | Placeholder.INSERT_IN_CELL:
                return self._insert(int(name), self._in_cell or kind == Placeholder.INSERT_IN_CELL)
            case Placeholder.BREAK | Placeholder.BREAK_PARAGRAPH:
                return self._break(int(name), own_paragraph=kind == Placeholder.BREAK_PARAGRAPH)
            case Placeholder.STYLE_NAME:
                return xml_text(self._style(name)[1])
            case Placeholder.SHAPE_NAME:
                return xml_text(output.shapes.claim(fragment.shapes[int(name)]))
            case Placeholder.SHAPE_NUMBER:
                return next(output.shape_numbers)
            case Placeholder.TEXT_CHAIN:
                return next(output.text_chains)
        raise ValueError(f"Unknown kind of placeholder: {kind}")

    def _insert(self, index: int, in_cell: bool) -> bytes:
        section_writer, place = self._output.section_writer, self._fragment.places[index]
        if self._fragment.is_draft:
            # A Word file inside a draft has its headings on a level with the draft's own.
            place = place._replace(heading_level=0)
        surroundings = self._surroundings.at(
            place, self._surroundings.cell or section_writer.room(section_writer.layout)
        )
        return splice(self._fragment.inserts[index], self._output, surroundings, in_cell)

    def _list(self, name: str) -> int:
        if shared := self._fragment.shared_lists.get(name):
            self._list_copies[shared.levels] += 1
            return self._output.lists.add(shared, self._list_copies[shared.levels])
        return self._output.lists.new_id() if int(name) in self._list_ids else 0

    def _note(self, note: Note) -> int:
        note_id = self._output.add_note(note.kind, self.fill(note.content), note.numbered)
        self._notes_added.append(self._output.numbered_notes[note.kind])
        return note_id

    def _note_number(self, index: int) -> str:
        output, notes, added = self._output, self._fragment.notes, self._notes_added
        kind = notes[index].kind
        output.refers_to_restarted_notes |= output.note_format.restarts(kind)
        if index < len(added):
            return output.note_format.shown(kind, added[index])
        to_come = sum(e.numbered and e.kind == kind for e in notes[len(added) : index + 1])
        return output.note_format.shown(kind, output.numbered_notes[kind] + to_come)

    def _style(self, key: str) -> tuple[str, str]:
        if key not in self._styles:
            style = self._fragment.styles[key]
            parent = self._style(style.parent)[0] if style.parent else ""
            added = self._output.styles.add(style, parent, self._fragment, self.__getitem__)
            self._styles[key] = added
        return self._styles[key]

    def _break(self, index: int, own_paragraph: bool) -> bytes:
        if self._in_cell:
            return b""
        start, layout = self._fragment.breaks[index]
        section = self._output.section_writer.cut(start, layout or self._layout_around)
        return THIN_PARAGRAPH % section if own_paragraph else section

    def _link(self, link: FragmentLink) -> str:
        key, owner = self._output.link_id(), part_name(link.owner)
        self._output.relate(owner, self._relationship(owner, key, link))
        return key

    def _relationship(self, owner: str, key: str, link: FragmentLink) -> bytes:
        if isinstance(link.target, bytes):
            return link_xml(key, link.type, self.fill(link.target), link.external)
        name = self._part(link.target, link.type.rpartition("/")[2])
        return relationship_xml(owner, key, Relationship(link.type, name))

    def _part(self, index: int, kind: str) -> str:
        if index not in self._parts:
            part, archive = self._fragment.parts[index], self._output.archive
            name, new = self._output.name_part(part, kind)
            self._parts[index] = name
            if new:
                data = self.fill(part.data) if part.has_placeholders else part.data
                archive.add(name, part.content_type, data)
                links = [self._relationship(name, each.owner, each) for each in part.links]
                archive.add_relationships(name, links)
        return self._parts[index]
