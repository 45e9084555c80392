"""Repairs what conditions and loops leave behind: empty tables and cells, and cut fields."""

from lxml import etree

from minutary.word.fields import find_fields, unlink
from minutary.word.markers import SLOT
from minutary.word.namespaces import W, tags
from minutary.word.paragraphs import blocks
from minutary.word.tree import Element, first, integer, remove

_TEXT_HOLDERS = tags("tc txbxContent hdr ftr footnote endnote")


def repair(root: Element, reshapes_tables: bool) -> None:
    for holder, needed in ((W + "tr", W + "tc"), (W + "tbl", W + "tr")):
        for each in reversed(list(root.iter(holder))):
            if first(each, needed) is None:
                remove(each)
    if reshapes_tables:
        _regrid(root)
    for each in root.iter(*_TEXT_HOLDERS):
        last = next(blocks(each, backwards=True), None)
        if last is None or last.tag not in (W + "p", SLOT):
            etree.SubElement(each, W + "p")
    # Finding the fields removes those that a condition has cut in two.
    unlink(root, [field for field in find_fields(root) if field.loads_outside_content])


def _regrid(root: Element) -> None:
    """Give each table as many columns as it now has cells, in the width that it had."""
    for grid in root.iter(W + "tblGrid"):
        count = max(map(_columns, grid.itersiblings(W + "tr")), default=0)
        columns = grid.findall(W + "gridCol")
        if count and count != len(columns):
            width = sum(integer(column.get(W + "w")) for column in columns) // count
            grid[:] = [grid.makeelement(W + "gridCol", {W + "w": str(width)}) for _ in range(count)]
            for cell_width in grid.xpath("../*/*/*/*[local-name() = 'tcW']"):
                cell_width.attrib.update({W + "w": "0", W + "type": "auto"})


def _columns(row: Element) -> int:
    skipped = (row.find(f"{W}trPr/{W}{side}") for side in ("gridBefore", "gridAfter"))
    spans = (cell.find(f"{W}tcPr/{W}gridSpan") for cell in row.iterfind(W + "tc"))
    return sum(_span(span, 1) for span in spans) + sum(_span(span, 0) for span in skipped)


def _span(span: Element | None, default: int) -> int:
    # Word allows 63 columns, and a template chooses its own spans.
    return default if span is None else min(integer(span.get(W + "val"), default), 63)
