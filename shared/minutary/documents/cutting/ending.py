"""Where a question ends, above an extract's signatures and certification."""

import re
from collections.abc import Sequence

from minutary.documents.cutting import phrases
from minutary.documents.cutting.beginning import opens
from minutary.documents.cutting.lines import Line, Unclear

LONGEST_SIGNATURE = 160
LONGEST_CAPTION = 60


def ending(rest: Sequence[Line]) -> int | None:
    """The place of the first signature after which there is nothing more of the decision."""
    end = None
    for at in range(1, len(rest)):
        line = rest[at]
        if is_signed(line):
            return _with_its_top(rest, end or at)
        if _is_office(line) and not _is_in_the_text(rest, at, end):
            end = end or _first_signature(rest, at)
        elif end and _is_more_of_the_decision(line):
            end = None
    return end and _with_its_top(rest, end)


def is_signed(line: Line) -> bool:
    """A certification, or a line to sign on."""
    if phrases.CERTIFICATION.match(line.words):
        return True
    who = phrases.SIGNING_LINE.sub("", line.words).strip(" /")
    signer = (
        phrases.OFFICE.match(who) or phrases.INITIALS.search(who) or phrases.NAME.fullmatch(who)
    )
    short = len(line.words) <= LONGEST_SIGNATURE and not line.number
    unfilled = phrases.SIGNING_LINE.search(line.words)
    told = phrases.VERB.search(line.words) or phrases.BLANK_IN_A_SENTENCE.search(line.words)
    return bool(signer and unfilled and short and not told)


def _first_signature(rest: Sequence[Line], at: int) -> int:
    line, previous = rest[at], rest[at - 1]
    if _is_office(previous) and previous.padded and line.padded and not previous.in_table:
        raise Unclear(f"{line.quoted} may be a signature or go on from {previous.quoted}")
    return at


def _is_office(line: Line) -> bool:
    plain = len(line.words) <= LONGEST_SIGNATURE and not phrases.VERB.search(line.words)
    figures = re.search(r"\d", phrases.DATE.sub("", line.words))
    office = phrases.OFFICE.match(line.words) or _is_another_post(line)
    return plain and not figures and not line.number and bool(office)


def _is_another_post(line: Line) -> bool:
    """Decisions name directors and heads often, so only a signature's layout counts."""
    if line.in_table or not phrases.POST.match(line.words):
        return False
    signer = re.split(r"\t|\s{3}", line.item.text.strip())[-1].strip(" /")
    return bool(phrases.POST.fullmatch(line.words) or (line.padded and phrases.NAME.match(signer)))


def _is_in_the_text(rest: Sequence[Line], at: int, end: int | None) -> bool:
    """After «Избрать:», or amid a table of the decision, an office is a part of the block."""
    if end:
        return False
    line, previous = rest[at], rest[at - 1]
    if _is_a_rule(previous):
        return False
    if line.shares_a_table_with(previous):
        return not any(opens(row) for row in rest[:at] if row.shares_a_table_with(line))
    return previous.words.endswith(":") or (_is_listed(previous) and _is_listed(line))


def _is_listed(line: Line) -> bool:
    return _is_office(line) and bool(re.search(r" [—–-] |[;,]$", line.words))


def _is_more_of_the_decision(line: Line) -> bool:
    if phrases.IMPRINT.match(line.words) or _is_office(line):
        return False
    told = phrases.CLAUSE.match(line.words) or phrases.NARRATION.search(line.words)
    return bool(line.number or told) or opens(line) or len(line.words) > LONGEST_CAPTION


def _with_its_top(rest: Sequence[Line], end: int) -> int:
    """A signature may be stacked: a line to sign on, a name, and only then the office."""
    above = rest[max(end - 2, 0)]
    named = end > 1 and phrases.NAME.fullmatch(rest[end - 1].text)
    captioned = _is_nameless(rest[end]) and not above.text.endswith(":")
    if named and (_is_a_rule(above) or captioned):
        end -= 1
    while end > 1 and (_is_a_rule(rest[end - 1]) or _closes_the_meeting(rest[end - 1])):
        end -= 1
    return end


def _closes_the_meeting(line: Line) -> bool:
    return not line.number and bool(phrases.CLOSING.match(line.words))


def _is_a_rule(line: Line) -> bool:
    return bool(line.text) and not line.text.strip("_.… ")


def _is_nameless(line: Line) -> bool:
    return _is_office(line) and not line.padded and not phrases.INITIALS.search(line.words)
