"""One sheet's cells as a person sees them, whatever format they were saved in."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field, replace
from decimal import Decimal

from minutary.limits import Limits
from minutary.locales.messages import message
from minutary.meeting.readers.parsed_file import too_large

Position = tuple[int, int]
"""A row and a column, both counted from 1."""
Range = tuple[Position, Position]
"""The first and the last cell of a rectangle."""

UNSAVED = "\0"
"""Stands for the value of a formula that was saved without one. No cell can hold a NUL."""
_EXCEL_ROWS = 2**20


@dataclass
class Grid:
    name: str | None = None
    hidden: bool = False
    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    """Only the cells that hold something, by row and then column."""
    merged: dict[Position, Position] = field(default_factory=dict)
    """For each cell that a merged cell covers, the one that holds its text."""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    struck_out: set[Position] = field(default_factory=set)
    is_transposed: bool = False
    delimiter: str | None = None
    """Of a CSV file."""

    def source(self, at: Position) -> Position:
        """The cell whose text shows at this position."""
        return self.merged.get(at, at)

    def text(self, at: Position) -> str:
        row, column = self.source(at)
        return self.rows.get(row, {}).get(column, "")

    def filled(self) -> Iterator[tuple[Position, str]]:
        for row, cells in self.rows.items():
            for column, text in cells.items():
                yield (row, column), text

    def columns(self) -> list[int]:
        return sorted({column for cells in self.rows.values() for column in cells})

    def transposed(self) -> "Grid":
        rows: dict[int, dict[int, str]] = defaultdict(dict)
        for (row, column), text in self.filled():
            rows[column][row] = text
        return Grid(
            self.name,
            self.hidden,
            rows=dict(sorted(rows.items())),
            merged={at[::-1]: source[::-1] for at, source in self.merged.items()},
            hidden_rows=self.hidden_columns,
            hidden_columns=self.hidden_rows,
            struck_out={at[::-1] for at in self.struck_out},
            is_transposed=not self.is_transposed,
            delimiter=self.delimiter,
        )

    def without_columns(self, columns: Set[int]) -> "Grid":
        kept = (
            (row, {column: text for column, text in cells.items() if column not in columns})
            for row, cells in self.rows.items()
        )
        merged = {at: source for at, source in self.merged.items() if at[1] not in columns}
        return replace(self, rows={row: cells for row, cells in kept if cells}, merged=merged)

    def without_column_numbers(self) -> "Grid":
        """Without the row of 1, 2, 3 that a printed form has under its header."""
        numbers = {column: str(place) for place, column in enumerate(self.columns(), 1)}
        first = min(self.rows, default=0)
        rows = {row: cells for row, cells in self.rows.items() if cells != numbers or row == first}
        return replace(self, rows=rows)

    def is_hidden(self, at: Position) -> bool:
        return at[0] in self.hidden_rows or at[1] in self.hidden_columns

    def as_saved(self, at: Position) -> Position:
        """The position in the user's file."""
        return at[::-1] if self.is_transposed else at


class GridFiller:
    """Fills a file's grids, within a limit on the cells that it looks at.

    Empty cells count too: a few bytes of a workbook can stand for a row of 16,384.
    """

    def __init__(self, file: str, limits: Limits) -> None:
        self._file = file
        votes = min(limits.max_questions * limits.max_members, limits.max_votes)
        self._limit = _EXCEL_ROWS + votes * 5 // 4
        names = ["max_votes"] if votes == limits.max_votes else ["max_questions", "max_members"]
        self._settings = list(map(Limits.variable, names))
        self._seen = 0

    def add_row(self, grid: Grid, number: int, cells: list[str]) -> None:
        self.count(len(cells) or 1)
        if texts := {at: text for at, cell in enumerate(cells, 1) if (text := cell.strip())}:
            grid.rows[number] = texts

    def merge(self, grid: Grid, ranges: Iterable[Range]) -> None:
        """Call it after the last row: only rows and columns that hold something are covered."""
        rows, columns = sorted(grid.rows), grid.columns()
        for first, last in ranges:
            down = rows[bisect_left(rows, first[0]) : bisect_right(rows, last[0])]
            across = columns[bisect_left(columns, first[1]) : bisect_right(columns, last[1])]
            self.count(len(down) * len(across) or 1)
            for at in ((row, column) for row in down for column in across):
                if at != first:
                    grid.merged[at] = first
                    # LibreOffice can keep a covered cell's old text, which nobody sees.
                    grid.rows[at[0]].pop(at[1], None)

    def count(self, cells: int) -> None:
        self._seen += cells
        if self._seen > self._limit:
            text = message(
                "sheet.too_many_cells_for",
                "it has more than {limit:,} cells, too many for {settings}.",
                limit=self._limit,
                settings=self._settings,
            )
            raise too_large(self._file, None, text)


def exact_number(stored: str, *, is_percentage: bool = False) -> str:
    """A cell's number, however its format rounds it. Past 15 digits, a float holds only noise."""
    number = Decimal(stored if stored.isdigit() else f"{float(stored):.15g}")
    return f"{number.scaleb(2):f}%" if is_percentage else f"{number:f}"


def column_letters(column: int) -> str:
    higher, letter = divmod(column - 1, 26)
    return (column_letters(higher) if higher else "") + chr(ord("A") + letter)
