"""Parts that drafts have in common are read once. No draft may leave a trace on the next."""

import zipfile
from io import BytesIO
from random import Random

import pytest

from minutary.errors import ErrorCode
from minutary.limits import Limits
from minutary.word import Draft
from minutary.word.archive import Archive
from tests.support import docx_writing as w
from tests.word.merging import LIMITS, carried, refusal

LISTED = w.word_file(w.item("a"), w.item("b"), numbering=w.list_definition() + w.list_of())


@pytest.mark.parametrize(
    ("edit", "edited"),
    [
        (lambda draft: draft.keep([1]), ["2. b"]),
        (lambda draft: draft.prefix_clauses("7"), ["7.1. a", "7.2. b"]),
    ],
)
def test_editing_one_drafts_lists_leaves_equal_lists_as_they_were(edit, edited):
    draft, plain = Draft.open(LISTED, LIMITS), ["1. a", "2. b"]
    assert [item.number for item in draft.outline()] == ["1.", "2."]
    edit(draft)
    assert carried(LISTED, draft, LISTED) == plain + edited + plain


def test_a_damaged_part_is_refused_though_a_whole_one_was_read_before():
    assert carried(LISTED)
    entry = zipfile.ZipFile(BytesIO(LISTED)).getinfo("word/numbering.xml")
    damaged = bytearray(LISTED)
    damaged[entry.header_offset + len(entry.FileHeader()) + entry.compress_size // 2] ^= 0xFF
    assert "word/numbering.xml can't be unpacked" in refusal(bytes(damaged)).message


def test_a_part_that_was_read_before_still_counts_against_the_limit():
    draft = w.word_file("Text", styles="<w:style/>" * 5000)
    assert carried(draft) == ["Text"]
    limits = Limits(max_word_unpacked_bytes=500_000)
    assert refusal(draft, limits).code is ErrorCode.LIMIT_EXCEEDED


def test_packed_stored_and_streamed_parts_make_one_archive():
    large, out = Random(1).randbytes(300_000), BytesIO()
    archive = Archive(out)
    archive.add("a.xml", "text/xml", b"<a/>")
    archive.add_spooled("large.bin", "a/b", [b"start", BytesIO(large)])
    archive.add("рисунок.png", "image/png", b"\x89PNG")
    archive.add_spooled("b.xml", "text/xml", [b"<a", BytesIO(b"/>")])
    archive.close()
    assert w.unzipped(out.getvalue()) == {
        "a.xml": b"<a/>",
        "large.bin": b"start" + large,
        "рисунок.png": b"\x89PNG",
        "b.xml": b"<a/>",
    }
