"""Collects the votes that a layout points to, and says what is wrong with a cell."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from minutary.errors import ErrorCode, Problem
from minutary.meeting.field_errors import quoted, suggestion
from minutary.meeting.model import Kind, Meeting, Vote
from minutary.meeting.readers.sheets import marks
from minutary.meeting.readers.sheets.agenda_index import AgendaIndex
from minutary.meeting.readers.sheets.grid import UNSAVED, Grid, Position, column_letters
from minutary.meeting.readers.sheets.names import name_in
from minutary.meeting.readers.vote_shorthand import ALL, VOTES
from minutary.meeting.roster import Roster
from minutary.meeting.synonyms import EVERYONE, choose, fold, listed

Labels = Mapping[Position, str]
"""The cells that name one question."""

_MAX_PROBLEMS = 200
_AS_TEXT = (
    "Check its number: a spreadsheet turns 3.10 into 3.1, or a date, unless the cell is text."
)
_HIDDEN = "This cell is in a hidden row or column. Show it, and delete it if it is out of date."


@dataclass
class SheetVotes:
    file: str | None = None
    votes: dict[int, dict[str, Vote]] = field(default_factory=dict)
    """By member id, under the question's index."""
    voters: set[str] = field(default_factory=set)
    """The ids of the members whom the table names."""
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    @property
    def count(self) -> int:
        return sum(map(len, self.votes.values()))


