"""Keeps a draft's landscape pages and columns. All other page set-up is the frame's.

A file that goes on pages of its own keeps its paper size and margins too.
"""

from copy import deepcopy

from minutary.limits import MB
from minutary.runtime.caching import SizedCache
from minutary.word.fragment import Fragment, SectionBreak
from minutary.word.geometry import Room, length_of, page_of, scale_lengths
from minutary.word.namespaces import VAL, W
from minutary.word.parsing import Namespaces
from minutary.word.placeholders import Placeholder, placeholder
from minutary.word.tree import Element, ancestor, child, ensure, integer, place, remove, value

THIN_PARAGRAPH = (
    b'<w:p><w:pPr><w:spacing w:before="0" w:after="0" w:line="20" w:lineRule="exact"/>'
    b'<w:rPr><w:sz w:val="2"/></w:rPr>%s</w:pPr></w:p>'
)
"""Takes next to no room. It holds a section break, or keeps two tables from fusing."""
_ON_THE_SAME_PAGE = ("continuous", "nextColumn")
_ONE_COLUMN = b'<w:cols w:space="708"/>'
_rooms = SizedCache[Room](MB, 256)


def capture_sections(body: Element, fragment: Fragment, own_pages: bool) -> tuple[str, str]:
    """Put placeholders for the breaks in `body`, and return those for before and after it.

    With `own_pages` it starts a page, and never goes back to the frame's page set-up.
    """
    ends, final = [], None
    for section in list(body.iter(W + "sectPr")):
        if section.getparent() is body:
            final = section
            remove(section)
        elif ancestor(section, W + "tc", W + "txbxContent") is None:
            ends.append(section)
        else:
            remove(section)
    layout_of = _whole_layout if own_pages else _layout
    layouts = [layout_of(each, fragment.namespaces) for each in (*ends, final)]

    def add(kind: Placeholder, start: str, layout: bytes) -> str:
        fragment.breaks.append(SectionBreak(start, layout))
        return placeholder(kind, len(fragment.breaks) - 1)

    for end, following, layout in zip(ends, (*ends, final)[1:], layouts[1:], strict=True):
        start = value(following, "type") or ""
        _replace(
            end, add(Placeholder.BREAK, start if start in _ON_THE_SAME_PAGE else "nextPage", layout)
        )
    opening, closing = layouts[0], layouts[-1]
    if own_pages:
        return add(Placeholder.BREAK_PARAGRAPH, "nextPage", opening), ""
    return (
        add(Placeholder.BREAK_PARAGRAPH, _break_type(opening), opening) if opening else "",
        add(Placeholder.BREAK_PARAGRAPH, _break_type(closing), b"") if closing else "",
    )


def section_layouts(fragment: Fragment) -> list[bytes]:
    """Returns the layout of each section, from the breaks that `capture_sections` recorded."""
    keys = fragment.body.split(b"\0")[1::2] if fragment.breaks else []
    layouts = [
        fragment.breaks[int(key[1:])].layout for key in keys if chr(key[0]) == Placeholder.BREAK
    ]
    opens = fragment.body.startswith(f"\0{Placeholder.BREAK_PARAGRAPH}".encode())
    return [fragment.breaks[int(keys[0][1:])].layout if opens else b"", *layouts]


def _layout(section: Element | None, namespaces: Namespaces) -> bytes:
    if section is None:
        return b""
    size, columns = child(section, W + "pgSz"), child(section, W + "cols")
    kept = []
    if size is not None and length_of(size, "w") > length_of(size, "h"):
        kept += [size, child(section, W + "pgMar")]
    if columns is not None and max(integer(columns.get(W + "num")), 1) > 1:
        kept.append(columns)
    return _serialised(section, kept, namespaces) if kept else b""


def _whole_layout(section: Element | None, namespaces: Namespaces) -> bytes:
    """Always names its columns, so that it takes nothing over from the section before it."""
    if section is None:
        return _ONE_COLUMN
    kept = [child(section, W + name) for name in ("pgSz", "pgMar", "cols")]
    return _serialised(section, kept, namespaces) + (_ONE_COLUMN if kept[-1] is None else b"")


def _serialised(section: Element, kept: list[Element | None], namespaces: Namespaces) -> bytes:
    holder = deepcopy(section)
    holder[:] = [deepcopy(each) for each in kept if each is not None]
    return namespaces.content(holder).strip()


def _break_type(layout: bytes) -> str:
    return "nextPage" if b"pgSz" in layout else "continuous"


def _replace(section: Element, text: str) -> None:
    before, parent = section.getprevious(), section.getparent()
    remove(section)
    if before is not None:
        before.tail = text
    elif parent is not None:
        parent.text = text


class SectionWriter:
    """Splits the frame's sections where fragments need it. Each keeps the frame's headers."""

    def __init__(self, namespaces: Namespaces) -> None:
        self._namespaces = namespaces
        self._start: str | None = None
        self.layout = b""
        self.frame_section = b"<w:sectPr/>"
        """The frame's section that is being written."""

    def room(self, layout: bytes) -> Room:
        """Returns the room for text in the frame's section, with a fragment's layout applied."""
        key = self.frame_section, layout
        if (room := _rooms.get(key)) is None:
            room = page_of(self._section(layout)[0]).room
            _rooms.put(key, room, sum(map(len, key)))
        return room

    def cut(self, start: str, layout: bytes) -> bytes:
        """Starts a new section, and returns the `sectPr` that ends the current one."""
        ended = self._current()
        self._start, self.layout = start, layout
        return ended

    def end(self) -> bytes:
        """Returns the `sectPr` that ends the frame's section."""
        ended = self._current()
        self._start, self.layout = None, b""
        return ended

    def _current(self) -> bytes:
        if self._start is None:
            return self.frame_section
        holder = self._section(self.layout)
        section = holder[0]
        # A later piece has no title page, and counts its pages on.
        ensure(section, "type").set(VAL, self._start)
        remove(child(section, W + "titlePg"))
        for numbers in section.iterchildren(W + "pgNumType"):
            numbers.attrib.pop(W + "start", None)
        return self._namespaces.content(holder)

    def _section(self, layout: bytes) -> Element:
        """Returns a `pPr` that holds the frame's `sectPr`, with `layout` applied."""
        holder = self._namespaces.element("w:pPr", self.frame_section + layout)
        for each in holder[1:]:
            place(holder[0], each)
        # Columns of unequal width were measured for the draft's own page.
        columns = list(holder.iter(W + "col"))
        taken = sum(length_of(each, "w") + length_of(each, "space") for each in columns)
        if taken > (width := page_of(holder[0]).text_width):
            for each in columns:
                scale_lengths(each, width / taken, "w", "space")
        return holder
