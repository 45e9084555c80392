"""Anchors a draft's floating shapes, tables and frames to its own text.

A position on the page means nothing once the draft starts halfway down another page. So whatever
has one is anchored to its paragraph, and the draft gets room for what reaches past its ends.
"""

from collections.abc import Iterable, Iterator, Sequence

from minutary.word.geometry import Page, length_of, page_of
from minutary.word.namespaces import VAL, W, tags
from minutary.word.paragraphs import blocks, has_no_text, inside, own_text, spacer, with_sections
from minutary.word.shapes import HOLDERS, Axis, Position, Shape, shapes_in, shapes_of
from minutary.word.stylesheet import Stylesheet
from minutary.word.tree import Element, ancestor, child, ensure, first, integer, last_value, remove

_WITH_THE_TEXT = ("paragraph", "line", "column", "character")
_LINE = 280
_TOLERANCE = 40
_HIGHEST_SPACER = 12000
_LONGEST_INTRODUCTION = 200
Group = list[tuple[Element, Shape]]


def anchor_floats(body: Element, styles: Stylesheet) -> None:
    for each in list(body.iter(W + "tblpPr", W + "framePr")):
        if each.tag == W + "tblpPr":
            _put_table_in_line(each)
        elif each.get(W + "dropCap", "none") == "none":
            remove(each)
    if not any(shape.floats for holder in body.iter(*HOLDERS) for shape in shapes_of(holder)):
        return
    for content, section in list(with_sections(body)):
        paragraphs = (p for block in content for p in block.iter(W + "p") if not _is_boxed(p))
        for group in float_groups(list(paragraphs)):
            _anchor_group(group, page_of(section), styles)
    _make_room(body, styles)


def float_groups(content: Iterable[Element]) -> Iterator[Group]:
    """Groups floating shapes: those with no text between their paragraphs form one diagram."""
    group: Group = []
    holder = None
    for block in content:
        if group and (block.getparent() is not holder or not has_no_text(block)):
            yield group
            group = []
        holder = block.getparent()
        if block.tag == W + "p":
            group += [(block, shape) for shape in shapes_in(block) if shape.floats]
    if group:
        yield group


def moves_with_text(shape: Shape) -> bool:
    across, down = shape.position("H").base, shape.position("V").base
    return across in ("margin", *_WITH_THE_TEXT) and down in _WITH_THE_TEXT


def _is_boxed(paragraph: Element) -> bool:
    return ancestor(paragraph, W + "txbxContent") is not None


