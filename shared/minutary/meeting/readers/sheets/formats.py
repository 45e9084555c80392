"""Tells a vote sheet's format from its content, and reads its grids."""

import csv
import io
import re
import warnings
import zipfile

from minutary.errors import Problems
from minutary.limits import Limits
from minutary.meeting.field_errors import size
from minutary.meeting.readers.encodings import decode
from minutary.meeting.readers.parsed_file import too_large, unreadable
from minutary.meeting.readers.sheets.grid import Grid, GridFiller
from minutary.meeting.readers.sheets.marks import is_tick, is_vote

_OLE = b"\xd0\xcf\x11\xe0"
_ZIP = b"PK\x03\x04"
_UNPACKED_PER_BYTE = 5
_SAVE_AS = "Save it as an Excel workbook (.xlsx) with no password, or as CSV."


def read_grids(content: bytes, file: str, limits: Limits) -> list[Grid]:
    """Every sheet of an .xlsx, .xls, .ods or CSV file. Raises `Problems`."""
    filler = GridFiller(file, limits)
    if not content.startswith((_OLE, _ZIP)):
        text, _ = decode(content, file)  # A misread name or vote matches nothing, and is refused.
        return [_read_csv(text, file, filler)]
    try:
        with warnings.catch_warnings(action="ignore"):
            return _read_workbook(content, file, limits, filler)
    except Problems:
        raise
    except Exception:  # The libraries let out whatever zipfile, XML or their own casts raise.
        text = f"this can't be read as a workbook: it is damaged, or has a password. {_SAVE_AS}"
        raise unreadable(file, None, text) from None


def _read_workbook(content: bytes, file: str, limits: Limits, filler: GridFiller) -> list[Grid]:
    from minutary.meeting.readers.sheets.excel import read_xls, read_xlsx
    from minutary.meeting.readers.sheets.open_document import read_ods

    if content.startswith(_OLE):
        return list(read_xls(content, filler))
    archive = zipfile.ZipFile(io.BytesIO(content))
    _refuse_bombs(archive, file, limits)
    if "content.xml" in archive.namelist():
        return list(read_ods(archive, filler))
    return list(read_xlsx(content, filler))


def _read_csv(text: str, file: str, filler: GridFiller) -> Grid:
    """The delimiter is the one that sets the most votes apart: a title may hold any of them."""

    def votes_set_apart(sign: str) -> int:
        cells = (cell.strip('" ') for cell in re.split(f"[{sign}\n]", text[:200_000]))
        return sum(is_vote(cell) or is_tick(cell) for cell in cells)

    delimiter = max(";,\t|", key=votes_set_apart)
    grid, rows = Grid(), csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, row in enumerate(rows, 1):
            filler.add_row(grid, number, row)
    except csv.Error:
        raise unreadable(file, rows.line_num, "a quotation mark above is not closed.") from None
    return grid


def _refuse_bombs(archive: zipfile.ZipFile, file: str, limits: Limits) -> None:
    limit = _UNPACKED_PER_BYTE * limits.max_meeting_bytes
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
