"""Converts a document's body into a fragment."""

from copy import deepcopy

from lxml import etree

from minutary.word.attachments import Attachments
from minutary.word.cleaning import clean
from minutary.word.edges import trim_edges
from minutary.word.fitting import room_needed
from minutary.word.floats import anchor_floats
from minutary.word.fragment import Fragment, Inserts, Note, insert_for
from minutary.word.geometry import page_of
from minutary.word.identifiers import Identifiers
from minutary.word.indents import inline_indents
from minutary.word.look import Look, apply_look, apply_look_to_numbers
from minutary.word.markers import SLOT, slot_name
from minutary.word.namespaces import XML_SPACE, W
from minutary.word.notices import Notice, Notices
from minutary.word.paragraphs import BLOCKS, with_sections
from minutary.word.placeholders import Placeholder, placeholder, seal
from minutary.word.places import slot_places
from minutary.word.references import References, has_number, marked_notes
from minutary.word.sections import THIN_PARAGRAPH, capture_sections
from minutary.word.shared_lists import as_shared, restartable_lists
from minutary.word.source import NOTE_KINDS, WordFile
from minutary.word.stylesheet import Formats
from minutary.word.styling import StyleCapture
from minutary.word.tree import Element, ancestor, first, integer, is_on, remove, remove_all

_NOTE_REFERENCES = {f"{W}{kind}Reference": kind for kind in NOTE_KINDS}


