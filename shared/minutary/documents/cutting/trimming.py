"""Trims a draft: removes its stamp, its repeated РЕШИЛИ and its approval sheet. Annexes stay."""

from collections.abc import Sequence
from itertools import chain, takewhile

from minutary.documents.cutting import phrases
from minutary.documents.cutting.annexes import begins_an_annex, begins_an_attachment
from minutary.documents.cutting.approval_sheet import approval_sheets, resembles_a_sheet
from minutary.documents.cutting.cut import Cut
from minutary.documents.cutting.lines import Line, first_match, matched
from minutary.documents.cutting.question_start import opens_a_question, question_heading
from minutary.documents.template_set import TypeSettings
from minutary.errors import OmissionReason as Reason
from minutary.locales.messages import followed_by, message

LINES_OF_A_LETTERHEAD = 6
LONGEST_ANNEX_TITLE = 150
HOW_TO_REMOVE = message(
    "draft.how_to_remove",
    "Remove it from the draft; trim: auto in settings.yaml takes off the usual forms.",
)


def trim_draft(
    lines: Sequence[Line], marked: range | None, settings: TypeSettings, labelled: bool
) -> Cut:
    """Decides what to cut. `labelled` says that the template prints its own РЕШИЛИ."""
    cut, auto = Cut(lines), settings.trim == "auto"
    if marked is not None:
        cut_to_bookmark(cut, marked, _annexes(lines, None) if auto else set())
    else:
        _cut_to_patterns(cut, settings.draft_start, settings.draft_end)
    if auto:
        chosen = {line.index for line in lines if marked and line.index in marked}
        _cut_sheets(cut, chosen)
        cut.drop(_stamps(cut.kept(), LINES_OF_A_LETTERHEAD), Reason.STAMP)
        if labelled:
            _cut_label(cut)
    _warn_of_leftovers(cut, labelled)
    return cut


def cut_to_bookmark(cut: Cut, marked: range, also: set[int] | None = None) -> None:
    """Keep the marked items and `also` these; warn of an annex or a dissent that goes."""
    kept = {*marked, *(also or ())}
    outside = [line for line in cut.lines if line.index not in kept]
    cut.drop(outside, Reason.OUTSIDE_BOOKMARK)
    if lost := next(filter(begins_an_attachment, outside), None):
        text = message(
            "draft.annex_left_out",
            "{line} is outside the bookmark named decision, and was left out. If it belongs "
            "to the decision, extend the bookmark over it.",
            line=lost.quoted,
        )
        cut.warnings.append(("ANNEX_LEFT_OUT", text))


def _cut_to_patterns(cut: Cut, start: str | None, end: str | None) -> None:
    """Cuts by draftStart and draftEnd. A pattern that matches nothing trims nothing."""
    lines, first = cut.lines, 0
    if start and (at := first_match(start, lines)) is not None and not _is_in_an_annex(lines, at):
        found = matched(start, lines[at])
        first = at if found and found.string[found.end() :].strip(" :.") else at + 1
        annexes = _annexes(lines[:at], end)
        above = [line for line in lines[:first] if line.index not in annexes]
        cut.drop(_stamps(above), Reason.STAMP)
        cut.drop(above, Reason.OUTSIDE_PATTERNS)
    if end and (last := first_match(end, lines, first)) is not None:
        below = lines[last:]
        annexes = _annexes(below, end, untitled=True)
        for sheet in approval_sheets(below):
            rows = (below[at] for at in sheet if below[at].index not in annexes)
            cut.drop(rows, Reason.APPROVAL_SHEET)
        cut.drop((line for line in below if line.index not in annexes), Reason.OUTSIDE_PATTERNS)


def _is_in_an_annex(lines: Sequence[Line], at: int) -> bool:
    """Whether an annex begins between some of the decision's points and this line."""
    decided = False
    for line in lines[:at]:
        if decided and begins_an_annex(line):
            return True
        decided = decided or bool(phrases.CLAUSE.match(line.words))
    return False


