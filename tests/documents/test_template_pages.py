"""The built-in templates, after a change of paper or margins."""

import re

import pytest

from minutary.documents.builtin import builtin_template
from tests.documents.builders import generate, meeting_of, packed, parts, question, templates_of
from tests.support.docx_reading import Document, find
from tests.support.pdfs import pdf_text, to_pdfs

CONTEXT_TYPES = {"A5": (8391, 1134), "wide margins": (11906, 2268), "landscape": (16838, 1134)}
MEETING = meeting_of(question(actions=[{"text": "Sign it", "due": "2026-05-01"}]))


def on_page(name, width, margin, fixed_tables=False):
    """With `fixed_tables`, its tables are as wide as an A4 page's text, as in release 1.0.0."""
    entries = parts(builtin_template(name, "ru"))
    xml = entries["word/document.xml"].decode().replace('w:w="11906"', f'w:w="{width}"')
    xml = re.sub(r'w:(left|right)="\d+"', rf'w:\1="{margin}"', xml)
    if fixed_tables:
        share = re.compile(r'w:w="(\d+)" w:type="pct"')
        xml = share.sub(lambda m: f'w:w="{int(m[1]) * 9638 // 5000}" w:type="dxa"', xml)
    return packed(entries | {"word/document.xml": xml})


def made_on(page, fixed_tables=False):
    templates = {
        name: on_page(name, *CONTEXT_TYPES[page], fixed_tables) for name in ("protocol", "extract")
    }
    return generate(MEETING, templates=templates_of(**templates))


@pytest.mark.parametrize("fixed_tables", [False, True])
@pytest.mark.parametrize("page", CONTEXT_TYPES)
def test_tables_and_signature_lines_take_the_width_of_the_text(page, fixed_tables):
    width = CONTEXT_TYPES[page][0] - 2 * CONTEXT_TYPES[page][1]
    made = made_on(page, fixed_tables)
    for document in map(Document, (made.protocol, made.extracts["1"])):
        grids = [sum(map(int, find(g, "w:gridCol/@w:w"))) for g in document.find(".//w:tblGrid")]
        fixed = [int(each) for each in document.find(".//w:tblW[@w:type='dxa']/@w:w")]
        assert grids
        assert bool(fixed) == fixed_tables
        assert all(width - 5 <= each <= width for each in grids + fixed)
        stops = {int(each) for each in document.find(".//w:tabs/w:tab[@w:val='left']/@w:pos")}
        assert {round(stop / width, 2) for stop in stops} == {0.42, 0.71}


def test_a_table_that_was_resized_keeps_its_width():
    entries = parts(on_page("protocol", *CONTEXT_TYPES["landscape"]))
    xml = entries["word/document.xml"].replace(b'"5000" w:type="pct"', b'"7000" w:type="dxa"')
    made = generate(
        MEETING, templates=templates_of(protocol=packed(entries | {"word/document.xml": xml}))
    )
    assert Document(made.protocol).find(".//w:tblW/@w:w") == ["7000", "7000"]


@pytest.mark.programs
def test_on_small_paper_a_signature_stays_on_one_line_and_a_table_on_the_page(tmp_path):
    text = pdf_text(to_pdfs(tmp_path, a5=made_on("A5").protocol).pdfs["a5"].read_bytes())
    assert re.search(r"^Председатель +_+ +А\.С\. Орлова$", text, re.MULTILINE)
    assert re.search(r"Sign it +— +1 мая", text)
