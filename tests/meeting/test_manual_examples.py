"""The manual's meetings give the outcomes that their comments state."""

import re

import pytest

from minutary.meeting import check_meeting, count_votes
from tests.meeting.samples import LIMITS, ROOT, meeting_of


@pytest.mark.parametrize("page", ["attendance", "weights", "motions", "elections"])
def test_a_page_s_meetings_come_out_as_it_says(page):
    manual = (ROOT / f"docs/{page}.md").read_text("utf-8")
    examples = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    assert examples
    for text in examples:
        meeting = meeting_of(text)
        outcomes = [count_votes(meeting, question).outcome for question in meeting.questions]
        assert outcomes == re.findall(r"  # (\w+)", text)
        assert check_meeting(meeting, LIMITS) == ([], [])
