from tests.support import docx_writing as w
from tests.word import drafts
from tests.word.drafts import BLUE, RED
from tests.word.merging import carried, merge

ONE_LIST = w.list_definition() + w.list_of()


def labels(*files):
    return [line.split()[0] for line in carried(*files)]


def test_a_list_counts_on_from_neither_the_template_nor_the_draft_before():
    draft = w.word_file(w.item("a"), w.item("b", level=1), w.item("c"), numbering=ONE_LIST)
    assert carried(draft, draft) == ["1. a", "1.1. b", "2. c"] * 2


def test_a_list_keeps_its_restart():
    draft = drafts.with_restarted_list(RED)
    assert labels(draft, draft) == ["1.", "1.1.", "2.", "1.", "2."] * 2


def test_lists_that_share_a_definition_go_on_counting_together():
    numbering = w.list_definition(start=5) + w.list_of(1) + w.list_of(2)
    draft = w.word_file(w.item("a", 1), w.item("b", 2), numbering=numbering)
    assert carried(draft, draft) == ["5. a", "6. b"] * 2


def test_heading_numbers_start_again_in_each_draft():
    draft = drafts.with_numbered_headings(RED)
    assert labels(draft, draft) == ["1.", "1.1.", "2.", "2.1."] * 2


def test_each_level_stays_linked_to_its_own_drafts_heading_style():
    merged = merge(drafts.with_numbered_headings(RED), drafts.with_numbered_headings(BLUE))
    linked = merged.numbering.xpath("//*[local-name()='pStyle']/@*")
    assert linked == list(dict.fromkeys(merged.find(".//w:pStyle/@w:val")))
    assert len(linked) == 4


def test_a_style_based_on_a_numbered_one_counts_with_it():
    styles = w.style("Point", pPr=w.in_list()) + w.style("Bold", based_on="Point", rPr="<w:b/>")
    blocks = w.p("a", style="Point"), w.p("b", style="Bold")
    draft = w.word_file(*blocks, styles=styles, numbering=ONE_LIST)
    assert carried(draft, draft) == ["1. a", "2. b"] * 2


def test_a_list_style_gives_its_levels_to_each_draft_apart():
    borrower = f'<w:abstractNum w:abstractNumId="1">{w.val("numStyleLink", "Law")}</w:abstractNum>'
    owner = w.list_definition(start=3, head=w.val("styleLink", "Law"))
    draft = w.word_file(
        w.item("a", 2),
        w.item("b", 2, level=1),
        styles=w.style("Law", kind="numbering", pPr=w.in_list(1)),
        numbering=owner + borrower + w.list_of(1, 0) + w.list_of(2, 1),
    )
    assert carried(draft, draft) == ["3. a", "3.1. b"] * 2


def test_an_item_of_a_list_that_is_not_there_joins_no_other_list():
    assert carried(w.word_file(w.item("a"))) == ["a"]


def test_a_paragraph_can_still_leave_its_styles_list():
    blocks = w.p("a", style="Point"), w.p("b", style="Point", props=w.in_list(0))
    draft = w.word_file(*blocks, styles=w.style("Point", pPr=w.in_list()), numbering=ONE_LIST)
    assert carried(draft) == ["1. a", "b"]


def test_each_picture_bullet_keeps_its_picture():
    merged = merge(drafts.with_picture_bullet(RED), drafts.with_picture_bullet(BLUE))
    used = "//w:numPicBullet[@w:numPicBulletId=(//w:lvlPicBulletId)[{}]/@w:val]//@r:id"
    pictures = [merged.files(used.format(at), "word/numbering.xml") for at in (1, 2)]
    assert pictures == [[w.png(RED)], [w.png(BLUE)]]


def test_lists_that_the_text_does_not_use_stay_behind():
    unused = w.list_definition(1).replace("%1.", "Unused %1.") + w.list_definition()
    merged = merge(w.word_file(w.item("a"), numbering=unused + w.list_of() + w.list_of(2, 1)))
    assert not merged.holds("Unused")
