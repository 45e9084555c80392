"""Notes, pictures and objects: each comes with its own parts, under ids of its own."""

from uuid import UUID

import pytest

from minutary.word import Frame
from tests.support import docx_writing as w
from tests.support.docx_reading import find
from tests.word import drafts
from tests.word.drafts import BLUE, RED
from tests.word.merging import FRAME, SLOTS, carried, merge, warnings


def both(make):
    return merge(make(RED), make(BLUE))


@pytest.mark.parametrize("kind", ["footnote", "endnote"])
def test_notes_keep_their_text_links_and_pictures(kind):
    merged, part = both(drafts.with_notes), f"word/{kind}s.xml"
    assert merged.notes(kind) == [f"red {kind}", f"blue {kind}"]
    addresses = [f"https://example.org/{mark}/{kind}?a=1&b=2" for mark in (RED, BLUE)]
    assert merged.targets("//w:hyperlink/@r:id", part) == addresses
    assert merged.files("//@r:embed", part) == [w.png(RED), w.png(BLUE)]
    assert not merged.holds("Unused")


def test_a_note_that_is_missing_is_reported_and_finds_no_other():
    draft = w.word_file(w.p("Text", w.note_mark(1)))
    assert merge(drafts.with_notes(RED), draft).notes() == ["red footnote"]
    assert warnings(draft) == ["CONTENT_MISSING"]


def test_pictures_of_one_name_keep_their_own_content():
    assert both(drafts.with_picture).files("//@r:embed") == [w.png(RED), w.png(BLUE)]


def test_equal_pictures_are_stored_once():
    merged = merge(drafts.with_picture(RED), drafts.with_picture(RED))
    first, second = merged.targets("//@r:embed")
    assert first == second


def test_a_picture_that_is_missing_is_reported_and_finds_no_other():
    draft = w.word_file(w.p(w.picture("rHead")))
    assert merge(draft).find(".//@r:embed") == []
    assert warnings(draft) == ["CONTENT_MISSING"]


def test_repeated_ids_become_unique():
    paragraph = w.p(w.bookmarked("here", "Text"), w.picture(), w.control(w.r("Chosen")))
    paragraph = paragraph.replace("<w:p>", '<w:p w14:paraId="00000001">')
    draft = w.word_file(paragraph, paragraph, links={"rPicture": w.image(RED)})
    merged = merge(draft, draft)
    assert len({*merged.find(".//wp:docPr/@id")}) == 4
    assert len({*merged.find(".//w:sdtPr/w:id/@w:val")}) == 4
    assert merged.find(".//w:bookmarkStart/@w:name") == ["here", "here_2"]


def test_text_boxes_keep_their_text_and_look_for_new_and_old_readers():
    merged = both(drafts.with_text_box)
    for branch in ("Choice", "Fallback"):
        assert merged.find(f".//mc:{branch}//w:t/text()") == ["red in a box", "blue in a box"]
    assert merged.run_property("blue in a box", "rFonts", "ascii") == BLUE


def test_each_chart_keeps_its_workbook_and_its_theme():
    books = {mark: drafts.workbook(mark) for mark in (RED, BLUE)}
    merged = both(lambda mark: drafts.with_chart(mark, w.Related("package", "b.xlsx", books[mark])))
    for mark, chart in zip(books, merged.targets("//c:chart/@r:id"), strict=True):
        assert merged.files("//c:externalData/@r:id", chart) == [books[mark]]
        theme = merged.related("themeOverride", chart)
        assert find(theme, ".//a:minorFont/a:latin/@typeface") == [f"{mark} font"]


def test_a_charts_colours_are_written_out_for_readers_that_ignore_its_theme():
    merged = merge(drafts.with_chart(RED))
    (chart,) = map(merged.xml, merged.targets("//c:chart/@r:id"))
    assert find(chart, "c:spPr/a:solidFill/a:srgbClr/@val") == ["AA0000"]


def test_only_a_template_without_a_theme_takes_the_first_charts():
    def font(frame):
        merged = merge(drafts.with_chart(RED), drafts.with_chart(BLUE), frame=frame)
        return find(merged.related("theme"), "a:themeElements//a:minorFont/a:latin/@typeface")

    assert font(Frame.open(w.word_file(SLOTS))) == ["red font"]
    assert font(FRAME) == ["Verdana"]


def test_smartart_keeps_its_themes_font():
    merged = merge(drafts.with_two_diagrams(RED))
    model = merged.xml(merged.targets("//@r:dm")[0])
    assert find(model, "//a:r/a:rPr/a:latin/@typeface") == ["red font"]


