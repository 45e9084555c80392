import pytest

from minutary.word import BODY, Frame
from tests.support import docx_writing as w
from tests.support.docx_reading import find
from tests.word.merging import SLOTS, merge

COLUMNS = '<w:cols w:num="2"/>'


def pages(merged, *texts):
    """Whether the pages of each text are wide, and how many columns they have."""
    sections = [merged.section(text) for text in texts]
    wide = [find(each, "number(w:pgSz/@w:w) > number(w:pgSz/@w:h)") for each in sections]
    columns = [int(find(each, "string(w:cols/@w:num)") or 1) for each in sections]
    return list(zip(wide, columns, strict=True))


def ending(text, section):
    return w.p(text, props=f"<w:sectPr>{section}</w:sectPr>")


@pytest.mark.parametrize(
    ("section", "own"), [(w.LANDSCAPE, (True, 1)), (w.PORTRAIT + COLUMNS, (False, 2))]
)
def test_a_drafts_last_section_is_kept_without_changing_the_pages_around(section, own):
    merged = merge(w.word_file("Own", section=section), w.word_file("Next"))
    upright = (False, 1)
    assert pages(merged, "Opening", "Own", "Next", "Closing") == [upright, own, upright, upright]


def test_a_landscape_section_in_the_middle_is_kept():
    merged = merge(w.word_file(ending("One", w.PORTRAIT), ending("Two", w.LANDSCAPE), "Three"))
    assert pages(merged, "One", "Two", "Three") == [(False, 1), (True, 1), (False, 1)]


def test_columns_start_and_end_on_the_same_page():
    merged = merge(w.word_file("Own", section=w.PORTRAIT + COLUMNS))
    starts = [find(merged.section(text), "string(w:type/@w:val)") for text in ("Own", "Closing")]
    assert starts == ["continuous", "continuous"]


def test_a_draft_on_other_upright_paper_takes_the_templates_pages():
    merged = merge(w.word_file("Letter", section='<w:pgSz w:w="12240" w:h="15840"/>'))
    assert merged.find(".//w:pgSz/@w:w") == ["11906"]


def test_the_templates_header_runs_throughout_with_one_title_page():
    header = '<w:headerReference w:type="default" r:id="rOwn"/>'
    draft = w.word_file(
        ending("One", header + w.LANDSCAPE),
        "Two",
        section=header + w.PORTRAIT,
        links={"rOwn": w.word_part("header", "hdr", w.p("The department's header"))},
    )
    merged = merge(draft)
    sections = merged.find(".//w:sectPr")
    assert {find(each, "string(w:headerReference/@r:id)") for each in sections} == {"rHead"}
    assert [each for each in sections if find(each, "w:titlePg")] == sections[:1]
    assert not merged.holds("department")


def test_tables_at_the_edges_of_drafts_fuse_with_no_other():
    frame = Frame.open(w.word_file(w.table(["Above"]), SLOTS, w.table(["Below"]), "End"))
    merged = merge(w.word_file(w.table(["One"])), w.word_file(w.table(["Two"])), frame=frame)
    assert len(merged.find("w:tbl")) == 4
    assert merged.find("w:tbl[following-sibling::*[1][self::w:tbl]]") == []


def test_in_a_cell_a_draft_ends_with_a_paragraph_and_breaks_no_section():
    frame = Frame.open(w.word_file(w.table([SLOTS]), "End"))
    assert SLOTS in frame.stories[BODY]
    merged = merge(w.word_file(w.table(["Inner"]), section=w.LANDSCAPE), frame=frame)
    assert merged.find("name(w:tbl/w:tr/w:tc/*[last()])") == "w:p"
    assert len(merged.find(".//w:sectPr")) == 1
