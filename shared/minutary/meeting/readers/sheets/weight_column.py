"""Chooses the column of weights, where a sheet may have an area, a share and a number of votes."""

import re
from collections.abc import Set

from minutary.locales.messages import message
from minutary.meeting.field_errors import quoted
from minutary.meeting.readers.sheets import marks
from minutary.meeting.readers.sheets.agenda_index import AgendaIndex
from minutary.meeting.readers.sheets.member_table import Fact, MemberTable
from minutary.meeting.readers.sheets.reporter import CellReporter

_VOTES = re.compile(r"\b(голосов|votes)\b")
_NUMBER = re.compile(r"\d[\d\s]*(?:[.,]\d{3})*(?:[.,/]\d+)?\D{0,10}")
"""With any unit after it. A date or a time is not one."""
_ROUNDED_WHOLE = 110
"""Per cent: what many rounded shares may add up to."""


def weight_column(table: MemberTable, reporter: CellReporter, *, is_weighted: bool) -> int | None:
    """The one headed as the weight, or else as votes, or else the only measure. Reports a doubt.

    A board's sheet may show each director's shares, so a measure counts only if `is_weighted`.
    """
    filled = [
        [c for c in table.facts.get(fact, ()) if any(table.grid.text((r, c)) for r in table.body)]
        for fact in (Fact.WEIGHT, Fact.MEASURE)
    ]
    measures = filled[0] or filled[1]
    measures = [c for c in measures if not _is_share_of_all(table, c)] or measures
    votes = [c for c in measures if _VOTES.search(marks.plain_heading(table.headings(c)[-1]))]
    if measures and not (is_weighted or filled[0] or votes):
        text = message(
            "sheet.not_taken_for_weights",
            "{heading} was not taken for weights, so each member has one vote. To count by it, "
            'head it "Weight" or "Вес", or give the committee\'s unit.',
            heading=quoted(table.headings(measures[0])[-1]),
        )
        reporter.warn((table.header[-1], measures[0]), text)
        return None
    if len(found := votes or measures) > 1:
        text = message(
            "sheet.weight_column_unclear",
            "it is not clear which of {headings} is the weight. "
            'Head the right one "Weight" or "Вес".',
            headings=[quoted(table.headings(column)[-1]) for column in found],
        )
        reporter.report((table.header[-1], found[0]), text)
    return found[0] if len(found) == 1 else None


def is_number(cell: str) -> bool:
    return len(cell) < 40 and bool(_NUMBER.fullmatch(cell))


def warn_of_unread_numbers(
    table: MemberTable, reporter: CellReporter, agenda: AgendaIndex, taken: Set[int] = frozenset()
) -> None:
    """Warns of each column that may be the weights under a heading of the user's own.

    Call it when nobody has a weight. `taken` are the columns that were read as ballots.
    """
    known = {table.names, *taken, *(c for columns in table.facts.values() for c in columns)}
    rows = [r for r in table.body if table.grid.text((r, table.names)) and not table.is_total(r)]
    for column in table.grid.columns():
        if column in known or any(_heads_other_numbers(h, agenda) for h in _own(table, column)):
            continue
        if _may_be_weights(table, rows, column):
            text = message(
                "sheet.numbers_not_read",
                "these numbers were not taken for weights, so each member has one vote. To count "
                'by them, head them "Weight" or "Вес".',
            )
            reporter.warn((table.header[-1], column), text)


def _own(table: MemberTable, column: int) -> list[str]:
    """The column's headings, without a title that stands over the whole table."""
    rows = [row for row in table.header[:-1] if len(table.grid.rows[row]) > 1]
    return [text for row in (*rows, table.header[-1]) if (text := table.grid.text((row, column)))]


def _heads_other_numbers(heading: str, agenda: AgendaIndex) -> bool:
    """Whether it heads votes, their totals, or the numbers of questions or of rows."""
    is_question = agenda.looks_like_one(heading) or marks.heads_questions(heading)
    return is_question or marks.is_side_note(heading) or bool(marks.split_vote(heading)[1])


def _may_be_weights(table: MemberTable, rows: list[int], column: int) -> bool:
    """Whether most members have a number of their own here, which is no tick and no ordinal."""
    cells = {table.grid.text((row, table.names)): table.grid.text((row, column)) for row in rows}
    numbers = list(filter(is_number, cells.values()))
    is_ordinal = column < table.names and all(
        number.rstrip(".)") == str(place) for place, number in enumerate(numbers, 1)
    )
    is_ticks = all(marks.is_tick(number) or marks.is_empty_box(number) for number in numbers)
    is_mostly_numbers = 2 * len(numbers) > sum(map(bool, cells.values()))
    return is_mostly_numbers and len({*numbers}) > 1 and not (is_ordinal or is_ticks)


def _is_share_of_all(table: MemberTable, column: int) -> bool:
    """Whether its percentages fit into one whole, unlike each owner's share of their own flat."""
    cells = [table.grid.text((row, column)) for row in table.body if not table.is_total(row)]
    if "%" not in table.headings(column)[-1] and not any("%" in cell for cell in cells):
        return False
    numbers = re.findall(r"\d+(?:\.\d+)?", " ".join(cells).replace(",", "."))
    return sum(map(float, numbers)) < _ROUNDED_WHOLE
