"""Votes from a spreadsheet: members against questions, either way round, anywhere on the sheet."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

from minutary.errors import ErrorCode, Problem, Problems
from minutary.limits import Limits
from minutary.meeting.agenda_index import QUESTION_WORD, AgendaIndex
from minutary.meeting.faults import problem_in, quoted, suggestion
from minutary.meeting.grids import Cells, Grid, read_grids
from minutary.meeting.model import Kind, Meeting, Vote
from minutary.meeting.roster import Roster
from minutary.meeting.shorthand import ALL, VOTES
from minutary.meeting.words import ALL_FOR, EVERYONE, choose, fold, listed, vocabulary

_SIDE_NOTE = re.compile(
    r"(итог|всего|результат|решение|кворум|присутств|примечан|комментар|вето"
    r"|total|result|outcome|quorum|attend|present|note|comment|veto)"
)
_DASHES = "-–—"
_MAX_PROBLEMS = 200
_AS_TEXT = (
    "Check its number: a spreadsheet turns 3.10 into 3.1, or a date, unless the cell is text."
)


@dataclass
class SheetVotes:
    file: str | None = None
    votes: dict[int, dict[str, Vote]] = field(default_factory=dict)
    """By member id, under the question's index."""
    problems: list[Problem] = field(default_factory=list)

    @property
    def count(self) -> int:
        return sum(map(len, self.votes.values()))


def read_sheet(content: bytes, file: str, meeting: Meeting, limits: Limits) -> SheetVotes:
    try:
        grids = read_grids(content, file, limits, _is_vote)
    except Problems as refusal:
        return SheetVotes(file, problems=list(refusal.problems))
    roster, agenda = Roster(meeting.members), AgendaIndex(meeting.questions)
    tables = [
        _Table(file, grid, turned, meeting, roster, agenda).read()
        for grid in grids
        for turned in (False, True)
    ]
    best = max(
        tables,
        key=lambda table: (table.count, -len(table.problems) or -_MAX_PROBLEMS - 1),
        default=SheetVotes(file),
    )
    if not best.count and not best.problems:
        text = (
            "no votes were found. Put the members' names along one side of the table, the "
            "questions' numbers along the other, and for, against or abstain in the cells."
        )
    elif any(table.count and table.votes != best.votes for table in _rivals(tables, best)):
        text = "it holds more than one table of votes. Keep one sheet, and name the members in it."
    else:
        return best
    return SheetVotes(file, problems=[problem_in(file, None, text, ErrorCode.CONTRACT_MISMATCH)])


def _rivals(tables: list[SheetVotes], best: SheetVotes) -> list[SheetVotes]:
    """Other sheets, and the same sheet turned if that reads as many votes."""
    turned = next(i for i, table in enumerate(tables) if table is best) ^ 1
    return [table for i, table in enumerate(tables) if i != turned or table.count == best.count]


class _Table:
    """Reads members across and questions down; `turned` swaps rows and columns first."""

    def __init__(
        self,
        file: str,
        grid: Grid,
        turned: bool,
        meeting: Meeting,
        roster: Roster,
        agenda: AgendaIndex,
    ) -> None:
        self._file, self._sheet, self._turned = file, grid.name, turned
        self._rows = _turn(grid.cells) if turned else grid.cells
        self._meeting, self._roster, self._agenda = meeting, roster, agenda
        self._result = SheetVotes(file)

    def read(self) -> SheetVotes:
        top = max(self._rows, key=self._members_in, default=None)
        if top is None or self._members_in(top) == (0, 0):
            return self._result
        header = self._rows[top]
        body = {row: cells for row, cells in self._rows.items() if row > top}
        voters = self._voters(top, body)
        labels = {column for column, cell in header.items() if _heads_questions(cell)}
        labels |= set(range(1, min(voters, default=0)))
        for row, cells in body.items():
            given = {column: cell for column, cell in cells.items() if column in voters}
            named = {c: cell for c, cell in cells.items() if c in labels and not _is_vote(cell)}
            if given and (index := self._question(row, named, given)) is not None:
                self._record(index, row, given, voters)
        return self._result

    def _members_in(self, row: int) -> tuple[int, int]:
        """Names count before numbers, which may be members' ids by chance."""
        cells = {cell for cell in self._rows[row].values() if self._is_voter(cell)}
        return sum(not cell.isdigit() for cell in cells), len(cells)

    @lru_cache(maxsize=256)
def _is_vote(cell: str) -> bool:
    return (word := fold(cell)) in vocabulary(VOTES) or word in ALL_FOR


def _heads_questions(cell: str) -> bool:
    return bool(re.fullmatch(rf"(?:{QUESTION_WORD}|номер|title)(?: \w+)*", fold(cell)))


def _turn(cells: Cells) -> Cells:
    turned: Cells = defaultdict(dict)
    for row, filled in cells.items():
        for column, text in filled.items():
            turned[column][row] = text
    return dict(sorted(turned.items()))


def _letters(column: int) -> str:
    higher, letter = divmod(column - 1, 26)
    return (_letters(higher) if higher else "") + chr(ord("A") + letter)
