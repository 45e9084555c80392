"""Breaks and empty paragraphs at the ends of a draft."""

import pytest

from tests.support import docx_writing as w
from tests.support.docx_reading import find, text_of
from tests.word.layouts import PAGE_BREAK
from tests.word.merging import carried, merge

NEW_SECTION = w.p(props=f"<w:sectPr>{w.PORTRAIT}</w:sectPr>")


@pytest.mark.parametrize(
    "blocks",
    [
        (w.p(PAGE_BREAK), w.p(), "Text", w.p(PAGE_BREAK), w.p(" "), w.p()),
        (w.p(PAGE_BREAK, "Text", PAGE_BREAK, "<w:r><w:br/></w:r>"),),
        (NEW_SECTION, "Text", NEW_SECTION, w.p()),
        (w.p("Text", props=f"<w:sectPr>{w.PORTRAIT}</w:sectPr>"), w.p()),
        (w.control(w.p() + w.p("Text") + w.p(PAGE_BREAK)),),
        ("Text", w.p(PAGE_BREAK, "\u200b")),
    ],
    ids=["alone", "around the text", "sections", "last section", "a control", "zero-width space"],
)
def test_nothing_parts_a_draft_from_the_text_around_it(blocks):
    merged = merge(w.word_file(*blocks))
    assert [text_of(each) for each in merged.find(".//w:p")] == ["Opening", "Text", "Closing"]
    assert merged.find(".//w:br | .//w:pPr/w:sectPr") == []


HIDDEN = w.r("Aside", "<w:vanish/>")
ON_A_NEW_PAGE = w.p(props="<w:pageBreakBefore/>")


@pytest.mark.parametrize(
    "blocks",
    [
        ("Text", w.p(PAGE_BREAK), w.table([w.p()]), w.p()),
        (w.p("Text", PAGE_BREAK), w.table([w.table([w.p()]) + w.p()])),
        ("Text", NEW_SECTION, w.table([ON_A_NEW_PAGE])),
        (w.table([w.p()]), w.p(PAGE_BREAK), "Text"),
        ("Text", w.p(PAGE_BREAK), w.p(HIDDEN)),
        ("Text", w.p(PAGE_BREAK, "Aside", style="Hid")),
        (w.p(HIDDEN, PAGE_BREAK, "Text", PAGE_BREAK, HIDDEN),),
    ],
)
def test_an_empty_table_and_hidden_text_stay_but_shelter_no_break(blocks):
    merged = merge(w.word_file(*blocks, styles=w.style("Hid", rPr="<w:vanish/>")))
    assert merged.find(".//w:br | .//w:pPr/w:sectPr | .//w:pageBreakBefore[not(@w:val)]") == []
    given = "".join(blocks)
    assert len(merged.find(".//w:tbl")) == given.count("<w:tbl>")
    assert len(merged.find(".//w:t[. = 'Aside']")) == given.count("Aside")


def test_an_empty_table_does_not_fuse_with_the_one_before_it():
    merged = merge(w.word_file(w.table(["Text"]), w.p(PAGE_BREAK), w.p(), w.table([w.p()])))
    assert len(merged.find("w:tbl/following-sibling::w:p/following-sibling::w:tbl")) == 1
    assert merged.find(".//w:br") == []


def test_a_break_before_a_table_with_text_stays():
    merged = merge(w.word_file("Text", w.p(PAGE_BREAK), w.table([w.p(), "Appendix"])))
    assert len(merged.find(".//w:br")) == 1


def test_only_the_first_paragraph_loses_its_styles_page_break():
    styles = w.style("Chapter", pPr="<w:pageBreakBefore/>")
    blocks = w.p("One", style="Chapter"), w.p(PAGE_BREAK), w.p(), w.p("Two", style="Chapter")
    merged = merge(w.word_file(*blocks, styles=styles))
    assert [merged.paragraph_property(e, "pageBreakBefore") for e in ("One", "Two")] == ["0", "1"]
    assert (len(merged.find(".//w:br")), len(merged.find("w:p"))) == (1, 6)


def test_a_landscape_page_before_an_empty_section_stays_landscape():
    ending = w.p(props=f"<w:sectPr>{w.LANDSCAPE}</w:sectPr>")
    merged = merge(w.word_file("Wide", ending, w.p()))
    widths = [find(merged.section(each), "string(w:pgSz/@w:w)") for each in ("Wide", "Closing")]
    assert (widths, len(merged.find(".//w:sectPr"))) == (["16838", "11906"], 3)


def test_an_empty_list_item_still_counts():
    blocks = w.p(props=w.in_list()), w.item("Second")
    assert carried(w.word_file(*blocks, numbering=w.list_definition() + w.list_of())) == [
        "2. Second"
    ]


def test_a_bookmark_and_a_field_that_end_in_an_empty_paragraph_stay_whole():
    end = '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
    field = w.field_of("REF Terms", result="Text").removesuffix(end)
    start = '<w:bookmarkStart w:id="1" w:name="Terms"/>'
    merged = merge(w.word_file(w.p(start), w.p(field), w.p(end), w.p('<w:bookmarkEnd w:id="1"/>')))
    assert (merged.field_codes, merged.bookmarked("Terms")) == (["REF Terms"], "Text")
