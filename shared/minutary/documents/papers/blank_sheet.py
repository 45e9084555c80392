"""Writes a vote sheet to fill in: a row for each voter, and a column for each vote or candidate."""

from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet.datavalidation import DataValidation

from minutary.documents.papers.ballots import is_for_a_vote
from minutary.meeting import Meeting, Member, Vote
from minutary.meeting.readers.sheets.agenda_index import items_of
from minutary.meeting.readers.sheets.grid import column_letters
from minutary.meeting.synonyms import spellings

# The words that a sheet is read by, whatever the language of the documents.
_RUSSIAN = {
    "Votes": "Голосование",
    "Name": "Участник",
    "Weight": "Вес",
    "Proxy": "Представитель",
    "Position": "Должность",
    "Role": "Роль",
    "May vote": "Право голоса",
}
_NOTHING = "—"
_EXCEL_DIGITS = 15
_NAME_WIDTH, _WIDTH, _HEADER_HEIGHT = 36, 18, 80


def write_blank_sheet(meeting: Meeting, out: Path, *, as_register: bool) -> None:
    """With `as_register`, it tells enough of each member to replace a sheet that lists them."""
    russian = meeting.language.partition("-")[0] == "ru"
    members = [member for member in meeting.members if member.voting or as_register]
    facts = dict(_facts(meeting, members, russian, as_register))
    votes = list(_vote_columns(meeting, russian))
    book = Workbook(write_only=True)
    sheet: Any = book.create_sheet(_RUSSIAN["Votes"] if russian else "Votes")
    sheet.freeze_panes, sheet.row_dimensions[1].height = "B2", _HEADER_HEIGHT
    for column in range(1, len(facts) + len(votes) + 1):
        width = _WIDTH if column > 1 else _NAME_WIDTH
        sheet.column_dimensions[column_letters(column)].width = width
    for column, (_, words) in enumerate(votes if members else (), len(facts) + 1):
        if words:
            sheet.data_validations.append(_drop_down(words, column, len(members)))
    header = [_cell(sheet, heading) for heading in (*facts, *(heading for heading, _ in votes))]
    for cell in header:
        cell.font, cell.alignment = Font(bold=True), Alignment(vertical="top", wrap_text=True)
    sheet.append(header)
    for row in zip(*facts.values(), strict=True):
        sheet.append([_cell(sheet, value) for value in row])
    book.save(out)


def _facts(
    meeting: Meeting, members: list[Member], russian: bool, as_register: bool
) -> Iterator[tuple[str, list[str] | list[Decimal]]]:
    """Yields the heading and the cells of each column that tells of the members."""

    def headed(heading: str) -> str:
        return _RUSSIAN[heading] if russian else heading

    has_namesakes = len({member.name for member in meeting.members}) < len(meeting.members)
    yield headed("Name"), [member.name for member in members]
    if has_namesakes or (as_register and any(member.id != member.name for member in members)):
        yield "ID", [member.id for member in members]
    if meeting.weighted:
        heading = ", ".join(filter(None, (headed("Weight"), meeting.committee.unit)))
        yield heading, [member.weight or Decimal(1) for member in members]
    holders = {
        member_id: holder.id if has_namesakes and isinstance(holder, Member) else holder.name
        for member_id, holder in meeting.proxies.items()
    }
    columns = {"Proxy": [holders.get(member.id) for member in members]}
    if as_register:
        columns |= {
            "Position": [member.position for member in members],
            "Role": [None if m.role == "member" else _word(m.role, russian) for m in members],
            "May vote": [None if m.voting else _word("false", russian) for m in members],
        }
    for heading, cells in columns.items():
        if any(cells):
            rest = _word("true", russian) if heading == "May vote" else _NOTHING
            yield headed(heading), [cell or rest for cell in cells]


def _vote_columns(meeting: Meeting, russian: bool) -> Iterator[tuple[str, list[str]]]:
    """Yields each column's heading, with the words to offer in it. Secret votes have no column."""
    votes = [_word(vote, russian) for vote in Vote]
    # A question's motions come before its own resolution.
    for item in sorted(items_of(meeting.questions), key=lambda i: (i.place, i.motion is None)):
        put, question = item.put, meeting.questions[item.place]
        if put.secret or put.counts or not (is_for_a_vote(put) and is_for_a_vote(question)):
            continue
        if election := put.election:
            offered = votes[:1] if election.method == "plurality" else []
            yield from ((item.heading(each.name), offered) for each in election.candidates)
        elif item.motion is not None and not (motion := question.motions[item.motion]).title:
            yield item.heading(_word(motion.kind, russian).capitalize()), votes
        elif put.source_file_id or put.decision or not put.motions:
            yield item.heading(), votes


def _drop_down(words: list[str], column: int, rows: int) -> DataValidation:
    """Offers the words in a column's cells, under its heading."""
    letters = column_letters(column)
    offered = DataValidation("list", f'"{",".join(words)}"')
    offered.add(f"{letters}2:{letters}{rows + 1}")
    return offered


def _word(choice: str, russian: bool) -> str:
    words = spellings(choice)
    return next(word for word in words if word.isascii() != russian).replace("_", " ")


def _cell(sheet: Any, value: str | Decimal) -> Any:
    """A number if Excel can hold it exactly. Anything else is text, even if it begins with =."""
    if isinstance(value, Decimal) and len(value.as_tuple().digits) <= _EXCEL_DIGITS:
        return WriteOnlyCell(sheet, float(value))
    cell = WriteOnlyCell(sheet, f"{value:f}" if isinstance(value, Decimal) else value)
    cell.data_type, cell.number_format, cell.quotePrefix = "s", "@", True
    return cell
