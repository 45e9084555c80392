"""The cells of a CSV file or an Excel workbook, as the text that a person sees in them."""

import csv
import datetime as dt
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from minutary.errors import Problems
from minutary.limits import Limits
from minutary.meeting.encodings import decode
from minutary.meeting.faults import size
from minutary.meeting.source import too_large, unreadable

_OLE = b"\xd0\xcf\x11\xe0"
_UNPACKED_PER_BYTE = 5
_EXCEL_ROWS = 2**20
_SAVE_AS = "Save it as an Excel workbook (.xlsx) with no password, or as CSV."

Rows = Iterator[list[str]]
Cells = dict[int, dict[int, str]]
"""Only the cells that hold something, by row and then column, both counted from 1."""


@dataclass(frozen=True)
class Grid:
    name: str | None
    cells: Cells


def read_grids(
    content: bytes, file: str, limits: Limits, is_vote: Callable[[str], bool]
) -> list[Grid]:
    """The kind of file is told from its content. Raises `Problems`."""
    if content.startswith(_OLE):
        raise unreadable(file, None, f"this is an old or password-protected workbook. {_SAVE_AS}")
    collector = _Collector(file, limits)
    if not content.startswith(b"PK\x03\x04"):
        return [Grid(None, collector.filled(_csv_rows(decode(content, file), file, is_vote)))]
    try:
        _refuse_bombs(content, file, limits)
        with warnings.catch_warnings(action="ignore"):
            return [Grid(name, collector.filled(rows)) for name, rows in _sheets(content)]
    except Problems:
        raise
    except Exception:  # openpyxl lets out whatever zipfile, XML or its own casts raise.
        raise unreadable(file, None, f"this can't be read as a workbook. {_SAVE_AS}") from None


class _Collector:
    """Counts empty cells too: a few bytes of a workbook can stand for a row of 16,384."""

    def __init__(self, file: str, limits: Limits) -> None:
        self._file = file
        self._limit = _EXCEL_ROWS + limits.max_questions * limits.max_members * 5 // 4
        self._seen = 0

    def filled(self, rows: Rows) -> Cells:
        cells: Cells = {}
        for number, row in enumerate(rows, 1):
            self._seen += len(row) or 1
            if self._seen > self._limit:
                settings = " and ".join(map(Limits.variable, ("max_questions", "max_members")))
                text = f"it has more than {self._limit:,} cells, too many for {settings}."
                raise too_large(self._file, None, text)
            if texts := {at: text for at, cell in enumerate(row, 1) if (text := cell.strip())}:
                cells[number] = texts
        return cells


def _csv_rows(text: str, file: str, is_vote: Callable[[str], bool]) -> Rows:
    """The delimiter is the one that sets the most votes apart: a title may hold any of them."""
    head = text[:200_000]
    delimiter = max(
        ";,\t|", key=lambda sign: sum(is_vote(cell) for cell in re.split(f"[{sign}\n]", head))
    )
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from rows
    except csv.Error:
        raise unreadable(file, rows.line_num, "a quotation mark above is not closed.") from None


def _refuse_bombs(content: bytes, file: str, limits: Limits) -> None:
    limit = _UNPACKED_PER_BYTE * limits.max_meeting_bytes
    archive = zipfile.ZipFile(io.BytesIO(content))
    entries = archive.infolist()
    if sum(entry.file_size for entry in entries) > limit:
        setting = f"{_UNPACKED_PER_BYTE} times {limits.variable('max_meeting_bytes')}"
        text = f"unpacked, it is larger than the limit of {size(limit)} ({setting})."
        raise too_large(file, None, text)
    # openpyxl reads some parts whole, so a part that lies about its size must be found first.
    for entry in entries:
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise unreadable(file, None, f"it is packed by an unusual method. {_SAVE_AS}")
        with archive.open(entry) as part:
            part.read(entry.file_size + 1)


def _sheets(content: bytes) -> Iterator[tuple[str, Rows]]:
    import openpyxl

    book = openpyxl.load_workbook(
        io.BytesIO(content), read_only=True, data_only=True, keep_links=False
    )
    sheet: Any
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            # Some programs record the sheet's size wrongly.
            sheet.reset_dimensions()
            yield sheet.title, ([_shown(cell) for cell in row] for row in sheet.rows)


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, dt.datetime):
        return value.date().isoformat()
    if isinstance(value, int | float) and (
        form := re.fullmatch(r"(0+)(\.0+)?", cell.number_format)
    ):
        return f"{value:0{len(form[0])}.{max(len(form[2] or '') - 1, 0)}f}"
    return "" if value is None else str(value)
