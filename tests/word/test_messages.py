"""Refusals and warnings about Word files have ids, and read as Russian."""

import re

import pytest

from minutary.errors import Refusal
from minutary.limits import Limits
from minutary.locales.translation import translate
from minutary.word import BODY, Draft, Fragment
from minutary.word.notices import Notice
from tests.support import docx_writing as w
from tests.word.drafts import holding
from tests.word.merging import FRAME, LIMITS, refusal

NAMES = re.compile(r"Word|PDF|RTF|XML|DTD|OpenDocument|\.(docx?|odt)|max_word\w+|word/\S+|«.*»")
TEXT = w.word_file("Text")


def english_in(text):
    return re.findall("[A-Za-z]+", NAMES.sub("", translate(text, "ru")))


@pytest.mark.parametrize(
    ("content", "limits", "message_id"),
    [
        (b"", {}, "word.empty_file"),
        (b"Plain text", {}, "word.not_word"),
        (b"%PDF-1.7", {}, "word.is_pdf"),
        (b"{\\rtf1 Text}", {}, "word.is_rtf"),
        (TEXT[:200], {}, "word.cut_short"),
        (w.word_file(w.p()), {}, "word.no_content"),
        (w.word_file("<w:p>"), {}, "word.damaged"),
        (w.word_file(w.p("<w:ins>", "Text", "</w:ins>")), {}, "word.tracked_changes"),
        (holding(b"<p><del>Old</del></p>"), {}, "word.embedded_needs_word"),
        (TEXT, {"max_word_bytes": 100}, "word.too_large"),
        (TEXT, {"max_word_parts": 2}, "word.too_many_parts"),
        (TEXT, {"max_word_unpacked_bytes": 100}, "word.unpacks_too_large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_file(content, limits, message_id):
    problem = refusal(content, Limits(**limits), revisions="refuse").problem
    assert (problem.id, english_in(problem.message)) == (message_id, [])


@pytest.mark.parametrize(
    ("action", "message_id"),
    [
        (lambda: Draft.open(TEXT, LIMITS).keep([]), "word.kept_part_empty"),
        (lambda: Fragment.from_bytes(b"other"), "word.block_format_unknown"),
        (lambda: Fragment.from_bytes(Fragment().to_bytes() + b"!"), "word.block_damaged"),
        (lambda: FRAME.fragment({BODY: "<a>"}, {}), "word.template_broken_xml"),
    ],
)
def test_a_refused_action(action, message_id):
    with pytest.raises(Refusal) as raised:
        action()
    problem = raised.value.problem
    assert (problem.id, english_in(problem.message)) == (message_id, [])


@pytest.mark.parametrize("notice", Notice)
def test_a_warning(notice):
    assert (notice.value.id, english_in(notice.value)) == (f"word.{notice.name.lower()}", [])
