"""Lists a body's paragraphs and table rows, for deciding where to cut it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, takewhile

from minutary.word.markers import SLOT
from minutary.word.namespaces import M, W, tags
from minutary.word.numbering import list_items
from minutary.word.source import WordFile
from minutary.word.stylesheet import Stylesheet
from minutary.word.tree import Element, ancestor, is_on, last, last_value

OBJECTS = (*tags("drawing pict object altChunk sym contentPart"), M + "oMath", SLOT)
_P, _T, _BOX = tags("p t txbxContent")
_UNITS = (*tags("p tr altChunk"), SLOT)
_NOTES = tags("footnoteReference endnoteReference")
_WRAPPERS = tags("tbl sdt sdtContent")
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n"}
_CHARACTERS |= {W + "noBreakHyphen": "-"}


@dataclass(frozen=True, slots=True)
class Item:
    """A paragraph or a table row of the body. Content controls around them are looked through."""

    text: str
    """With tabs as \\t and line breaks as \\n; a row's cells are joined by tabs."""
    number: str = ""
    """The list number that Word shows before the text, such as `3.1.`; bullets give none."""
    heading: int | None = None
    """The outline level, from 1."""
    bold: bool = False
    """Whether all of the text is bold."""
    centered: bool = False
    table: int | None = None
    """For a row: which of the body's tables it is in, from 0."""
    cells: tuple[str, ...] = ()
    """For a row: the text of each cell, its paragraphs joined by \\n."""
    has_objects: bool = False
    """Whether it holds a picture, a chart, an equation or the like."""
    has_notes: bool = False
    """Whether it refers to a footnote or an endnote."""
    boxed: str = ""
    """The paragraphs of the text boxes that are anchored to it, joined by \\n."""


def units(holder: Element) -> Iterator[Element]:
    """Yields the paragraph or row element of each item of the outline."""
    for each in holder.iterchildren(*_UNITS, *_WRAPPERS):
        if each.tag in _UNITS:
            yield each
        else:
            yield from units(each)


def outline(source: WordFile, styled: bool = True) -> list[Item]:
    """Lists the items. Only `styled` adds numbers, headings, bold and centring, which is slow."""
    body, styles = source.body, source.styles
    counted = list_items(body, source.numbering, styles) if styled else ()
    numbers = {each.paragraph: each.label for each in counted}
    # One search of the whole body costs far less than one in each paragraph.
    with_objects, with_notes = _holders_of(body, *OBJECTS), _holders_of(body, *_NOTES)
    with_boxes = _holders_of(body, _BOX)
    uneven = with_boxes | _holders_of(body, *_CHARACTERS, M + "r")

    def texts_in(holder: Element) -> dict[Element, str]:
        paragraphs = _paragraphs(holder) if holder in with_boxes else holder.iter(_P)
        return {each: _text(each) if each in uneven else _bare_text(each) for each in paragraphs}

    tables: dict[Element, int] = {}
    items = []
    for unit in units(body):
        table = ancestor(unit, W + "tbl")
        by_cell = [texts_in(cell) for cell in _cells(unit)] if table is not None else []
        cells = tuple("\n".join(texts.values()) for texts in by_cell)
        texts = dict(chain(*map(dict.items, by_cell))) if cells else texts_in(unit)
        written = [each for each, text in texts.items() if text.strip()] if styled else []
        opening = next(iter(written or texts), unit)
        item = Item(
            text="\t".join(cells) if cells else texts.get(unit, ""),
            number=numbers.get(opening, ""),
            heading=styles.heading_level(opening) if styled else None,
            bold=bool(written) and all(_is_bold(each, styles) for each in written),
            centered=styled and last_value(styles.paragraph_layers(opening), "jc") == "center",
            table=None if table is None else tables.setdefault(table, len(tables)),
            cells=cells,
            has_objects=unit in with_objects,
            has_notes=unit in with_notes,
            boxed=_boxed(unit) if unit in with_boxes else "",
        )
        items.append(item)
    return items


def _holders_of(body: Element, *names: str) -> set[Element]:
    """The elements with these names, and all that they are inside."""
    found: set[Element] = set()
    for each in body.iter(*names):
        found.update(list(takewhile(lambda e: e not in found, chain([each], each.iterancestors()))))
    return found


def _is_bold(paragraph: Element, styles: Stylesheet) -> bool:
    runs = styles.run_layers(_runs(paragraph), paragraph)
    return all(is_on(last(layers, "b")) or not _text(run).strip() for run, layers in runs)


def _cells(row: Element) -> list[Element]:
    return [each for each in row.iter(W + "tc") if ancestor(each, W + "tr") is row]


def _paragraphs(holder: Element) -> list[Element]:
    return [each for each in holder.iter(_P) if ancestor(each, _BOX) is None]


def _runs(holder: Element) -> Iterator[Element]:
    return (each for each in holder.iter(W + "r") if ancestor(each, _BOX) is None)


def _bare_text(paragraph: Element) -> str:
    return "".join([each.text or "" for each in paragraph.iter(_T)])


def _boxed(unit: Element) -> str:
    # Word saves a text box twice: as a drawing, and as its fallback.
    boxes = dict.fromkeys("\n".join(map(_bare_text, box.iter(_P))) for box in unit.iter(_BOX))
    return "\n".join(boxes).strip()


def characters(holder: Element) -> Iterator[tuple[Element, str]]:
    """Each piece of a paragraph's text, with the element that holds it."""
    for run in _runs(holder):
        for each in run:
            text = each.text if each.tag == W + "t" else _CHARACTERS.get(str(each.tag))
            if text:
                yield each, text


def _text(holder: Element) -> str:
    return "".join(text for _, text in characters(holder))
