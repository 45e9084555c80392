"""Reads the members' own columns, and the elections, before a sheet's votes are read."""

from collections.abc import Sequence

from minutary.errors import ErrorCode
from minutary.locales.messages import message
from minutary.meeting.field_errors import problem_in
from minutary.meeting.model import Meeting, Member, Vote
from minutary.meeting.readers.sheet_votes import SheetVotes
from minutary.meeting.readers.sheets import marks
from minutary.meeting.readers.sheets.agenda_index import AgendaIndex
from minutary.meeting.readers.sheets.ballot_columns import BallotColumns
from minutary.meeting.readers.sheets.grid import Grid
from minutary.meeting.readers.sheets.member_rows import MemberRows
from minutary.meeting.readers.sheets.member_table import (
    Fact,
    MemberTable,
    fact_headed,
    find_member_table,
)
from minutary.meeting.readers.sheets.reporter import CellReporter
from minutary.meeting.readers.sheets.weight_column import is_number, warn_of_unread_numbers
from minutary.meeting.readers.vote_shorthand import ALL
from minutary.meeting.roster import Roster

_WANTED = {Fact.WEIGHT, Fact.MEASURE, Fact.PROXY}
NO_MEMBERS = message(
    "sheet.no_members",
    'no members were found. Head their names "Name" or "ФИО", or list them in the meeting file.',
)


class Register:
    """Takes the members from the sheets if the meeting lists none, or else adds their facts."""

    def __init__(
        self, file: str, meeting: Meeting, agenda: AgendaIndex, *, overwrites: bool
    ) -> None:
        self.meeting, self.result = meeting, SheetVotes(file)
        self._agenda, self._overwrites = agenda, overwrites
        self._lists_members = not meeting.members
        self._tables: dict[int, tuple[MemberTable, dict[int, str]]] = {}

    def read(self, grids: Sequence[Grid]) -> tuple[list[Grid], Roster]:
        """Returns the grids with only their votes left, and the roster that knows their names."""
        for place, grid in enumerate(grids):
            if self._is_needed(grid) and (found := self._read_members(grid)):
                self._tables[place] = found
        if self._lists_members:
            self._check_list()
            self._note_lines()
        roster, left = Roster(self.meeting.members), list(grids)
        by_id = {member.id: member for member in self.meeting.members}
        for place, (table, rows) in self._tables.items():
            ballots = BallotColumns(table, self.meeting, self._agenda, self.result)
            ballots.read(rows)
            self._warn_of_numbers(table, ballots.taken)
            facts = {column for columns in table.facts.values() for column in columns}
            grid = table.grid.without_columns(facts | ballots.taken)
            for row, member_id in rows.items():
                if table.names in grid.rows.get(row, ()):
                    grid.rows[row][table.names] = roster.alias(by_id[member_id])
            left[place] = grid.transposed() if grid.is_transposed else grid
        for place, grid in enumerate(grids):
            if place not in self._tables and (plain := self._table_with_numbers(grid, roster)):
                self._warn_of_numbers(plain, set())
        return left, roster

    def without_idle(self, grids: Sequence[Grid]) -> Meeting:
        """The meeting, but those of the sheet's members who have no mark at all did not attend.

        A dash is then no error in their rows.
        """
        marked = {
            member_id
            for table, rows in self._tables.values()
            for row, member_id in rows.items()
            for column, cell in table.grid.rows[row].items()
            if column > table.names and (marks.is_tick(cell) or marks.is_vote(cell))
        }
        is_one_table = self._lists_members and len(self._tables) == len(grids) == 1
        return self._attended_by(marked) if is_one_table else self.meeting

    def members(self, sheet: SheetVotes) -> tuple[Member, ...] | None:
        """The members, if the sheet changed them. Of those it lists, whoever voted attended."""
        if not self._tables:
            return None
        votes = [*sheet.votes.values(), *sheet.motions.values()]
        voters = {
            voter for each in votes for voter, vote in each.items() if vote is not Vote.ABSENT
        }
        voters |= {voter for ballots in sheet.ballots.values() for voter in ballots}
        if not self._lists_members or not voters or ALL in voters:
            return self.meeting.members
        return self._attended_by(voters).members

    def _attended_by(self, voters: set[str]) -> Meeting:
        members, roster = self.meeting.members, Roster(self.meeting.members)
        holders = {
            h.id for m in members if isinstance(m.proxy, str) for h in roster.matches(m.proxy)
        }
        came = voters | holders | {m.id for m in members if m.proxy or not m.voting}
        absent = {"attended": False}
        members = tuple(
            m if m.id in came or "attended" in m.model_fields_set else m.model_copy(update=absent)
            for m in members
        )
        return self.meeting.model_copy(update={"members": members})

    def _is_needed(self, grid: Grid) -> bool:
        """A plain table of votes is left as it is."""
        meeting = self.meeting
        has_namesakes = len({member.name for member in meeting.members}) < len(meeting.members)
        if self._lists_members or has_namesakes or meeting.committee.unit:
            return True
        cells = {cell for _, cell in grid.filled()}
        return any(q.election for q in meeting.questions) or bool(
            _WANTED & {*map(fact_headed, cells)}
        )

    def _read_members(self, grid: Grid) -> tuple[MemberTable, dict[int, str]] | None:
        meeting, agenda = self.meeting, self._agenda
        table = find_member_table(grid, Roster(meeting.members), agenda, meeting.committee.unit)
        if not table:
            return None
        rows = MemberRows(
            table,
            meeting.members,
            agenda,
            self.result,
            adds=not meeting.members,
            is_weighted=bool(meeting.weighted or meeting.committee.unit or not meeting.members),
            overwrites=self._overwrites,
        )
        rows.read()
        if rows.members != {member.id: member for member in meeting.members}:
            self.meeting = meeting.model_copy(update={"members": tuple(rows.members.values())})
        return table, rows.rows

    def _table_with_numbers(self, grid: Grid, roster: Roster) -> MemberTable | None:
        """The members of a plain table, if it has more numbers than those of its questions."""
        numbers = [cell for _, cell in grid.filled() if cell[0].isdigit() and is_number(cell)]
        if len(numbers) == sum(bool(self._agenda.matches(number)) for number in {*numbers}):
            return None
        return find_member_table(grid, roster, self._agenda, None)

    def _warn_of_numbers(self, table: MemberTable, taken: set[int]) -> None:
        if not (self.result.problems or any(member.weight for member in self.meeting.members)):
            reporter = CellReporter(table.grid, self.result)
            warn_of_unread_numbers(table, reporter, self._agenda, taken)

    def _note_lines(self) -> None:
        places = {member.id: place for place, member in enumerate(self.meeting.members)}
        for table, rows in self._tables.values():
            for row, member_id in rows.items():
                line, _ = table.grid.as_saved((row, table.names))
                self.result.lines.setdefault(places[member_id], line)

    def _check_list(self) -> None:
        members, committee = self.meeting.members, self.meeting.committee
        if self.result.problems:
            return
        if not members:
            text = NO_MEMBERS
        elif (committee.unit or committee.total_weight) and not any(m.weight for m in members):
            text = message(
                "sheet.no_weights",
                'no column of weights was found. Head it "Weight" or "Вес".',
            )
        else:
            return
        file = self.result.file or ""
        self.result.problems.append(problem_in(file, None, text, ErrorCode.CONTRACT_MISMATCH))
