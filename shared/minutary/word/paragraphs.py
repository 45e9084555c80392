"""Walks the paragraphs, tables and sections of a body."""

from collections.abc import Iterator

from lxml import etree

from minutary.word.markers import SLOT
from minutary.word.namespaces import VAL, M, W, tags
from minutary.word.tree import Element, ancestor, child, ensure, first

BLOCKS = (*tags("p tbl altChunk"), SLOT)
_WRAPPERS = tags("sdt sdtContent")
_SIGNS = (*tags("sym noBreakHyphen footnoteReference endnoteReference"), M + "oMath")


def blocks(holder: Element, *, backwards: bool = False) -> Iterator[Element]:
    """The paragraphs, tables and slots of a body, a cell or a note, through content controls."""
    for each in holder.iterchildren(*BLOCKS, *_WRAPPERS, reversed=backwards):
        if each.tag in _WRAPPERS:
            yield from blocks(each, backwards=backwards)
        else:
            yield each


def inside(owner: Element, *names: str) -> list[Element]:
    """A paragraph's or a table's own descendants: not those of a text box or a table in it."""
    kind = str(owner.tag)
    if next(owner.iterdescendants(kind), None) is None:
        return list(owner.iterdescendants(*names))
    return [each for each in owner.iter(*names) if ancestor(each, kind) is owner]


def own_text(paragraph: Element) -> str:
    return "".join(each.text or "" for each in inside(paragraph, W + "t"))


def has_no_text(block: Element) -> bool:
    """Whether it is a paragraph that holds blanks and shapes at most."""
    return block.tag == W + "p" and not own_text(block).strip() and first(block, *_SIGNS) is None


def with_sections(body: Element) -> Iterator[tuple[list[Element], Element | None]]:
    """The blocks of each section, and its `sectPr`."""
    found: list[Element] = []
    ending = {owner for each in body.iter(W + "sectPr") for owner in each.iterancestors()}
    for block in blocks(body):
        found.append(block)
        if block in ending and (section := section_of(block)) is not None:
            yield found, section
            found = []
    yield found, next(body.iterchildren(W + "sectPr", reversed=True), None)


def section_of(block: Element) -> Element | None:
    """The `sectPr` of a paragraph that ends a section."""
    return child(child(block, W + "pPr"), W + "sectPr")


def spacer(beside: Element, height: int) -> Element:
    """A new empty paragraph, exactly this many twips high."""
    paragraph = beside.makeelement(W + "p")
    properties = ensure(paragraph, "pPr")
    spacing = {"before": "0", "after": "0", "line": str(height), "lineRule": "exact"}
    etree.SubElement(properties, W + "spacing", {W + key: text for key, text in spacing.items()})
    ensure(properties, "rPr", "sz").set(VAL, "2")
    return paragraph
