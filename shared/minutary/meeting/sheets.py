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

    def _is_voter(self, cell: str) -> bool:
        return bool(self._roster.matches(cell)) or fold(cell) in EVERYONE

    def _voters(self, top: int, body: Cells) -> dict[int, str]:
        header, voters = self._rows[top], dict[int, str]()
        with_votes = {c for cells in body.values() for c, cell in cells.items() if _is_vote(cell)}
        for column in sorted(with_votes | header.keys()):
            cell = header.get(column, "")
            try:
                if self._is_voter(cell):
                    voters[column] = self._voter(cell, voters)
                elif column in with_votes and not _SIDE_NOTE.match(fold(cell)):
                    raise ValueError(self._unknown_member(cell))
            except ValueError as error:
                self._fault(top, column, str(error))
        return voters

    def _voter(self, cell: str, voters: dict[int, str]) -> str:
        member_id = ALL if fold(cell) in EVERYONE else self._roster.id_of(cell)
        if member_id in voters.values():
            raise ValueError(f"{quoted(cell)} is in the table twice. Keep one.")
        return member_id

    def _unknown_member(self, cell: str) -> str:
        if not cell:
            return "there are votes but no name. Put the member's name here."
        names = [member.name for member in self._meeting.members]
        near = len(self._result.problems) < 20 and suggestion(cell, names, 0.4)
        return f"{quoted(cell)} is not among the members.{near or ' Correct the name.'}"

    def _question(self, row: int, named: dict[int, str], given: dict[int, str]) -> int | None:
        said = [found for cell in named.values() for found in self._agenda.matches(cell)]
        fitting = set.intersection(*said) if said else set()
        if len(fitting) == 1:
            return fitting.pop()
        label, column = quoted(" ".join(named.values())), min(named or given)
        if said:
            numbers = listed(
                self._meeting.questions[i].number for i in sorted(set.union(*said))[:5]
            )
            self._fault(
                row, column, f"{label} fits questions {numbers}. Give one question's number."
            )
        elif not any(map(_is_vote, given.values())):
            pass
        elif not named:
            self._fault(row, column, "these votes have no question. Put its number before them.")
        elif not any(_SIDE_NOTE.match(fold(cell)) for cell in named.values()):
            self._fault(row, column, f"{label} is not a question on the agenda. {_AS_TEXT}")
        return None

    def _record(self, index: int, row: int, given: dict[int, str], voters: dict[int, str]) -> None:
        number = self._meeting.questions[index].number
        if index in self._result.votes:
            self._fault(
                row, min(given), f"question {number} is in the table twice. {_AS_TEXT}", number
            )
        votes = self._result.votes.setdefault(index, {})
        for column, cell in given.items():
            if not cell.strip(_DASHES) and self._cannot_have_voted(voters[column], index):
                continue
            try:
                if fold(cell) in ALL_FOR:
                    votes[ALL] = Vote.FOR
                else:
                    votes[voters[column]] = Vote(choose(cell, VOTES))
            except ValueError as error:
                self._fault(row, column, f"question {number}: {error}", number)

    def _cannot_have_voted(self, member_id: str, index: int) -> bool:
        """Only there is a dash a blank. Elsewhere it may mean against, as + means for."""
        question, member = self._meeting.questions[index], self._meeting.member(member_id)
        uncounted = question.outcome or question.kind is Kind.PRKK
        return bool(uncounted or (member and not member.attended))

    def _fault(self, row: int, column: int, text: str, question: str | None = None) -> None:
        row, column = (column, row) if self._turned else (row, column)
        sheet = f", sheet {quoted(self._sheet)}" if self._sheet else ""
        message = f"{self._file}{sheet}, cell {_letters(column)}{row}: {text}"
        if len(self._result.problems) < _MAX_PROBLEMS:
            self._result.problems.append(
                Problem(
                    code=ErrorCode.CONTRACT_MISMATCH,
                    message=message,
                    question=question,
                    file=self._file,
                    line=row,
                )
            )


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
