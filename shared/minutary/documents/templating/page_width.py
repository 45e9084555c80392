"""Fits the built-in tables and signature lines to the page of a template copied from ours.

Word keeps widths and tab stops as they are when the paper or the margins change. Ours are known by
their styles and their measures, so one that a user has resized is left alone.
"""

import re

from minutary.documents.builtin import SIGNATURE_STOPS, TABLE_STYLES, TEXT_WIDTH
from minutary.word.geometry import page_of
from minutary.word.namespaces import VAL, W
from minutary.word.paragraphs import with_sections
from minutary.word.stylesheet import Stylesheet
from minutary.word.tree import Element, child, ensure, integer, value

_WHOLE_PAGE = ("5000", "100%")
_OUR_STOPS = dict.fromkeys(SIGNATURE_STOPS, "left")
_ROUNDING = 5
_RULE = re.compile("_{20}")


def follow_page(body: Element, styles: Stylesheet) -> None:
    for blocks, section in with_sections(body):
        scale = page_of(section).column / TEXT_WIDTH
        for block in blocks:
            if block.tag == W + "tbl" and _is_our_table(block, styles):
                _scale_table(block, scale)
            elif block.tag == W + "p" and scale != 1 and tab_stops(block, styles) == _OUR_STOPS:
                _scale_signature(block, scale)


def tab_stops(paragraph: Element, styles: Stylesheet) -> dict[int, str]:
    """The alignment of each of a paragraph's tab stops, by its position."""
    layers = styles.paragraph_layers(paragraph)
    stops = (stop for layer in layers for stop in layer.iterfind(f"{W}tabs/{W}tab"))
    found = {integer(stop.get(W + "pos")): stop.get(VAL, "") for stop in stops}
    return {position: kind for position, kind in found.items() if kind != "clear"}


def _is_our_table(table: Element, styles: Stylesheet) -> bool:
    properties = child(table, W + "tblPr")
    style = styles.find(value(properties, "tblStyle"), "table")
    width = child(properties, W + "tblW")
    if width is None or value(style, "name") not in TABLE_STYLES:
        return False
    if width.get(W + "type") == "pct":
        return width.get(W + "w") in _WHOLE_PAGE
    return abs(integer(width.get(W + "w")) - TEXT_WIDTH) <= _ROUNDING


def _scale_table(table: Element, page_scale: float) -> None:
    columns = table.findall(f"{W}tblGrid/{W}gridCol")
    total = sum(integer(column.get(W + "w")) for column in columns)
    if not total or abs(total - page_scale * TEXT_WIDTH) <= _ROUNDING:
        return
    widths = [*table.iterfind(f"{W}tblPr/{W}tblW"), *table.iterfind(f"{W}tr/{W}tc/{W}tcPr/{W}tcW")]
    for each in (*columns, *widths):
        if each.get(W + "type", "dxa") == "dxa":
            share = min(integer(each.get(W + "w")) / total, 1)
            each.set(W + "w", str(int(share * page_scale * TEXT_WIDTH)))


def _scale_signature(paragraph: Element, scale: float) -> None:
    stops = dict.fromkeys(SIGNATURE_STOPS, "clear")
    stops |= {int(position * scale): "left" for position in SIGNATURE_STOPS}
    tabs = ensure(paragraph, "pPr", "tabs")
    tabs[:] = [
        tabs.makeelement(W + "tab", {VAL: kind, W + "pos": str(position)})
        for position, kind in sorted(stops.items())
    ]
    # The line to sign on must end before the next stop.
    for text in paragraph.iter(W + "t"):
        text.text = _RULE.sub("_" * int(20 * min(scale, 1)), text.text or "")
