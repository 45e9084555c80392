"""Reads a list with one row for each vote.

A row has a member's name, and a vote or a tick under for, against or abstain. Its question is in
a column, or in a heading row above it.
"""

from collections import Counter, defaultdict
from itertools import pairwise

from minutary.meeting.model import Vote
from minutary.meeting.sheets import marks
from minutary.meeting.sheets.collector import Labels, SheetVotes, VoteCollector
from minutary.meeting.sheets.grid import UNSAVED, Position
from minutary.meeting.words import fold

_VOTE_HEADINGS = ("vote", "voted", "голос", "голосование", "решение", "decision", "result")
_ORDINAL_HEADINGS = ("no", "#", "number", "номер", "no п п", "п п")


def read_vote_list(collector: VoteCollector) -> SheetVotes:
    names = Counter(at[1] for at, text in collector.grid.filled() if collector.is_name(text))
    if names:
        # A speaker's column has names too, but the same one on every row of a question.
        header = collector.grid.rows[min(collector.grid.rows)]
        voters = [c for c in names if not marks.heads_other_facts(header.get(c, ""))] or [*names]
        _VoteList(collector, max(voters, key=lambda c: _name_changes(collector, c))).read()
    return collector.result


def _name_changes(collector: VoteCollector, column: int) -> int:
    cells = (cells.get(column, "") for cells in collector.grid.rows.values())
    return sum(a != b for a, b in pairwise(cell for cell in cells if collector.is_name(cell)))


