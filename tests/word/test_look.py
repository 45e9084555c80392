import pytest

from minutary.word import Look
from tests.support import docx_writing as w
from tests.support.docx_reading import find
from tests.word import drafts
from tests.word.drafts import RED
from tests.word.merging import FRAME, merge


def test_a_draft_with_no_styles_looks_as_word_shows_such_a_file():
    merged = merge(w.word_file("Bare", styles=None))
    assert merged.run_property("Bare", "rFonts", "ascii") == "Times New Roman"
    assert merged.run_property("Bare", "sz") == "20"
    assert merged.run_property("Bare", "color") is None
    assert merged.paragraph_property("Bare", "spacing", "after") == "0"
    assert merged.paragraph_property("Bare", "jc") == "left"


def test_document_defaults_stay_with_their_own_draft():
    first = w.word_file("One", run_defaults=w.font("Georgia") + w.val("sz", 22))
    second = w.word_file("Two", paragraph_defaults='<w:spacing w:before="60"/>')
    merged = merge(first, second)
    fonts = [merged.run_property(text, "rFonts", "ascii") for text in ("One", "Two", "Closing")]
    assert fonts == ["Georgia", "Times New Roman", "Arial"]
    assert merged.run_property("One", "sz") == "22"
    assert merged.paragraph_property("Two", "spacing", "before") == "60"
    assert merged.paragraph_property("Two", "spacing", "line") == "240"


def test_one_style_id_can_mean_a_different_style_in_each_draft():
    def russian(text, name, size):
        styles = w.style("a", "Normal", default=True)
        styles += w.style("a3", name, based_on="a", rPr=w.val("sz", size))
        return w.word_file(w.p(text, style="a3"), styles=styles)

    merged = merge(russian("One", "Абзац списка", 18), russian("Two", "Подпись", 32))
    assert [merged.run_property(text, "sz") for text in ("One", "Two")] == ["18", "32"]


def test_a_heading_keeps_its_look_and_its_level_under_a_name_that_the_template_has():
    heading = w.style("Heading1", "heading 1", rPr=w.val("sz", 26))
    merged = merge(w.word_file(w.p("Terms", style="Heading1"), styles=heading))
    assert merged.run_property("Terms", "sz") == "26"
    assert merged.paragraph_property("Terms", "outlineLvl") == "0"
    assert find(merged.styles, "*[@w:styleId='Heading1']/w:rPr/w:sz/@w:val") == ["40"]


def test_a_style_that_a_draft_names_but_lacks_is_not_taken_from_the_template():
    merged = merge(w.word_file(w.p("Plain", style="Heading1")))
    assert merged.run_property("Plain", "sz") == "20"


def test_equal_styles_are_stored_once_whatever_their_ids():
    def draft(key):
        return w.word_file(w.p(key, style=key), styles=w.style(key, "Quote", rPr="<w:i/>"))

    assert len(merge(*map(draft, "abcdef")).styles) == len(merge(draft("a")).styles)


def test_character_styles_keep_their_ancestors():
    styles = w.style("Base", kind="character", rPr="<w:i/>")
    styles += w.style("Term", kind="character", based_on="Base", rPr=w.val("color", "AA0000"))
    merged = merge(w.word_file(w.p(w.r("Lien", w.val("rStyle", "Term"))), styles=styles))
    assert [merged.run_property("Lien", name) for name in ("i", "color")] == ["1", "AA0000"]


def test_styles_that_are_based_on_each_other_still_give_their_look():
    styles = w.style("A", based_on="B", rPr="<w:b/>") + w.style("B", based_on="A", rPr="<w:i/>")
    merged = merge(w.word_file(w.p("Loop", style="A"), styles=styles))
    assert [merged.run_property("Loop", name) for name in "bi"] == ["1", "1"]


