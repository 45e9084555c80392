"""A block that an earlier release stored still goes into a protocol."""

import re
from html import unescape
from pathlib import Path

import pytest

from minutary.word import Fragment
from tests.support.docx_reading import Document
from tests.support.docx_writing import unzipped
from tests.word.merging import written

RELEASES = sorted(Path(__file__).with_name("releases").iterdir())


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_every_stored_block_prints_whole(release):
    files = unzipped((release / "files.zip").read_bytes()).values()
    blocks = [Fragment.from_bytes(each) for each in files if each.startswith(b"minutary-fragment")]
    assert any(block.inserts for block in blocks)
    protocol = Document(written(blocks))
    assert protocol.faults == []
    bodies = b"".join(each.body for block in blocks for each in (block, *block.inserts))
    stored = [unescape(each.decode()) for each in re.findall(rb">([^<]+)</w:t>", bodies)]
    assert sorted(protocol.find(".//w:t/text()")[1:-1]) == sorted(stored)
