"""Reads a list with one row for each vote.

A row has a member's name, and a vote or a tick under for, against or abstain. Its question is in
a column, or in a heading row above it.
"""

import re
from collections import Counter, defaultdict
from itertools import pairwise, takewhile

from minutary.locales.messages import message
from minutary.meeting.field_errors import quoted
from minutary.meeting.model import Vote
from minutary.meeting.readers.sheet_votes import SheetVotes
from minutary.meeting.readers.sheets import marks
from minutary.meeting.readers.sheets.collector import Labels, VoteCollector
from minutary.meeting.readers.sheets.grid import UNSAVED, Position, column_letters
from minutary.meeting.synonyms import fold

_VOTE_HEADINGS = ("vote", "vote cast", "голос", "как голосовал", "как проголосовал")
_ANSWER_HEADING = re.compile(
    r"(?:голосование|решение|результат|ответ|мнение|вариант|выбор|позиция"
    r"|votes?|voting|decision|result|answer|response|choice)\b"
)
"""May head a member's vote, but may as well head the question's outcome."""
_ORDINAL_HEADINGS = ("no", "#", "number", "номер", "no п п", "п п")


def read_vote_list(collector: VoteCollector) -> SheetVotes:
    names = Counter(at[1] for at, text in collector.grid.filled() if collector.is_name(text))
    if names:
        # A speaker's column has names too, but the same one on every row of a question.
        above = takewhile(lambda cell: not collector.is_name(cell[1]), collector.grid.filled())
        header = {at[1]: text for at, text in above}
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
        self._rows = list(self._grid.rows)
        self._named = [row for row in self._rows if collector.is_name(self._name(row))]
        self._boxes: dict[int, Vote] = {}
        self._header: dict[int, str] = {}
        self._header_row = 0
        for row in (row for row in self._grid.rows if row < self._named[0]):
            self._take_header(row)

    def read(self) -> None:
        question_columns = self._question_columns()
        heading = self._only_question()
        if not (question_columns or heading or any(map(self._heading, self._grid.rows))):
            return
        vote_column = None if self._boxes else self._vote_column()
        if not (self._boxes or vote_column):
            return
        if not question_columns:
            self._warn_of_subheadings()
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
        if index is None and self._boxes and not (lost or labels):
            collector.warn_of_ones(labels, cells)
        if index is None or not (voter := collector.voter(name_at, self._grid.text(name_at))):
            return
        collector.check_wording(index, labels)
        if self._boxes:
            collector.read_ticks(index, voter, {at: self._boxes[at[1]] for at in cells})
        else:
            collector.read_word(index, voter, cells[0])

    def _warn_of_subheadings(self) -> None:
        """Words amid a question's votes may announce another vote, such as on an amendment."""
        for above, row, below in zip(self._rows, self._rows[1:], self._rows[2:], strict=False):
            cells = self._grid.rows[row]
            if len(cells) != 1 or self._heading(row):
                continue
            ((column, text),) = cells.items()
            has_name = [self._collector.is_name(self._name(each)) for each in (above, row, below)]
            if has_name == [True, False, True] and not marks.is_vote(text):
                warning = message(
                    "sheet.subheading",
                    "{text} names no question, so the votes under it were counted for the "
                    "question above. Check that they were on it.",
                    text=quoted(text),
                )
                self._collector.warn((row, column), warning)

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
        """The columns that this row heads with a vote. A "No" before the names heads ordinals."""
        cells = self._grid.rows[row].items()
        votes = {c: vote for c, cell in cells if (vote := marks.vote_of(cell))}
        boxes = {c: vote for c, vote in votes.items() if c > self._name_column} or votes
        is_header = {Vote.FOR, Vote.AGAINST} <= set(boxes.values())
        return boxes if is_header and len(set(boxes.values())) == len(boxes) else {}

    def _vote_column(self) -> int | None:
        """The one column of votes. A yes or no may answer something else, such as "Voted?"."""
        titled = [c for c, cell in self._header.items() if fold(cell) in _VOTE_HEADINGS]
        if len(titled) == 1:
            return titled[0]
        filled = {
            column
            for row in self._named
            for column, cell in self._grid.rows[row].items()
            if marks.is_vote(cell) or cell == UNSAVED
        }
        headings = {c: self._header.get(c, "") for c in sorted(filled)}
        answers = {c for c, heading in headings.items() if _ANSWER_HEADING.match(fold(heading))}
        possible = [c for c in headings if c in answers or not marks.is_side_note(headings[c])]
        worded = [c for c in possible if self._has_vote_words(c)]
        likely = [c for c in possible if c in answers or c in worded or not headings[c]]
        if len(likely) == 1 and (worded or len(possible) == 1):
            return likely[0]
        # Where a heading is a question's, the table is not a list.
        if possible and not any(map(self._agenda.looks_like_one, headings.values())):
            text = message(
                "sheet.vote_column_unclear",
                "it is not clear which column holds the members' votes ({columns}). Head "
                'the right one "Vote" or "Голос".',
                columns=list(map(column_letters, possible)),
            )
            self._collector.report((self._header_row or self._named[0], possible[0]), text)
        return None

    def _has_vote_words(self, column: int) -> bool:
        return any(marks.is_only_a_vote(self._grid.text((row, column))) for row in self._named)

    def _question_columns(self) -> list[int]:
        headed = [
            column
            for column, cell in self._header.items()
            if marks.heads_questions(cell)
            and column != self._name_column
            and marks.plain_heading(cell) not in _ORDINAL_HEADINGS
            and any(self._agenda.matches(self._grid.text((row, column))) for row in self._grid.rows)
        ]
        unheaded = [c for c in self._columns if c not in headed and self._crosses_members(c)]
        return sorted(headed + (unheaded if len(unheaded) == 1 else []))

    def _crosses_members(self, column: int) -> bool:
        """Whether a column holds questions: members share its values, and each has several."""
        by_name: dict[str, set[str]] = defaultdict(set)
        for row in self._named:
            if self._agenda.matches(cell := self._grid.text((row, column))):
                by_name[self._name(row)].add(cell)
        shared = Counter(cell for cells in by_name.values() for cell in cells)
        heading = marks.plain_heading(self._header.get(column, ""))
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
