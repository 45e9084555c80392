"""Chooses the column of weights, where a sheet may have an area, a share and a number of votes."""

import re

from minutary.locales.messages import message
from minutary.meeting.field_errors import quoted
from minutary.meeting.readers.sheets import marks
from minutary.meeting.readers.sheets.member_table import Fact, MemberTable
from minutary.meeting.readers.sheets.reporter import CellReporter

_VOTES = re.compile(r"\b(голосов|votes)\b")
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


def _is_share_of_all(table: MemberTable, column: int) -> bool:
    """Whether its percentages fit into one whole, unlike each owner's share of their own flat."""
    cells = [table.grid.text((row, column)) for row in table.body if not table.is_total(row)]
    if "%" not in table.headings(column)[-1] and not any("%" in cell for cell in cells):
        return False
    numbers = re.findall(r"\d+(?:\.\d+)?", " ".join(cells).replace(",", "."))
    return sum(map(float, numbers)) < _ROUNDED_WHOLE