def _put_table_in_line(position: Element) -> None:
    properties, table = position.getparent(), ancestor(position, W + "tbl")
    remove(position)
    if properties is None or table is None:
        return
    if (side := position.get(W + "tblpXSpec")) in ("center", "right"):
        ensure(properties, "jc").set(VAL, side)
    # Only floating kept it apart from a table next to it.
    for preceding, add in ((True, table.addprevious), (False, table.addnext)):
        beside = next(table.itersiblings(*tags("p tbl"), preceding=preceding), None)
        if beside is not None and beside.tag == W + "tbl":
            add(spacer(table, _LINE // 2))


def _anchor_group(group: Group, page: Page, styles: Stylesheet) -> None:
    pinned = []
    for paragraph, shape in group:
        shape.make_absolute()
        on_page = shape.position("V").base not in _WITH_THE_TEXT
        top = _on_page(shape, "V", page)
        _measure_from_margin(shape, page)
        if on_page and shape.is_fallback:
            shape.make_inline()
        elif on_page:
            pinned.append((paragraph, shape, top))
    if not pinned:
        return
    paragraph, tops = pinned[0][0], {shape: top for _, shape, top in pinned}
    introduced = 0 < len(own_text(paragraph).strip()) <= _LONGEST_INTRODUCTION
    if introduced and min(tops.values()) > page.top:
        _put_below(paragraph, tops, styles, page.column)
    elif len(tops) > 1:
        _give_own_paragraph(paragraph, tops)
    else:
        _put_in_line(paragraph, pinned[0][1], styles)


def _on_page(shape: Shape, axis: Axis, page: Page) -> int:
    """How far a shape that is placed on the page is from the paper's left or upper edge."""
    if axis == "H":
        size, paper, near, far = shape.width, page.width, page.left, page.width - page.right
    else:
        size, paper, near, far = shape.height, page.height, page.top, page.height - page.bottom
    base, offset, align = shape.position(axis)
    start, end = (near, far) if base == "margin" else (0, paper)
    if base in ("leftMargin", "topMargin", "insideMargin"):
        end = near
    elif base in ("rightMargin", "bottomMargin", "outsideMargin"):
        start = far
    if align == "center":
        return (start + end - size) // 2
    return end - size if align in ("right", "bottom", "outside") else start + offset * (not align)


def _measure_from_margin(shape: Shape, page: Page) -> None:
    base, offset, align = shape.position("H")
    # In a table, the cell stands in for the page.
    if base == "page" and (align == "center" or ancestor(shape.element, W + "tc") is not None):
        shape.move("H", Position("margin", offset, align))
    elif base not in ("margin", *_WITH_THE_TEXT):
        shape.move("H", Position("margin", _on_page(shape, "H", page) - page.left))


def _stack(tops: dict[Shape, int], start: int) -> int:
    """Place shapes from `start` down, as they stood among themselves. Returns where they end."""
    for shape, top in tops.items():
        shape.move("V", Position("paragraph", top))
    highest = min(shape.span("V")[0] for shape in tops)
    for shape, top in tops.items():
        shape.move("V", Position("paragraph", start + top - highest))
        shape.stop_wrapping()
    return max(shape.span("V")[1] for shape in tops) + _TOLERANCE


def _put_below(paragraph: Element, tops: dict[Shape, int], styles: Stylesheet, width: int) -> None:
    """A line such as "Approve this plan:" stays above what it introduces."""
    before = integer(last_value(styles.paragraph_layers(paragraph), "spacing", "before"))
    end = _stack(tops, before + _height(paragraph, styles, width // 2) + _LINE // 2)
    for shape in tops:
        if ancestor(shape.element, W + "p") is not paragraph:
            _move_to(paragraph, shape)
    paragraph.addnext(spacer(paragraph, max(end - _height(paragraph, styles), _LINE)))


def _give_own_paragraph(paragraph: Element, tops: dict[Shape, int]) -> None:
    _add_beside(paragraph, spacer(paragraph, _stack(tops, 0)), list(tops))


def _put_in_line(paragraph: Element, shape: Shape, styles: Stylesheet) -> None:
    shape.make_inline()
    if not has_no_text(paragraph):
        _add_beside(paragraph, own := paragraph.makeelement(W + "p"), [shape])
        paragraph = own
    # A line of an exact height would show only a strip of it.
    if last_value(styles.paragraph_layers(paragraph), "spacing", "lineRule") == "exact":
        ensure(paragraph, "pPr", "spacing").set(W + "lineRule", "atLeast")


def _add_beside(paragraph: Element, own: Element, shapes: list[Shape]) -> None:
    before = has_no_text(paragraph) or _opens(paragraph, shapes[0])
    (paragraph.addprevious if before else paragraph.addnext)(own)
    for shape in shapes:
        _move_to(own, shape)


def _opens(paragraph: Element, shape: Shape) -> bool:
    return first(paragraph, W + "t", str(shape.element.tag)) is shape.element


def _move_to(paragraph: Element, shape: Shape) -> None:
    run = ancestor(shape.element, W + "r")
    holder = next(each for each in shape.element.iterancestors() if each.getparent() is run)
    paragraph.append(moved := paragraph.makeelement(W + "r"))
    moved.append(holder)


def _make_room(body: Element, styles: Stylesheet) -> None:
    """Add space at either end of the draft, if its own text may not be enough to hold a shape."""
    content = [row for block in blocks(body) for row in _rows_or_self(block)]
    above = below = 0
    for at, unit in enumerate(content):
        paragraphs = (each for each in unit.iter(W + "p") if not _is_boxed(each))
        shapes = [s for p in paragraphs for s in shapes_in(p) if s.floats and not s.is_fallback]
        if shapes:
            top = min(shape.span("V")[0] for shape in shapes)
            bottom = max(_lowest(shape) for shape in shapes)
            above = max(above, _keep_together(-top, content, range(at - 1, -1, -1), styles))
            below = max(below, _keep_together(bottom, content, range(at, len(content)), styles))
    if above > _TOLERANCE:
        body.insert(0, room := spacer(body, min(above, _HIGHEST_SPACER)))
        ensure(room, "pPr", "keepNext")
    if below > _TOLERANCE:
        body.append(spacer(body, min(below, _HIGHEST_SPACER)))


def _rows_or_self(block: Element) -> list[Element]:
    return inside(block, W + "tr") if block.tag == W + "tbl" else [block]


def _lowest(shape: Shape) -> int:
    """How far down the draft's own text must reach. From there a shape may push it on."""
    top, bottom = shape.span("V")
    return top + _LINE // 2 if shape.pushes_text_down else bottom


def _keep_together(
    height: int, content: Sequence[Element], order: range, styles: Stylesheet
) -> int:
    """Keep enough paragraphs or rows on one page to fill a height. Returns what is left of it."""
    for at in order:
        if height <= _TOLERANCE:
            break
        height -= _height(content[at], styles)
        if height > _TOLERANCE or order.step < 0:
            for paragraph in content[at].iter(W + "p"):
                if not _is_boxed(paragraph):
                    ensure(paragraph, "pPr", "keepNext").attrib.clear()
    return height


def _height(unit: Element, styles: Stylesheet, width: int = 11000) -> int:
    """A low estimate for a paragraph or a row: narrow letters, and by default a wide page."""
    if unit.tag == W + "tr":
        cells = (sum(_height(e, styles) for e in blocks(cell)) for cell in inside(unit, W + "tc"))
        return max([length_of(child(child(unit, W + "trPr"), W + "trHeight"), "val"), *cells])
    if unit.tag != W + "p":
        return _LINE
    layers = styles.paragraph_layers(unit)
    runs = styles.run_layers(inside(unit, W + "r") or [ensure(unit, "pPr")], unit)
    size = 10 * min(integer(last_value(each, "sz"), 20) for _, each in runs)
    line = integer(last_value(layers, "spacing", "line"), 240)
    if last_value(layers, "spacing", "lineRule") not in ("exact", "atLeast"):
        line = line * size * 11 // 2400
    lines = 1 + len(own_text(unit)) * size * 2 // 5 // width
    pictures = (shape.height for shape in shapes_in(unit) if not shape.floats)
    return max([lines * line, *pictures]) + integer(last_value(layers, "spacing", "after"))