class VoteCollector:
    def __init__(
        self, file: str, grid: Grid, meeting: Meeting, roster: Roster, agenda: AgendaIndex
    ) -> None:
        self.grid, self.agenda, self.result = grid, agenda, SheetVotes(file)
        self._meeting, self._roster = meeting, roster
        self._sources: dict[tuple[int, str], Position] = {}
        self._doubted: set[object] = set()

    def is_voter(self, cell: str) -> bool:
        return bool(cell) and (bool(self.members_named(cell)) or fold(cell) in EVERYONE)

    def is_bare_name(self, cell: str) -> bool:
        """Like `is_voter`, but with no position or other words beside the name."""
        return self.is_voter(cell) and name_in(cell, self._roster) == cell

    def members_named(self, cell: str) -> set[str]:
        return {member.id for member in self._roster.matches(name_in(cell, self._roster))}

    def is_name(self, cell: str) -> bool:
        """Like `is_voter`, but not for a number, which may be a member's id by chance."""
        return not cell.isdigit() and self.is_voter(cell)

    def voter(self, at: Position, name: str) -> str | None:
        """The id of the member with this name. Reports a name that fits none, or several."""
        if not name:
            self.fault(at, "there are votes but no name. Put the member's name here.")
        elif not self.is_voter(name):
            names = [member.name for member in self._meeting.members]
            near = len(self.result.problems) < 20 and suggestion(name, names, 0.4)
            self.fault(
                at, f"{quoted(name)} is not among the members. {near or 'Correct the name.'}"
            )
        else:
            try:
                typed = name_in(name, self._roster)
                voter = ALL if fold(name) in EVERYONE else self._roster.id_of(typed)
            except ValueError as error:
                self.fault(at, str(error))
            else:
                self.result.voters.add(voter)
                return voter
        return None

    def question(self, labels: Labels, votes_at: Position | None) -> int | None:
        """The index of the question that `labels` name.

        Naming none is a fault only where a vote would be lost, and `votes_at` says where.
        """
        said = [found for cell in labels.values() for found in self.agenda.matches(cell)]
        fitting = set.intersection(*said) if said else set()
        if len(fitting) == 1:
            return fitting.pop()
        label = quoted(" ".join(labels.values()))
        if said:
            numbers = listed(map(self.number, sorted(set.union(*said))[:5]))
            self.fault(
                min(labels), f"{label} fits questions {numbers}. Give one question's number."
            )
        elif votes_at is None:
            pass
        elif not labels:
            self.fault(votes_at, "these votes have no question. Put its number before them.")
        elif not any(map(marks.is_side_note, labels.values())):
            unsaved = [at for at, cell in labels.items() if cell == UNSAVED]
            self.fault(
                min(unsaved or labels), f"{label} is not a question on the agenda. {_AS_TEXT}"
            )
        elif marks.is_only_a_vote(self.grid.text(votes_at)) or any(map(str.isdigit, label)):
            text = (
                f"{label} names no question, so the votes beside it were not counted. "
                "If they belong to one, give its number."
            )
            self.doubt(min(labels), text)
        return None

    def check_wording(self, index: int, labels: Labels, *, has_rival: bool = False) -> None:
        """Doubts words beside a question's number that its title doesn't have.

        They are an error if they fit another question, or if the question has a line of its own
        as well (`has_rival`).
        """
        number, title = self.number(index), quoted(self._meeting.questions[index].title)
        for at, cell in labels.items():
            if (index, cell) in self._doubted or len(self._doubted) >= _MAX_PROBLEMS:
                continue
            if self.agenda.fits(index, cell) or self.is_voter(cell):
                continue
            self._doubted.add((index, cell))
            text = f"{quoted(cell)} doesn't fit the title of question {number}, {title}."
            if has_rival or self.agenda.fits_any(cell):
                advice = "Correct its number, or take out votes that were on something else."
                self.fault(at, f"{text} {advice}", number)
            else:
                advice = "Its votes were counted for that question: check that they were on it."
                self._warn("SHEET_LABEL_MISMATCH", at, f"{text} {advice}", number)

    def read_word(self, index: int, voter: str, at: Position) -> None:
        """Takes a cell that spells the vote out."""
        cell, number = self.grid.text(at), self.number(index)
        is_blank = marks.is_dash(cell) or marks.says_no_vote(cell)
        if marks.is_unanimous(cell):
            self._record(index, ALL, Vote.FOR, at)
        elif not (is_blank and self._cannot_have_voted(voter, index)):
            try:
                self._record(index, voter, Vote(choose(cell, VOTES)), at)
            except ValueError as error:
                self.fault(at, f"question {number}: {error}", number)

    def read_ticks(self, index: int, voter: str, boxes: Mapping[Position, Vote]) -> None:
        """Takes a member's filled cells on one question, each with the vote that heads it."""
        number, sources = self.number(index), set(map(self.grid.source, boxes))
        if len(sources) == 1 < len(boxes) and not marks.is_tick(self.grid.text(min(sources))):
            return self.read_word(index, voter, min(sources))
        ticked: dict[Vote, Position] = {}
        crossed_out = []
        for at, heading in boxes.items():
            cell = self.grid.text(at)
            word = marks.vote_of(cell)
            if marks.is_cross(cell) and self._has_check_marks:
                crossed_out.append(at)
            elif marks.is_tick(cell):
                ticked[heading] = at
            elif marks.is_empty_box(cell) or (
                marks.says_no_vote(cell) and self._cannot_have_voted(voter, index)
            ):
                continue
            elif marks.is_dash(cell) or fold(cell) in ("no", "n", "нет"):
                crossed_out.append(at)
            elif word and word in (heading, Vote.ABSENT, Vote.RECUSED):
                ticked[word] = at
            elif marks.is_unanimous(cell) and heading is Vote.FOR:
                self._record(index, ALL, Vote.FOR, at)
            elif not (marks.is_unanimous(cell) and at in self.grid.merged):
                text = f'question {number}: {quoted(cell)} under "{heading}" is not a tick.'
                return self.fault(at, f"{text} Put + or x there, or leave it empty.", number)
        if len(ticked) > 1:
            text = f"question {number}: more than one vote is ticked ({listed(ticked)}). Keep one."
            return self.fault(max(ticked.values(), key=self.grid.is_hidden), text, number)
        if ticked:
            return self._record(index, voter, *ticked.popitem())
        if len(boxes) == len(crossed_out) == 1 and not self._cannot_have_voted(voter, index):
            cell = quoted(self.grid.text(crossed_out[0]))
            text = f"question {number}: {cell} may or may not be a tick. Put + under the vote."
            self.fault(crossed_out[0], text, number)
        return None

    def number(self, index: int) -> str:
        return self._meeting.questions[index].number

    def question_twice(self, index: int, first: Position, second: Position) -> None:
        number = self.number(index)
        text = f"question {number} is in the table twice."
        if hidden := [at for at in (first, second) if self.grid.is_hidden(at)]:
            self.fault(hidden[0], text, number)
        else:
            self.fault(second, f"{text} {_AS_TEXT}", number)

    def unsaved_formula(self, at: Position, question: str | None = None) -> None:
        text = (
            "this formula has no saved value. "
            "Open the file in Excel or LibreOffice, and save it again."
        )
        self._add(self.result.problems, ErrorCode.CONTRACT_MISMATCH, at, text, question)

    def fault(self, at: Position, text: str, question: str | None = None) -> None:
        """Reports a problem, with its real cause if the cell is hidden or an unsaved formula."""
        if self.grid.text(at) == UNSAVED:
            return self.unsaved_formula(at, question)
        text = f"{text} {_HIDDEN}" if self.grid.is_hidden(at) else text
        return self._add(self.result.problems, ErrorCode.CONTRACT_MISMATCH, at, text, question)

    def doubt(self, at: Position, text: str, question: str | None = None) -> None:
        """Warns of something that was read one way, and may have been meant another."""
        self._warn("SHEET_DOUBTFUL", at, text, question)

    @cached_property
    def _has_check_marks(self) -> bool:
        return any(marks.is_check_mark(text) for _, text in self.grid.filled())

    def _record(self, index: int, voter: str, vote: Vote, at: Position) -> None:
        votes, number = self.result.votes.setdefault(index, {}), self.number(index)
        first = self._sources.setdefault((index, voter), at)
        if votes.setdefault(voter, vote) is not vote:
            text = f"question {number}: this member has two different votes. Keep one."
            self.fault(max((at, first), key=self.grid.is_hidden), text, number)
        elif self.grid.is_hidden(at) and at not in self.grid.merged:
            line = ("row", at[0]) if at[0] in self.grid.hidden_rows else ("column", at[1])
            if line not in self._doubted:
                self._doubted.add(line)
                self._warn("SHEET_HIDDEN", at, f"this vote was counted. {_HIDDEN}", number)
        if self.grid.source(at) in self.grid.struck_out:
            self.doubt(at, "this vote is struck out, yet was counted. Delete or retype it.", number)
        if ALL in votes and marks.is_unanimous(self.grid.text(self._sources[index, ALL])):
            others = votes.values() if voter == ALL else [vote]
            if Vote.AGAINST in others or Vote.ABSTAIN in others:
                text = (
                    "this says that the vote was unanimous, yet a member voted against or "
                    "abstained. Everyone else was counted as voting for."
                )
                self.doubt(self._sources[index, ALL], text, number)

    def _cannot_have_voted(self, member_id: str, index: int) -> bool:
        """Only there is a dash a blank. Elsewhere it may mean against, as + means for."""
        question, member = self._meeting.questions[index], self._meeting.member(member_id)
        uncounted = question.outcome or question.kind is Kind.PRKK
        return bool(uncounted or (member and not member.attended))

    def _warn(self, code: str, at: Position, text: str, question: str | None) -> None:
        self._add(self.result.warnings, code, at, text, question)

    def _add(
        self, found: list[Problem], code: str, at: Position, text: str, question: str | None
    ) -> None:
        file, (row, column) = self.result.file, self.grid.as_saved(self.grid.source(at))
        sheet = f", sheet {quoted(self.grid.name)}" if self.grid.name else ""
        message = f"{file}{sheet}, cell {column_letters(column)}{row}: {text}"
        if len(found) < _MAX_PROBLEMS:
            problem = Problem(code=code, message=message, question=question, file=file, line=row)
            if problem not in found:  # A merged cell is read once for each cell that it covers.
                found.append(problem)
