"""What surrounds each slot of a rendered template: the cell that it is in, and its heading."""

from functools import cache

from minutary.word.fragment import Place
from minutary.word.geometry import page_of
from minutary.word.markers import SLOT
from minutary.word.namespaces import W
from minutary.word.paragraphs import with_sections
from minutary.word.stylesheet import Stylesheet
from minutary.word.table_widths import cell_widths
from minutary.word.tree import Element, ancestor


def slot_places(body: Element, styles: Stylesheet) -> list[Place]:
    """In the order of the slots."""
    places = []
    widths_in = cache(cell_widths)
    level = 0
    for content, section in with_sections(body):
        for each in (inner for block in content for inner in block.iter(W + "p", SLOT)):
            if each.tag != SLOT:
                level = styles.heading_level(each) or level
            elif (cell := ancestor(each, W + "tc")) is None:
                places.append(Place(level))
            else:
                column = page_of(section).column
                width = widths_in(ancestor(cell, W + "tbl")).get(cell, column)
                places.append(Place(level, width, min(width / column, 1)))
    return places
