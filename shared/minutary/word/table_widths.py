"""Measures a table, and narrows it to fit a column."""

from minutary.word.geometry import CELL_MARGINS, length_of, scale_lengths
from minutary.word.namespaces import W, tags
from minutary.word.paragraphs import inside
from minutary.word.tree import Element, child, integer, remove_all, value

_WHOLE = 5000
"""100 per cent, in fiftieths."""


def width_needed(table: Element) -> float:
    """The narrowest column that a table fits as it is. Its cells' padding may stick out."""
    indent, share = _indent(table), _share(table)
    if indent < -CELL_MARGINS or share > _WHOLE or (share and indent > CELL_MARGINS):
        return float("inf")
    widest = max(sum(_grid(table)), _twips(_property(table, "tblW")), _widest_row(table))
    return max(indent + widest - CELL_MARGINS // 2, widest - CELL_MARGINS)


def narrow_table(table: Element, width: int) -> None:
    """The indent goes first. Readers differ in which widths they obey, so each kind is cut down."""
    grid, rows, whole = sum(_grid(table)), _widest_row(table), _property(table, "tblW")
    share = min(_share(table), _WHOLE)
    widest = width * share // _WHOLE or max(grid, rows, _twips(whole))
    if (indent := _property(table, "tblInd")) is not None:
        indent.set(W + "w", str(max(min(_indent(table), width - widest), 0)))
    if whole is not None and (share or _twips(whole)):
        whole.set(W + "w", str(share or min(_twips(whole), width)))
    if grid > width:
        for column in table.iterfind(f"{W}tblGrid/{W}gridCol"):
            scale_lengths(column, width / grid, "w")
    if rows > width:
        for name in tags("tcW wBefore wAfter"):
            for each in filter(_twips, inside(table, name)):
                scale_lengths(each, width / rows, "w")
    if max(grid, rows) > width:
        _let_text_wrap(table)


def cell_widths(table: Element) -> dict[Element, int]:
    """The width that each cell has for text. Left out are cells that don't say."""
    grid, widths = _grid(table), {}
    for row in inside(table, W + "tr"):
        at = integer(value(child(row, W + "trPr"), "gridBefore"))
        for cell in inside(row, W + "tc"):
            properties = child(cell, W + "tcPr")
            end = at + integer(value(properties, "gridSpan"), 1)
            if width := sum(grid[at:end]) or _twips(child(properties, W + "tcW")):
                widths[cell] = max(width - CELL_MARGINS, 1)
            at = end
    return widths


def _let_text_wrap(table: Element) -> None:
    """Text may need more lines now, which a row of an exact height would cut off."""
    remove_all(inside(table, W + "noWrap"))
    for height in inside(table, W + "trHeight"):
        if height.get(W + "hRule") == "exact":
            height.set(W + "hRule", "atLeast")


def _property(table: Element, name: str) -> Element | None:
    return child(child(table, W + "tblPr"), W + name)


def _twips(width: Element | None) -> int:
    return (
        length_of(width, "w") if width is not None and width.get(W + "type", "dxa") == "dxa" else 0
    )


def _share(table: Element) -> int:
    width = _property(table, "tblW")
    if width is None or width.get(W + "type") != "pct":
        return 0
    text = width.get(W + "w", "")
    return integer(text[:-1]) * _WHOLE // 100 if text.endswith("%") else integer(text)


def _indent(table: Element) -> int:
    """A centred table takes no notice of its indent."""
    centred = value(child(table, W + "tblPr"), "jc") == "center"
    return 0 if centred else _twips(_property(table, "tblInd"))


def _grid(table: Element) -> list[int]:
    grids = table.iterchildren(W + "tblGrid")
    return [length_of(each, "w") for grid in grids for each in grid.iterchildren(W + "gridCol")]


def _widest_row(table: Element) -> int:
    return max(map(_row_width, inside(table, W + "tr")), default=0)


def _row_width(row: Element) -> int:
    return sum(map(_twips, inside(row, *tags("tcW wBefore wAfter"))))
