"""Which questions a correction changed, and what each extract prints of it."""

import pytest

from minutary.meeting import Correction
from minutary.meeting.corrections import (
    Heading,
    match_questions,
    printed_on_extract,
    with_correction,
)

FIRST, SECOND = (Correction(date=f"2026-05-0{day}", reason=f"Reason {day}") for day in (1, 2))


def agenda(*titles):
    """`id=Title` gives a question an id."""
    typed = (title.rpartition("=") for title in titles)
    return [Heading(key or str(at), str(at), title) for at, (key, _, title) in enumerate(typed, 1)]


@pytest.mark.parametrize(
    ("before", "after", "matches"),
    [
        (["A", "B"], ["A", "Bee"], {"1": "1", "2": "2"}),
        (["A", "B"], ["B"], {"2": "1"}),
        (["A", "B"], ["C", "B", "A"], {"1": "3", "2": "2"}),
        (["x=A", "y=B"], ["y=A"], {"y": "y"}),
        (["A", "A"], ["A", "A"], {"1": "1", "2": "2"}),
        (["A"], ["x=A"], {"1": "x"}),
    ],
)
def test_a_question_is_followed_by_id_then_title_then_number(before, after, matches):
    assert match_questions(agenda(*before), agenda(*after)) == matches


def test_a_reason_does_not_pass_to_the_question_that_takes_over_a_number():
    two = agenda("A", "B")
    first = with_correction((), FIRST, two, two, lambda old, new: old == "2")
    both = with_correction(first, SECOND, two, agenda("B"), lambda old, new: False)
    assert printed_on_extract(first, "1") == [FIRST]
    assert printed_on_extract(both, "1") == [Correction(date=SECOND.date, reason="")]


@pytest.mark.parametrize(
    ("before", "after", "key", "reason"),
    [("A", "C", "1", ""), ("x=A", "x=C", "x", FIRST.reason), ("A", "A", "1", FIRST.reason)],
)
def test_a_reason_does_not_pass_to_a_question_that_only_has_the_same_number(
    before, after, key, reason
):
    def unchanged(old, new):
        return old == "2"

    signed = agenda(before, "B")
    first = with_correction((), FIRST, signed, signed, unchanged)
    both = with_correction(first, SECOND, signed, agenda(after, "B"), unchanged)
    assert printed_on_extract(both, key) == [Correction(date=FIRST.date, reason=reason), SECOND]
