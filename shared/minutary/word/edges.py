"""Removes page breaks and empty paragraphs from both ends of a draft.

At its start they would part a decision from its heading, and at its end from the outcome.
"""

import re
from collections.abc import Iterable

from minutary.word.namespaces import VAL, M, W, tags
from minutary.word.paragraphs import blocks, section_of
from minutary.word.stylesheet import Stylesheet, list_layers
from minutary.word.tree import (
    Element,
    ensure,
    first,
    integer,
    is_on,
    last,
    last_value,
    remove,
    remove_all,
)

_OBJECTS = (
    *tags("drawing pict object contentPart ffData sym noBreakHyphen"),
    *tags("footnoteReference endnoteReference"),
    M + "oMath",
)
_VISIBLE = re.compile(r"[^\s\u200b-\u200f\u2060\ufeff]")
_BREAKS = tags("br cr")
_BOOKMARKS = tags("bookmarkStart bookmarkEnd")
# An empty paragraph that holds one of these stays, since other things depend on them.
_STRUCTURE = tags("fldChar fldSimple instrText sdt hyperlink")


def trim_edges(body: Element, styles: Stylesheet) -> None:
    if all(_is_blank(each, styles) for each in blocks(body)):
        return
    leading, opening = _edge(body, styles, backwards=False)
    trailing, closing = _edge(body, styles, backwards=True)
    # The last section that has content is described by the first break at or after its end.
    sections = (section_of(each) for each in (closing, *reversed(trailing)))
    if (section := next((each for each in sections if each is not None), None)) is not None:
        remove_all(body.iterchildren(W + "sectPr"))
        body.append(section)
    for block in (*leading, *trailing):
        _drop(block, styles)
    if (topmost := first(opening, W + "p")) is not None:
        _stay_on_page(topmost, styles)
    if _is_broken_paragraph(opening):
        _drop_outer_breaks(list(opening.iter()), styles)
    if _is_broken_paragraph(closing):
        _drop_outer_breaks(reversed(list(closing.iter())), styles)


def _edge(body: Element, styles: Stylesheet, backwards: bool) -> tuple[list[Element], Element]:
    """Returns the blank blocks at one end, from the outside in, and the block after them."""
    blank = []
    for block in blocks(body, backwards=backwards):
        if not _is_blank(block, styles):
            break
        blank.append(block)
    return blank, block


def _is_blank(block: Element, styles: Stylesheet) -> bool:
    """A list's number, a border and a line to write on all show without any text."""
    if block.tag == W + "tbl":
        cells = block.iter(W + "tc")
        return all(_is_blank(each, styles) for cell in cells for each in blocks(cell))
    if block.tag != W + "p" or any(_shows(each, styles) for each in block.iter(W + "t", *_OBJECTS)):
        return False
    layers = styles.paragraph_layers(block)
    borders = last(layers, "pBdr")
    if borders is not None and any(each.get(VAL) not in ("nil", "none") for each in borders):
        return False
    runs = [run for run in block.iter(W + "r") if first(run, W + "t", W + "tab") is not None]
    runs = [run for run in runs if not styles.is_hidden(run)]
    leaders = (each.get(W + "leader", "none") != "none" for each in block.iter(W + "tab"))
    ruled = bool(runs) and (any(leaders) or any(first(run, W + "u") is not None for run in runs))
    return not ruled and not integer(last_value(list_layers(layers), "numId"))


def _shows(element: Element, styles: Stylesheet) -> bool:
    if element.tag != W + "t":
        return element.tag in _OBJECTS
    run = element.getparent()
    return _has_text(element) and run is not None and not styles.is_hidden(run)


def _has_text(text: Element) -> bool:
    return bool(_VISIBLE.search(text.text or ""))


def _must_stay(block: Element) -> bool:
    """An empty table and hidden text are the author's. Two tables with nothing between fuse."""
    holder = block.getparent()
    assert holder is not None
    beside = (block.itersiblings(*tags("p tbl"), preceding=side) for side in (True, False))
    return (
        block.tag == W + "tbl"
        or any(map(_has_text, block.iter(W + "t")))
        or first(block, *_STRUCTURE) is not None
        or (holder.tag == W + "sdtContent" and len(holder.findall(W + "p")) == 1)
        or all(next(siblings, block).tag == W + "tbl" for siblings in beside)
    )


def _drop(block: Element, styles: Stylesheet) -> None:
    """Removes a blank block, or only its breaks if it must stay."""
    if _must_stay(block):
        remove_all(block.iter(*_BREAKS, W + "sectPr"))
        for paragraph in block.iter(W + "p"):
            _stay_on_page(paragraph, styles)
        return
    for mark in list(block.iter(*_BOOKMARKS)):
        block.addprevious(mark)
    remove(block)


def _stay_on_page(paragraph: Element, styles: Stylesheet) -> None:
    if is_on(last(styles.paragraph_layers(paragraph), "pageBreakBefore")):
        ensure(paragraph, "pPr", "pageBreakBefore").set(VAL, "0")


def _is_broken_paragraph(block: Element) -> bool:
    return block.tag == W + "p" and first(block, *_BREAKS) is not None


def _drop_outer_breaks(content: Iterable[Element], styles: Stylesheet) -> None:
    for each in content:
        if _shows(each, styles):
            return
        if each.tag in _BREAKS:
            remove(each)
