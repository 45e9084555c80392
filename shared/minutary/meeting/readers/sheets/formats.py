"""Tells a vote sheet's format from its content, and reads its grids."""

import csv
import io
import re
import warnings
import zipfile

from minutary.errors import Problem, Problems
from minutary.limits import Limits
from minutary.locales.messages import followed_by, message
from minutary.meeting.field_errors import size
from minutary.meeting.readers.encodings import decode
from minutary.meeting.readers.parsed_file import too_large, unreadable
from minutary.meeting.readers.sheets.grid import Grid, GridFiller
from minutary.meeting.readers.sheets.marks import is_tick, is_vote
from minutary.meeting.readers.sheets.member_table import fact_headed

_OLE = b"\xd0\xcf\x11\xe0"
_ZIP = b"PK\x03\x04"
_UNPACKED_PER_BYTE = 5
_SAVE_AS = message(
    "sheet.save_as", "Save it as an Excel workbook (.xlsx) with no password, or as CSV."
)


def read_grids(content: bytes, file: str, limits: Limits) -> tuple[list[Grid], list[Problem]]:
    """Reads each sheet of an .xlsx, .xls, .ods or CSV file, with warnings. Raises `Problems`."""
    filler = GridFiller(file, limits)
    if not content.startswith((_OLE, _ZIP)):
        text, uncertain = decode(content, file)
        return [_read_csv(text, file, filler)], uncertain
    try:
        with warnings.catch_warnings(action="ignore"):
            return _read_workbook(content, file, limits, filler), []
    except Problems:
        raise
    except Exception:  # The libraries let out whatever zipfile, XML or their own casts raise.
        text = message(
            "sheet.unreadable",
            "this can't be read as a workbook: it is damaged, or has a password.",
        )
        raise unreadable(file, None, followed_by(text, _SAVE_AS)) from None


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
    """Reads CSV with the delimiter that separates the most votes and headings.

    A title or a number may hold any of the delimiters.
    """

    def votes_set_apart(sign: str) -> int:
        cells = (cell.strip('" ') for cell in re.split(f"[{sign}\n]", text[:200_000]))
        return sum(is_vote(cell) or is_tick(cell) or bool(fact_headed(cell)) for cell in cells)

    delimiter = max(";,\t|", key=votes_set_apart)
    grid = Grid(delimiter=delimiter)
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, row in enumerate(rows, 1):
            filler.add_row(grid, number, row)
    except csv.Error:
        raise unreadable(
            file,
            rows.line_num,
            message("sheet.quote_open", "a quotation mark above is not closed."),
        ) from None
    return grid


def _refuse_bombs(archive: zipfile.ZipFile, file: str, limits: Limits) -> None:
    limit = _UNPACKED_PER_BYTE * limits.max_meeting_bytes
    entries = archive.infolist()
    if sum(entry.file_size for entry in entries) > limit:
        text = message(
            "sheet.too_large_unpacked",
            "unpacked, it is larger than the limit of {limit} ({factor} times {setting}).",
            limit=size(limit),
            factor=_UNPACKED_PER_BYTE,
            setting=limits.variable("max_meeting_bytes"),
        )
        raise too_large(file, None, text)
    # openpyxl reads some parts whole, so a part that lies about its size must be found first.
    for entry in entries:
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            text = message("sheet.unusual_method", "it is packed by an unusual method.")
            raise unreadable(file, None, followed_by(text, _SAVE_AS))
        with archive.open(entry) as part:
            part.read(entry.file_size + 1)
