"""Reads what a sheet's rows tell of the members: weights and proxies, or the whole list."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from minutary.locales.messages import followed_by, message
from minutary.meeting.field_errors import quoted
from minutary.meeting.model import Member, Vote
from minutary.meeting.readers.decimals import column_parser
from minutary.meeting.readers.sheet_votes import SheetVotes
from minutary.meeting.readers.sheets import marks
from minutary.meeting.readers.sheets.agenda_index import AgendaIndex
from minutary.meeting.readers.sheets.grid import UNSAVED, Position
from minutary.meeting.readers.sheets.member_table import Fact, MemberTable
from minutary.meeting.readers.sheets.names import name_in
from minutary.meeting.readers.sheets.reporter import CellReporter
from minutary.meeting.readers.sheets.weight_column import weight_column
from minutary.meeting.readers.validation import Validator
from minutary.meeting.readers.values import clean_text
from minutary.meeting.roster import Roster, not_a_member
from minutary.meeting.synonyms import EVERYONE, fold

_NOBODY = ("нет", "no", "none", "n a", "лично", "in person")
_PRESENT = re.compile(
    r"присутств\w*|участвовала?|лично|очно|по доверенности|present|in person|by proxy"
)


class MemberRows(CellReporter):
    """With `adds`, a row that names none of the `listed` members is a new one.

    With `overwrites`, the sheet wins over what is listed; otherwise they must agree.
    """

    def __init__(
        self,
        table: MemberTable,
        listed: Sequence[Member],
        agenda: AgendaIndex,
        result: SheetVotes,
        *,
        adds: bool,
        is_weighted: bool = True,
        overwrites: bool = False,
    ) -> None:
        super().__init__(table.grid, result)
        self.members = {member.id: member for member in listed}
        self.rows: dict[int, str] = {}
        """The id of the member in each row."""
        self.weights = weight_column(table, self, is_weighted=is_weighted)
        self._table, self._agenda, self._adds, self._overwrites = table, agenda, adds, overwrites
        self._listed, self._roster = dict(self.members), Roster(listed)
        cells = (self.grid.text((row, self.weights)) for row in table.body) if self.weights else ()
        self._parse_weight = column_parser(cells, self.grid.delimiter)

    def read(self) -> None:
        rows = self._rows_of_members()
        holdings = {(self._name(row), self._table.text(row, Fact.PREMISES)) for row in rows}
        namesakes = Counter(name for name, _ in holdings)
        first: dict[str, dict[str, Any]] = {}
        may_repeat = self._has_a_row_for_each_vote(rows)
        for row in rows:
            if not (member := self._member_in(row, namesakes[self._name(row)] > 1)):
                continue
            self.rows[row], facts = member.id, self._facts(row, member)
            if member.id not in first:
                first[member.id] = facts
                self.members[member.id] = self._with_facts(member, facts, row)
            elif not (may_repeat and facts.items() <= first[member.id].items()):
                text = message(
                    "sheet.holder_repeated",
                    "{name} is in the table twice. Add the holdings up in one row, or tell "
                    'namesakes apart in a column headed "ID".',
                    name=quoted(self._name(row)),
                )
                self.report((row, self._table.names), text)
        if self.weights and not self.result.problems:
            self._require_weights(self.weights)

    def _name(self, row: int) -> str:
        return " ".join(clean_text(self.grid.text((row, self._table.names))).split())

    def _rows_of_members(self) -> list[int]:
        """The body's rows, without totals, repeated headers and the signatures under them."""
        table = self._table
        named = [row for row in table.body if self._names_a_member(row)]
        last = max(filter(self._has_data, named), default=0)
        for row in table.body if self.weights else ():
            has_weight = self.grid.text((row, self.weights or 0))
            if row < last and has_weight and not (self._name(row) or table.is_total(row)):
                text = message(
                    "sheet.weight_without_name",
                    "there is a weight but no name. Put the member's name here.",
                )
                if not any(map(marks.is_vote, self.grid.rows[row].values())):
                    self.report((row, table.names), text)
        for row in named if self._adds else ():
            if row > last and not marks.is_signature(" ".join(self.grid.rows[row].values())):
                text = message(
                    "sheet.row_not_a_member",
                    "{name} has no weight or vote, and was not taken for a member.",
                    name=quoted(self._name(row)),
                )
                self.warn((row, table.names), text)
        return [row for row in named if row <= last]

    def _names_a_member(self, row: int) -> bool:
        name, table = self._name(row), self._table
        if name and not name.isdigit() and self._roster.matches(name):
            return True
        is_heading = name in table.headings(table.names) or self._agenda.matches(name)
        is_banner = self.grid.source((row, table.names + 1)) == self.grid.source((row, table.names))
        return bool(name) and not (
            is_heading or is_banner or fold(name) in EVERYONE or table.is_total(row)
        )

    def _has_data(self, row: int) -> bool:
        """Whether the row has a weight or a vote. In a list with no weights, any name will do."""
        cells = self.grid.rows[row]
        if any(marks.is_vote(cell) or marks.is_tick(cell) for cell in cells.values()):
            return True
        if self.weights:
            cell = self.grid.text((row, self.weights))
            return cell == UNSAVED or cell[:1].isdigit()
        return not (marks.is_signature(self._name(row)) or any("___" in c for c in cells.values()))

    def _has_a_row_for_each_vote(self, rows: list[int]) -> bool:
        """Whether there are votes, and no question heads a column of them."""
        table, cells = self._table, (cell for row in rows for cell in self.grid.rows[row].values())
        heads_question = any(
            self._agenda.looks_like_one(self.grid.text((row, column)))
            for row in table.header
            for column in self.grid.rows[row]
            if column > table.names
        )
        return not heads_question and any(marks.is_vote(c) or marks.is_tick(c) for c in cells)

    def _member_in(self, row: int, has_namesake: bool) -> Member | None:
        table, name, at = self._table, self._name(row), (row, self._table.names)
        given, premises = clean_text(table.text(row, Fact.ID)), table.text(row, Fact.PREMISES)
        if premises.replace(" ", "")[:1].isdigit():
            premises = f"{table.headings(table.facts[Fact.PREMISES][0])[-1]} {premises}"
        own_id = given or (f"{name} ({premises})" if has_namesake and premises else name)
        found = self._roster.matches(name_in(name, self._roster))
        if (exact := self._listed.get(own_id)) and (exact in found or not found):
            return exact
        if self._adds and (not found or given or has_namesake):
            position = table.text(row, Fact.POSITION)
            position = clean_text(premises if marks.is_dash(position) else position)
            return self.members.get(own_id) or Member(
                id=own_id, name=name, position=position or None
            )
        try:
            member = self._listed.get(self._roster.id_of(name_in(name, self._roster)))
        except ValueError as error:
            self.report(at, str(error))
            return None
        # A stranger's votes are reported where they are read.
        if not member and self.weights and self.grid.text((row, self.weights)):
            advice = message("sheet.correct_name", "Correct the name.")
            self.report(at, followed_by(not_a_member(name), advice))
        return member

    def _facts(self, row: int, member: Member) -> dict[str, Any]:
        """The member's fields that the row gives, read as the meeting file's are."""
        table = self._table
        readers: dict[str, tuple[int, Callable[[str], Any]]] = {
            fact.value: (table.facts[fact][0], read)
            for fact, read in _READERS.items()
            if fact in table.facts
        }
        if self.weights:
            readers["weight"] = self.weights, self._weight
        typed = {}
        for key, (column, read) in readers.items():
            try:
                if (cell := self.grid.text((row, column))) and (value := read(cell)):
                    typed[key] = value
            except ValueError as error:
                self.report((row, column), str(error))
        validator = Validator()
        read_as = validator.validate(Member, {"name": member.name} | typed)
        for fault in validator.errors:
            self.report((row, readers[str(fault.place[0])][0]), fault.text)
        return {key: getattr(read_as, key) for key in typed} if read_as else {}

    def _weight(self, cell: str) -> str | None:
        return None if marks.is_dash(cell) else f"{self._parse_weight(cell):f}"

    def _with_facts(self, member: Member, facts: dict[str, Any], row: int) -> Member:
        for key in () if self._overwrites else facts.keys() & member.model_fields_set:
            if not self._agree(key, getattr(member, key), facts[key]):
                text = message(
                    "sheet.contradicts_member",
                    "the meeting file gives {name} another {key}. Keep one.",
                    name=member.name,
                    key=key,
                )
                self.report(self._cell_of(key, row), text)
        given = () if self._overwrites else member.model_fields_set
        return member.model_copy(update={k: v for k, v in facts.items() if k not in given})

    def _agree(self, key: str, listed: Any, read: Any) -> bool:
        if key != "proxy":
            return bool(listed == read)
        name = getattr(listed, "name", listed)
        holders = self._roster.matches(name)
        return holders == self._roster.matches(read) if holders else fold(name) == fold(read)

    def _cell_of(self, key: str, row: int) -> Position:
        return row, (self.weights or 0) if key == "weight" else self._table.facts[Fact(key)][0]

    def _require_weights(self, column: int) -> None:
        """Beside shares or square metres, the default weight of 1 would be false."""
        rows = {member_id: row for row, member_id in self.rows.items()}
        for member in self.members.values():
            if member.voting and member.weight is None:
                text = message(
                    "sheet.weight_missing",
                    "{name} has no weight. Give it here, or in the meeting file.",
                    name=member.name,
                )
                self.report((rows.get(member.id, self._table.header[-1]), column), text)


def _proxy(cell: str) -> str | None:
    if marks.is_dash(cell) or fold(cell) in _NOBODY:
        return None
    if marks.is_tick(cell) or marks.is_vote(cell):
        raise ValueError(message("sheet.proxy_unnamed", "name the person who holds the proxy."))
    return cell


def _yes_or_no(cell: str) -> str:
    if marks.is_tick(cell):
        return "true"
    is_no = marks.is_dash(cell) or marks.is_empty_box(cell) or marks.vote_of(cell) is Vote.ABSENT
    return "false" if is_no else "true" if _PRESENT.fullmatch(fold(cell)) else cell


_READERS: dict[Fact, Callable[[str], str | None]] = {
    Fact.PROXY: _proxy,
    Fact.ROLE: lambda cell: None if marks.is_dash(cell) else cell,
    Fact.ATTENDED: _yes_or_no,
    Fact.VOTING: _yes_or_no,
}
