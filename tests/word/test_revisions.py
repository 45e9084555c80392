import pytest

from tests.support import docx_writing as w
from tests.support.docx_reading import Document, find, text_of
from tests.support.outside_data import SHARED, needs_shared
from tests.word import drafts
from tests.word.drafts import RED
from tests.word.merging import carried, merge, refusal, warnings

GONE = f"<w:del {w.TRACKED}/>"
END_DELETED = f"<w:rPr>{GONE}</w:rPr>"
EDITED = w.word_file(w.p("Lend ", w.deleted("5"), w.inserted("7"), " million"))


def test_tracked_changes_are_accepted_with_a_warning():
    assert carried(EDITED) == ["Lend 7 million"]
    assert warnings(EDITED) == ["REVISIONS_ACCEPTED"]


@pytest.mark.parametrize(
    "draft",
    [EDITED, w.word_file(w.p("Text", w.note_mark(1)), footnotes=w.note(1, w.p(w.deleted("x"))))],
    ids=["in the body", "in a note"],
)
def test_tracked_changes_can_be_refused_instead(draft):
    assert "tracked changes" in refusal(draft, revisions="refuse").message


def test_the_grid_record_that_google_docs_leaves_is_no_tracked_change():
    record = '<w:tblGridChange w:id="0"><w:tblGrid/></w:tblGridChange></w:tblGrid>'
    draft = w.word_file(w.table(["Cell"]).replace("</w:tblGrid>", record))
    assert warnings(draft) == []
    assert not merge(draft).holds("tblGridChange")


def test_a_deleted_paragraph_end_joins_two_paragraphs():
    draft = w.word_file(w.p("One ", props=END_DELETED), w.p("two"), "Three")
    assert carried(draft) == ["One two", "Three"]


def test_several_paragraphs_join_in_order_and_take_the_last_ones_format():
    joined = (w.p(*runs, props=END_DELETED) for runs in ("ab", "cd"))
    merged = merge(w.word_file(*joined, w.p("e", props=w.val("jc", "right"))))
    assert (merged.lines[1], merged.paragraph_property("a", "jc")) == ("abcde", "right")


def test_a_deleted_item_takes_no_number():
    gone = w.p(w.deleted("b"), props=w.in_list() + END_DELETED)
    draft = w.word_file(w.item("a"), gone, w.item("c"), numbering=w.list_definition() + w.list_of())
    assert carried(draft) == ["1. a", "2. c"]


def test_moved_text_stands_in_its_new_place_only():
    moved = (f"<w:{tag} {w.TRACKED}>{w.r('moved')}</w:{tag}>" for tag in ("moveFrom", "moveTo"))
    assert carried(w.word_file(w.p(next(moved), "stays ", next(moved)))) == ["stays moved"]


def test_a_moved_item_leaves_no_number_behind():
    moved = f"<w:moveFrom {w.TRACKED}"
    old = w.p(f"{moved}>{w.r('b')}</w:moveFrom>", props=f"{w.in_list()}<w:rPr>{moved}/></w:rPr>")
    draft = w.word_file(old, w.item("a"), w.item("b"), numbering=w.list_definition() + w.list_of())
    assert carried(draft) == ["1. a", "2. b"]


def test_changed_formatting_is_the_new_formatting():
    change = f"<w:i/><w:rPrChange {w.TRACKED}><w:rPr><w:b/></w:rPr></w:rPrChange>"
    merged = merge(w.word_file(w.p(w.r("Text", change))))
    assert [merged.run_property("Text", name) for name in "ib"] == ["1", None]


def test_a_deleted_content_control_leaves_only_its_text():
    start = f"<w:customXmlDelRangeStart {w.TRACKED}/>"
    control = w.control(
        '<w:customXmlDelRangeEnd w:id="900"/>' + w.r("Kept"), w.val("tag", "SECRET")
    )
    merged = merge(w.word_file(w.p(start, control)))
    assert merged.lines[1] == "Kept"
    assert not merged.holds("SECRET")


