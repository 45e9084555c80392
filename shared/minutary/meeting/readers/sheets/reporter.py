"""Reports a sheet's problems and warnings, each with its cell."""

from minutary.errors import ErrorCode, Problem
from minutary.locales.messages import followed_by, located, message
from minutary.meeting.field_errors import quoted
from minutary.meeting.readers.sheet_votes import SheetVotes
from minutary.meeting.readers.sheets.grid import UNSAVED, Grid, Position, column_letters

MAX_PROBLEMS = 200
_HIDDEN = message(
    "sheet.cell_hidden",
    "This cell is in a hidden row or column. Show it, and delete it if it is out of date.",
)


class CellReporter:
    def __init__(self, grid: Grid, result: SheetVotes) -> None:
        self.grid, self.result = grid, result
        self._hidden_lines: set[tuple[str, int]] = set()

    def report_unsaved_formula(self, at: Position, question: str | None = None) -> None:
        text = message(
            "sheet.formula_unsaved",
            "this formula has no saved value. Open the file in Excel or LibreOffice, and "
            "save it again.",
        )
        self._add(self.result.problems, ErrorCode.CONTRACT_MISMATCH, at, text, question)

    def report(self, at: Position, text: str, question: str | None = None) -> None:
        """Reports a problem, with its real cause if the cell is hidden or an unsaved formula."""
        if self.grid.text(at) == UNSAVED:
            return self.report_unsaved_formula(at, question)
        text = followed_by(text, _HIDDEN) if self.grid.is_hidden(at) else text
        return self._add(self.result.problems, ErrorCode.CONTRACT_MISMATCH, at, text, question)

    def warn(self, at: Position, text: str, question: str | None = None) -> None:
        """Warns of something that was read one way, and may have been meant another."""
        self._warn_as("SHEET_DOUBTFUL", at, text, question)

    def warn_if_unseen(self, at: Position, question: str) -> None:
        """Warns of a vote that was counted, although it is hidden or struck out."""
        if self.grid.is_hidden(at) and at not in self.grid.merged:
            line = ("row", at[0]) if at[0] in self.grid.hidden_rows else ("column", at[1])
            if line not in self._hidden_lines:
                self._hidden_lines.add(line)
                text = message("sheet.hidden_vote_counted", "this vote was counted.")
                self._warn_as("SHEET_HIDDEN", at, followed_by(text, _HIDDEN), question)
        if self.grid.source(at) in self.grid.struck_out:
            text = message(
                "sheet.vote_struck_out",
                "this vote is struck out, yet was counted. Delete or retype it.",
            )
            self.warn(at, text, question)

    def _warn_as(self, code: str, at: Position, text: str, question: str | None) -> None:
        self._add(self.result.warnings, code, at, text, question)

    def _add(
        self, found: list[Problem], code: str, at: Position, text: str, question: str | None
    ) -> None:
        if len(found) >= MAX_PROBLEMS:
            return
        file, (row, column) = self.result.file, self.grid.as_saved(self.grid.source(at))
        cell = f"{column_letters(column)}{row}"
        where = message("sheet.cell", "{file}, cell {cell}", file=file, cell=cell)
        if self.grid.name:
            where = message(
                "sheet.cell_on_sheet",
                "{file}, sheet {sheet}, cell {cell}",
                file=file,
                sheet=quoted(self.grid.name),
                cell=cell,
            )
        text = located(where, text)
        problem = Problem(code=code, message=text, question=question, file=file, line=row)
        if problem not in found:  # A merged cell is read once for each cell that it covers.
            found.append(problem)
