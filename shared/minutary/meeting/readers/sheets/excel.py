"""Reads Excel's workbooks, .xlsx and .xls, into grids."""

import datetime as dt
import io
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import IO, Any

import openpyxl
import xlrd
from lxml import etree
from openpyxl.utils.cell import coordinate_to_tuple

from minutary.meeting.readers.sheets.grid import UNSAVED, Grid, GridFiller, Range, exact_number

_YES = ("1", "true")


def read_xlsx(content: bytes, filler: GridFiller) -> Iterator[Grid]:
    book = openpyxl.load_workbook(
        io.BytesIO(content), read_only=True, data_only=True, keep_links=False
    )
    has_struck_font = any(font.strike for font in book._fonts)  # type: ignore[attr-defined]
    sheet: Any
    for sheet in book.worksheets:
        grid = Grid(sheet.title, hidden=sheet.sheet_state != "visible")
        sheet.reset_dimensions()  # Some programs record the sheet's size wrongly.
        for number, row in enumerate(sheet.rows, 1):
            filler.add_row(grid, number, list(map(_xlsx_text, row)))
            if has_struck_font:
                struck = (at for at, cell in enumerate(row, 1) if cell.value and _is_struck(cell))
                grid.struck_out.update((number, at) for at in struck)
        with sheet._get_source() as xml:
            merged = _read_layout(xml, grid)
        filler.merge(grid, merged)
        yield grid


def _xlsx_text(cell: Any) -> str:
    # Most cells are text, and finding a cell's format is slow.
    return cell.value if type(cell.value) is str else _shown(cell.value, cell.number_format)


def _is_struck(cell: Any) -> bool:
    return bool(cell.has_style and cell.font.strike)


def _read_layout(xml: IO[bytes], grid: Grid) -> list[Range]:
    """Adds what openpyxl skips when it streams: hidden lines and formulas with no value.

    Returns the merged ranges.
    """
    merged: list[Range] = []
    columns, row = grid.columns(), 0
    wanted = ("{*}col", "{*}row", "{*}mergeCell")
    for _, element in etree.iterparse(xml, tag=wanted, resolve_entities=False):
        match etree.QName(element).localname:
            case "col" if _is_hidden(element, "width"):
                first, last = int(element.attrib["min"]), int(element.attrib["max"])
                grid.hidden_columns.update(c for c in columns if first <= c <= last)
            case "row":
                row = int(element.get("r", row + 1))
                if _is_hidden(element, "ht"):
                    grid.hidden_rows.add(row)
                for column in _unsaved_formulas(element):
                    grid.rows.setdefault(row, {})[column] = UNSAVED
            case "mergeCell":
                corners = [coordinate_to_tuple(cell) for cell in element.get("ref", "").split(":")]
                merged.append((corners[0], corners[-1]))
        element.clear()
    grid.rows = {row: dict(sorted(cells.items())) for row, cells in sorted(grid.rows.items())}
    return merged


def _is_hidden(line: etree._Element, size: str) -> bool:
    return line.get("hidden") in _YES or line.get(size) == "0"


def _unsaved_formulas(row: etree._Element) -> Iterator[int]:
    """The columns of formulas with no saved value. One that gave empty text has the type `str`."""
    for cell in (formula.getparent() for formula in row.iter("{*}f")):
        assert cell is not None
        value = cell.findtext("{*}v")
        if value is None or (not value and cell.get("t") != "str"):
            address = cell.get("r")
            yield coordinate_to_tuple(address)[1] if address else row.index(cell) + 1


def read_xls(content: bytes, filler: GridFiller) -> Iterator[Grid]:
    book = xlrd.open_workbook(
        file_contents=content,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        logfile=io.StringIO(),
    )
    sheet: Any
    for sheet in book:
        grid = Grid(sheet.name, hidden=bool(sheet.visibility))
        for row in range(sheet.nrows):
            filler.add_row(grid, row + 1, [_xls_text(book, cell) for cell in sheet.row(row)])
            grid.struck_out.update(
                (row + 1, at)
                for at, cell in enumerate(sheet.row(row), 1)
                if cell.value and book.font_list[book.xf_list[cell.xf_index].font_index].struck_out
            )
        grid.hidden_rows = {row + 1 for row, info in sheet.rowinfo_map.items() if info.hidden}
        grid.hidden_columns = {at + 1 for at, info in sheet.colinfo_map.items() if info.hidden}
        ranges = sheet.merged_cells
        filler.merge(
            grid, (((top + 1, left + 1), (end, right)) for top, end, left, right in ranges)
        )
        book.unload_sheet(sheet.name)
        yield grid


def _xls_text(book: xlrd.Book, cell: Any) -> str:
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            number_format = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
            return _shown(int(cell.value) if cell.value % 1 == 0 else cell.value, number_format)
        case xlrd.XL_CELL_DATE:
            return _shown(xlrd.xldate_as_datetime(cell.value, book.datemode), None)
        case xlrd.XL_CELL_BOOLEAN:
            return str(bool(cell.value))
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
    return str(cell.value)


def _shown(value: object, number_format: str | None) -> str:
    """A cell's text. A number keeps the zeros that Excel shows, so that 3.10 is not 3.1."""
    if isinstance(value, dt.datetime):
        return value.date().isoformat()
    if type(value) not in (int, float):
        return "" if value is None else str(value)
    text = exact_number(str(value), is_percentage=(number_format or "").endswith("%"))
    if form := re.fullmatch(r"(0+)(\.0+)?", number_format or ""):
        padded = f"{Decimal(text):0{len(form[0])}.{max(len(form[2] or '') - 1, 0)}f}"
        return padded if Decimal(padded) == Decimal(text) else text
    return text
