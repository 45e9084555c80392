"""Lists a body's paragraphs and table rows, for deciding where to cut it."""

from collections.abc import Iterator
from typing import NamedTuple

from minutary.word.markers import SLOT
from minutary.word.namespaces import M, W, tags
from minutary.word.numbering import numbered
from minutary.word.source import WordFile
from minutary.word.stylesheet import Formats, Stylesheet
from minutary.word.tree import Element, ancestor, is_on, last

OBJECTS = (*tags("drawing pict object altChunk sym contentPart"), M + "oMath", SLOT)
_P, _T, _BOX, _TABLE, _ROW, _CELL = tags("p t txbxContent tbl tr tc")
_UNITS = (*tags("p tr altChunk"), SLOT)
_NOTES = tags("footnoteReference endnoteReference")
_WRAPPERS = tags("tbl sdt sdtContent")
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n"}
_CHARACTERS |= {W + "noBreakHyphen": "-"}


class Item(NamedTuple):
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


def outline(source: WordFile, formats: Formats, with_bold: bool) -> list[Item]:
    """Lists the items. Finding the bold ones is slow, as it looks at each run."""
    body, styles = source.body, source.styles
    listed = any(each.list_id for each in formats.values())
    numbers = {e.paragraph: e.label for e in numbered(formats, source.numbering)} if listed else {}
    # One search of the whole body costs far less than one in each paragraph.
    with_objects, with_notes = _holders_of(body, *OBJECTS), _holders_of(body, *_NOTES)
    with_boxes = _holders_of(body, _BOX)
    uneven = with_boxes | _holders_of(body, *_CHARACTERS, M + "r")
    texts = {each: _text(each) if each in uneven else _bare_text(each) for each in formats}

    def paragraphs_in(holder: Element) -> list[Element]:
        return _paragraphs(holder) if holder in with_boxes else list(holder.iter(_P))

    tables: dict[Element, int] = {}
    items = []
    for unit in units(body):
        table = None if unit.getparent() is body else ancestor(unit, _TABLE)
        by_cell = [] if table is None else list(map(paragraphs_in, _cells(unit)))
        cells = tuple(["\n".join(map(texts.__getitem__, cell)) for cell in by_cell])
        paragraphs = [each for cell in by_cell for each in cell] if cells else paragraphs_in(unit)
        written = [each for each in paragraphs if texts[each].strip()]
        opening = (written or paragraphs or [unit])[0]
        own = formats.get(opening)
        item = Item(
            text="\t".join(cells) if cells else texts.get(unit, ""),
            number=numbers.get(opening, ""),
            heading=own.heading if own else None,
            bold=with_bold and bool(written) and all(_is_bold(each, styles) for each in written),
            centered=own.centered if own else False,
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
    holder: Element | None
    for holder in body.iter(*names):
        while holder is not None and holder not in found:
            found.add(holder)
            holder = holder.getparent()
    return found


def _is_bold(paragraph: Element, styles: Stylesheet) -> bool:
    runs = styles.run_layers(_runs(paragraph), paragraph)
    return all(is_on(last(layers, "b")) or not _text(run).strip() for run, layers in runs)


def _cells(row: Element) -> list[Element]:
    return [
        each for each in row.iter(_CELL) if each.getparent() is row or ancestor(each, _ROW) is row
    ]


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
