"""Putting a fragment into an output, by giving each of its placeholders a value."""

from uuid import UUID

from minutary.word.archive import link_xml, relationship_xml
from minutary.word.fragment import Fragment, Link
from minutary.word.markers import xml_text
from minutary.word.output import Output
from minutary.word.package import Relationship
from minutary.word.placeholders import Of, fill
from minutary.word.sections import THIN_PARAGRAPH
from minutary.word.template import part_name


def splice(fragment: Fragment, output: Output, in_cell: bool) -> bytes:
    """The fragment's body as it stands in this output, which gets all else that it needs."""
    output.namespaces.add(fragment.namespaces)
    output.offer_theme(fragment.theme)
    values = _Values(fragment, output, in_cell)
    body = values.fill(fragment.body)
    for each in fragment.lists:
        output.append(each.tag, values.fill(each.xml))
    return body


class _Values(dict[bytes, bytes]):
    """A placeholder gets its value when it is first met, so ids follow the order of the text."""

    def __init__(self, fragment: Fragment, output: Output, in_cell: bool) -> None:
        self._fragment = fragment
        self._output = output
        self._in_cell = in_cell
        self._layout_around = output.pages.layout
        self._styles: dict[str, tuple[str, str]] = {}
        self._parts: dict[int, str] = {}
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
            case Of.STYLE:
                return xml_text(self._style(name)[0])
            case Of.ID:
                return next(output.ids)
            case Of.GUID:
                return f"{{{UUID(int=next(output.ids), version=4)}}}".upper()
            case Of.LINK:
                return self._link(fragment.links[int(name)])
            case Of.LIST:
                return next(output.list_ids) if int(name) in fragment.list_ids else 0
            case Of.LIST_DEFINITION | Of.PICTURE_BULLET:
                return next(output.definition_ids)
            case Of.LIST_SIGNATURE:
                return next(output.list_signatures)
            case Of.BOOKMARK_NAME:
                return xml_text(self._bookmarks[int(name)])
            case Of.NOTE:
                note = fragment.notes[int(name)]
                return output.add_note(note.kind, self.fill(note.content))
            case Of.INSERT | Of.INSERT_IN_CELL:
                in_cell = self._in_cell or kind == Of.INSERT_IN_CELL
                return splice(fragment.inserts[int(name)], output, in_cell)
            case Of.BREAK | Of.BREAK_PARAGRAPH:
                return self._break(int(name), own_paragraph=kind == Of.BREAK_PARAGRAPH)
            case Of.STYLE_NAME:
                return xml_text(self._style(name)[1])
            case Of.SHAPE_NAME:
                return xml_text(output.shapes.claim(fragment.shapes[int(name)]))
            case Of.SHAPE_NUMBER:
                return next(output.shape_numbers)
            case Of.TEXT_CHAIN:
                return next(output.text_chains)
        raise ValueError(f"Unknown kind of placeholder: {kind}")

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
        section = self._output.pages.cut(start, layout or self._layout_around)
        return THIN_PARAGRAPH % section if own_paragraph else section

    def _link(self, link: Link) -> str:
        key, owner = self._output.link_id(), part_name(link.owner)
        self._output.relate(owner, self._relationship(owner, key, link))
        return key

    def _relationship(self, owner: str, key: str, link: Link) -> bytes:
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
