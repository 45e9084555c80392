"""Fits a fragment to its column or cell, whose size is known only when it is spliced.

A fragment records the room that it needs. Where it has that, its XML is not even parsed.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, islice

from lxml import etree

from minutary.word import default_tabs, indents, table_widths
from minutary.word.floats import Group, float_groups, moves_with_text
from minutary.word.geometry import Room, length_of, scale_lengths
from minutary.word.namespaces import VAL, W, tags
from minutary.word.paragraphs import blocks, has_no_text, inside, own_text, with_sections
from minutary.word.parsing import Namespaces
from minutary.word.placeholders import Placeholder, fill, seal, unseal
from minutary.word.shapes import HOLDERS, Position, Shape, shapes_in, shapes_of
from minutary.word.tree import Element, ancestor, child, ensure, first, integer, value

ANY_ROOM = 1_000_000
"""More than any page has: a fragment that needs this much is always fitted."""
_BARE = b"\0%s\0"
_WRAPPED = b"<w:sectPr>\0%s\0</w:sectPr>"
_LETTER = 150
"""The width of a digit or an average letter in large print."""
_MOST_CONDENSED = 0.6
_BELOW_A_PICTURE = 240
_TOLERANCE = 20


def room_needed(roots: Iterable[Element], width: int) -> tuple[int, int]:
    """Returns the least width and height in which the content needs no fitting."""
    widths: list[float] = [0]
    heights = [0]
    for root in roots:
        tabbed = dict.fromkeys(ancestor(each, W + "p") for each in root.iter(W + "tab"))
        widths += (default_tabs.width_needed(each, width) for each in tabbed if each is not None)
        for each in root.iter(*tags("tbl ind tabs"), *HOLDERS):
            if each.tag == W + "tbl":
                widths.append(table_widths.width_needed(each))
            elif each.tag not in HOLDERS:
                widths.append(indents.width_needed(each, width))
            else:
                for shape in shapes_of(each):
                    widths.append(ANY_ROOM if shape.floats else max(shape.outer_size[0], width))
                    heights.append(shape.outer_size[1] + _BELOW_A_PICTURE)
    return int(min(max(widths), ANY_ROOM)), max(heights)


def fit(xml: bytes, namespaces: Namespaces, sections: Sequence[tuple[Room, int]]) -> bytes:
    """Narrows the tables, indents and shapes that are too large.

    `sections` has the room that each section of the content gets, and the width that it had.
    """
    # A section break stands as text among a paragraph's properties, where an edit would lose it.
    wrapped = fill(xml, lambda key: (_WRAPPED if chr(key[0]) == Placeholder.BREAK else _BARE) % key)
    holder = namespaces.element("w:body", unseal(wrapped))
    for (content, _), (room, former_width) in zip(with_sections(holder), sections, strict=False):
        _fit_blocks(content, room, former_width)
    etree.strip_tags(holder, W + "sectPr")
    return seal(namespaces.content(holder))


def _fit_blocks(content: list[Element], room: Room, former_width: int) -> None:
    for block in content:
        if block.tag == W + "tbl":
            _fit_table(block, room)
        elif block.tag == W + "p":
            indents.fit_indents(block, room, former_width)
            default_tabs.fit_default_tabs(block, room.width, former_width)
            _fit_inline_shapes(block, room)
    for floating in float_groups(content):
        # What is still placed on the page was put there by a template's author.
        group = [(paragraph, shape) for paragraph, shape in floating if moves_with_text(shape)]
        _fit_across([shape for _, shape in group], room)
        _fit_down(group, room)


def _fit_table(table: Element, room: Room) -> None:
    if table_widths.width_needed(table) <= room.width:
        for shape in (s for p in inside(table, W + "p") for s in shapes_in(p)):
            _shrink_into(shape, room.width, room)
        return
    before = table_widths.cell_widths(table)
    table_widths.narrow_table(table, room.width)
    after = table_widths.cell_widths(table)
    # A figure that is broken over two lines reads as another figure.
    tight = [cell for cell, width in after.items() if _longest_word(cell) * _LETTER > width]
    _condense(inside(table, W + "r"), min((after[e] / before[e] for e in tight), default=1))
    for cell, width in after.items():
        _fit_blocks(list(blocks(cell)), room.cell(width), before[cell])


def _longest_word(cell: Element) -> int:
    """A figure counts as one word, with the spaces between its groups of digits."""
    texts = (own_text(each) for each in blocks(cell) if each.tag == W + "p")
    words = (word for text in texts for word in re.split(r"(?<!\d) | (?!\d)", text))
    return max(map(len, words), default=0)


def _condense(runs: Iterable[Element], factor: float) -> None:
    """Narrower letters keep the lines as they were, with no change of font size."""
    if factor < 1:
        for run in runs:
            percent = integer(value(child(run, W + "rPr"), "w"), 100)
            ensure(run, "rPr", "w").set(VAL, str(int(percent * max(factor, _MOST_CONDENSED)) or 1))


def _fit_inline_shapes(paragraph: Element, room: Room) -> None:
    for shape in shapes_in(paragraph):
        if not shape.floats:
            taken = indents.total_indent(paragraph, first_line=has_no_text(paragraph))
            _shrink_into(shape, max(room.width - taken, room.width // 4), room)


def _shrink_into(shape: Shape, width: int, room: Room) -> None:
    outer_width, outer_height = shape.outer_size
    if outer_width > width + _TOLERANCE:
        _narrow(shape, width / outer_width)
        outer_height = shape.outer_size[1]
    if outer_height > (height := max(room.height - _BELOW_A_PICTURE, room.height // 2)):
        _scale(shape, height / outer_height, height / outer_height)


def _narrow(shape: Shape, factor: float) -> None:
    """A text box keeps its height, or its last lines would be cut off."""
    holds_text = first(shape.element, W + "t") is not None and not shape.degrees
    _scale(shape, factor, 1 if holds_text else factor)


def _scale(shape: Shape, across: float, down: float) -> None:
    former_width = shape.width
    shape.scale(across, down)
    for box in inside(shape.element, W + "txbxContent"):
        room = Room(ANY_ROOM, shape.height).cell(shape.width)
        _fit_blocks(list(blocks(box)), room, former_width)
        paragraphs = [each for each in blocks(box) if each.tag == W + "p"]
        if any(len(own_text(each)) * _LETTER > room.width for each in paragraphs):
            _condense((run for each in paragraphs for run in each.iter(W + "r")), across * down)


def _fit_across(shapes: list[Shape], room: Room) -> None:
    """Shapes that would leave the paper move and shrink together, to between the margins."""
    placed = [each for each in shapes if not each.position("H").align]
    for shape in shapes:
        if shape not in placed and (width := shape.outer_size[0]) > room.width:
            _narrow(shape, room.width / width)
    left = min((each.span("H")[0] for each in placed), default=0)
    right = max((each.span("H")[1] for each in placed), default=0)
    if left >= -room.spare_left and right <= room.width + room.spare_right:
        return
    factor = min(room.width / max(right - left, 1), 1)
    start = max(min(left, room.width - int((right - left) * factor)), 0)
    for shape in placed:
        base, offset, _ = shape.position("H")
        offset = start + int((offset - left) * factor)
        shape.move("H", Position(base if base == "margin" else "column", offset))
        if len(placed) > 1 and first(shape.element, "{*}blip", "{*}imagedata") is None:
            # The lines of a diagram must still reach its boxes.
            _scale(shape, factor, factor if shape.degrees else 1)
        else:
            _narrow(shape, factor)


def _fit_down(group: Group, room: Room) -> None:
    for paragraph, pairs in groupby(group, lambda pair: pair[0]):
        shapes = [shape for _, shape in pairs]
        bottom = max(each.span("V")[1] for each in shapes)
        if (factor := max(room.height - _BELOW_A_PICTURE, 1) / max(bottom, 1)) >= 1:
            continue
        for shape in shapes:
            shape.move("V", Position("paragraph", int(shape.position("V").offset * factor)))
            if not (across := shape.position("H")).align:
                shape.move("H", across._replace(offset=int(across.offset * factor)))
            _scale(shape, factor, factor)
        # The empty paragraph that makes room for them is this one or the next.
        for each in (paragraph, *islice(paragraph.itersiblings(W + "p"), 1)):
            spacing = each.find(f"{W}pPr/{W}spacing")
            if spacing is not None and length_of(spacing, "line") > bottom // 2:
                scale_lengths(spacing, factor, "line")