class Capture:
    """Builds one fragment. It consumes the body, and changes nothing else of the source."""

    def __init__(
        self,
        source: WordFile,
        notices: Notices,
        look: Look | None = None,
        *,
        is_draft: bool = False,
        own_pages: bool = False,
    ) -> None:
        self._source = source
        self._notices = notices
        self._look = look
        self._own_pages = own_pages
        self._fragment = Fragment(defaults=source.styles.defaults, is_draft=is_draft)
        self._ids = Identifiers(self._fragment, source.shape_types)
        self._styles = StyleCapture(self._fragment, source)
        self._attachments = Attachments(self._fragment, source, self._ids, notices)

    def fragment(self, body: Element, inserts: Inserts, formats: Formats | None = None) -> Fragment:
        """`formats` are those of the body's paragraphs, if they are known already."""
        fragment, styles = self._fragment, self._source.styles
        fragment.namespaces.add_root(self._source.root)
        notes = self._capture_notes(body)
        stories = [("document", body), *((f"{note.kind}s", root) for note, root in notes)]
        roots = [root for _, root in stories]
        for root in roots:
            self._apply_look(root)
        if fragment.is_draft:
            trim_edges(body, styles)
            anchor_floats(body, styles)
        formats = styles.formats(body, formats)
        self._capture_layout(body, roots[1:], formats)
        # A template's list may go on around an insert, which must not restart it.
        is_leaf = fragment.is_draft and not fragment.places
        restartable = (
            restartable_lists(body, roots[1:], formats, self._source) if is_leaf else set()
        )
        references = References(self._ids, self._styles.style_name, marked_notes(body))
        for root in roots:
            self._capture_styles(root)
            self._ids.capture(root)
        for root in roots:
            references.capture(root)
        before, after = capture_sections(body, fragment, self._own_pages)
        for owner, root in stories:
            self._attachments.capture(root, owner)
        self._share_lists(restartable)
        self._capture_lists()
        ending = b"" if _ends_with_paragraph(body) else THIN_PARAGRAPH % b""
        self._capture_slots(body, inserts)
        content = fragment.namespaces.content(body)
        fragment.body = seal(b"".join((before.encode(), content, after.encode(), ending)))
        fragment.notes = [
            note._replace(content=seal(fragment.namespaces.content(root))) for note, root in notes
        ]
        fragment.namespaces.add(styles.namespaces)
        return fragment

    def _capture_notes(self, body: Element) -> list[tuple[Note, Element]]:
        """Returns a copy of the note for each reference, in their order."""
        source = self._source
        notes: list[tuple[Note, Element]] = []
        seen = set()
        for reference in list(body.iter(*_NOTE_REFERENCES)):
            kind = _NOTE_REFERENCES[str(reference.tag)]
            root, by_id = source.notes(kind)
            original = by_id.get(integer(reference.get(W + "id"), -8))
            if original is None:
                self._notices.add(Notice.CONTENT_MISSING)
                remove(reference)
                continue
            if original in seen:
                source.package.count_tags(2 * sum(1 for _ in original.iter()))
            seen.add(original)
            note = deepcopy(original)
            if root.get(XML_SPACE) == "preserve":
                note.set(XML_SPACE, "preserve")
            clean(note, source.package, source.part(f"{kind}s") or "", self._notices)
            remove_all(note.iter(*_NOTE_REFERENCES, W + "sectPr"))
            if not _ends_with_paragraph(note):
                etree.SubElement(note, W + "p")
            self._fragment.namespaces.add_root(root)
            reference.set(W + "id", placeholder(Placeholder.NOTE, len(notes)))
            notes.append((Note(kind, b"", has_number(reference)), note))
        return notes

    def _apply_look(self, root: Element) -> None:
        self._source.theme.resolve(root)
        if self._look is not None:
            apply_look(root, self._look, self._source.styles)

    def _capture_layout(self, body: Element, notes: list[Element], formats: Formats) -> None:
        fragment, source = self._fragment, self._source
        if fragment.is_draft:
            for each in (formats, *map(source.styles.formats, notes)):
                inline_indents(each, source)
        if first(body, SLOT) is not None:
            fragment.places = slot_places(body, formats)
        fragment.widths = [page_of(section).column for _, section in with_sections(body)]
        needed = room_needed([body, *notes], max(fragment.widths))
        fragment.needed_width, fragment.needed_height = needed

    def _capture_styles(self, root: Element) -> None:
        self._styles.capture(root)
        if self._styles.hides_text or any(map(_hides_text, root.iter(W + "vanish"))):
            self._notices.add(Notice.HIDDEN_TEXT)

    def _share_lists(self, restartable: set[int]) -> None:
        fragment, restyled = self._fragment, self._look is not None
        for list_id in self._styles.list_ids:
            if found := as_shared(
                self._source.numbering, list_id, list_id in restartable, restyled
            ):
                fragment.shared_lists[str(list_id)], namespaces = found
                fragment.namespaces.add(namespaces)

    def _capture_lists(self) -> None:
        for start, element in self._styles.lists():
            self._source.theme.resolve(element)
            if start.tag == "numPicBullet":
                self._ids.capture(element)
                self._attachments.capture(element, "numbering")
            elif self._look is not None:
                apply_look_to_numbers(element)
            content = self._fragment.namespaces.content(element)
            xml = b"%s%s</w:%s>" % (start.xml, content, start.tag.encode())
            self._fragment.lists.append(start._replace(xml=seal(xml)))

    def _capture_slots(self, body: Element, inserts: Inserts) -> None:
        slots = list(body.iter(SLOT))
        for each in slots:
            kind = (
                Placeholder.INSERT
                if ancestor(each, W + "tc") is None
                else Placeholder.INSERT_IN_CELL
            )
            each.text = placeholder(kind, len(self._fragment.inserts))
            name = slot_name(each.get("name", ""))
            self._fragment.inserts.append(insert_for(inserts, name))
            self._fragment.insert_names.append(name)
        if slots:
            etree.strip_tags(body, SLOT)


def _hides_text(switch: Element) -> bool:
    run = ancestor(switch, W + "r", W + "pPr")
    return is_on(switch) and run is not None and first(run, W + "t") is not None


def _ends_with_paragraph(holder: Element) -> bool:
    """A table at the end would fuse with the next one, and may not end a cell or a note."""
    last = next(holder.iterchildren(*BLOCKS, W + "sdt", W + "sdtContent", reversed=True), None)
    if last is None or last.tag in (W + "tbl", W + "altChunk"):
        return False
    return last.tag in BLOCKS or _ends_with_paragraph(last)
