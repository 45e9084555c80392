"""Cuts a question's block out of a PRKK extract.

A line is left out only if it is known to be heading, attendance, signature or certification, or
if the secretary's bookmark or patterns say so. Any other line is kept, or the file is refused.
"""

from collections.abc import Sequence
from itertools import takewhile

from minutary.documents.cutting import phrases
from minutary.documents.cutting.annexes import begins_an_attachment
from minutary.documents.cutting.cut import Cut
from minutary.documents.cutting.lines import AmbiguousLayout, Line, first_match, line_of
from minutary.documents.cutting.particulars import particulars, states_the_quorum
from minutary.documents.cutting.question_end import CERTAIN, SignatureFinder, is_question_text
from minutary.documents.cutting.question_start import (
    agenda_of_several,
    question_heading,
    question_start,
)
from minutary.documents.cutting.second_question import (
    number_of,
    second_decision,
    second_question,
)
from minutary.documents.cutting.signatures import signature_form
from minutary.documents.cutting.trimming import cut_to_bookmark
from minutary.errors import OmissionReason as Reason
from minutary.locales.messages import message
from minutary.word import Item


def cut_marked(lines: Sequence[Line], marked: range) -> Cut:
    """Keep what the bookmark covers, less the question's heading."""
    cut = Cut(lines)
    cut_to_bookmark(cut, marked)
    if block := cut.kept():
        cut.drop(question_heading(block), Reason.HEADING)
    _check_something_is_left(cut.kept())
    return cut


def cut_by_wording(lines: Sequence[Line], start: str | None, end: str | None) -> Cut:
    """`start` and `end` are the committee type's patterns, in place of the usual wording."""
    cut = Cut(lines)
    agenda = agenda_of_several(lines)
    cut.drop((line for line in agenda if not (line.number or line.must_stay)), Reason.HEADING)
    lines = cut.kept()
    first = first_match(start, lines) if start else question_start(lines)
    if first is None:
        raise AmbiguousLayout(
            message("prkk.no_beginning", "nothing shows where the question begins.")
        )
    above, rest = lines[:first], lines[first:]
    length = _cut_by_pattern(cut, rest, end) if end else _cut_signatures(cut, rest)
    block, below = rest[:length], rest[length:]
    if another := second_question(block, start):
        raise AmbiguousLayout(
            message(
                "prkk.second_question",
                "it seems to hold a second question, {line}.",
                line=another.quoted,
            )
        )

    for line, reason in particulars(above):
        cut.drop([line], reason)
    if own := number_of(block[0]):
        others = (line for line in agenda if line in above and line.number not in ("", own))
        cut.drop(others, Reason.HEADING)
    if start:
        cut.drop((line for line in above if not line.must_stay), Reason.OUTSIDE_PATTERNS)
    cut.drop(question_heading(block, certain=True), Reason.HEADING)
    cut.drop(takewhile(states_the_quorum, cut.kept(block)), Reason.ATTENDANCE)
    _check_something_is_left(cut.kept(block))
    _warn_of_kept_text(
        cut,
        [*_before_attachments(block), *cut.kept(below)],
        cut.kept([*above, *_before_attachments(below)]),
    )
    return cut


def _cut_signatures(cut: Cut, rest: Sequence[Line]) -> int:
    """Returns the length of the block."""
    finder = SignatureFinder(rest)
    block = rest[: finder.start]
    for line in _before_attachments(block):
        for inner in map(line_of, map(Item, line.item.text.split("\n")[1:])):
            if signature_form(inner) in CERTAIN:
                raise AmbiguousLayout(
                    message(
                        "prkk.signature_inside_decision",
                        "{line} shares a paragraph or a cell with the decision.",
                        line=inner.quoted,
                    )
                )
    if finder.start is None:
        raise _unsigned(rest)
    for line, reason in finder.signatures():
        cut.drop([line], reason)
    below = cut.kept(rest[finder.start :])
    strays = [line for line in _before_attachments(below) if is_question_text(line)]
    labels = (phrases.HEARD, phrases.LABEL)
    strays += [line for line in below if any(label.match(line.words) for label in labels)]
    if strays:
        raise AmbiguousLayout(
            message(
                "prkk.text_after_signature",
                "{line} comes after the signature {signature}.",
                line=strays[0].quoted,
                signature=rest[finder.start].quoted,
            )
        )
    return finder.start


def _cut_by_pattern(cut: Cut, rest: Sequence[Line], end: str) -> int:
    """Returns the length of the block."""
    length = first_match(end, rest, 1)
    if length is None:
        raise _unsigned(rest)
    below = _before_attachments(rest[length:])
    cut.drop((line for line in below if not line.must_stay), Reason.OUTSIDE_PATTERNS)
    return length


def _unsigned(rest: Sequence[Line]) -> AmbiguousLayout:
    return AmbiguousLayout(
        message(
            "prkk.no_signature",
            "no signature or certification follows {line}.",
            line=rest[0].quoted,
        )
    )


def _before_attachments(lines: Sequence[Line]) -> list[Line]:
    return list(takewhile(lambda line: not begins_an_attachment(line), lines))


def _check_something_is_left(block: Sequence[Line]) -> None:
    if not block:
        raise AmbiguousLayout(message("prkk.empty", "there is nothing under its heading."))


def _warn_of_kept_text(cut: Cut, block: Sequence[Line], unknown: Sequence[Line]) -> None:
    if unknown:
        text = message(
            "prkk.text_kept",
            "text outside the question's block was kept, from {line} (lines: {lines}). If "
            "it doesn't belong, mark the block with a bookmark named decision.",
            line=unknown[0].quoted,
            lines=len(unknown),
        )
        cut.warnings.append(("PRKK_TEXT_KEPT", text))
    if again := second_decision(block):
        text = message(
            "prkk.second_decision",
            "it has a second decision, {line}. If that is another question's, mark this "
            "question's block with a bookmark named decision.",
            line=again.quoted,
        )
        cut.warnings.append(("PRKK_SECOND_DECISION", text))
