"""A body as a flat list of paragraphs and table rows, for deciding where to cut it."""

from collections.abc import Iterator
from dataclasses import dataclass

from minutary.word.markers import SLOT
from minutary.word.namespaces import M, W, tags
from minutary.word.numbering import count
from minutary.word.source import Source
from minutary.word.tree import Element, ancestor, first, is_on, last, last_value

OBJECTS = (*tags("drawing pict object altChunk sym contentPart"), M + "oMath", SLOT)
_UNITS = (*tags("p tr altChunk"), SLOT)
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


def units(holder: Element) -> Iterator[Element]:
    """The element behind each item."""
    for each in holder.iterchildren(*_UNITS, *_WRAPPERS):
        if each.tag in _UNITS:
            yield each
        else:
            yield from units(each)


def outline(source: Source) -> list[Item]:
    styles = source.styles
    numbers = {each.paragraph: each.label for each in count(source.body, source.numbering, styles)}
    tables: dict[Element, int] = {}
    items = []
    for unit in units(source.body):
        paragraphs = _paragraphs(unit)
        written = [each for each in paragraphs if _text(each).strip()] or paragraphs
        opening = written[0] if written else unit
        table = ancestor(unit, W + "tbl")
        cells = _cells(unit) if table is not None else ()
        bold = [
            is_on(last(layers, "b"))
            for each in written
            for run, layers in styles.run_layers(_runs(each), each)
            if _text(run).strip()
        ]
        items.append(
            Item(
                text="\t".join(cells) if cells else _text(unit),
                number=numbers.get(opening, ""),
                heading=styles.heading_level(opening),
                bold=bool(bold) and all(bold),
                centered=last_value(styles.paragraph_layers(opening), "jc") == "center",
                table=None if table is None else tables.setdefault(table, len(tables)),
                cells=cells,
                has_objects=first(unit, *OBJECTS) is not None,
            )
        )
    return items


def _cells(row: Element) -> tuple[str, ...]:
    cells = (each for each in row.iter(W + "tc") if ancestor(each, W + "tr") is row)
    return tuple("\n".join(map(_text, _paragraphs(cell))) for cell in cells)


def _paragraphs(holder: Element) -> list[Element]:
    return [each for each in holder.iter(W + "p") if ancestor(each, W + "txbxContent") is None]


def _runs(holder: Element) -> Iterator[Element]:
    return (each for each in holder.iter(W + "r") if ancestor(each, W + "txbxContent") is None)


def _text(holder: Element) -> str:
    return "".join(
        (each.text or "") if each.tag == W + "t" else _CHARACTERS.get(str(each.tag), "")
        for run in _runs(holder)
        for each in run
    )
