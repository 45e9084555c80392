"""Finds a sheet's column of names, and the columns beside it that tell of each member.

A table with members across the top is transposed, so that a member is always a row.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice

from minutary.meeting.readers.sheets import marks
from minutary.meeting.readers.sheets.agenda_index import AgendaIndex
from minutary.meeting.readers.sheets.grid import UNSAVED, Grid
from minutary.meeting.readers.sheets.names import name_in
from minutary.meeting.roster import Roster


class Fact(StrEnum):
    PROXY = "proxy"
    ID = "id"
    POSITION = "position"
    PREMISES = "premises"
    ROLE = "role"
    ATTENDED = "attended"
    VOTING = "voting"
    NAME = "name"
    HOLDER = "holder"
    """Heads the names, unless another column is a `NAME`."""
    WEIGHT = "weight"
    MEASURE = "measure"
    """Heads what may be the weights: an area, a number of shares."""


_HEADINGS = {
    Fact.PROXY: r"(фио )?представител[ья]( .*)?|(по )?доверенност[иь]|доверенное лицо"
    r"|proxy( holder| name)?|proxyholder|represented by|representative",
    Fact.ID: r"((member|holder) )?id|код|идентификатор|лицевой счет|account( no| number)?",
    Fact.POSITION: r"должность|position|job title",
    Fact.PREMISES: r"(no |номер )?(кв|квартир[аы]|помещени[ея]|участок|участка)( no)?"
    r"|(unit|flat|apartment|apt|lot)( no| number)?",
    Fact.ROLE: r"роль|role",
    Fact.ATTENDED: r"присутств\w+|участие|явка|attended|attendance|present",
    Fact.VOTING: r"право голоса|may vote",
    Fact.NAME: r"(фио|ф и о|фамилия имя отчество)( .*)?|(\w+ ){0,2}name",
    Fact.HOLDER: r"(собственники?|акционеры?|участники?|владелец|члены?"
    r"|пайщики?|наименование)( \D*)?"
    r"|фамилия|имя|(member|(share|stock)?holder|(home)?owner|voter)s?",
    Fact.WEIGHT: r"(вес|(voting |vote )?(weights?|power))( .*)?",
    Fact.MEASURE: r"(\w+ ){0,3}(площадь|метраж|квадратура|акци[ий]|голосов|доля|дол[ие]й|паев"
    r"|area|(square|sq) (feet|footage|metres|meters)|shares?|shareholding|holdings?|votes|stake"
    r"|entitlement|ownership)( .*)?|(кв|sq) (м|m|ft)|[мm]2",
}
_PATTERNS = {fact: re.compile(pattern) for fact, pattern in _HEADINGS.items()}
_TOTAL = re.compile(r"(итого|всего|сумма|(grand |sub)?totals?|sum)\b")
_LONGEST_HEADING = 120
_ROWS_ABOVE = 30
"""How far down a header is looked for."""


@dataclass
class MemberTable:
    grid: Grid
    header: list[int]
    """The rows of the header."""
    names: int
    facts: dict[Fact, list[int]] = field(default_factory=dict)
    """The columns that each fact's heading stands over."""

    @property
    def body(self) -> list[int]:
        return [row for row in self.grid.rows if row > self.header[-1]]

    def headings(self, column: int) -> list[str]:
        return [*dict.fromkeys(filter(None, (self.grid.text((r, column)) for r in self.header)))]

    def text(self, row: int, fact: Fact) -> str:
        return self.grid.text((row, self.facts[fact][0])) if fact in self.facts else ""

    def is_total(self, row: int) -> bool:
        """Whether the row adds up the others. A holder called Total has a vote in it."""
        cells = self.grid.rows[row].values()
        labels = (self.grid.text((row, self.names)), next(iter(cells)))
        is_labelled = any(_TOTAL.match(marks.plain_heading(label)) for label in labels)
        return is_labelled and not any(map(marks.is_only_a_vote, cells))


def fact_headed(cell: str) -> Fact | None:
    if not 0 < len(cell) <= _LONGEST_HEADING:
        return None
    heading = marks.plain_heading(cell)
    fact = next((fact for fact, pattern in _PATTERNS.items() if pattern.fullmatch(heading)), None)
    # "Votes for" heads a total.
    return None if fact is Fact.MEASURE and marks.split_vote(cell)[1] else fact


