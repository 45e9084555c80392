"""Finding a draft's approval sheets: the caption, and the approvers and remarks under it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from minutary.documents.cutting import phrases
from minutary.documents.cutting.annexes import begins_an_annex, begins_an_attachment
from minutary.documents.cutting.beginning import opens
from minutary.documents.cutting.lines import Line
from minutary.documents.cutting.signatures import form_of


def approval_sheets(lines: Sequence[Line]) -> Iterator[range]:
    """The places of each sheet among `lines`."""
    at = 0
    while at < len(lines):
        stop = _end_of_sheet(lines, at) if _is_a_caption(lines, at) else at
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
    at = start + 1
    while at < len(lines):
        line = lines[at]
        if line.shares_a_table_with(lines[start]):
            at += 1
        elif line.in_table:
            rows = list(takewhile(line.shares_a_table_with, lines[at:]))
            first = not any(map(_names_an_approver, lines[start:at]))
            if begins_an_annex(line) or not _lists_approvers(rows, first):
                break
            at += len(rows)
        elif _belongs(lines, at):
            at += 1
        else:
            break
    return at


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
    if begins_an_attachment(line) or opens(line) or phrases.CLAUSE.match(words):
        return False
    if not line.sentences:
        return False
    if phrases.LABEL.match(words) or phrases.STAMP.match(words) or phrases.ANNEX_TITLE.match(words):
        return False
    if phrases.APPROVAL_WORDS.match(words) or _is_a_caption(lines, at) or form_of(line):
        return True
    if phrases.APPROVAL_WORDS.match(words.partition(": ")[2]):
        return True
    if phrases.SHEET.match(previous.words) and words.startswith(("к ", "проекта ", "по ", "to ")):
        return True
    if phrases.APPROVAL_WORDS.match(previous.words) and previous.words.endswith(":"):
        return True
    told = phrases.VERB.search(phrases.ASIDE.sub("", words))
    if _names_an_approver(line):
        return not told or bool(phrases.APPROVAL_WORDS.search(words))
    # A department's name stands on the line above its approver.
    below = lines[at + 1 : at + 2]
    titled = line.item.centered and line.gap
    return not (told or titled) and any(not each.in_table and form_of(each) for each in below)


def _names_an_approver(line: Line) -> bool:
    text = f"{line.words} {line.item.boxed}"
    blank_row = line.in_table and phrases.APPROVAL_WORDS.search(text.partition(" ")[2])
    return bool(phrases.NAME.search(text) or phrases.SIGNING_LINE.search(text) or blank_row)
