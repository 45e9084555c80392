"""What floats in a draft stays with the draft."""

from minutary.word import Frame
from tests.support import docx_writing as w
from tests.support.docx_reading import Document, find
from tests.word import layouts
from tests.word.layouts import AWKWARD, EMU, SUM, box, floating
from tests.word.merging import merge, written


def offsets(merged, axis):
    return [int(each) // EMU for each in merged.find(f".//wp:position{axis}/wp:posOffset/text()")]


def spacers(merged):
    return [int(each) for each in merged.find("w:p/w:pPr/w:spacing[@w:lineRule='exact']/@w:line")]


def test_floating_tables_and_frames_stand_in_the_text():
    merged = merge(AWKWARD["table on the page"], AWKWARD["frame on the page"])
    assert merged.find(".//w:tblpPr | .//w:framePr") == []
    assert merged.lines[1:-1] == ["Lend:", "A", SUM, "Lend:", SUM]


def test_a_floating_table_does_not_fuse_with_the_one_beside_it():
    aside = layouts.table([2000], "A", before='<w:tblpPr w:vertAnchor="text"/>')
    merged = merge(w.word_file(aside, layouts.table([2000], "B")))
    assert merged.find("w:tbl[following-sibling::*[1][self::w:tbl]]") == []


def test_a_drop_cap_stays():
    merged = merge(w.word_file(w.p("A", props='<w:framePr w:dropCap="drop" w:lines="2"/>'), "nd"))
    assert merged.find(".//w:framePr/@w:dropCap") == ["drop"]


def test_a_shape_that_is_alone_in_its_paragraph_leaves_the_page_for_the_line():
    merged = merge(w.word_file("Text", w.p(floating(box("A", 3000, 900), 600, 600))))
    assert (len(merged.find(".//wp:inline")), merged.find(".//wp:anchor")) == (1, [])
    assert merge(AWKWARD["old box on the page"]).find(".//v:rect/@style") == [
        "width:150pt;height:40pt"
    ]


def test_a_shape_on_the_page_goes_under_the_text_of_its_paragraph():
    merged = merge(AWKWARD["box on the page"])
    assert merged.find(".//wp:positionV/@relativeFrom") == ["paragraph"]
    assert 240 <= offsets(merged, "V")[0] <= 480
    assert 900 < spacers(merged)[0] < 1200
    assert merged.paragraph_property("Lend:", "keepNext") == "1"


def test_a_logo_above_the_margin_gets_a_line_above_its_paragraph():
    merged = merge(w.word_file(w.p(floating(box("Logo", 3000, 900), 600, 300), "Text")))
    assert [len(find(each, ".//wp:inline")) for each in merged.find("w:p")] == [0, 1, 0, 0]
    assert merged.lines[1:-1] == ["Logo", "Text"]


def test_the_shapes_of_a_diagram_keep_their_places_among_themselves():
    shapes = floating(box("A", 2000, 900), 2440, 5000), floating(box("B", 2000, 900), 6440, 7000)
    merged = merge(w.word_file("Before", *map(w.p, shapes), "After"))
    assert (offsets(merged, "H"), offsets(merged, "V")) == ([1000, 5000], [0, 2000])
    (height,) = spacers(merged)
    assert 2900 <= height < 3000


def test_a_draft_gets_room_for_a_shape_that_reaches_past_its_ends():
    shape = floating(box("A", 2000, 3000), 0, -1000, "column", "paragraph")
    merged = merge(w.word_file(w.p("Text", shape)))
    above, below = spacers(merged)
    assert (above, offsets(merged, "V")) == (1000, [-1000])
    assert 1700 < below < 2000


def test_a_block_template_keeps_what_its_author_placed_on_the_page():
    block = Frame.open(w.word_file(w.p(floating(box("Stamp", 2000, 900), 9800, 15500))))
    merged = Document(written([block.fragment({}, {})]))
    assert (offsets(merged, "H"), offsets(merged, "V")) == ([9800], [15500])


def test_a_shape_amid_enough_text_is_left_as_it_is():
    shape = floating(box("A", 2000, 1000), 500, 100, "column", "paragraph")
    merged = merge(w.word_file(w.p("Text", shape), *["More"] * 8))
    assert (offsets(merged, "H"), offsets(merged, "V"), spacers(merged)) == ([500], [100], [])