def test_theme_fonts_and_colours_are_the_drafts_own():
    themed = '<w:color w:val="123456" w:themeColor="accent1"/>'
    shaded = '<w:shd w:val="clear" w:fill="auto" w:themeFill="accent1" w:themeFillShade="80"/>'
    merged = merge(
        w.word_file(
            w.p(w.r("Themed", themed), props=shaded),
            run_defaults='<w:rFonts w:asciiTheme="minorHAnsi" w:hAnsiTheme="minorHAnsi"/>',
            links={"rTheme": w.theme("Calibri", "FF0000")},
        )
    )
    assert merged.run_property("Themed", "rFonts", "ascii") == "Calibri"
    assert merged.run_property("Themed", "rFonts", "asciiTheme") is None
    assert merged.run_property("Themed", "color") == "FF0000"
    assert merged.paragraph_property("Themed", "shd", "fill") == "800000"
    assert not merged.find(".//@w:themeColor | .//@w:themeFill")


def test_a_shape_keeps_the_fill_and_the_line_that_its_theme_gave_it():
    colour = '<a:schemeClr val="accent1"/>'
    picks = f'<a:lnRef idx="1">{colour}</a:lnRef><a:fillRef idx="1">{colour}</a:fillRef>'
    shape = w.drawing("wps", f"<wps:wsp><wps:spPr/><wps:style>{picks}</wps:style></wps:wsp>")
    links = {"rTheme": w.theme("Calibri", "FF0000")}
    merged = merge(w.word_file(w.p(f"<w:r>{shape}</w:r>"), links=links))
    assert merged.find(".//wps:spPr/a:solidFill/a:srgbClr/@val") == ["FF0000"]
    assert merged.find(".//wps:spPr/a:ln/@w") == ["12700"]


def test_a_table_style_still_outranks_the_drafts_defaults():
    merged = merge(drafts.with_styled_table(RED))
    texts = "red cell", "red outside"
    assert [merged.run_property(each, "sz") for each in texts] == ["16", "22"]
    assert [merged.paragraph_property(each, "spacing", "after") for each in texts] == ["0", "160"]
    assert merged.paragraph_property("red cell", "spacing", "line") == "259"
    assert merged.run_property("red cell", "rFonts", "ascii") == "Georgia"


def test_a_table_style_keeps_the_format_of_its_first_row():
    style = merge(drafts.with_styled_table(RED)).table_style("red cell")[-1]
    assert find(style, "w:tblStylePr[@w:type='firstRow'][w:rPr/w:b]//@w:fill") == ["AA0000"]


@pytest.fixture(scope="module")
def restyled():
    own = w.font("Georgia") + "<w:b/>" + w.val("sz", 18)
    draft = w.word_file(
        w.p("Heading", style="H"),
        w.p(w.r("Bold", own), w.r("þ", w.font("Wingdings")), props='<w:spacing w:after="20"/>'),
        w.item("Item"),
        w.table([w.p(w.r("Cell", own))]),
        styles=w.style("H", "heading 2", rPr=w.val("sz", 36)),
        numbering=w.list_definition() + w.list_of(),
    )
    return merge(draft, look=FRAME.body_look)


def test_the_templates_look_is_that_of_its_body_text():
    assert FRAME.body_look == Look("Arial", 28, after=200, line=360)


def test_with_the_templates_look_body_text_takes_its_font_size_and_spacing(restyled):
    assert restyled.run_property("Bold", "rFonts", "ascii") == "Arial"
    assert restyled.run_property("Bold", "sz") == "28"
    assert restyled.paragraph_property("Bold", "spacing", "after") == "200"


def test_with_the_templates_look_emphasis_symbols_and_structure_stay(restyled):
    assert restyled.run_property("Bold", "b") == "1"
    assert restyled.run_property("þ", "rFonts", "ascii") == "Wingdings"
    assert [restyled.run_property(each, "sz") for each in ("Heading", "Cell")] == ["36", "18"]
    assert "1. Item" in restyled.lines
