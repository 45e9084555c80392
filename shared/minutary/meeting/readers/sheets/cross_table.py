"""Reads a table with members across the top and questions down the side.

A cell holds a vote, or a tick if its row or column is headed by one. A table that stands the
other way round is transposed first.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from minutary.locales.messages import message
from minutary.meeting.field_errors import quoted
from minutary.meeting.model import Vote
from minutary.meeting.readers.sheet_votes import SheetVotes
from minutary.meeting.readers.sheets import marks
from minutary.meeting.readers.sheets.collector import VoteCollector
from minutary.meeting.readers.sheets.grid import UNSAVED, Position

Voters = dict[int, tuple[str, Vote | None]]
"""For each member's column, the member's id and the vote that a tick in it stands for."""

_CHOICES = (Vote.FOR, Vote.AGAINST, Vote.ABSTAIN)
_MAX_LABELS = 4
"""How many columns before the members' are tried for headings of ticks."""
_SECOND_TABLE = message(
    "sheet.second_table", "a second table of votes begins here. Put all the votes in one table."
)
_VOTES_BEFORE_NAMES = message(
    "sheet.votes_before_names",
    "these votes come before the members' names. Put the names to the left of the votes, or "
    "above them.",
)


@dataclass
class Band:
    """The rows of one question, or the columns of one member."""

    labels: dict[Position, str] = field(default_factory=dict)
    lines: dict[int, Vote | None] = field(default_factory=dict)
    """Each row or column, with the vote that a tick in it stands for."""

    @property
    def has_ticks(self) -> bool:
        return any(self.lines.values())


def read_cross_table(collector: VoteCollector) -> SheetVotes:
    if collector.grid.rows:
        _CrossTable(collector).read()
    return collector.result


def _joined(lines: Iterable[Band], axis: int) -> list[Band]:
    """Joins neighbours that share a merged label, and each run of for, against and abstain.

    A run's label may stand over any one of its lines, as it does when a merged cell is saved as
    CSV. `axis` is the coordinate that tells a band's labels apart.
    """
    bands: list[Band] = []
    for line in lines:
        last, (vote,) = bands[-1] if bands else Band(), line.lines.values()
        known = {at[axis]: text for at, text in last.labels.items()}
        agrees = all(known.get(at[axis], text) == text for at, text in line.labels.items())
        if vote:
            joins = last.has_ticks and agrees and vote not in last.lines.values()
        else:
            joins = bool(line.labels) and line.labels == last.labels and not last.has_ticks
        if joins:
            last.labels |= {at: text for at, text in line.labels.items() if at[axis] not in known}
            last.lines |= line.lines
        else:
            bands.append(line)
    return bands


