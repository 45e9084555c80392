"""Reads elections from a table with a row for each member.

An election has a column for each candidate, with ticks or numbers of votes; or one column, with
names in it.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

from minutary.locales.messages import message
from minutary.meeting.ballots import Ballot
from minutary.meeting.field_errors import quoted
from minutary.meeting.model import CHOICES, Meeting, Vote
from minutary.meeting.readers.candidates import GIVEN_TWICE, Candidates
from minutary.meeting.readers.decimals import column_parser
from minutary.meeting.readers.sheet_votes import SheetVotes
from minutary.meeting.readers.sheets import marks
from minutary.meeting.readers.sheets.agenda_index import AgendaIndex, without_number
from minutary.meeting.readers.sheets.member_table import MemberTable
from minutary.meeting.readers.sheets.reporter import CellReporter
from minutary.meeting.synonyms import fold
from minutary.meeting.weights import plain_amount

_NAME_AND_VOTES = re.compile(r"(.+?)(?:\s*[:=]|\s+[—–-]?)\s*(\d[\d\s.,]*)")
_AGAINST_ALL = (
    "против всех",
    "против всех кандидатов",
    "against all",
    "none",
    "withheld",
    "withhold",
)


class _Column(NamedTuple):
    number: int
    candidate: str | None
    """None where its cells name the candidates."""
    vote: Vote | None
    """What a tick in it stands for, where each candidate has for, against and abstain."""


class BallotColumns(CellReporter):
    def __init__(
        self, table: MemberTable, meeting: Meeting, agenda: AgendaIndex, result: SheetVotes
    ) -> None:
        super().__init__(table.grid, result)
        self._table, self._meeting, self._agenda = table, meeting, agenda
        self._elections = {i: q.election for i, q in enumerate(meeting.questions) if q.election}
        self._candidates = {i: Candidates(election) for i, election in self._elections.items()}
        self._exact = {
            agenda.items[index].heading(candidate.name): (index, candidate.name)
            for index, election in self._elections.items()
            for candidate in election.candidates
        }
        self.taken: set[int] = set()
        """The columns that were read, or reported."""

    def read(self, rows: Mapping[int, str]) -> None:
        """`rows` has the id of the member in each row."""
        by_election = defaultdict(list)
        for index, column in self._columns():
            by_election[index].append(column)
        for index, columns in by_election.items():
            cells = (self.grid.text((row, c.number)) for row in rows for c in columns)
            parse = column_parser(cells, self.grid.delimiter)
            for row in self._table.body:
                if row in rows:
                    self._read_row(index, columns, row, rows[row], parse)
                elif not self._table.is_total(row):
                    self._refuse_marks(columns, row)

    def _columns(self) -> Iterator[tuple[int, _Column]]:
        table, last = self._table, (-1, "")
        facts = {column for columns in table.facts.values() for column in columns}
        for number in (c for c in self.grid.columns() if c > table.names and c not in facts):
            headings, votes = zip(*map(self._split, table.headings(number) or [""]), strict=True)
            vote = next(filter(None, votes), None)
            found = self._headed(number, [*filter(None, headings)], last[0])
            # Saved as CSV, a merged heading stands over its first column alone.
            if not any(headings) and vote and number - 1 in self.taken:
                found = last
            if found:
                last = found
                self.taken.add(number)
                yield found[0], _Column(number, found[1] or None, vote)

    def _split(self, heading: str) -> tuple[str, Vote | None]:
        is_whole = heading in self._exact or self._agenda.is_whole_title(heading)
        return (heading, None) if is_whole else marks.split_vote(heading)

    def _headed(self, number: int, headings: list[str], last: int) -> tuple[int, str] | None:
        """The election and the candidate, or "" for none, that a column's headings name."""
        if exact := next(filter(None, map(self._exact.get, headings)), None):
            return exact
        named = {
            i for heading in headings for found in self._agenda.matches(heading) for i in found
        }
        elections = sorted(self._elections.keys() & named if named else self._elections)
        parts = [re.split(r":|\s[—–-]\s", without_number(each))[-1].strip() for each in headings]
        fitting = {
            (index, name)
            for index in elections
            for part in (*headings, *parts)
            for name in self._candidates[index].matches(part)
        }
        fitting = {each for each in fitting if each[0] == last} or fitting
        if len(fitting) == 1:
            return fitting.pop()
        if not fitting and not (named and elections):
            return None
        if not fitting and len(elections) == 1 and self._agenda.fits(elections[0], headings[-1]):
            return elections[0], ""
        self.taken.add(number)
        text = message(
            "sheet.candidate_unclear",
            "{label} names no one candidate. Give the question's number and the candidate's name.",
            label=quoted(headings[-1]),
        )
        self.report((self._table.header[-1], number), text)
        return None

    def _read_row(
        self,
        index: int,
        columns: list[_Column],
        row: int,
        voter: str,
        parse: Callable[[str], Decimal],
    ) -> None:
        election, number = self._elections[index], self._meeting.questions[index].number
        given: dict[str, Decimal] = {}
        aside, is_cast = None, False
        for column in columns:
            at = row, column.number
            cell = self.grid.text(at)
            if not cell or marks.is_dash(cell) or (marks.is_empty_box(cell) and cell != "0"):
                continue
            if (vote := marks.vote_of(cell)) and vote not in CHOICES:
                aside = vote
                continue
            is_cast = True
            try:
                for name, votes in self._choices(index, column, cell, parse):
                    if name in given:
                        raise ValueError(GIVEN_TWICE)
                    given[name] = plain_amount(votes)
            except ValueError as error:
                self.report(at, str(error), number)
            self.warn_if_unseen(at, number)
        ballot: Ballot = given if election.method == "cumulative" else tuple(given)
        if (
            is_cast
            and self.result.ballots.setdefault(index, {}).setdefault(voter, ballot) != ballot
        ):
            text = message("sheet.two_votes", "this member has two different votes. Keep one.")
            self.report((row, columns[0].number), text, number)
        if aside:
            self.result.votes.setdefault(index, {})[voter] = aside

    def _choices(
        self, index: int, column: _Column, cell: str, parse: Callable[[str], Decimal]
    ) -> Iterator[tuple[str, Decimal]]:
        """Yields each candidate whom the cell supports, with the votes of a cumulative ballot."""
        is_cumulative = self._elections[index].method == "cumulative"
        says = marks.vote_of(cell)
        if cell == "0" or says in (Vote.AGAINST, Vote.ABSTAIN) or fold(cell) in _AGAINST_ALL:
            return
        if column.vote in (Vote.AGAINST, Vote.ABSTAIN) and marks.is_tick(cell):
            return
        if column.candidate and is_cumulative:
            yield column.candidate, parse(cell)
        elif column.candidate and (says or marks.is_tick(cell)):
            yield column.candidate, Decimal(1)
        elif column.candidate:
            raise ValueError(
                message(
                    "sheet.not_a_candidate_tick",
                    "{value} is not a tick. Put + under each chosen candidate.",
                    value=quoted(cell),
                )
            )
        elif is_cumulative:
            for part in filter(str.strip, re.split(r"[;\n]|,\s+(?=\D)", cell)):
                found = _NAME_AND_VOTES.fullmatch(part.strip()[:300])
                name, votes = found.groups() if found else (part, part)
                yield self._candidate(index, name), parse(votes)
        else:
            for name in self._candidates[index].names_in(cell):
                yield self._candidate(index, name), Decimal(1)

    def _candidate(self, index: int, typed: str) -> str:
        if not self._candidates[index].matches(typed):
            raise ValueError(
                message("sheet.not_a_candidate", "{name} is not a candidate.", name=quoted(typed))
            )
        return self._candidates[index].name_of(typed)

    def _refuse_marks(self, columns: list[_Column], row: int) -> None:
        """Reports a ballot in a row that names no member, or it would be lost."""
        cells = [self.grid.text((row, column.number)) for column in columns]
        is_named = self.grid.text((row, self._table.names)) and any(c[:1].isalnum() for c in cells)
        is_marked = any((marks.is_tick(c) and c != "1") or marks.is_vote(c) for c in cells)
        if is_marked or (
            is_named and not marks.is_signature(" ".join(self.grid.rows[row].values()))
        ):
            text = message(
                "sheet.ballot_without_member", "this row has a ballot, but names no member."
            )
            self.report((row, self._table.names), text)