def _annexes(lines: Sequence[Line], end: str | None, untitled: bool = False) -> set[int]:
    """Returns the indexes of all annexes' lines. With `untitled`, «График платежей» begins one."""
    sheets = {at for sheet in _own_sheets(lines) for at in sheet}
    annexes: list[list[Line]] = []
    inside = covering = False
    for at, line in enumerate(lines):
        titled = untitled and not (inside or covering) and _is_an_annex_title(line)
        if begins_an_annex(line) or (titled and at and at not in sheets):
            annexes.append([])
            inside, covering = True, False
        elif phrases.COVER_NOTE.match(line.words):
            inside, covering = False, True
        elif at in sheets or (end and matched(end, line) and not _is_an_annex_itself(lines, at)):
            inside = False
        if inside:
            annexes[-1].append(line)
    # «Приложение № 3 к протоколу» in a draft's corner names the draft itself.
    return {
        line.index
        for annex in annexes
        if annex[0].index != lines[0].index or untitled or not all(map(_is_a_header, annex))
        for line in annex
    }


def _is_an_annex_title(line: Line) -> bool:
    short = len(line.words) < LONGEST_ANNEX_TITLE and not line.in_table
    return short and bool(phrases.ANNEX_TITLE.match(line.words))


def _own_sheets(lines: Sequence[Line]) -> list[range]:
    """Returns the draft's own approval sheets, not a form that it approves or an annex's part."""
    first_annex = next((at for at, line in enumerate(lines) if begins_an_annex(line)), len(lines))
    own = []
    for sheet in approval_sheets(lines):
        introduced = sheet.start and lines[sheet.start - 1].words.endswith(":")
        if introduced and not phrases.LABEL.match(lines[sheet.start - 1].words):
            continue
        last = sheet.stop == len(lines) or begins_an_annex(lines[sheet.stop])
        titled = phrases.SHEET.match(lines[sheet.start].words)
        if sheet.start < first_annex or (
            (last or titled) and not _is_an_annex_itself(lines, sheet.start)
        ):
            own.append(sheet)
    return own


def _is_an_annex_itself(lines: Sequence[Line], at: int) -> bool:
    """Whether only an annex's own heading stands above this line."""
    return any(map(begins_an_annex, takewhile(_is_a_header, reversed(lines[:at]))))


def _cut_sheets(cut: Cut, chosen: set[int]) -> None:
    """Cuts the approval sheets, except in `chosen`, the lines that a bookmark covers."""
    lines = cut.kept()
    for sheet in _own_sheets(lines):
        if lines[sheet.start].index in chosen:
            continue
        cut.drop(lines[sheet.start : sheet.stop], Reason.APPROVAL_SHEET)
        at_the_top = all(map(_is_a_header, lines[: sheet.start]))
        after = next(iter(lines[sheet.stop :]), None)
        if after and not (at_the_top or begins_an_annex(after) or _is_an_annex_title(after)):
            text = message(
                "draft.text_kept",
                "the text after its approval sheet was kept, from {line}. If it is no part of "
                "the decision, remove it from the draft.",
                line=after.quoted,
            )
            cut.warnings.append(("DRAFT_TEXT_KEPT", text))


def _stamps(lines: Sequence[Line], within: int | None = None) -> list[Line]:
    """Returns the lines that are only a stamp, above the decision and among the first `within`."""
    top = takewhile(lambda line: _is_a_stamp(line) or not _decides(line), lines[:within])
    tables = [line.item.table for line in lines if line.in_table]
    return [
        line
        for line, below in zip(top, [*lines[1:], None], strict=False)
        if _is_a_stamp(line)
        and tables.count(line.item.table) < 2
        and not (below and _begins_a_name(line, below))
    ]


def _begins_a_name(line: Line, below: Line) -> bool:
    """Whether a lone «Проект» may be the first word of a name, such as «Проект „Север“»."""
    words = below.words
    if line.words.lower() != "проект" or not words or below.number or below.in_table:
        return False
    if words.startswith(("«", '"', "“", "„")):
        return not phrases.SUBJECT.match(words)
    known = _is_a_header(below) or opens_a_question(below) or phrases.CLAUSE.match(words)
    if known or phrases.APPROVED.match(words) or phrases.SHEET.match(words):
        return False
    # Capitals above ordinary text are a stamp.
    is_title = not words.endswith((".", ":", ";", ","))
    return words[0].islower() or (is_title and (words.isupper() or not line.words.isupper()))


def _is_a_stamp(line: Line) -> bool:
    texts = [] if line.number else line.sentences
    return bool(texts) and all(map(phrases.STAMP.match, texts))


