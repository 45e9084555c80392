"""A draft's headings in the outline, and its styles' names."""

from io import BytesIO

import pytest

from minutary.word import BODY, Draft, Frame, slot
from tests.support import docx_writing as w
from tests.support.docx_reading import Document, find
from tests.word.merging import LIMITS, SLOTS, merge, written

HEADINGS = "".join(
    w.style(f"H{at}", f"heading {at}", pPr=w.val("outlineLvl", at - 1)) for at in (1, 2, 9)
)
DRAFT = w.word_file(
    w.p("Part", style="H1"),
    w.p("Clause", style="H2"),
    w.p("Direct", props=w.val("outlineLvl", 0)),
    w.p("Deepest", style="H9"),
    w.p("Plain", props=w.val("outlineLvl", 9)),
    styles=HEADINGS,
)


def levels(merged):
    texts = "Part", "Clause", "Direct", "Deepest", "Plain"
    return [int(merged.paragraph_property(each, "outlineLvl")) + 1 for each in texts]


def names(merged):
    return find(merged.styles, "w:style/w:name/@w:val")


@pytest.mark.parametrize(("style", "expected"), [("H1", [2, 3, 2]), ("H2", [3, 4, 3])])
def test_a_drafts_headings_go_below_the_heading_that_it_stands_under(style, expected):
    frame = Frame.open(w.word_file(w.p("Question", style=style), SLOTS, styles=HEADINGS))
    assert levels(merge(DRAFT, frame=frame)) == [*expected, 9, 10]


def test_a_blocks_own_heading_keeps_its_level():
    heading = w.p("Question", props=w.val("outlineLvl", 0))
    inner = Frame.open(w.word_file(heading, SLOTS))
    outer = Frame.open(w.word_file(w.p("Agenda", style="H1"), SLOTS, styles=HEADINGS))
    filled = [{BODY: each.stories[BODY].replace(SLOTS, slot("a"))} for each in (inner, outer)]
    block = inner.fragment(filled[0], {"a": Draft.open(DRAFT, LIMITS).fragment()})
    outer.write(filled[1], {"a": block}, out := BytesIO())
    merged = Document(out.getvalue())
    assert (merged.paragraph_property("Question", "outlineLvl"), levels(merged)[0]) == ("0", 2)


def test_a_closing_text_does_not_go_below_the_last_question():
    frame = Frame.open(w.word_file(w.p("Agenda", style="H1"), SLOTS, styles=HEADINGS))
    fragments = [frame.fragment({}, {}), Draft.open(DRAFT, LIMITS).fragment()]
    assert levels(Document(written(fragments, frame)))[0] == 1


def test_a_drafts_heading_never_has_a_name_by_which_word_would_fix_its_level():
    frame = Frame.open(w.word_file(w.p("Question", props=w.val("outlineLvl", 0)), SLOTS))
    assert names(merge(DRAFT, frame=frame))[1:3] == ["heading 1 (2)", "heading 2 (2)"]


@pytest.mark.parametrize(
    ("own", "drafted"),
    [
        ("Body Text", "Text Body"),
        ("Text Body", "Body Text"),
        ("Body Text", "Основной текст"),
        ("Label", "Standard"),
        ("Label", "Hyperlink"),
    ],
)
def test_a_style_that_libreoffice_would_take_for_the_templates_is_renamed(own, drafted):
    frame = Frame.open(w.word_file(SLOTS, styles=w.style("Own", own)))
    draft = w.word_file(w.p("Text", style="S"), styles=w.style("S", drafted, rPr="<w:b/>"))
    assert names(merge(draft, frame=frame)) == ["Normal", own, f"{drafted} (2)"]
