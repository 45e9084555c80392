"""Reads an OpenDocument spreadsheet (.ods) into grids."""

import re
import zipfile
from collections.abc import Iterator
from decimal import Decimal

from lxml import etree

from minutary.meeting.readers.sheets.grid import UNSAVED, Grid, GridFiller, Range, exact_number

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_SPACES = (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break")
_PLAIN = re.compile(r"\d+(\.\d+)?", re.ASCII)


def read_ods(archive: zipfile.ZipFile, filler: GridFiller) -> Iterator[Grid]:
    hidden_styles: set[str] = set()
    struck_styles: set[str] = set()
    sheet = _Sheet(filler, struck_styles)
    properties = (f"{_STYLE}table-properties", f"{_STYLE}text-properties")
    wanted = (*properties, f"{_TABLE}table", f"{_TABLE}table-row")
    with archive.open("content.xml") as xml:
        for _, element in etree.iterparse(xml, tag=wanted, resolve_entities=False):
            if element.tag == f"{_TABLE}table-row":
                sheet.add_row(element)
            elif element.tag == f"{_TABLE}table":
                yield sheet.finish(element, element.get(f"{_TABLE}style-name") in hidden_styles)
                sheet = _Sheet(filler, struck_styles)
            elif element.get(f"{_TABLE}display") == "false":
                hidden_styles.add(_style_name(element))
            elif element.get(f"{_STYLE}text-line-through-style", "none") != "none":
                struck_styles.add(_style_name(element))
            element.clear()


def _style_name(properties: etree._Element) -> str:
    return next(properties.iterancestors()).get(f"{_STYLE}name", "")


class _Sheet:
    """Builds one grid. Equal rows and cells are saved once, with a count of their repeats."""

    def __init__(self, filler: GridFiller, struck_styles: set[str]) -> None:
        self._filler, self._grid, self._struck_styles = filler, Grid(), struck_styles
        self._merged: list[Range] = []
        self._next_row = 1

    def add_row(self, row: etree._Element) -> None:
        first = self._next_row
        self._next_row += _count(row, "rows-repeated")
        texts, spans = self._cells(row)
        struck = list(self._struck_columns(row, len(texts))) if self._struck_styles else []
        for number in range(first, self._next_row) if texts else ():
            self._filler.add_row(self._grid, number, texts)
            self._merged += [
                ((number, column), (number + down - 1, column + across - 1))
                for column, down, across in spans
            ]
            self._grid.struck_out.update((number, column) for column in struck)
            if _is_hidden(row):
                self._grid.hidden_rows.add(number)

    def finish(self, table: etree._Element, hidden: bool) -> Grid:
        grid, first = self._grid, 1
        grid.name, grid.hidden = table.get(f"{_TABLE}name"), hidden
        used = grid.columns()
        for column in table.iter(f"{_TABLE}table-column"):
            end = first + _count(column, "columns-repeated")
            if _is_hidden(column):
                grid.hidden_columns.update(c for c in used if first <= c < end)
            first = end
        self._filler.merge(grid, self._merged)
        return grid

    def _struck_columns(self, row: etree._Element, width: int) -> Iterator[int]:
        first = 1
        for cell in row:
            end = first + _count(cell, "columns-repeated")
            if cell.get(f"{_TABLE}style-name") in self._struck_styles:
                yield from range(first, min(end, width + 1))
            first = end

    def _cells(self, row: etree._Element) -> tuple[list[str], list[tuple[int, int, int]]]:
        """The row's texts up to its last, and each merged cell's column, height and width."""
        texts: list[str] = []
        spans, column = [], 1
        for cell in row:
            repeats = _count(cell, "columns-repeated")
            if text := _text(cell):
                self._filler.count(column + repeats - 1 - len(texts))
                texts += [""] * (column - 1 - len(texts)) + [text] * repeats
            down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
            if down * across > 1:
                spans.append((column, down, across))
            column += repeats
        return texts, spans


def _text(cell: etree._Element) -> str:
    """What the cell shows, without its comment."""
    if cell.get(f"{_OFFICE}value-type") == "boolean":
        return cell.get(f"{_OFFICE}boolean-value", "")
    paragraphs = cell.findall(f"{_TEXT}p")
    if not paragraphs:
        value = cell.get(f"{_OFFICE}string-value", cell.get(f"{_OFFICE}value"))
        return UNSAVED if value is None and cell.get(f"{_TABLE}formula") else value or ""
    for space in cell.iter(_SPACES):
        space.text = " "
    shown = "\n".join("".join(paragraph.itertext()) for paragraph in paragraphs)
    kind, stored = cell.get(f"{_OFFICE}value-type"), cell.get(f"{_OFFICE}value")
    if stored is None or kind not in ("float", "percentage"):
        return shown
    exact = exact_number(stored, is_percentage=kind == "percentage")
    # Zeros that the format adds are kept, so that 3.10 is not 3.1.
    plain = shown.replace(",", ".")
    is_same = kind == "float" and _PLAIN.fullmatch(plain) and Decimal(plain) == Decimal(exact)
    return plain if is_same else exact


def _count(element: etree._Element, what: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{what}", 1)), 1)


def _is_hidden(line: etree._Element) -> bool:
    return line.get(f"{_TABLE}visibility", "visible") != "visible"
