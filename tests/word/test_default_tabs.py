"""Lines that are laid out by many tabs and no tab stops."""

import pytest

from tests.support import docx_writing as w
from tests.word import layouts
from tests.word.layouts import SUM, TAB
from tests.word.test_fitting import PAGE, WIDTH, fitted, numbers


def stops(tabs, section=layouts.NARROW_MARGINS):
    return numbers(fitted(w.p("Sum", *[TAB] * tabs, SUM), section=section), ".//w:tabs/*/@w:pos")


def test_a_figure_at_the_end_of_a_wide_line_stays_on_it():
    placed = stops(13)
    assert len(set(placed)) == 13
    assert WIDTH - 1800 < placed[-1] < WIDTH - 1500


@pytest.mark.parametrize("tabs", [6, 30])
def test_a_line_that_fits_or_never_did_is_left_alone(tabs):
    assert stops(tabs) == []


def test_a_line_from_a_page_as_wide_is_left_alone():
    assert stops(11, PAGE) == []
