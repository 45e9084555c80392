"""Finds a draft's approval sheets: the caption, and the approvers and remarks under it."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from minutary.documents.cutting import phrases
from minutary.documents.cutting.annexes import begins_an_annex, begins_an_attachment
from minutary.documents.cutting.lines import Line
from minutary.documents.cutting.question_start import opens_a_question
from minutary.documents.cutting.signatures import signature_form


def approval_sheets(lines: Sequence[Line]) -> Iterator[range]:
    """Yields the range of each sheet in `lines`."""
    at = 0
    while at < len(lines):
        if not _is_a_caption(lines, at):
            at += 1
            continue
        stop = _end_of_sheet(lines, at)
        named = any(map(_names_an_approver, lines[at:stop]))
        # "Approved by:" above "Opposed:" is a vote.
        voted = any(phrases.OTHER_VOTES.match(line.words) for line in lines[at : stop + 1])
        if stop > at and ((named and not voted) or phrases.SHEET.match(lines[at].sentences[0])):
            yield range(at, stop)
        at = max(stop, at + 1)


def resembles_a_sheet(line: Line) -> bool:
    """Whether a line may belong to a sheet that has no caption to cut by."""
    columns = any(phrases.SHEET_COLUMN.match(cell.strip()) for cell in line.item.cells)
    return columns or bool(phrases.LIKE_A_SHEET.match(line.words) and not line.number)


def _is_a_caption(lines: Sequence[Line], at: int) -> bool:
    line = lines[at]
    if not line.sentences or line.number or (at and line.shares_a_table_with(lines[at - 1])):
        return False
    first = line.sentences[0]
    if phrases.SHEET.match(first):
        return not phrases.VERB.search(phrases.ASIDE.sub("", first))
    caption = phrases.APPROVED.match(first)
    rest = first[caption.end() :].strip() if caption else ""
    labelled = caption and (caption[0].endswith(":") or line.padded)
    if phrases.MONEY.search(rest) and not phrases.APPROVAL_WORDS.search(rest):
        return False
    return bool(caption) and (not rest or bool(labelled and _names_an_approver(line)))


def _end_of_sheet(lines: Sequence[Line], start: int) -> int:
    at = start
    while at < len(lines):
        line = lines[at]
        if line.in_table:
            rows = list(takewhile(line.shares_a_table_with, lines[at:]))
            own = rows[: _end_of_approvers(rows)]
            first = not any(map(_names_an_approver, lines[start:at]))
            if at > start and (begins_an_annex(line) or not _lists_approvers(own, first)):
                break
            at += len(own)
            if len(own) < len(rows):
                break
        elif at == start or _belongs(lines, at):
            at += 1
        else:
            break
    return at


def _end_of_approvers(rows: Sequence[Line]) -> int:
    """Returns how many rows are the sheet's. Word fuses a table to the one right above it."""
    last = None
    for at, row in enumerate(rows):
        if last is not None and _is_foreign(row, rows[last]):
            if begins_an_attachment(row) or not any(map(_is_an_approval, rows[at:])):
                return last + 1
        elif _names_an_approver(row) or (last is not None and _has_a_verdict(row)):
            last = at
    return len(rows)


def _is_foreign(row: Line, approver: Line) -> bool:
    """Whether a row below an approver's belongs to a table about something else."""
    if begins_an_attachment(row) or phrases.ANNEX_TITLE.match(row.words):
        return True
    if _has_a_verdict(row) or phrases.IMPRINT.match(row.words):
        return False
    cells, named = row.item.cells, phrases.NAME.search(row.words)
    if phrases.MONEY.search(row.words) or phrases.CLAUSE.match(row.words):
        return True
    if len(cells) != len(approver.item.cells):
        return len(cells) > 1 or not named
    # A department that has not answered yet has only its name and perhaps a date.
    filled = [cell for cell in cells if re.search(r"[^\W_]", phrases.DATE.sub("", cell))]
    return not named and len(filled) > 1


def _is_an_approval(row: Line) -> bool:
    return bool(phrases.NAME.search(row.words)) and _has_a_verdict(row)


def _has_a_verdict(row: Line) -> bool:
    """Whether a row has a line to sign on, an approval or a remark."""
    cells = (cell for cell in row.item.cells if not phrases.COMMENT_COLUMN.match(cell.strip()))
    return any(phrases.SIGNING_LINE.search(c) or phrases.APPROVAL_WORDS.search(c) for c in cells)


def _lists_approvers(rows: Sequence[Line], first: bool) -> bool:
    """Below the `first` approvers, a table needs more than names: an annex may hold them too."""
    # Any table may have a column for comments or signatures.
    entries = rows if first else rows[1:] or rows
    signed = any(phrases.SIGNING_LINE.search(row.words) for row in entries)
    remarked = any(phrases.APPROVAL_WORDS.search(row.words) for row in entries)
    named = any(_names_an_approver(row) or phrases.SIGNING_CAPTION.match(row.words) for row in rows)
    return signed or remarked or (first and named)


def _belongs(lines: Sequence[Line], at: int) -> bool:
    line, previous = lines[at], lines[at - 1]
    words = line.words
    if begins_an_attachment(line) or opens_a_question(line) or phrases.CLAUSE.match(words):
        return False
    if not line.sentences:
        return False
    if phrases.LABEL.match(words) or phrases.STAMP.match(words) or phrases.ANNEX_TITLE.match(words):
        return False
    if phrases.APPROVAL_WORDS.match(words) or _is_a_caption(lines, at) or signature_form(line):
        return True
    if phrases.APPROVAL_WORDS.match(words.partition(": ")[2]):
        return True
    if phrases.SHEET.match(previous.words) and words.startswith(("к ", "проекта ", "по ", "to ")):
        return True
    if phrases.APPROVAL_WORDS.match(previous.words) and previous.words.endswith(":"):
        return True
    is_prose = phrases.VERB.search(phrases.ASIDE.sub("", words))
    if _names_an_approver(line):
        return not is_prose or bool(phrases.APPROVAL_WORDS.search(words))
    # A department's name stands on the line above its approver.
    below = lines[at + 1 : at + 2]
    titled = line.item.centered and line.gap
    return not (is_prose or titled) and any(
        not each.in_table and signature_form(each) for each in below
    )


def _names_an_approver(line: Line) -> bool:
    text = f"{line.words} {line.item.boxed}"
    blank_row = line.in_table and phrases.APPROVAL_WORDS.search(text.partition(" ")[2])
    return bool(phrases.NAME.search(text) or phrases.SIGNING_LINE.search(text) or blank_row)