def _decides(line: Line) -> bool:
    return bool(
        opens_a_question(line) or phrases.CLAUSE.match(line.words) or line.words.endswith(":")
    )


def _is_a_header(line: Line) -> bool:
    """Whether a line is a stamp, or only names the draft, its committee or its question."""
    words = line.words
    if _is_a_stamp(line) or begins_an_annex(line):
        return True
    if not words or line.item.has_objects or phrases.CLAUSE.match(words):
        return False
    if not line.number and question_heading([line]):
        return not line.must_stay
    named = phrases.DRAFT_TITLE.match(words) or phrases.SUBJECT.match(words)
    placed = phrases.MASTHEAD.match(words) and not phrases.MONEY.search(words)
    finished = words.endswith((".", ",", ":", ";")) and not words.endswith(" г.")
    if line.in_table or not (named or (placed and not (finished or line.number))):
        return False
    bare = phrases.ASIDE.sub("", words)
    is_prose = phrases.VERB.search(bare) or phrases.ORDER.search(bare) or opens_a_question(line)
    return not (is_prose or line.must_stay)


def _leading_label(lines: Sequence[Line]) -> int | None:
    """The place of a РЕШИЛИ or RESOLVED that has only the draft's own heading above it."""
    for at, line in enumerate(lines):
        if phrases.LABEL.match(line.item.text) and not line.in_table:
            return at
        if not _is_a_header(line):
            break
    return None


def _cut_label(cut: Cut) -> None:
    lines = cut.kept()
    at = _leading_label(lines)
    label = None if at is None else phrases.LABEL.match(lines[at].item.text)
    if at is None or label is None:
        return
    cut.drop(lines[:at], Reason.HEADING)
    item = lines[at].item
    if item.text[label.end() :].strip() or item.has_objects or item.has_notes:
        cut.label = label[0]
    else:
        cut.drop([lines[at]], Reason.LABEL)


def _warn_of_leftovers(cut: Cut, labelled: bool) -> None:
    lines = cut.kept()
    if _leading_label(lines) is None:
        body = list(takewhile(lambda line: not begins_an_annex(line), lines)) or lines
    else:
        body = list(lines)
    top = (line for line in body[:LINES_OF_A_LETTERHEAD] if _resembles_a_stamp(line))
    if stamp := next(chain(filter(_holds_a_stamp, body), top), None):
        text = message(
            "draft.stamp_kept",
            "it still has a draft stamp, {line}, which will be printed.",
            line=stamp.quoted,
        )
        cut.warnings.append(("DRAFT_STAMP_KEPT", followed_by(text, HOW_TO_REMOVE)))
    if labelled and not cut.label and (label := _repeated_label(body)):
        text = message(
            "draft.label_kept",
            "it has its own {line}, which will be printed after the template's label.",
            line=label.quoted,
        )
        cut.warnings.append(("DRAFT_LABEL_KEPT", followed_by(text, HOW_TO_REMOVE)))
    captions = (lines[sheet.start] for sheet in approval_sheets(lines))
    if caption := next(chain(captions, filter(resembles_a_sheet, body)), None):
        text = message(
            "draft.approval_sheet_kept",
            "it still seems to have an approval sheet, {line}, which will be printed.",
            line=caption.quoted,
        )
        cut.warnings.append(("APPROVAL_SHEET_KEPT", followed_by(text, HOW_TO_REMOVE)))


def _holds_a_stamp(line: Line) -> bool:
    """Whether a line has a stamp. In a table only capitals count: «Проект» may head a column."""
    if line.number:
        return False
    pieces = [*map(str.strip, line.item.text.split("\t")), *line.sentences]
    return any(each.isupper() or not line.in_table for each in filter(phrases.STAMP.match, pieces))


def _resembles_a_stamp(line: Line) -> bool:
    return not line.number and any(map(phrases.LIKE_A_STAMP.match, line.sentences))


def _repeated_label(lines: Sequence[Line]) -> Line | None:
    """A РЕШИЛИ or RESOLVED with a colon, above the first point. After WHEREAS it is needed."""
    for line in lines:
        if phrases.CLAUSE.match(line.words) or phrases.RECITAL.match(line.words):
            break
        if phrases.LABEL.match(line.words):
            return line
    return None