def test_what_was_deleted_and_who_did_it_survive_nowhere_in_the_package():
    def gone(*runs):
        return f"<w:del {w.TRACKED}>{''.join(runs)}</w:del>"

    code = "<w:r><w:delInstrText>REF SECRET</w:delInstrText></w:r>"
    old_style = f"<w:rPrChange {w.TRACKED}><w:rPr>{w.font('SECRET')}</w:rPr></w:rPrChange>"
    draft = w.word_file(
        w.p("Kept", w.deleted("SECRET"), w.note_mark(1), style="Edited"),
        w.p(gone(w.note_mark(2), w.picture(), code), w.text_box(w.p(w.deleted("SECRET")))),
        w.p(f'<w:hyperlink r:id="rLink">{w.deleted("link")}</w:hyperlink>'),
        w.p(f'<w:fldSimple w:instr="QUOTE SECRET">{w.deleted("field")}</w:fldSimple>'),
        w.table(["SECRET"], ["Row"]).replace("<w:tr>", f"<w:tr><w:trPr>{GONE}</w:trPr>", 1),
        styles=w.style("Edited", rPr=old_style),
        footnotes=w.note(1, w.p("Note", w.deleted("SECRET"))) + w.note(2, "SECRET"),
        links={
            "rPicture": w.image(RED),
            "rLink": w.Related("hyperlink", "https://example.org/SECRET"),
        },
    )
    merged = merge(draft)
    assert (merged.lines[1:-1], merged.notes()) == (["Kept", "Row"], ["Note"])
    assert not any(map(merged.holds, ("SECRET", "Tracker", w.png(RED))))


def commented(**parts):
    start, end = (f'<w:commentRange{side} w:id="0"/>' for side in ("Start", "End"))
    text = w.p(start, "Text", end, '<w:r><w:commentReference w:id="0"/></w:r>')
    comment = f"<w:comment {w.TRACKED}>{w.p('SECRET')}</w:comment>"
    return w.word_file(text, comments=comment, **parts)


def test_comments_are_removed_with_a_warning():
    merged = merge(commented())
    assert merged.lines[1] == "Text"
    assert not any(map(merged.holds, ("SECRET", "Tracker", "comment")))
    assert warnings(commented()) == ["COMMENTS_REMOVED"]


def test_a_part_that_points_back_at_the_document_does_not_bring_it_along():
    chart = drafts.with_chart(RED, w.Related("package", "../document.xml"))
    edits = {' TargetMode="External"': "", "<w:body>": f"<w:body>{w.p(w.deleted('SECRET'))}"}
    assert not merge(w.edited(chart, edits)).holds("SECRET")


def structure(holder):
    """The text of each paragraph, nested in tables, rows and cells."""
    blocks = find(holder, "w:p | w:tbl | w:tr | w:tc | w:sdt | w:sdtContent | w:customXml")
    found = []
    for each in blocks:
        name = each.tag.rpartition("}")[2]
        if name in ("tbl", "tr", "tc"):
            found.append(structure(each))
        else:
            found += [text_of(each)] if name == "p" else structure(each)
    return found


@needs_shared
@pytest.mark.parametrize(
    "reference", sorted(SHARED.glob("accepted-revisions/*.docx")), ids=lambda path: path.stem
)
def test_text_and_paragraphs_are_those_of_clippits_accepted_copy(reference):
    accepted = Document(reference.read_bytes())
    expected = structure(accepted.body)
    if reference.stem == "RP015-MoveFrom-MoveTo":
        # Clippit leaves a blank where a paragraph stood, though its end is tracked as moved too.
        assert expected.pop(1) == ""
    draft = (SHARED / "corpus" / "clippit" / reference.name).read_bytes()
    # One of the files has only an empty table, and would be refused.
    # Text on both sides also keeps empty paragraphs from being trimmed off the edges.
    bounds = {"<w:body>": f"<w:body>{w.p('Start')}", "</w:body>": f"{w.p('End')}</w:body>"}
    merged = merge(w.edited(draft, bounds, "word/document.xml"))
    assert structure(merged.body)[2:-2] == expected
    assert (merged.notes(), merged.notes("endnote")) == (
        accepted.notes(),
        accepted.notes("endnote"),
    )
