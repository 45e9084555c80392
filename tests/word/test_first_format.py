"""Blocks that are stored for an orchestrator of release 1.0.0 to read."""

import json

from minutary.word import Draft, Fragment
from minutary.word.first_format import in_first_format
from tests.compatibility.record import RELEASES
from tests.support import docx_writing as w
from tests.support.docx_reading import Document
from tests.word.merging import LIMITS, written
from tests.word.test_note_references import referring

LISTED = w.word_file(
    w.item("Buy it."),
    w.item("Insure it."),
    w.p("See", w.note_mark(1)),
    numbering=w.list_definition(start=3) + w.list_of(),
    footnotes=w.note(1, "Terms"),
)


def index_of(stored):
    return json.loads(stored.split(b"\n")[1])


def test_it_has_that_releases_fields_and_prints_the_same():
    fragment = Draft.open(LISTED, LIMITS).fragment()
    assert fragment.shared_lists
    stored = in_first_format(fragment)

    files = w.unzipped((RELEASES / "1.0.0/files.zip").read_bytes()).values()
    released = next(each for each in files if each.startswith(b"minutary-fragment 1 "))
    assert stored.startswith(b"minutary-fragment 1 ")
    assert index_of(stored).keys() == index_of(released).keys()
    document = Document(written([Fragment.from_bytes(stored)] * 2))
    assert document.faults == []
    assert document.lines[1:-1] == ["3. Buy it.", "4. Insure it.", "See"] * 2


def test_a_reference_to_a_note_is_not_left_to_a_release_that_would_misprint_it():
    fragment = Draft.open(referring(), LIMITS).fragment()
    assert in_first_format(fragment) == fragment.to_bytes()
