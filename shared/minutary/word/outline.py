"""Lists a body's paragraphs and table rows, for deciding where to cut it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from minutary.word.markers import SLOT
from minutary.word.namespaces import M, W, tags
from minutary.word.numbering import list_items
from minutary.word.source import WordFile
from minutary.word.stylesheet import Stylesheet
from minutary.word.tree import Element, ancestor, first, is_on, last, last_value

OBJECTS = (*tags("drawing pict object altChunk sym contentPart"), M + "oMath", SLOT)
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
    styles = source.styles
    counted = list_items(source.body, source.numbering, styles) if styled else ()
    numbers = {each.paragraph: each.label for each in counted}
    tables: dict[Element, int] = {}
    items = []
    for unit in units(source.body):
        texts = {each: _text(each) for each in _paragraphs(unit)}
        table = ancestor(unit, W + "tbl")
        cells = _cells(unit, texts) if table is not None else ()
        item = Item(
            text="\t".join(cells) if cells else texts.get(unit, ""),
            table=None if table is None else tables.setdefault(table, len(tables)),
            cells=cells,
            has_objects=first(unit, *OBJECTS) is not None,
            has_notes=first(unit, *_NOTES) is not None,
            boxed=_boxed(unit),
        )
        if styled:
            written = [each for each, text in texts.items() if text.strip()]
            opening = next(iter(written or texts), unit)
            item = replace(
                item,
                number=numbers.get(opening, ""),
                heading=styles.heading_level(opening),
                bold=bool(written) and all(_is_bold(each, styles) for each in written),
                centered=last_value(styles.paragraph_layers(opening), "jc") == "center",
            )
        items.append(item)
    return items


def _is_bold(paragraph: Element, styles: Stylesheet) -> bool:
    runs = styles.run_layers(_runs(paragraph), paragraph)
    return all(is_on(last(layers, "b")) for run, layers in runs if _text(run).strip())


def _cells(row: Element, texts: dict[Element, str]) -> tuple[str, ...]:
    cells = (each for each in row.iter(W + "tc") if ancestor(each, W + "tr") is row)
    return tuple("\n".join(texts[each] for each in _paragraphs(cell)) for cell in cells)


def _paragraphs(holder: Element) -> list[Element]:
    return [each for each in holder.iter(W + "p") if ancestor(each, W + "txbxContent") is None]


def _runs(holder: Element) -> Iterator[Element]:
    return (each for each in holder.iter(W + "r") if ancestor(each, W + "txbxContent") is None)


def _boxed(unit: Element) -> str:
    # Word saves a text box twice: as a drawing, and as its fallback.
    boxes = dict.fromkeys(
        "\n".join("".join(text.text or "" for text in p.iter(W + "t")) for p in box.iter(W + "p"))
        for box in unit.iter(W + "txbxContent")
    )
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
