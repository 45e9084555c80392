"""Taking page breaks and empty paragraphs off both ends of a draft.

At its start they would part a decision from its heading, and at its end from the outcome.
"""

from minutary.word.namespaces import VAL, M, W, tags
from minutary.word.paragraphs import blocks
from minutary.word.stylesheet import Stylesheet
from minutary.word.tree import (
    Element,
    child,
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
_ZERO_WIDTH = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))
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
    sections = (_section(each) for each in (closing, *reversed(trailing)))
    if (section := next((each for each in sections if each is not None), None)) is not None:
        remove_all(body.iterchildren(W + "sectPr"))
        body.append(section)
    for paragraph in (*leading, *trailing):
        _drop(paragraph, styles)
    if (topmost := first(opening, W + "p")) is not None:
        _stay_on_page(topmost, styles)
    if opening.tag == W + "p":
        _drop_outer_breaks(list(opening.iter()))
    if closing.tag == W + "p":
        _drop_outer_breaks(list(closing.iter())[::-1])


def _edge(body: Element, styles: Stylesheet, backwards: bool) -> tuple[list[Element], Element]:
    """The blank paragraphs at one end, from the outside in, and the block after them."""
    blank = []
    for block in blocks(body, backwards=backwards):
        if not _is_blank(block, styles):
            break
        blank.append(block)
    return blank, block


def _section(block: Element) -> Element | None:
    return child(child(block, W + "pPr"), W + "sectPr")


def _is_blank(block: Element, styles: Stylesheet) -> bool:
    """A list's number, a border and a line to write on all show without any text."""
    if block.tag != W + "p" or any(map(_shows, block.iter(W + "t", *_OBJECTS))):
        return False
    layers = styles.paragraph_layers(block)
    lists = [each for layer in layers for each in layer.iterchildren(W + "numPr")]
    borders = last(layers, "pBdr")
    if borders is not None and any(each.get(VAL) not in ("nil", "none") for each in borders):
        return False
    runs = [run for run in block.iter(W + "r") if first(run, W + "t", W + "tab") is not None]
    leaders = (each.get(W + "leader", "none") != "none" for each in block.iter(W + "tab"))
    ruled = bool(runs) and (any(leaders) or any(first(run, W + "u") is not None for run in runs))
    return not ruled and not integer(last_value(lists, "numId"))


def _shows(element: Element) -> bool:
    if element.tag == W + "t":
        return bool((element.text or "").translate(_ZERO_WIDTH).strip())
    return element.tag in _OBJECTS


def _drop(paragraph: Element, styles: Stylesheet) -> None:
    holder = paragraph.getparent()
    assert holder is not None
    fills_control = holder.tag == W + "sdtContent" and len(holder.findall(W + "p")) == 1
    if fills_control or first(paragraph, *_STRUCTURE) is not None:
        remove_all(paragraph.iter(*_BREAKS, W + "sectPr"))
        _stay_on_page(paragraph, styles)
        return
    for mark in list(paragraph.iter(*_BOOKMARKS)):
        paragraph.addprevious(mark)
    remove(paragraph)


def _stay_on_page(paragraph: Element, styles: Stylesheet) -> None:
    if is_on(last(styles.paragraph_layers(paragraph), "pageBreakBefore")):
        ensure(paragraph, "pPr", "pageBreakBefore").set(VAL, "0")


def _drop_outer_breaks(content: list[Element]) -> None:
    for each in content:
        if _shows(each):
            return
        if each.tag in _BREAKS:
            remove(each)
