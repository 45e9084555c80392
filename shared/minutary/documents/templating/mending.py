"""What a template's conditions and loops can leave behind that Word would refuse or misdraw."""

import re

from lxml import etree

from minutary.documents.templating.values import SLOT_START
from minutary.word.namespaces import W
from minutary.word.tree import Element

_NO_CELLS = re.compile(r"<w:tr(?: [^>]*)?>(?:(?!<w:tc[ >]|<w:tr[ >]).)*?</w:tr>", re.DOTALL)
_NO_ROWS = re.compile(r"(?:</w:tblGrid>|<w:tblGrid/>)\s*</w:tbl>")
# Whatever holds text must end with a paragraph.
_HOLDER_END = re.compile(r"</w:(?:tc|txbxContent|hdr|ftr|footnote|endnote)>")
_MARKS = re.compile(r"(?:\s|<w:(?:bookmark|perm|proof)[^>]*>)*\Z")
_PARAGRAPH_END = re.compile(rf"(?:</w:p>|(?:<w:p|{SLOT_START})(?: [^>]*)?/>|</w:sdt>)\Z")
_LOOK_BACK = 400


def mended(xml: str, reshapes_tables: bool) -> str:
    if reshapes_tables:
        xml = _regridded(_NO_CELLS.sub("", xml))
    while empty := _NO_ROWS.search(xml):
        xml = xml[: xml.rindex("<w:tbl>", 0, empty.start())] + xml[empty.end() :]
    return _HOLDER_END.sub(_after_a_paragraph, xml)


def _after_a_paragraph(end: re.Match[str]) -> str:
    xml, at = end.string, end.start()
    if xml.endswith("</w:p>", 0, at):
        return end[0]
    before = _MARKS.sub("", xml[max(at - _LOOK_BACK, 0) : at])
    return end[0] if _PARAGRAPH_END.search(before) else f"<w:p/>{end[0]}"


def _regridded(xml: str) -> str:
    """Give each table as many columns as it now has cells, in the width that it had."""
    root = etree.fromstring(xml.encode(), etree.XMLParser(resolve_entities=False))
    for grid in root.iter(W + "tblGrid"):
        count = max(map(_columns, grid.itersiblings(W + "tr")), default=0)
        columns = grid.findall(W + "gridCol")
        if count and count != len(columns):
            width = sum(int(float(column.get(W + "w") or 0)) for column in columns) // count
            grid[:] = [grid.makeelement(W + "gridCol", {W + "w": str(width)}) for _ in range(count)]
            for cell_width in grid.xpath("../*/*/*/*[local-name() = 'tcW']"):
                cell_width.attrib.update({W + "w": "0", W + "type": "auto"})
    return etree.tostring(root, encoding="unicode")


def _columns(row: Element) -> int:
    skipped = (row.find(f"{W}trPr/{W}{side}") for side in ("gridBefore", "gridAfter"))
    spans = (cell.find(f"{W}tcPr/{W}gridSpan") for cell in row.iterfind(W + "tc"))
    return sum(_span(span, 1) for span in spans) + sum(_span(span, 0) for span in skipped)


def _span(span: Element | None, default: int) -> int:
    # Word allows 63 columns, and a template chooses its own spans.
    return default if span is None else min(int(span.get(W + "val") or default), 63)
