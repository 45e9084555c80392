"""Cross-references to footnotes and endnotes show the notes' new numbers."""

from io import BytesIO

import pytest

from minutary.word import BODY, Draft, Frame, Shortfall, slot
from tests.support import docx_writing as w
from tests.word.merging import LIMITS, SLOTS, merge

STARRED = '<w:r><w:footnoteReference w:customMarkFollows="1" w:id="1"/><w:t>*</w:t></w:r>'


def referring(kind="footnote", code="NOTEREF _Ref1 \\h", shown="2"):
    """Two notes. The text before them, the first note and the text after refer to the second."""
    field = w.field_of(code, result=shown)
    marks = w.p(w.note_mark(1, kind), w.bookmarked("_Ref1", w.note_mark(2, kind)))
    notes = w.note(1, w.p(field), kind=kind) + w.note(2, "Terms", kind=kind)
    simple = f'<w:fldSimple w:instr="{code}">{w.r(shown)}</w:fldSimple>'
    return w.word_file(w.p(field), marks, w.p(simple), **{f"{kind}s": notes})


def template(properties):
    return Frame.open(w.word_file(SLOTS, settings=f"<w:footnotePr>{properties}</w:footnotePr>"))


@pytest.mark.parametrize(
    ("kind", "first", "second"), [("footnote", *"24"), ("endnote", "ii", "iv")]
)
def test_a_reference_follows_its_note_from_before_it_after_it_and_another_note(kind, first, second):
    merged = merge(referring(kind), referring(kind))
    assert merged.lines[1:-1] == [first, first, second, second]
    assert merged.notes(kind) == [first, "Terms", second, "Terms"]


def test_a_note_with_a_mark_of_its_own_takes_no_number():
    starred = w.word_file(w.p(STARRED), footnotes=w.note(1, "Aside"))
    assert merge(starred, referring()).lines[1:-1] == ["*", "2", "2"]


@pytest.mark.parametrize(("shown", "new"), [("2 below", "4 below"), ("ниже", "ниже")])
def test_words_that_say_where_the_note_is_stay(shown, new):
    draft = referring(code="NOTEREF _Ref1 \\p", shown=shown)
    assert merge(referring(), draft).lines[-2] == new


def test_the_number_is_in_the_templates_format():
    frame = template(w.val("numFmt", "upperLetter") + w.val("numStart", 3))
    assert merge(referring(), frame=frame).lines == ["D", "D"]


def test_a_template_that_numbers_notes_by_the_page_is_reported():
    frame = template(w.val("numRestart", "eachPage"))
    stories = {BODY: frame.stories[BODY].replace(SLOTS, slot("a"))}
    inserts = {"a": Draft.open(referring(), LIMITS).fragment()}
    assert frame.write(stories, inserts, BytesIO()) == {Shortfall.NOTE_REFERENCES_UNSURE: "a"}
