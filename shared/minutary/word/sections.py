"""Landscape pages and columns: the only things about a draft's pages that are not the frame's."""

from copy import deepcopy

from minutary.word.fragment import Break, Fragment
from minutary.word.namespaces import VAL, W
from minutary.word.parsing import Namespaces
from minutary.word.placeholders import Of, placeholder
from minutary.word.tree import Element, ancestor, child, ensure, integer, place, remove, value

THIN_PARAGRAPH = (
    b'<w:p><w:pPr><w:spacing w:before="0" w:after="0" w:line="20" w:lineRule="exact"/>'
    b'<w:rPr><w:sz w:val="2"/></w:rPr>%s</w:pPr></w:p>'
)
"""Takes next to no room. It holds a section break, or keeps two tables from fusing."""
_ON_THE_SAME_PAGE = ("continuous", "nextColumn")


def take_sections(body: Element, fragment: Fragment) -> tuple[str, str]:
    """Put placeholders for the breaks in `body`, and return those for before and after it."""
    ends, final = [], None
    for section in list(body.iter(W + "sectPr")):
        if section.getparent() is body:
            final = section
            remove(section)
        elif ancestor(section, W + "tc", W + "txbxContent") is None:
            ends.append(section)
        else:
            remove(section)
    layouts = [_layout(each, fragment.namespaces) for each in (*ends, final)]

    def add(kind: Of, start: str, layout: bytes) -> str:
        fragment.breaks.append(Break(start, layout))
        return placeholder(kind, len(fragment.breaks) - 1)

    for end, following, layout in zip(ends, (*ends, final)[1:], layouts[1:], strict=True):
        start = value(following, "type") or ""
        _replace(end, add(Of.BREAK, start if start in _ON_THE_SAME_PAGE else "nextPage", layout))
    opening, closing = layouts[0], layouts[-1]
    return (
        add(Of.BREAK_PARAGRAPH, _border(opening), opening) if opening else "",
        add(Of.BREAK_PARAGRAPH, _border(closing), b"") if closing else "",
    )


def _layout(section: Element | None, namespaces: Namespaces) -> bytes:
    if section is None:
        return b""
    size, columns = child(section, W + "pgSz"), child(section, W + "cols")
    kept = []
    if size is not None and _length(size, "w") > _length(size, "h"):
        kept += [size, child(section, W + "pgMar")]
    if columns is not None and max(integer(columns.get(W + "num")), 1) > 1:
        kept.append(columns)
    if not kept:
        return b""
    holder = deepcopy(section)
    holder[:] = [deepcopy(each) for each in kept if each is not None]
    return namespaces.content(holder).strip()


def _length(size: Element, side: str) -> int:
    return integer(size.get(W + side, "").rstrip("mcinpt"))


def _border(layout: bytes) -> str:
    return "nextPage" if b"pgSz" in layout else "continuous"


def _replace(section: Element, text: str) -> None:
    before, parent = section.getprevious(), section.getparent()
    remove(section)
    if before is not None:
        before.tail = text
    elif parent is not None:
        parent.text = text


class Pages:
    """Cuts the frame's sections where fragments need it. Every piece keeps the frame's headers."""

    def __init__(self, namespaces: Namespaces) -> None:
        self._namespaces = namespaces
        self._start: str | None = None
        self.layout = b""
        self.frame_section = b"<w:sectPr/>"
        """The frame's section that is being written."""

    def cut(self, start: str, layout: bytes) -> bytes:
        """The `sectPr` that ends the current piece."""
        ended = self._current()
        self._start, self.layout = start, layout
        return ended

    def end(self) -> bytes:
        """The `sectPr` that ends the frame's section."""
        ended = self._current()
        self._start, self.layout = None, b""
        return ended

    def _current(self) -> bytes:
        if self._start is None:
            return self.frame_section
        holder = self._namespaces.element("w:pPr", self.frame_section + self.layout)
        section = holder[0]
        for each in holder[1:]:
            place(section, each)
        # A later piece has no title page, and counts its pages on.
        ensure(section, "type").set(VAL, self._start)
        remove(child(section, W + "titlePg"))
        for numbers in section.iterchildren(W + "pgNumType"):
            numbers.attrib.pop(W + "start", None)
        return self._namespaces.content(holder)
