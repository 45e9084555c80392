"""Reads votes from a spreadsheet, in whichever of the usual layouts it has."""

import re
from collections.abc import Mapping

from minutary.errors import ErrorCode, Problems
from minutary.limits import Limits
from minutary.locales.messages import message
from minutary.meeting.field_errors import problem_in, quoted
from minutary.meeting.model import Meeting
from minutary.meeting.readers.sheet_votes import SheetVotes
from minutary.meeting.readers.sheets.agenda_index import AgendaIndex
from minutary.meeting.readers.sheets.collector import VoteCollector
from minutary.meeting.readers.sheets.cross_table import read_cross_table
from minutary.meeting.readers.sheets.formats import read_grids
from minutary.meeting.readers.sheets.grid import UNSAVED, Grid
from minutary.meeting.readers.sheets.register import Register
from minutary.meeting.readers.sheets.vote_list import read_vote_list
from minutary.meeting.roster import Roster
from minutary.meeting.synonyms import fold

_NO_VOTES = message(
    "sheet.no_votes",
    "no votes were found. Put the members' names along one side of the table, the "
    "questions' numbers along the other, and for, against or abstain in the cells.",
)
_SEVERAL_TABLES = message(
    "sheet.several_tables",
    "it holds more than one table of votes. Keep one sheet, and name the members in it.",
)


def read_sheet(
    content: bytes,
    file: str,
    meeting: Meeting,
    limits: Limits,
    vote_words: Mapping[str, str],
    *,
    overwrites: bool = False,
) -> SheetVotes:
    """The votes of the one visible sheet that holds any. Never raises on bad input.

    `vote_words` has the vote that each of a catalogue's words stands for. With `overwrites`, the
    sheet's weights and proxies replace the meeting's, and need not agree with them.
    """
    try:
        grids, warnings = read_grids(content, file, limits)
    except Problems as refusal:
        return SheetVotes(file, problems=list(refusal.problems))
    result = _read_grids(grids, file, meeting, vote_words, overwrites)
    result.warnings += warnings
    return result


def _read_grids(
    grids: list[Grid], file: str, meeting: Meeting, vote_words: Mapping[str, str], overwrites: bool
) -> SheetVotes:
    agenda = AgendaIndex(meeting.questions)
    for grid in grids if vote_words else ():
        _translate_votes(grid, vote_words, Roster(meeting.members))
    register = Register(file, meeting, agenda, overwrites=overwrites)
    visible, roster = register.read([g.without_column_numbers() for g in grids if not g.hidden])
    result = register.result
    if not result.problems:
        reader = _SheetReader(file, register.without_idle(visible), roster, agenda)
        read = _votes_in(visible, [grid for grid in grids if grid.hidden], reader, file)
        for index, votes in read.votes.items():
            item = agenda.items[index]
            if item.motion is None:
                result.votes.setdefault(index, {}).update(votes)
            else:
                result.motions[item.place, item.motion] = votes
        result.problems += read.problems
        result.warnings += read.warnings
        # A sheet of weights alone is of use; the questions say for themselves that they lack votes.
        if not (result.count or result.problems or register.meeting.members != meeting.members):
            result.problems += _refused(file, _NO_VOTES).problems
    result.members = register.members(result)
    return result


def _translate_votes(grid: Grid, words: Mapping[str, str], roster: Roster) -> None:
    """Replaces each word that fills a cell, or follows a number as in "Frage 2: dafür"."""
    for (row, column), text in list(grid.filled()):
        last = re.split(r"\d\W+", text)[-1]
        if (vote := words.get(fold(last))) and not roster.matches(text):
            grid.rows[row][column] = text.removesuffix(last) + vote


def _votes_in(
    visible: list[Grid], hidden_grids: list[Grid], reader: "_SheetReader", file: str
) -> SheetVotes:
    readings = list(map(reader.read, visible))
    hidden = [quoted(grid.name) for grid in hidden_grids if reader.read(grid).count]
    best = max(readings, key=_score, default=SheetVotes(file))
    if any(other.count and other.votes != best.votes for other in readings):
        return _refused(file, _SEVERAL_TABLES)
    if best.count or best.problems:
        for name in hidden:
            text = message(
                "sheet.hidden_not_counted",
                "the sheet {sheet} is hidden, so its votes were not counted.",
                sheet=name,
            )
            best.warnings.append(problem_in(file, None, text, "SHEET_HIDDEN"))
        return best
    if hidden:
        return _refused(
            file,
            message(
                "sheet.votes_hidden",
                "the votes are on the sheet {sheet}, which is hidden. Show it.",
                sheet=hidden[0],
            ),
        )
    return best


class _SheetReader:
    def __init__(self, file: str, meeting: Meeting, roster: Roster, agenda: AgendaIndex) -> None:
        self._file, self._meeting, self._roster, self._agenda = file, meeting, roster, agenda

    def read(self, grid: Grid) -> SheetVotes:
        """Tries each layout, and takes the one that explains the most cells."""
        tables = [read_cross_table(self._collector(way)) for way in (grid, grid.transposed())]
        best = max(tables, key=_score)
        if best.problems or not best.count:
            listed = read_vote_list(self._collector(grid))
            if listed.count > best.count or (listed.problems and not best.count):
                return listed
        if any(table.count == best.count and table.votes != best.votes for table in tables):
            return _refused(self._file, _SEVERAL_TABLES) if best.count else best
        return best if best.count or best.problems else self._unsaved_formula(grid)

    def _unsaved_formula(self, grid: Grid) -> SheetVotes:
        """Reports a formula with no saved value, which may be why no table was found."""
        collector = self._collector(grid)
        unsaved = (at for at, text in grid.filled() if text == UNSAVED)
        if at := next(unsaved, None):
            collector.report_unsaved_formula(at)
        return collector.result

    def _collector(self, grid: Grid) -> VoteCollector:
        return VoteCollector(self._file, grid, self._meeting, self._roster, self._agenda)


def _score(reading: SheetVotes) -> tuple[int, bool, int, int]:
    """Ranks layouts by votes, then members, then fewer problems. Any problem beats no result."""
    has_result = bool(reading.count or reading.problems)
    return reading.count, has_result, len(reading.voters), -len(reading.problems)


def _refused(file: str, text: str) -> SheetVotes:
    return SheetVotes(file, problems=[problem_in(file, None, text, ErrorCode.CONTRACT_MISMATCH)])
