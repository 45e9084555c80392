"""Reads lengths and page sizes. All are in twips."""

import re
from typing import NamedTuple

from minutary.word.namespaces import W
from minutary.word.tree import Element, child, integer

EMU = 635
"""DrawingML's units in a twip."""
CELL_MARGINS = 216
"""The usual padding of a table cell, both sides together."""
_UNPRINTABLE = 284
_NARROWEST = 284
_UNITS = {"pt": 20, "pc": 240, "pi": 240, "in": 1440, "cm": 567, "mm": 56.7, "px": 15}
_UNITS["emu"] = 1 / EMU
_MOST_DIGITS = 12
_LENGTH = re.compile(rf"\s*(-?(?:\d{{1,{_MOST_DIGITS}}}(?:\.\d*)?|\.\d+))\s*([a-z]*)\s*")


def length(text: str | None, default: int = 0, unit: float = 1) -> int:
    """Reads `240`, `12pt` or `1.5cm`. A bare number is worth `unit` twips."""
    if text is None:
        return default
    if text.isdecimal() and len(text) <= _MOST_DIGITS:
        return round(int(text) * unit)
    found = _LENGTH.fullmatch(text)
    return round(float(found[1]) * _UNITS.get(found[2], unit)) if found else default


def length_of(element: Element | None, attribute: str, default: int = 0) -> int:
    return default if element is None else length(element.get(W + attribute), default)


class Room(NamedTuple):
    """The space that content has in a column of text or a cell."""

    width: int
    height: int
    spare_left: int = 0
    """How far content may reach into the margin and still be printed."""
    spare_right: int = 0

    def cell(self, width: int) -> "Room":
        return Room(max(min(width, self.width), _NARROWEST), self.height)


class Page(NamedTuple):
    width: int
    height: int
    left: int
    right: int
    top: int
    bottom: int
    column: int
    """The width of the widest column of text."""

    @property
    def text_width(self) -> int:
        return max(self.width - self.left - self.right, _NARROWEST)

    @property
    def room(self) -> Room:
        height = max(self.height - self.top - self.bottom, _NARROWEST)
        if self.column < self.text_width:
            return Room(self.column, height)
        spare = (max(margin - _UNPRINTABLE, 0) for margin in (self.left, self.right))
        return Room(self.column, height, *spare)


def page_of(section: Element | None) -> Page:
    """Reads a `sectPr`. Word's default is Letter paper with margins of an inch."""
    size, margins = child(section, W + "pgSz"), child(section, W + "pgMar")
    page = Page(
        width=length_of(size, "w") or 12240,
        height=length_of(size, "h") or 15840,
        left=length_of(margins, "left", 1440) + length_of(margins, "gutter"),
        right=length_of(margins, "right", 1440),
        top=abs(length_of(margins, "top", 1440)),
        bottom=abs(length_of(margins, "bottom", 1440)),
        column=0,
    )
    column = _widest_column(child(section, W + "cols"), page.text_width)
    return page._replace(column=max(column, _NARROWEST))


def _widest_column(columns: Element | None, width: int) -> int:
    if columns is None or (count := integer(columns.get(W + "num"), 1)) < 2:
        return width
    if widths := [length_of(each, "w") for each in columns.iterchildren(W + "col")]:
        return min(max(widths), width)
    return (width - (count - 1) * length_of(columns, "space", 720)) // count


def scale_lengths(element: Element, factor: float, *attributes: str) -> None:
    for name in attributes:
        if W + name in element.attrib:
            element.set(W + name, str(round(length_of(element, name) * factor)))
