"""Whatever drafts are merged, each reads as it did alone."""

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from minutary.word import Draft
from tests.support import docx_writing as w
from tests.support.docx_reading import Document, find
from tests.word.merging import LIMITS, carried, merge

STYLES = ("Normal", "Heading1", "a3", "Point")
NAMES = ("Terms", "Terms_2", "_Ref1", "decision")
words = st.text(st.characters(exclude_categories=("C", "Z")), max_size=8)
looks = st.lists(st.sampled_from([w.font("Georgia"), "<w:i/>", w.val("sz", 18)]), unique=True)
in_lists = st.builds(w.in_list, st.integers(1, 3), st.integers(0, 2))
paragraphs = st.fixed_dictionaries(
    {
        "words": words,
        "style": st.sampled_from(STYLES),
        "props": st.just("") | in_lists,
        "extras": st.sets(st.sampled_from(["bookmark", "reference", "note", "cell", "deleted"])),
        "name": st.sampled_from(NAMES),
    }
)


@st.composite
def word_files(draw, mark):
    """Every paragraph's text is unlike any other's, and ids and names clash all they can."""
    blocks, notes, named = [], "", set()
    drawn = draw(st.lists(paragraphs, min_size=1, max_size=7))
    defined = {each["name"] for each in drawn if "bookmark" in each["extras"]}
    for at, each in enumerate(drawn):
        extras, name, runs = each["extras"], each["name"], [w.r(f"{mark}{at} {each['words']}")]
        if "bookmark" in extras and name not in named:
            named.add(name)
            runs = [w.bookmarked(name, runs[0], at)]
        if "reference" in extras and name in defined:
            runs.append(w.field_of(f"REF {name[:2]}", f"{name[2:]} \\h", result="*"))
        if "note" in extras:
            runs.append(w.note_mark(20 - at))
            notes += w.note(20 - at, f"{mark}{at} note")
        runs += [w.deleted("SECRET")] * ("deleted" in extras)
        paragraph = w.p(*runs, style=each["style"], props=each["props"])
        blocks.append(w.table([paragraph]) if "cell" in extras else paragraph)
    styles = "".join(
        w.style(key, based_on=parent, pPr=w.in_list() * (key == "Point"), rPr="".join(draw(looks)))
        for key, parent in zip(STYLES[1:], STYLES, strict=False)
    )
    numbering = "".join(w.list_definition(at, start=draw(st.integers(1, 9))) for at in (0, 1))
    numbering += "".join(
        w.list_of(at, draw(st.integers(0, 1)), draw(st.none() | st.integers(1, 9)))
        for at in (1, 2, 3)
    )
    return w.word_file(
        *blocks,
        styles=styles,
        run_defaults=w.font(draw(st.sampled_from(["Arial", "Cambria"]))) + w.val("sz", 24),
        numbering=numbering,
        footnotes=notes,
        section=draw(st.sampled_from([w.PORTRAIT, w.LANDSCAPE])),
    )


def referred(document):
    return [document.bookmarked(code.split()[1]) for code in document.field_codes]


def look(document, text):
    properties = (("rFonts", "ascii"), ("sz", "val"), ("i", "val"))
    return [document.run_property(text, *each) for each in properties]


@seed(1)
@settings(max_examples=50, deadline=None, database=None)
@given(st.tuples(*map(word_files, "ABC")))
def test_text_list_numbers_references_notes_and_looks_survive(files):
    merged, alone = merge(*files), [Document(each) for each in files]
    assert merged.lines[1:-1] == [line for each in alone for line in each.lines]
    assert referred(merged) == [text for each in alone for text in referred(each)]
    assert merged.notes() == [text for each in alone for text in each.notes()]
    assert not merged.holds("SECRET")
    for each in alone:
        for text in find(each.body, ".//w:t[. != '*']/text()"):
            assert look(merged, text) == look(each, text)


@seed(2)
@settings(max_examples=150, deadline=None, database=None)
@given(word_files("A"), st.data())
def test_any_stretch_of_a_draft_keeps_its_list_numbers(content, data):
    lines, draft = Document(content).lines, Draft.open(content, LIMITS)
    start = data.draw(st.integers(0, len(lines) - 1))
    stop = data.draw(st.integers(start + 1, len(lines)))
    draft.keep(range(start, stop))
    assert carried(draft) == lines[start:stop]
