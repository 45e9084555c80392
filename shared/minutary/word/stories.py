"""Writes a template's rendered body, headers and notes as text, mostly without parsing."""

import re
from collections.abc import Mapping
from functools import cached_property
from html import unescape
from itertools import count

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message
from minutary.word.fragment import Fragment, Inserts, SlotPlace, insert_for
from minutary.word.headings import has_draft_headings
from minutary.word.markers import SLOT, slot_name, xml_text
from minutary.word.namespaces import W
from minutary.word.output import Output
from minutary.word.parsing import parse
from minutary.word.places import slot_places
from minutary.word.sections import THIN_PARAGRAPH
from minutary.word.shortfalls import Shortfall, shortfalls_of
from minutary.word.source import NOTE_KINDS
from minutary.word.splice import Surroundings, splice
from minutary.word.stylesheet import Stylesheet
from minutary.word.template import BODY, TemplateParts, part_name
from minutary.word.tree import child

_SECTION = re.compile(r"(<w:sectPr\b(?:[^>]*/>|.*?</w:sectPr>))", re.DOTALL)
_SLOT = re.compile(f'<{SLOT} name="([0-9a-f]*)"/>')
_TABLE_BEFORE_SLOT = re.compile(rf"</w:tbl>(?=(?:\s|<w:bookmark[^>]*>)*<{SLOT} )")
_WITH_ID = re.compile(r"<(w:bookmarkStart|w:bookmarkEnd|wp:docPr|w:id) [^>]*>")
_ID = re.compile(r'(?<= )((?:w:id|id|w:val)=")([^"]*)')
_NAME = re.compile(r'(?<= w:name=")[^"]*')
_NOTE_REFERENCE = re.compile(r'(<w:(footnote|endnote)Reference\b[^>]*? w:id=")([^"]*)')
_NOTE = re.compile(r"<w:(?:foot|end)note\b([^>]*?)(?:/>|>(.*?)</w:(?:foot|end)note>)", re.DOTALL)
_CELL = re.compile(r"<(/?)w:(?:tc|txbxContent)[ >]")


def separate_slots_from_tables(body: str) -> str:
    """A fragment may start with a table, which would fuse with one just before it."""
    return _TABLE_BEFORE_SLOT.sub(r"\g<0>" + (THIN_PARAGRAPH % b"").decode(), body)


class StoryWriter:
    def __init__(
        self, template: TemplateParts, styles: Stylesheet, output: Output, inserts: Inserts
    ) -> None:
        self._styles = styles
        self._body = ""
        self._slots = count()
        self._has_blocks = False
        self.shortfalls: dict[Shortfall, str] = {}
        """What is wrong with the document, and the slot at which that began."""
        self._template = template
        self._output = output
        self._inserts = inserts
        self._bookmark_ids: dict[str, int] = {}
        self._notes: dict[tuple[str, str], str] = {}

    def write(self, rendered: Mapping[str, str]) -> None:
        stories = {**self._template.stories, **rendered}
        for name, xml in stories.items():
            if name != BODY and f"<{SLOT} " in xml:
                reason = message(
                    "word.slot_outside_body",
                    "a draft can't be put into a header, a footer or a note",
                )
                raise Refusal(ErrorCode.TEMPLATE_ERROR, reason)
        self._body = body = self._with_unique_ids(separate_slots_from_tables(stories[BODY]))
        for name, content_type in self._template.story_types.items():
            xml = self._with_unique_ids(stories[name])
            self._output.archive.add(name, content_type, xml.encode())
        note_starts = {
            kind: self._read_notes(kind, stories[part_name(f"{kind}s")])
            for kind in NOTE_KINDS
            if part_name(f"{kind}s") in stories
        }
        start = body.index("<w:body")
        self._write_body(body[start:])
        self._output.finish(body[:start].encode(), note_starts)

    def _write_body(self, body: str) -> None:
        output = self._output
        *pieces, end = _SECTION.split(body)
        for content, section in zip(pieces[::2], pieces[1::2], strict=True):
            output.section_writer.frame_section = section.encode()
            self._write_section(content)
            output.append("document", output.section_writer.end())
        self._write_section(end)

    def _write_section(self, content: str) -> None:
        output, depth = self._output, 0
        *pieces, end = _SLOT.split(content)
        for text, name in zip(pieces[::2], pieces[1::2], strict=True):
            output.append("document", self._with_notes(text))
            depth += sum(-1 if closing else 1 for closing in _CELL.findall(text))
            fragment = insert_for(self._inserts, slot_name(name))
            surroundings = self._next_surroundings(fragment, in_cell=depth > 0)
            output.append("document", splice(fragment, output, surroundings, in_cell=depth > 0))
            for each in shortfalls_of(output):
                self.shortfalls.setdefault(each, slot_name(name))
        output.append("document", self._with_notes(end))

    def _next_surroundings(self, fragment: Fragment, in_cell: bool) -> Surroundings:
        at, section_writer = next(self._slots), self._output.section_writer
        self._has_blocks |= not fragment.is_draft
        if not (in_cell or has_draft_headings(fragment)):
            return Surroundings()
        place = self._places[at]
        if fragment.is_draft and self._has_blocks:
            # A text that follows the blocks is no part of the last one.
            place = place._replace(heading_level=0)
        return Surroundings().at(place, section_writer.room(section_writer.layout))

    @cached_property
    def _places(self) -> list[SlotPlace]:
        body = child(parse(self._body.encode()), W + "body")
        assert body is not None
        return slot_places(body, self._styles.formats(body))

    def _with_unique_ids(self, xml: str) -> str:
        return _WITH_ID.sub(self._renumber, xml)

    def _renumber(self, found: re.Match[str]) -> str:
        tag, kind, old = found[0], found[1], _ID.search(found[0])
        if old is None:
            return tag
        number = self._bookmark_ids.pop(old[2], None) if kind == "w:bookmarkEnd" else None
        if number is None and kind == "w:bookmarkEnd":
            return ""
        number = number or next(self._output.ids)
        tag = f"{tag[: old.start(2)]}{number}{tag[old.end(2) :]}"
        if kind == "w:bookmarkStart":
            self._bookmark_ids[old[2]] = number
            return _NAME.sub(lambda m: xml_text(self._output.bookmarks.claim(unescape(m[0]))), tag)
        return tag

    def _read_notes(self, kind: str, story: str) -> bytes:
        """Sets the notes aside until they are referred to, and returns the start of their part."""
        highest = 0

        def set_aside(note: re.Match[str]) -> str:
            nonlocal highest
            number = "".join(re.findall(r' w:id="(-?\d+)"', note[1])) or "0"
            if "w:type=" in note[1] and 'w:type="normal"' not in note[1]:
                highest = max(highest, int(number))
                return note[0]
            self._notes[kind, number] = note[2] or ""
            return ""

        start = _NOTE.sub(set_aside, story[: story.rindex("</")])
        self._output.note_ids[kind] = count(highest + 1)
        return start.encode()

    def _with_notes(self, xml: str) -> bytes:
        return (_NOTE_REFERENCE.sub(self._add_note, xml) if self._notes else xml).encode()

    def _add_note(self, reference: re.Match[str]) -> str:
        start, kind, old = reference.groups()
        content = self._with_unique_ids(self._notes.get((kind, old), "<w:p/>"))
        return f"{start}{self._output.add_note(kind, content.encode())}"