class _CrossTable:
    def __init__(self, collector: VoteCollector) -> None:
        self._collector, self._grid, self._agenda = collector, collector.grid, collector.agenda
        self._columns = self._grid.columns()
        self._top = max(self._grid.rows, key=self._members_in)
        self._vote_row = self._find_vote_row()
        last_header = max(self._top, self._vote_row or 0)
        self._body = [row for row in self._grid.rows if row > last_header]
        self._boxes: dict[tuple[int, str], dict[Position, Vote]] = defaultdict(dict)

    def read(self) -> None:
        columns = _joined(map(self._column, self._columns), axis=0)
        named = [band for band in columns if self._is_member(band)]
        if not named:
            return
        self._member_columns = {column for band in named for column in band.lines}
        self._label_columns = [
            column
            for column in self._columns
            if column < min(self._member_columns)
            or marks.heads_questions(self._grid.text((self._top, column)))
        ]
        rows, vote_column = self._rows()
        self._ticks = any(band.has_ticks for band in named) or bool(vote_column)
        voters = self._voters([b for b in columns if vote_column not in b.lines], rows)
        self._refuse_stray_votes()
        self._read_questions(rows, voters)

    def _members_in(self, row: int) -> tuple[int, int, int]:
        """Scores a row as the header by its names. Numbers count less: they may be ids by chance.

        Names with positions may be a list of who attended, so bare names win a tie.
        """
        cells = self._grid.rows[row]
        is_note = any(map(marks.is_side_note, list(cells.values())[:1]))
        names = {self._name_and_vote(cell)[0] for cell in cells.values()}
        bare = list(filter(self._collector.is_bare_name, names))
        known = bare if is_note else list(filter(self._collector.is_voter, names))
        return sum(not name.isdigit() for name in known), len(known), len(bare)

    def _name_and_vote(self, cell: str) -> tuple[str, Vote | None]:
        if len(cell) < 4 or marks.is_vote(cell):
            return cell, None
        name, vote = marks.split_vote(cell)
        return (name, vote) if vote and self._collector.is_voter(name) else (cell, None)

    def _find_vote_row(self) -> int | None:
        """The row next to the names that gives each member a column for each vote."""
        rows, header = list(self._grid.rows), self._grid.rows[self._top]
        names = {cell for cell in header.values() if self._collector.is_voter(cell)}
        place = rows.index(self._top)
        for row in rows[place + 1 : place + 3] + rows[max(place - 1, 0) : place]:
            cells = [self._grid.text((row, column)) for column in self._columns]
            if any(map(self._agenda.matches, cells)):
                continue
            votes = [vote for cell in cells if cell != "+" and (vote := marks.vote_of(cell))]
            if len(votes) >= 2 * len(names) > 0 and {Vote.FOR, Vote.AGAINST} <= set(votes):
                return row
        return None

    def _column(self, column: int) -> Band:
        at = self._grid.source((self._top, column))
        name, vote = self._name_and_vote(self._grid.text(at))
        if self._vote_row and not vote:
            vote = marks.vote_of(self._grid.text((self._vote_row, column)))
        return Band({at: name} if name else {}, {column: vote})

    def _is_member(self, band: Band) -> bool:
        """Whether a column has a member's votes. A name with other words may head remarks."""
        names = list(filter(self._collector.is_voter, band.labels.values()))
        cells = (self._grid.text((row, column)) for column in band.lines for row in self._body)
        return any(map(self._collector.is_bare_name, names)) or (
            bool(names) and any(marks.is_vote(cell) or marks.is_tick(cell) for cell in cells)
        )

    def _rows(self) -> tuple[list[Band], int | None]:
        """The body's bands, and the column whose labels give each row its vote, if one does."""
        for column in reversed(self._label_columns[-_MAX_LABELS:]):
            bands = _joined((self._row(row, column) for row in self._body), axis=1)
            if self._offers_choices(bands, column):
                return bands, column
        return _joined((self._row(row, None) for row in self._body), axis=1), None

    def _row(self, row: int, vote_column: int | None) -> Band:
        cells = self._cells([row], self._label_columns)
        labels = {self._grid.source(at): text for at, text in cells if not marks.is_vote(text)}
        for at, text in self._cells([row], [vote_column] if vote_column else []):
            rest, vote = marks.split_vote(text)
            is_heading = vote and (not rest or self._agenda.matches(rest))
            if is_heading and not self._agenda.is_whole_title(text):
                return Band(labels | {self._grid.source(at): rest} if rest else labels, {row: vote})
        return Band(labels, {row: None})

    def _offers_choices(self, bands: list[Band], column: int) -> bool:
        """Whether the votes in `column` are headings for rows of ticks, and not someone's votes.

        They are if a question has rows for several votes, or shares its cell with one.
        """
        choices: dict[int, set[Vote]] = defaultdict(set)
        for band in bands:
            votes = {vote for vote in band.lines.values() if vote in _CHOICES}
            for at, text in band.labels.items() if votes else ():
                for found in self._agenda.matches(text):
                    choices[min(found)] |= votes
                    if at[1] == column or len(choices[min(found)]) > 1:
                        return True
        return False

    def _cells(self, rows: Iterable[int], columns: Iterable[int]) -> list[tuple[Position, str]]:
        """The filled cells there. A title merged across the header or the body is not in them."""
        grid, places = self._grid, [(row, column) for row in rows for column in columns]
        return [
            (at, text)
            for at in places
            if (text := grid.text(at))
            and (source := grid.source(at))[0] > self._top
            and (source[1] in self._member_columns) == (at[1] in self._member_columns)
        ]

    def _voters(self, columns: list[Band], rows: list[Band]) -> Voters:
        voters: Voters = {}
        first: dict[str, Position] = {}
        lines = [row for band in rows for row in band.lines]
        for band in columns:
            at, name = next(iter(band.labels.items()), ((self._top, min(band.lines)), ""))
            if not (self._is_member(band) or self._holds_votes(name, band, lines)):
                continue
            if not (member := self._collector.voter(at, name)):
                continue
            if first.setdefault(member, at) == at or band.has_ticks:
                voters |= {column: (member, vote) for column, vote in band.lines.items()}
            else:
                at = max((at, first[member]), key=self._grid.is_hidden)
                self._collector.report(
                    at,
                    message(
                        "sheet.member_repeated",
                        "{name} is in the table twice. Keep one.",
                        name=quoted(name),
                    ),
                )
        return voters

    def _holds_votes(self, name: str, band: Band, rows: list[int]) -> bool:
        """Whether a column that names no member has votes in it, and not totals or remarks."""
        cells = {text for _, text in self._cells(rows, band.lines)}
        is_label = bool(band.lines.keys() & self._label_columns)
        if marks.is_side_note(name) or (is_label and any(map(self._agenda.matches, cells))):
            return False
        is_stranger = name and not (is_label or marks.is_vote(name))
        if self._ticks and is_stranger and "1" in cells and cells <= {"0", "1"}:
            return True
        return any(map(self._is_mark, cells))

    def _is_mark(self, cell: str) -> bool:
        """Whether the cell is a vote or a tick. A 1 doesn't count, since it may be a total."""
        return marks.is_vote(cell) or (self._ticks and cell != "1" and marks.is_tick(cell))

    def _refuse_stray_votes(self) -> None:
        """Reports votes under another row of names, or above this one."""
        header, other_names = self._grid.rows[self._top], None
        named = self._collector.members_named
        for row, cells in self._grid.rows.items():
            given = {c: cell for c, cell in cells.items() if c in self._member_columns}
            has_question = any(self._agenda.matches(cells.get(c, "")) for c in self._label_columns)
            if has_question and any(map(self._is_mark, given.values())):
                if row < self._top:
                    text = _SECOND_TABLE if self._has_names_above(row) else _VOTES_BEFORE_NAMES
                    return self._collector.report((row, min(given)), text)
                if other_names:
                    return self._collector.report(other_names, _SECOND_TABLE)
            elif row > self._top and not has_question:
                names = [c for c, cell in given.items() if self._collector.is_name(cell)]
                if moved := [c for c in names if not named(given[c]) & named(header.get(c, ""))]:
                    other_names = row, moved[0]
        return None

    def _has_names_above(self, row: int) -> bool:
        above = (cell for at, cell in self._grid.filled() if at[0] < row)
        return any(map(self._collector.is_name, above))

    def _read_questions(self, rows: list[Band], voters: Voters) -> None:
        collector, seen = self._collector, dict[int, Position]()
        naming = [
            at[1] for b in rows for at, text in b.labels.items() if self._agenda.matches(text)
        ]
        # What stands before the questions' own column is the sheet's title, or a row's ordinal.
        first = min(naming, default=0)
        worded = {c for c in self._label_columns if c >= first and not self._is_side_column(c)}
        unvoted = {self._plain_question(b) for b in rows if not self._cells(b.lines, voters)}
        for band in rows:
            if not (cells := self._cells(band.lines, voters)):
                continue
            given = [(at, text) for at, text in cells if self._is_mark(text)]
            lost = max(given, key=lambda cell: marks.is_only_a_vote(cell[1]))[0] if given else None
            if not given and self._is_outcome(band, cells):
                continue
            if (index := collector.question(band.labels, lost)) is None:
                if self._ticks and not given:
                    collector.warn_of_ones(band.labels, [at for at, _ in cells])
                continue
            if index in seen and not (given or band.has_ticks) and len(cells) == 1:
                text = message(
                    "sheet.taken_for_remark",
                    "this was taken for a remark, since its question's votes are elsewhere.",
                )
                collector.warn(cells[0][0], text, collector.number(index))
                continue
            labels = {at: t for at, t in band.labels.items() if at[1] in worded and t != UNSAVED}
            has_rival = index in unvoted or (index in seen and not band.has_ticks)
            collector.check_wording(index, labels, has_rival=has_rival)
            at = cells[0][0]
            if seen.setdefault(index, at) != at and not band.has_ticks:
                collector.report_repeated_question(index, seen[index], at)
            else:
                self._read_cells(index, band, cells, voters)
        for (index, member), boxes in self._boxes.items():
            collector.read_ticks(index, member, boxes)

    def _is_outcome(self, band: Band, cells: list[tuple[Position, str]]) -> bool:
        """Whether a band with no votes is a line such as "Решение по вопросу 2: принято"."""
        labels = band.labels.values()
        notes = (marks.is_side_note(t) and not self._agenda.is_whole_title(t) for t in labels)
        return all(notes) and all(text != UNSAVED for _, text in cells)

    def _is_side_column(self, column: int) -> bool:
        heading = self._grid.text((self._top, column))
        return marks.is_side_note(heading) or marks.heads_other_facts(heading)

    def _plain_question(self, band: Band) -> int | None:
        """The question that a band names with no doubtful word."""
        found = [each for text in band.labels.values() for each in self._agenda.matches(text)]
        index = min(found[0]) if found else None
        fits = index is not None and all(self._agenda.fits(index, t) for t in band.labels.values())
        return index if fits else None

    def _read_cells(
        self, index: int, band: Band, cells: list[tuple[Position, str]], voters: Voters
    ) -> None:
        """Reads words at once, and sets ticks aside until all of a member's boxes are known."""
        for at, text in cells:
            member, column_vote = voters[at[1]]
            if heading := band.lines[at[0]] or column_vote:
                self._boxes[index, member][at] = heading
            elif self._ticks and marks.is_tick(text):
                error = message(
                    "sheet.tick_without_heading",
                    "this tick is not headed for, against or abstain. Add the heading.",
                )
                self._collector.report(at, error, self._collector.number(index))
            else:
                self._collector.read_word(index, member, at)
