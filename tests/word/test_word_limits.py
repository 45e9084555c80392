"""Word holds 2,047 lists and 4,079 styles."""

from io import BytesIO

from minutary.word import BODY, Draft, Frame, Shortfall, slot
from tests.support import docx_writing as w
from tests.support.docx_reading import Document, find
from tests.word.merging import LIMITS, SLOTS, carried, merge

FRAME = Frame.open(w.word_file(SLOTS))


def five_lists(form):
    definitions = "".join(map(w.list_definition, range(5))).replace("decimal", form)
    lists = "".join(w.list_of(at + 1, at) for at in range(5))
    items = [w.item(text, at + 1) for text in "ab" for at in range(5)]
    return w.word_file(*items, numbering=definitions + lists)


def written(drafts):
    fragments = {each: Draft.open(each, LIMITS).fragment() for each in set(drafts)}
    slots = "".join(slot(str(at + 1)) for at in range(len(drafts)))
    stories, out = {BODY: FRAME.stories[BODY].replace(SLOTS, slots)}, BytesIO()
    shortfalls = FRAME.write(stories, lambda name: fragments[drafts[int(name) - 1]], out)
    return Document(out.getvalue()), shortfalls


def counts(merged):
    return [len(find(merged.numbering, each)) for each in ("w:abstractNum", "w:num")]


def test_equal_bulleted_lists_are_one_list():
    merged, shortfalls = written([five_lists("bullet")] * 410)
    assert (counts(merged), shortfalls) == ([1, 1], {})


def test_a_style_that_names_a_bulleted_list_is_stored_once():
    numbering = w.list_definition(styles=["Dash"]).replace("decimal", "bullet") + w.list_of()
    styles = w.style("Dash", pPr=w.in_list())
    merged, _ = written(
        [w.word_file(w.p("a", style="Dash"), styles=styles, numbering=numbering)] * 3
    )
    assert find(merged.styles, "w:style/w:name/@w:val") == ["Normal", "Dash"]


def test_numbered_lists_share_definitions_and_keep_their_numbers():
    draft = five_lists("decimal")
    assert carried(draft, draft) == (["1. a"] * 5 + ["2. b"] * 5) * 2
    assert counts(merge(draft, draft, frame=FRAME)) == [5, 10]


def test_a_list_that_opens_below_its_top_level_counts_on_from_no_other():
    numbering = w.list_definition() + w.list_of()
    usual = w.word_file(w.item("a"), w.item("b"), w.item("c", level=1), numbering=numbering)
    deep = w.word_file(w.item("d", level=1), numbering=numbering)
    assert carried(usual, deep) == ["1. a", "2. b", "2.1. c", "1.1. d"]


def test_the_draft_that_brings_one_list_too_many_is_named():
    assert written([five_lists("decimal")] * 409)[1] == {}
    merged, shortfalls = written([five_lists("decimal")] * 412)
    assert (counts(merged), shortfalls) == ([5, 2060], {Shortfall.TOO_MANY_LISTS: "410"})


def test_the_draft_that_brings_one_style_too_many_is_named():
    def styled(mark, count):
        names = [f"{mark}{at}" for at in range(count)]
        blocks = (w.p("Text", style=name) for name in names)
        return w.word_file(*blocks, styles="".join(map(w.style, names)))

    full = styled("a", 4078)
    assert written([full, full, styled("b", 1)])[1] == {Shortfall.TOO_MANY_STYLES: "3"}