class _VoteList:
    def __init__(self, collector: VoteCollector, name_column: int) -> None:
        self._collector, self._grid, self._agenda = collector, collector.grid, collector.agenda
        self._name_column, self._columns = name_column, self._grid.columns()
        self._named = [row for row in self._grid.rows if collector.is_name(self._name(row))]
        self._boxes: dict[int, Vote] = {}
        self._header: dict[int, str] = {}
        self._header_row = 0
        for row in (row for row in self._grid.rows if row < self._named[0]):
            self._take_header(row)

    def read(self) -> None:
        vote_column = None if self._boxes else self._vote_column()
        if not (self._boxes or vote_column):
            return
        question_columns = self._question_columns()
        heading = self._only_question()
        if not (question_columns or heading or any(map(self._heading, self._grid.rows))):
            return
        name_at: Position | None = None
        carries_names = self._is_grouped(self._name_column)
        carries_questions = all(map(self._is_grouped, question_columns))
        for row in self._grid.rows:
            has_name = self._collector.is_voter(self._name(row))
            if not has_name and (found := self._heading(row)) and not question_columns:
                heading = found
            if not has_name and self._tick_headings(row):
                self._boxes = self._tick_headings(row)
                continue
            columns = self._boxes or [vote_column or 0]
            cells = [(row, c) for c in columns if self._is_own((row, c))]
            if row <= self._header_row or not (has_name or any(map(self._is_mark, cells))):
                heading = self._labels(row, question_columns) or heading
                continue
            if labels := self._labels(row, question_columns):
                heading = labels
            elif question_columns and not carries_questions:
                heading = {}
            if self._name(row) or not (carries_names and labels and name_at):
                name_at = (row, self._name_column)
            if cells and not marks.is_side_note(self._grid.text(name_at)):
                self._read_vote(name_at, heading, cells)

    def _read_vote(self, name_at: Position, labels: Labels, cells: list[Position]) -> None:
        collector = self._collector
        lost = next((at for at in cells if self._is_mark(at) or self._is_unsaved(at)), None)
        index = collector.question(labels, lost or (cells[0] if labels else None))
        if index is None or not (voter := collector.voter(name_at, self._grid.text(name_at))):
            return
        collector.check_wording(index, labels)
        if self._boxes:
            collector.read_ticks(index, voter, {at: self._boxes[at[1]] for at in cells})
        else:
            collector.read_word(index, voter, cells[0])

    def _name(self, row: int) -> str:
        return self._grid.text((row, self._name_column))

    def _is_own(self, at: Position) -> bool:
        """Whether a vote's cell is filled, and not by a heading merged across the list."""
        return bool(self._grid.text(at)) and (self._grid.source(at)[1] in (self._boxes or [at[1]]))

    def _is_mark(self, at: Position) -> bool:
        cell = self._grid.text(at)
        return marks.is_vote(cell) or (bool(self._boxes) and cell != "1" and marks.is_tick(cell))

    def _is_unsaved(self, at: Position) -> bool:
        return self._grid.text(at) == UNSAVED

    def _take_header(self, row: int) -> None:
        cells = self._grid.rows[row]
        if boxes := self._tick_headings(row):
            self._boxes = boxes
        elif len(cells) < 2 or any(map(marks.is_vote, list(cells.values())[1:])):
            return
        self._header |= cells
        self._header_row = row

    def _tick_headings(self, row: int) -> dict[int, Vote]:
        """A "No" before the names heads ordinals."""
        cells = self._grid.rows[row].items()
        votes = {c: marks.vote_of(cell) for c, cell in cells if c > self._name_column}
        boxes = {c: vote for c, vote in votes.items() if vote}
        is_header = {Vote.FOR, Vote.AGAINST} <= set(boxes.values())
        return boxes if is_header and len(set(boxes.values())) == len(boxes) else {}

    def _vote_column(self) -> int | None:
        """The one column of votes. With several, this is no list."""
        filled = {
            column
            for row in self._named
            for column, cell in self._grid.rows[row].items()
            if marks.is_vote(cell) or cell == UNSAVED
        }
        headed = {c for c in filled if fold(self._header.get(c, "")).startswith(_VOTE_HEADINGS)}
        plain = {c for c in filled if not marks.is_side_note(self._header.get(c, ""))}
        found = headed & plain or plain or headed
        return found.pop() if len(found) == 1 else None

    def _question_columns(self) -> list[int]:
        headed = [
            column
            for column, cell in self._header.items()
            if marks.heads_questions(cell)
            and fold(cell) not in _ORDINAL_HEADINGS
            and any(self._agenda.matches(self._grid.text((row, column))) for row in self._grid.rows)
        ]
        unheaded = [c for c in self._columns if c not in headed and self._crosses_members(c)]
        return sorted(headed + (unheaded if len(unheaded) == 1 else []))

    def _crosses_members(self, column: int) -> bool:
        """Unlike an ordinal or a weight, a question is shared by members, who each have several."""
        by_name: dict[str, set[str]] = defaultdict(set)
        for row in self._named:
            if self._agenda.matches(cell := self._grid.text((row, column))):
                by_name[self._name(row)].add(cell)
        shared = Counter(cell for cells in by_name.values() for cell in cells)
        heading = fold(self._header.get(column, ""))
        return (
            (not heading or heading in _ORDINAL_HEADINGS)
            and any(len(cells) > 1 for cells in by_name.values())
            and any(count > 1 for count in shared.values())
        )

    def _is_grouped(self, column: int) -> bool:
        """Whether the column gives each value once, for all the rows under it."""
        cells = [cells.get(column) for cells in self._grid.rows.values()]
        return not any(above and above == below for above, below in pairwise(cells))

    def _labels(self, row: int, columns: list[int]) -> Labels:
        places = [self._grid.source((row, column)) for column in columns]
        return {at: text for at in places if (text := self._grid.text(at))}

    def _heading(self, row: int) -> Labels:
        """The question that a row without a vote announces, whether or not the agenda has it."""
        cells = self._grid.rows[row]
        first = next(iter(cells.values()), "")
        if self._collector.is_voter(self._name(row)) or not self._agenda.looks_like_one(first):
            return {}
        if first.isdigit() and any(map(marks.is_vote, cells.values())):
            return {}
        kept = list(cells.items())[: 2 if first.isdigit() else 1]
        return {(row, column): text for column, text in kept}

    def _only_question(self) -> Labels:
        """On an agenda of one question, the list need not name it."""
        if len(self._agenda) > 1:
            return {}
        return {(self._named[0], self._name_column): self._collector.number(0)}
