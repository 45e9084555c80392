"""What counts as lost, judged on texts alone."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minutary.limits import Limits
from minutary.pdf.comparing import lost_text
from minutary.pdf.word_content import read_word
from tests.support import docx_writing as w


@pytest.mark.parametrize(
    ("texts", "pages"),
    [
        (["First cell", "second cell"], ["second First\ncell cell"]),
        (["Straße, café, office"], ["STRASSE, CAFE, Oﬃce"]),
        (["Задолженность 150000000"], ["Задол\nженно\nсть 1500\n00000"]),
        (["Задолженность"], ["Задол\nжен\nPage 1", "Protocol 14\nность"]),
        (["Approve"], ["a)Approvei"]),
        (["שלום 漢字"], ["םולש 漢\n字"]),
        (["Қазақстан"], ["Қ қ аза стан"]),
    ],
    ids=[
        "order",
        "capitals",
        "narrow cell",
        "page break",
        "list and note marks",
        "scripts",
        "fonts",
    ],
)
def test_how_a_text_is_set_is_no_loss(texts, pages):
    assert lost_text(texts, pages) is None


@pytest.mark.parametrize(
    ("texts", "pages", "lost"),
    [
        (["Lend", "150 000 000"], ["Lend 150 000"], "150 000 000"),
        (["Lend", "150000000"], ["Lend 150000"], "150000000"),
        (
            ["It is adopted.", "It is not adopted."],
            ["It is adopted. It is adopted."],
            "It is not adopted.",
        ),
        (["Adopted.", "Next", "Adopted."], ["Adopted. Next"], "Adopted."),
        (["One", "Two", "Three"], ["One"], "Two"),
        (["Text"], [], "Text"),
    ],
)
def test_the_first_text_that_lost_something_is_named(texts, pages, lost):
    assert lost_text(texts, pages) == lost


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.text("abcя", min_size=1, max_size=9), min_size=1, max_size=12), st.data())
def test_breaking_lines_anywhere_loses_nothing_and_dropping_a_word_does(words, data):
    text = " ".join(words)
    cuts = data.draw(st.sets(st.integers(0, len(text))))
    broken = "".join(f"\n{each}" if at in cuts else each for at, each in enumerate(text))
    assert lost_text([text], [broken]) is None
    dropped = data.draw(st.integers(0, len(words) - 1))
    assert lost_text([text], [" ".join(words[:dropped] + words[dropped + 1 :])]) == text


def test_only_what_word_shows_is_expected():
    merged = w.table(["Top"], ["Covered"]).replace(
        '<w:tc><w:p><w:r><w:t xml:space="preserve">Covered',
        "<w:tc><w:tcPr><w:vMerge/></w:tcPr><w:p><w:r><w:t>Covered",
    )
    content = w.word_file(
        w.p("Sho", "wn", w.r("hidden", "<w:vanish/>"), w.deleted("deleted"), w.note_mark(1)),
        w.p("Hidden by its style", style="Remark"),
        w.p("Page ", w.field_of("PAGE", result="7")),
        w.p(w.field_of("REF amount", result="150")),
        w.p(w.text_box("In a box")),
        merged,
        styles=w.style("Secret", rPr="<w:vanish/>") + w.style("Remark", based_on="Secret"),
        footnotes=w.note(1, "Cited") + w.note(2, "Unused"),
    )
    shown = ["Shown", "Page", "150", "In a box", "Top", "Cited"]
    assert read_word(content, Limits()).paragraphs == shown
