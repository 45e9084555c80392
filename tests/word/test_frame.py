import os
import subprocess
import sys
import tracemalloc
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import pytest

from minutary.errors import Refusal
from minutary.word import BODY, Draft, Fragment, Frame, bookmark, slot, xml_text
from tests.documents.builders import generate, meeting_of, question
from tests.support import docx_writing as w
from tests.support.docx_reading import Document
from tests.word import drafts
from tests.word.drafts import BLUE, RED
from tests.word.merging import FRAME, LIMITS, SLOTS, merge, written

MERGE_AND_HASH = """
import hashlib, pathlib, sys
from tests.word.merging import merge
merged = merge(*(pathlib.Path(name).read_bytes() for name in sys.argv[1:]))
print(hashlib.sha256(merged.content).hexdigest())
"""


def test_the_same_inputs_give_the_same_bytes_in_another_process(tmp_path):
    files = {tmp_path / make.__name__: make(RED) for make in drafts.HARDEST}
    for path, content in files.items():
        path.write_bytes(content)
    other = subprocess.check_output(
        [sys.executable, "-c", MERGE_AND_HASH, *files],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"},
    )
    assert other.decode().strip() == sha256(merge(*files.values()).content).hexdigest()


def test_a_draft_gives_the_same_bytes_whatever_was_read_before_it():
    styles = w.style("Odd", rPr="<x:glow/>").replace("<w:style ", '<w:style xmlns:x="urn:x" ')
    plain = w.word_file("Text", styles=styles)
    before = merge(plain).content
    merge(w.word_file(w.p("Text", style="Odd"), styles=styles))
    assert merge(plain).content == before


def test_an_extract_holds_nothing_of_another_question():
    files = {
        f"{mark}{at}.docx": make(mark)
        for mark in ("crimson", "navy")
        for at, make in enumerate(drafts.HARDEST)
    }
    made = generate(meeting_of(*(question(sourceFileId=n, title=n) for n in files)), files)
    protocol = Document(made.protocol)
    assert protocol.faults == []
    for name, extract in zip(files, map(Document, made.extracts.values()), strict=True):
        other = "navy" if name.startswith("crimson") else "crimson"
        assert extract.holds(name)
        assert extract.faults == []
        assert not any(map(extract.holds, (other, w.png(other))))
        assert protocol.holds(other)
        assert protocol.holds(w.png(other))


def test_a_title_loses_only_the_characters_that_xml_forbids():
    title = 'Loan\0 <17> &\x0b"more"\ud800\uffff 🏦'
    expected = 'Loan <17> & "more" 🏦'
    core = Document(written([], title=title)).xml("docProps/core.xml")
    assert core.findtext("{*}title") == expected
    assert Document(w.word_file(f"<w:p><w:t>{xml_text(title)}</w:t></w:p>")).lines == [expected]


def test_no_text_passes_for_a_slot_or_a_placeholder():
    text = slot("0") + "\0s0\0"
    out = BytesIO()
    body = FRAME.stories[BODY].replace("Slots", xml_text(text))
    FRAME.write({BODY: FRAME.stories[BODY].replace(SLOTS, slot("a"))}, {"a": block(body)}, out)
    assert text.replace("\0", "") in Document(out.getvalue()).lines


def block(body, **inserts):
    return Fragment.from_bytes(FRAME.fragment({BODY: body}, inserts).to_bytes())


def test_a_draft_inside_a_block_is_carried_as_it_is_by_itself():
    def around(mark):
        decision = Draft.open(drafts.with_notes(mark), LIMITS).fragment()
        return block(FRAME.stories[BODY].replace(SLOTS, slot("decision")), decision=decision)

    merged = Document(written([around(RED), around(BLUE)]))
    assert merged.lines[1:4] == ["1. Opening", RED, "2. Closing"]
    assert (merged.notes(), merged.faults) == (["red footnote", "blue footnote"], [])


def test_what_a_templates_loop_repeats_gets_ids_and_notes_of_its_own():
    row = w.p("Row", w.note_mark(1), w.picture())
    template = w.word_file(row, footnotes=w.note(1, "Own"), links={"rPicture": w.image(RED)})
    frame, out = Frame.open(template), BytesIO()
    repeated = (row.join(bookmark("row")) + slot("draft")) * 2
    inserts = {"draft": Draft.open(drafts.with_notes(BLUE), LIMITS).fragment()}
    frame.write({BODY: frame.stories[BODY].replace(row, repeated)}, inserts, out)
    merged = Document(out.getvalue())
    assert (merged.notes(), merged.faults) == (["Own", "blue footnote"] * 2, [])


def test_a_template_without_styles_or_lists_takes_a_drafts():
    frame = Frame.open(w.word_file(SLOTS, styles=None))
    assert merge(drafts.with_numbered_headings(RED), frame=frame).lines[-1] == "2.1. red clause"


def test_a_template_loses_its_editing_traces_and_outside_links():
    attached = {"rId1": w.Related("attachedTemplate", "file:///SECRET.dotm")}
    template = w.word_file(
        w.p("Own", w.deleted("SECRET")),
        SLOTS,
        comments=f"<w:comment {w.TRACKED}>{w.p('SECRET')}</w:comment>",
        settings=('<w:attachedTemplate r:id="rId1"/><w:trackRevisions/>', attached),
    )
    merged = merge(w.word_file("Text"), frame=Frame.open(template))
    assert not any(map(merged.holds, ("SECRET", "trackRevisions")))


def test_a_slot_in_a_header_is_refused():
    header = FRAME.stories["word/header.xml"].replace("</w:hdr>", f"{slot('a')}</w:hdr>")
    with pytest.raises(Refusal, match="can't be put into a header"):
        FRAME.write({"word/header.xml": header}, {}, BytesIO())


def test_writing_holds_one_insert_at_a_time(tmp_path):
    stored = Draft.open(w.word_file("Text " * 100_000), LIMITS).fragment().to_bytes()
    stories = {BODY: FRAME.stories[BODY].replace(SLOTS, slot("a") * 100)}
    tracemalloc.start()
    try:
        FRAME.write(stories, lambda _: Fragment.from_bytes(stored), tmp_path / "out.docx")
        assert tracemalloc.get_traced_memory()[1] < 30 * len(stored)
    finally:
        tracemalloc.stop()
    assert Document((tmp_path / "out.docx").read_bytes()).find("count(w:p)") == 102
