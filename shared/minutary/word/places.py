"""Finds the table cell and the heading of each slot in a rendered template."""

from functools import cache

from minutary.word.fragment import SlotPlace
from minutary.word.geometry import page_of
from minutary.word.markers import SLOT
from minutary.word.namespaces import W
from minutary.word.paragraphs import with_sections
from minutary.word.stylesheet import Formats
from minutary.word.table_widths import cell_widths
from minutary.word.tree import Element, ancestor


def slot_places(body: Element, formats: Formats) -> list[SlotPlace]:
    """Returns a place for each slot, in document order."""
    places = []
    widths_in = cache(cell_widths)
    level = 0
    for content, section in with_sections(body):
        for each in (inner for block in content for inner in block.iter(W + "p", SLOT)):
            if each.tag != SLOT:
                level = formats[each].heading or level
            elif (cell := ancestor(each, W + "tc")) is None:
                places.append(SlotPlace(level))
            else:
                column = page_of(section).column
                width = widths_in(ancestor(cell, W + "tbl")).get(cell, column)
                places.append(SlotPlace(level, width, min(width / column, 1)))
    return places
