"""What fitted a draft's page fits the template's."""

from io import BytesIO

import pytest

from minutary.word import BODY, Draft, Frame, slot
from tests.support import docx_writing as w
from tests.support.docx_reading import Document, find
from tests.word import layouts
from tests.word.layouts import A3, EMU, LINKS, NARROW_MARGINS, SUM, TAB
from tests.word.merging import LIMITS, SLOTS, merge

WIDTH, HEIGHT = 9000, 14570
PAGE = layouts.page(left=1701, right=1205)
FRAME = Frame.open(w.word_file("Opening", SLOTS, "Closing", section=PAGE))


def fitted(*blocks, section=NARROW_MARGINS, frame=FRAME, **parts):
    return merge(w.word_file(*blocks, section=section, links=LINKS, **parts), frame=frame)


def numbers(merged, path):
    return [int(each) for each in merged.find(path)]


def size(merged):
    return [each // EMU for each in numbers(merged, "(.//wp:extent)[1]/@*")]


def test_a_wide_table_keeps_the_proportions_of_its_columns():
    merged = fitted(layouts.table([2000, 8000], "AB"))
    assert numbers(merged, ".//w:gridCol/@w:w") == numbers(merged, ".//w:tcW/@w:w") == [1800, 7200]
    assert numbers(merged, ".//w:tblW/@w:w") == [WIDTH]


def test_a_table_that_fits_is_left_alone_though_its_padding_sticks_out():
    indent = '<w:tblInd w:w="-108" w:type="dxa"/>'
    merged = fitted(layouts.table([4608, 4608], "AB", after=indent))
    assert numbers(merged, ".//w:gridCol/@w:w | .//w:tblInd/@w:w") == [-108, 4608, 4608]


@pytest.mark.parametrize(("indent", "kept"), [(4000, 3000), (-1500, 0)])
def test_a_table_gives_up_its_indent_before_its_width(indent, kept):
    merged = fitted(layouts.table([6000], "A", after=f'<w:tblInd w:w="{indent}" w:type="dxa"/>'))
    assert numbers(merged, ".//w:tblInd/@w:w | .//w:gridCol/@w:w") == [kept, 6000]


@pytest.mark.parametrize("share", ["6000", "120%"])
def test_a_table_is_at_most_all_of_the_column(share):
    table = layouts.table([3000, 3000], "AB").replace(
        '"6000" w:type="dxa"', f'"{share}" w:type="pct"'
    )
    assert numbers(fitted(table), ".//w:tblW/@w:w") == [5000]


def test_what_is_in_a_narrowed_cell_fits_the_cell():
    inner = layouts.table([8700], "B") + w.p(layouts.picture(8700, 870))
    merged = fitted(layouts.table([6000, 9000], ["A", inner]), section=A3)
    assert numbers(merged, ".//w:gridCol/@w:w") == [3600, 5400, 5184]
    assert size(merged) == [5184, 518]


def test_letters_are_condensed_only_where_a_figure_would_break():
    exact = '<w:trHeight w:val="300" w:hRule="exact"/>'
    tight = fitted(layouts.table([1500] * 7, [*"ABCDEF", SUM], row=exact))
    assert tight.run_property(SUM, "w") == "83"
    assert tight.find(".//w:trHeight/@w:hRule") == ["atLeast"]
    assert fitted(layouts.table([5250] * 2, ["A", SUM])).run_property(SUM, "w") is None


@pytest.mark.parametrize(
    ("drawn", "shown"),
    [((10000, 5000), [WIDTH, 4500]), ((4000, 2 * (HEIGHT - 240)), [2000, HEIGHT - 240])],
    ids=["wide", "tall"],
)
def test_a_picture_shrinks_in_proportion(drawn, shown):
    merged = fitted(w.p(layouts.picture(*drawn)), section=A3)
    assert size(merged) == shown
    assert [each // EMU for each in numbers(merged, ".//a:ext/@*")] == shown


def test_a_picture_leaves_room_for_its_paragraphs_indent():
    paragraph = w.p(layouts.picture(8800, 880), props='<w:ind w:left="1000"/>')
    assert size(fitted(paragraph)) == [8000, 800]


def test_a_text_box_keeps_its_height_and_its_lines():
    text = "word " * 30
    merged = fitted(w.p(layouts.box(text, 10000, 900)))
    assert (size(merged), merged.run_property(text, "w")) == ([WIDTH, 900], "90")


def test_an_old_shape_shrinks_too():
    merged = fitted(w.p('<w:r><w:pict><v:rect style="width:7.5in;height:60pt"/></w:pict></w:r>'))
    assert merged.find(".//v:rect/@style") == ["width:450pt;height:50pt"]


@pytest.mark.parametrize("in_style", [False, True])
def test_tab_stops_keep_their_share_of_the_line(in_style):
    stops = layouts.stops(567, 5386, 10772)
    merged = fitted(
        w.p("A", TAB, "B", style="Line", props="" if in_style else stops),
        styles=w.style("Line", pPr=stops if in_style else ""),
    )
    assert numbers(merged, ".//w:tabs/*[@w:val='right']/@w:pos") == [567, 4500, WIDTH]
    assert numbers(merged, ".//w:tabs/*[@w:val='clear']/@w:pos") == [5386, 10772]


@pytest.mark.parametrize(
    ("indents", "side", "kept"),
    [
        ('w:left="720"', "left", 720),
        ('w:left="12000"', "left", 6877),
        ('w:right="-2000"', "right", 0),
        ('w:left="-900" w:hanging="900"', "left", -517),
    ],
)
def test_an_indent_changes_only_if_its_text_would_have_no_room(indents, side, kept):
    styles = w.style("Aside", pPr=f"<w:ind {indents}/>")
    merged = fitted(w.p("Text", style="Aside"), styles=styles, section=A3)
    assert int(merged.paragraph_property("Text", "ind", side)) == kept


def test_each_section_is_fitted_to_its_own_page():
    landscape = layouts.page(16838, 11906)
    ending = f'<w:ind w:right="-5000"/><w:sectPr>{landscape}</w:sectPr>'
    wide = layouts.table([15000], "A")
    merged = fitted(wide, w.p("End", props=ending), wide, section=A3)
    assert numbers(merged, ".//w:gridCol/@w:w") == [15000, WIDTH]
    assert find(merged.section("End"), "string(w:pgSz/@w:w)") == "16838"


def test_columns_of_unequal_width_fit():
    columns = '<w:col w:w="2000" w:space="1000"/><w:col w:w="7000"/>'
    merged = fitted("Text", section=f'{A3}<w:cols w:num="2" w:equalWidth="0">{columns}</w:cols>')
    assert numbers(merged, ".//w:col/@*") == [1800, 900, 6300]


def test_a_table_in_a_note_fits():
    merged = fitted(w.p("A", w.note_mark(1)), footnotes=w.note(1, layouts.table([10000], "B")))
    assert find(merged.related("footnotes"), ".//w:gridCol/@w:w") == [str(WIDTH)]


def test_a_draft_fits_the_templates_cell():
    frame = Frame.open(w.word_file(layouts.table([3000, 6000], ["A", SLOTS]), "End", section=PAGE))
    merged = fitted(layouts.table([8000], "B"), frame=frame)
    assert numbers(merged, ".//w:tc//w:gridCol/@w:w") == [5784]


@pytest.mark.parametrize(("right", "width"), [(1205, 9000), (3205, 7000)])
def test_one_stored_block_fits_each_page_that_it_is_printed_on(right, width):
    draft = Draft.open(w.word_file(layouts.table([10000], "A"), section=A3), LIMITS).fragment()
    block = FRAME.fragment({BODY: FRAME.stories[BODY].replace(SLOTS, slot("a"))}, {"a": draft})
    frame = Frame.open(w.word_file(SLOTS, section=layouts.page(left=1701, right=right)))
    out = BytesIO()
    stories = {BODY: frame.stories[BODY].replace(SLOTS, slot("b"))}
    frame.write(stories, {"b": block.from_bytes(block.to_bytes())}, out)
    assert numbers(Document(out.getvalue()), ".//w:gridCol/@w:w") == [width]
