import pytest

from minutary.errors import Refusal
from minutary.word import Draft, Item
from tests.support import docx_writing as w
from tests.word import drafts
from tests.word.drafts import RED
from tests.word.merging import LIMITS, carried, merge

START, END = '<w:bookmarkStart w:id="5" w:name="Decision"/>', '<w:bookmarkEnd w:id="5"/>'
ONE_LIST = w.list_definition() + w.list_of()


def opened(*blocks, **parts):
    return Draft.open(w.word_file(*blocks, **parts), LIMITS)


def keeping(items, draft):
    draft.keep(items)
    return draft


def test_the_outline_gives_each_paragraph_and_row_as_it_is_shown():
    draft = opened(
        w.p(w.r("Terms", "<w:b/>"), style="H", props=w.val("jc", "center")),
        w.control(w.item("Lend", level=1)),
        w.table(["Chair", "Orr"]),
        w.p(w.picture()),
        styles=w.style("H", "heading 2"),
        numbering=ONE_LIST,
        links={"rPicture": w.image(RED)},
    )
    assert draft.outline() == [
        Item("Terms", heading=2, bold=True, centered=True),
        Item("Lend", number="1.1."),
        Item("Chair\tOrr", table=0, cells=("Chair", "Orr")),
        Item("", has_objects=True),
    ]


@pytest.mark.parametrize(
    ("form", "number"),
    [("upperRoman", "XIV."), ("lowerLetter", "n."), ("russianLower", "о."), ("decimalZero", "14.")],
)
def test_the_outline_spells_numbers_in_the_lists_own_form(form, number):
    numbering = w.list_definition(start=14).replace("decimal", form) + w.list_of()
    assert opened(w.item("Text"), numbering=numbering).outline()[0].number == number


@pytest.mark.parametrize(
    "middle",
    [
        [START, "One", "Two", END],
        [w.p(START, "One"), w.p("Two", END)],
        [w.control(w.p("One") + w.p("Two"), w.val("tag", "decision"))],
    ],
    ids=["around paragraphs", "inside paragraphs", "a content control"],
)
def test_a_mark_names_the_items_that_it_covers(middle):
    draft = opened("Draft", *middle, "Approval sheet")
    assert draft.marked("decision") == range(1, 3)
    assert draft.marked("other") is None
    assert carried(keeping(range(1, 3), draft)) == ["One", "Two"]


def test_a_bookmark_that_ends_where_a_paragraph_starts_does_not_take_it():
    assert opened(w.p(START, "One"), w.p(END, "Two")).marked("decision") == range(1)


def test_what_is_kept_keeps_its_list_numbers():
    items = [w.item(text, level=int(level)) for text, level in zip("abcdef", "001101", strict=True)]
    kept = keeping(range(3, 6), opened(*items, numbering=ONE_LIST))
    assert carried(kept) == ["2.2. d", "3. e", "3.1. f"]


def test_what_is_kept_keeps_its_pages():
    wide = w.p("Wide end", props=f"<w:sectPr>{w.LANDSCAPE}</w:sectPr>")
    merged = merge(keeping(range(1), opened("Wide", wide, "Upright")))
    assert merged.section("Wide").xpath("*/@*[local-name()='orient']") == ["landscape"]


def test_an_object_keeps_a_kind_of_shape_that_was_defined_in_the_part_cut_off():
    merged = merge(keeping(range(1, 2), Draft.open(drafts.with_two_objects(RED), LIMITS)))
    assert merged.find(".//v:shape/@type") == [f"#{merged.find('.//v:shapetype/@id')[0]}"]
    assert not merged.holds("red 1")


def test_what_is_cut_off_survives_nowhere_in_the_package():
    draft = opened(
        w.p("SECRET", w.note_mark(1), w.picture(), style="Own"),
        w.table(["Kept"], ["SECRET"]),
        styles=w.style("Own", "SECRET"),
        footnotes=w.note(1, "SECRET"),
        links={"rPicture": w.image(RED)},
    )
    merged = merge(keeping(range(1, 2), draft))
    assert merged.lines[1:-1] == ["Kept"]
    assert not any(map(merged.holds, ("SECRET", w.png(RED))))


def test_keeping_only_blanks_is_refused():
    with pytest.raises(Refusal, match="nothing in the part"):
        opened("Text", w.p()).keep(range(1, 2))


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [([0, 4, 5], ["1. a", "3. e", "3.1. f"]), ([1, 3, 4], ["2. b", "2.2. d", "3. e"])],
)
def test_items_after_a_gap_keep_their_list_numbers(wanted, expected):
    items = [w.item(text, level=int(level)) for text, level in zip("abcdef", "001101", strict=True)]
    assert carried(keeping(wanted, opened(*items, numbering=ONE_LIST))) == expected


def test_tables_on_both_sides_of_a_gap_stay_two():
    draft = opened(w.table(["One"]), "SECRET", w.table(["SECRET"]), w.p(), w.table(["Two"]))
    assert [(item.text, item.table) for item in keeping([0, 4], draft).outline()] == [
        ("One", 0),
        ("", None),
        ("Two", 1),
    ]
    assert not merge(draft).holds("SECRET")
