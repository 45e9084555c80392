"""Saves one table as CSV, .xlsx, .xls or .ods, with its merged cells and hidden lines."""

import csv
import io
from dataclasses import dataclass, field
from xml.sax.saxutils import escape

import openpyxl
import xlwt

from tests.meeting.samples import zipped


@dataclass
class Table:
    """Rows and columns are counted from 0. A range is (top, left, bottom, right)."""

    rows: list[list]
    merged: list[tuple] = field(default_factory=list)
    hidden_rows: tuple = ()
    hidden_columns: tuple = ()
    struck_out: tuple = ()

    def transposed(self):
        width = max(map(len, self.rows))
        padded = (row + [""] * (width - len(row)) for row in self.rows)
        merged = [(left, top, right, bottom) for top, left, bottom, right in self.merged]
        rows = [list(row) for row in zip(*padded, strict=True)]
        return Table(rows, merged, self.hidden_columns, self.hidden_rows)

    def below(self, rows):
        """The table moved down, under these rows."""
        by = len(rows)
        merged = [(top + by, left, bottom + by, right) for top, left, bottom, right in self.merged]
        return Table(rows + self.rows, merged)

    def cells(self):
        for row, cells in enumerate(self.rows):
            yield from ((row, column, cell) for column, cell in enumerate(cells) if cell != "")


def as_csv(table):
    stream = io.StringIO()
    csv.writer(stream, delimiter=";").writerows(table.rows)
    return stream.getvalue().encode()


def as_xlsx(table):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    sheet = book.active
    for row, column, cell in table.cells():
        sheet.cell(row + 1, column + 1, cell)
    for row, column in table.struck_out:
        sheet.cell(row + 1, column + 1).font = openpyxl.styles.Font(strike=True)
    for top, left, bottom, right in table.merged:
        sheet.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    for row in table.hidden_rows:
        sheet.row_dimensions[row + 1].hidden = True
    for column in table.hidden_columns:
        sheet.column_dimensions[chr(ord("A") + column)].hidden = True
    book.save(stream)
    return stream.getvalue()


def as_xls(table):
    book, stream = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Sheet", cell_overwrite_ok=True)
    for top, left, bottom, right in table.merged:
        sheet.merge(top, bottom, left, right)
    for row, column, cell in table.cells():
        sheet.write(row, column, cell)
    for row, column in table.struck_out:
        sheet.write(row, column, table.rows[row][column], xlwt.easyxf("font: struck_out on"))
    for row in table.hidden_rows:
        sheet.row(row).hidden = True
    for column in table.hidden_columns:
        sheet.col(column).hidden = True
    book.save(stream)
    return stream.getvalue()


def as_ods(table):
    spans = {
        (top, left): f' table:number-rows-spanned="{bottom - top + 1}"'
        f' table:number-columns-spanned="{right - left + 1}"'
        for top, left, bottom, right in table.merged
    }

    def cell(at, value):
        if str(value).startswith("="):
            return f'<table:table-cell table:formula="of:{escape(value)}"/>'
        text = f"<text:p>{escape(str(value))}</text:p>" if value != "" else ""
        style = ' table:style-name="struck"' if at in table.struck_out else ""
        return f"<table:table-cell{spans.get(at, '')}{style}>{text}</table:table-cell>"

    def shown(line, hidden):
        return ' table:visibility="collapse"' if line in hidden else ""

    columns = (f"<table:table-column{shown(n, table.hidden_columns)}/>" for n in range(26))
    rows = (
        f"<table:table-row{shown(row, table.hidden_rows)}>"
        + "".join(cell((row, column), value) for column, value in enumerate(cells))
        + '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
        for row, cells in enumerate(table.rows)
    )
    rest = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/>'
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    content = (
        f"<office:document-content {names}><office:automatic-styles>"
        '<style:style style:name="struck"><style:text-properties'
        ' style:text-line-through-style="solid"/></style:style>'
        "</office:automatic-styles><office:body><office:spreadsheet>"
        f'<table:table table:name="Sheet">{"".join(columns)}{"".join(rows)}'
        f"{rest}</table:table-row></table:table>"
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return zipped({"content.xml": content}).getvalue()


WORKBOOKS = [as_xlsx, as_xls, as_ods]
FORMATS = [as_csv, *WORKBOOKS]