def test_each_smartart_finds_its_own_drawing():
    merged, pairs = both(drafts.with_two_diagrams), []
    for model in map(merged.xml, merged.targets("//@r:dm")):
        drawing = merged.xml(merged.links()[find(model, "string(//@relId)")][1])
        pairs.append(find(model, "//@phldrT") + find(drawing, "//@name"))
    assert pairs == [[name, name] for name in ("red 1", "red 2", "blue 1", "blue 2")]


def test_each_embedded_object_keeps_its_data_and_its_shape():
    merged = both(drafts.with_two_objects)
    assert merged.files("//o:OLEObject/@r:id") == [b"red 1", b"red 2", b"blue 1", b"blue 2"]
    assert merged.find(".//o:OLEObject/@ShapeID") == merged.find(".//v:shape/@id")


def test_controls_and_signature_lines_of_two_drafts_are_told_apart():
    merged = both(drafts.with_check_box_and_signature_line)
    assert merged.find(".//w:control/@w:name") == ["Agreed", "Agreed_2"]
    assert merged.find(".//o:signatureline/@o:suggestedsigner") == [RED, BLUE]
    assert len({UUID(each) for each in merged.find(".//o:signatureline/@id")}) == 2


def test_a_control_gets_its_own_name_in_a_draft_without_vml_shapes():
    draft = w.word_file(w.p("Tick", '<w:r><w:object><w:control w:name="Agreed"/></w:object></w:r>'))
    assert merge(draft, draft).find(".//w:control/@w:name") == ["Agreed", "Agreed_2"]


def test_a_part_of_an_unknown_kind_comes_with_all_that_it_relates_to():
    inner = w.Related("urn:new/texture", "skin.dat", b"\0\1\2", "application/x-texture")
    model = w.Related("urn:new/model", "models/a.glb", b"\0glTF", "model/gltf", {"rSkin": inner})
    graphic = w.drawing("a", '<new:model xmlns:new="urn:new" r:embed="rModel"/>')
    merged = merge(w.word_file(w.p(f"<w:r>{graphic}</w:r>"), links={"rModel": model}))
    (name,) = merged.targets("//@r:embed")
    assert merged.parts[name] == b"\0glTF"
    assert merged.parts[merged.links(name)["rSkin"][1]] == b"\0\1\2"


def test_an_equation_alone_is_a_draft():
    fraction = "<m:f><m:num><m:r><m:t>a</m:t></m:r></m:num><m:den/></m:f>"
    merged = merge(w.word_file(w.p(f"<m:oMath>{fraction}</m:oMath>")))
    assert merged.find(".//m:oMath/m:f/m:num//m:t/text()") == ["a"]


def test_a_bound_control_keeps_the_text_that_it_shows():
    """Still bound, it would show the protocol's title, or another draft's data."""
    binding = '<w:dataBinding w:xpath="/title" w:storeItemID="{6C3C8BC8}"/><w:text/>'
    data = w.Related("customXml", "../customXml/item1.xml", "<title>Stored data</title>")
    draft = w.word_file(w.p(w.control(w.r("Loan 17"), binding)), links={"rData": data})
    merged = merge(draft)
    assert merged.find(".//w:sdt[w:sdtPr/w:text]//w:t/text()") == ["Loan 17"]
    assert not merged.find(".//w:dataBinding")
    assert not merged.holds("Stored data")


def test_template_syntax_is_plain_text():
    text = '{{ meeting.number }} {% if x %} {# <w:p> & "more"'
    merged = merge(w.word_file(w.p(text, w.note_mark(1)), footnotes=w.note(1, text)))
    assert (merged.lines[1], merged.notes()) == (text, [text])


def test_a_draft_cannot_hold_a_slot():
    assert carried(w.word_file("Text", '<minutarySlot name="30"/>')) == ["Text"]


def test_hidden_text_stays_hidden_with_a_warning():
    direct = w.word_file(w.p("Shown", w.r("Aside", "<w:vanish/>")))
    styled = w.word_file(w.p("Aside", style="Hid"), styles=w.style("Hid", rPr="<w:vanish/>"))
    for draft in (direct, styled):
        assert merge(draft).run_property("Aside", "vanish") == "1"
        assert warnings(draft) == ["HIDDEN_TEXT"]


@pytest.mark.parametrize("make", drafts.HARDEST)
def test_an_ordinary_draft_gets_no_warning(make):
    assert warnings(make(RED)) == []