def find_member_table(
    grid: Grid, roster: Roster, agenda: AgendaIndex, unit: str | None
) -> MemberTable | None:
    """Finds the names by their heading, or else as the column that names the most members."""
    ways = (grid, grid.transposed())
    found = [each for way in ways for each in _name_columns(way, roster, agenda)]
    if not found:
        return None
    _, table = max(found, key=lambda each: each[0])
    for column in table.grid.columns():
        if column != table.names and (fact := _fact_of(table, column, agenda, unit)):
            table.facts.setdefault(fact, []).append(column)
    return table


def _name_columns(
    grid: Grid, roster: Roster, agenda: AgendaIndex
) -> Iterator[tuple[tuple[int, ...], MemberTable]]:
    """Yields each column that may hold the names, after its rank."""
    top = list(islice(grid.rows, _ROWS_ABOVE))
    headed: dict[int, tuple[int, Fact | None]] = {}
    kinds = 0
    for row in top:
        cells = grid.rows[row]
        facts = {c: fact for c, cell in cells.items() if (fact := _own_fact(cell, agenda))}
        if len({*facts.values()}) > kinds and (len(cells) > 1 or row == top[0]):
            kinds = len({*facts.values()})
            headed = {column: (row, fact) for column, fact in facts.items()}
    named: dict[int, dict[str, int]] = {}
    for (row, column), cell in grid.filled() if roster else ():
        if not cell.isdigit() and roster.matches(name_in(cell, roster)):
            named.setdefault(column, {}).setdefault(cell, row)
    for column in {*headed, *named}:
        row, fact = headed.get(column, (0, None))
        members = [first for first in named.get(column, {}).values() if first > row]
        is_headed = fact in (Fact.NAME, Fact.HOLDER)
        if not (is_headed or (members and fact in (None, Fact.ID))):
            continue
        # A row that heads other columns is the header here too, whatever it calls the names.
        last = row or max((at for at, _ in headed.values() if at < members[0]), default=0)
        last = last or _widest_row_above(grid, members[0], column)
        below = [each for each, cells in grid.rows.items() if each > last and column in cells]
        if header := [each for each in grid.rows if each < min(below, default=0)][-3:]:
            # The heading of the names also begins the header's own line, which has the questions.
            has_questions = any(agenda.matches(grid.rows[each][column]) for each in below)
            way = not has_questions, not grid.is_transposed
            rank = len(members), is_headed, kinds, fact is Fact.NAME, *way, -column
            yield rank, MemberTable(grid, header, column)


def _widest_row_above(grid: Grid, first_member: int, names: int) -> int:
    """The header of a table that has no headings of ours. A stranger's row may lie under it."""
    above = (row for row in grid.rows if row < first_member)
    return max(above, key=lambda row: sum(c > names for c in grid.rows[row]), default=0)


def _own_fact(cell: str, agenda: AgendaIndex) -> Fact | None:
    """A question may be titled "Shares" too."""
    fact = fact_headed(cell)
    return None if fact and agenda.matches(cell) else fact


def _fact_of(table: MemberTable, column: int, agenda: AgendaIndex, unit: str | None) -> Fact | None:
    grid = table.grid
    # A title over the table is not a column's heading, nor is the one merged across it.
    rows = [row for row in table.header if len(grid.rows[row]) > 1 or row == table.header[-1]]
    own = [grid.text(at) for row in rows if grid.source(at := (row, column))[1] == column]
    headings = [*filter(None, own)]
    if not headings or any(agenda.looks_like_one(h) or marks.is_vote(h) for h in headings[-2:]):
        return None
    # A row of units may stand under the headings.
    fact = next(filter(None, map(fact_headed, reversed(headings[-2:]))), None)
    if not fact and unit and marks.plain_heading(unit) in marks.plain_heading(headings[-1]):
        fact = Fact.MEASURE
    if fact is Fact.MEASURE:
        cells = [cell for row in table.body if (cell := grid.text((row, column)))]
        numbers = sum(cell[0].isdigit() or cell == UNSAVED for cell in cells)
        return fact if 2 * numbers > len(cells) else None
    return fact
