"""Writes rows to a temporary CSV or Excel file, a page at a time. Text never becomes a formula."""

import asyncio
import codecs
import csv
import datetime as dt
import re
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack
from enum import StrEnum
from tempfile import TemporaryFile
from typing import IO

from minutary.locales.messages import message
from minutary_gateway.rejection import invalid

Cell = str | int | bool | dt.date
Rows = Sequence[Sequence[Cell]]

EXCEL_ROWS = 1_048_576
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Where the list separator is a semicolon, Excel starts a cell there, and after a line break in it.
_FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[ \"]*[=+\-@＝＋－＠])|^(?=[\t\r\n])")


class SheetFormat(StrEnum):
    CSV = "csv"
    XLSX = "xlsx"


MEDIA_TYPES = {
    SheetFormat.CSV: "text/csv",
    SheetFormat.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


async def written(pages: AsyncIterator[Rows], form: SheetFormat) -> IO[bytes]:
    """The first row is the headings. The caller closes the file."""
    with ExitStack() as on_failure:
        out = on_failure.enter_context(TemporaryFile())
        sheet = _Csv(out) if form is SheetFormat.CSV else await asyncio.to_thread(_Excel, out)
        try:
            async for rows in pages:
                await _to_its_end(sheet.add, rows)
        finally:
            await _to_its_end(sheet.close)  # Only saving removes openpyxl's own temporary file.
        out.flush()
        on_failure.pop_all()
    return out


async def _to_its_end(work: Callable[..., None], *args: object) -> None:
    """Runs `work` in a thread. A caller who is cancelled waits for it, as it uses their file."""
    running = asyncio.ensure_future(asyncio.to_thread(work, *args))
    try:
        await asyncio.shield(running)
    finally:
        await asyncio.wait([running])


class _Csv:
    def __init__(self, out: IO[bytes]) -> None:
        # Excel takes a file for UTF-8 only if it has the byte order mark.
        self._writer = csv.writer(codecs.getwriter("utf-8-sig")(out))

    def add(self, rows: Rows) -> None:
        self._writer.writerows(map(self._cell, row) for row in rows)

    def close(self) -> None:
        pass

    @staticmethod
    def _cell(value: Cell) -> Cell:
        return _FORMULA.sub("'", _CONTROL.sub(" ", value)) if isinstance(value, str) else value


class _Excel:
    def __init__(self, out: IO[bytes]) -> None:
        from openpyxl import Workbook

        self._out, self._book, self._rows = out, Workbook(write_only=True), 0
        self._sheet = self._book.create_sheet()
        self._sheet.freeze_panes = "A2"

    def add(self, rows: Rows) -> None:
        if not self._rows:
            self._sheet.sheet_format.defaultColWidth = 24
        self._rows += len(rows)
        if self._rows > EXCEL_ROWS:
            text = message(
                "register.too_many_rows",
                "Excel can't hold so many rows. Narrow the search, or export it as CSV.",
            )
            raise invalid(text)
        for row in rows:
            self._sheet.append([self._cell(value) for value in row])

    def close(self) -> None:
        self._book.save(self._out)

    def _cell(self, value: Cell) -> object:
        from openpyxl.cell import WriteOnlyCell

        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(self._sheet, _CONTROL.sub(" ", value))
        cell.data_type = "s"
        return cell
