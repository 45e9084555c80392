"""What release 1.0.0 stored without a hash is told from the same file damaged."""

import zipfile
from io import BytesIO
from random import Random

from minutary.files.unhashed import is_whole
from tests.compatibility.record import RELEASES


def first_release(kind):
    with zipfile.ZipFile(RELEASES / "1.0.0/files.zip") as archive:
        return archive.read(next(name for name in archive.namelist() if name.endswith(kind)))


def test_a_document_or_block_is_whole_only_at_its_full_length():
    for whole in map(first_release, ("extract.docx", "protocol.docx", "block.bin")):
        assert is_whole(BytesIO(whole))
        lengths = (0, 1, len(whole) - 1, *Random(1).sample(range(len(whole)), 50))
        assert [n for n in lengths if is_whole(BytesIO(whole[:n]))] == []


def test_an_altered_byte_never_changes_what_a_whole_document_says():
    def parts(content):
        with zipfile.ZipFile(BytesIO(content)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    whole = first_release("extract.docx")
    for place in (*Random(1).sample(range(len(whole)), 200), *range(len(whole) - 400, len(whole))):
        altered = bytearray(whole)
        altered[place] ^= 0xFF
        assert not is_whole(BytesIO(altered)) or parts(altered) == parts(whole), place


def test_a_package_cut_short_after_an_embedded_one_does_not_pass_for_it():
    inner, outer = first_release("extract.docx"), BytesIO()
    with zipfile.ZipFile(outer, "w") as archive:
        archive.writestr("word/embeddings/package1.docx", inner)
        archive.writestr("word/document.xml", "text" * 100)
    assert not is_whole(BytesIO(outer.getvalue()[: len(inner) + 200]))
