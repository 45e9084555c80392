import struct
import tracemalloc
import zipfile
from io import BytesIO

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from minutary.errors import ErrorCode, Refusal
from minutary.limits import MB, Limits
from minutary.word import Draft, Fragment, Frame, sniff
from tests.support import docx_writing as w
from tests.word import drafts
from tests.word.drafts import RED
from tests.word.merging import LIMITS, carried, refusal, written

MAIN = "word/document.xml"
PLAIN = w.word_file("Text")
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".ljust(512, b"\0")
LAUGHS = "".join(f'<!ENTITY e{at + 1} "{f"&e{at};" * 10}">' for at in range(12))
DOCTYPE = f'<!DOCTYPE d [<!ENTITY e0 "ha">{LAUGHS}]>'


def compound(stream, header=b""):
    return COMPOUND + header.ljust(512, b"\0") + stream.encode("utf-16-le")


def with_main(data):
    return w.zipped(w.unzipped(PLAIN) | {MAIN: data})


def with_directory_entry(content, offset, form, number):
    """The file with a number changed in what its directory says about the main part."""
    changed = bytearray(content)
    struct.pack_into(form, changed, content.rindex(MAIN.encode()) - 46 + offset, number)
    return bytes(changed)


def nested_tables(depth):
    start = "<w:tbl><w:tr><w:tc>"
    return w.word_file(start * depth + w.p("Deep") + "</w:tc></w:tr></w:tbl>" * depth)


def chained_parts(depth):
    part = w.image(RED)
    for at in range(depth):
        part = w.Related("image", f"{at}.png", "picture", "image/png", {"rId1": part})
    return w.word_file(w.p(w.picture()), links={"rPicture": part})


def chained_styles(depth):
    styles = "".join(w.style(f"s{at}", based_on=f"s{at + 1}") for at in range(depth))
    return w.word_file(w.p("Text", style="s0"), styles=styles)


def laughing(tag, changes):
    return w.edited(PLAIN, {f"<{tag} ": f"{DOCTYPE}<{tag} "} | changes)


def recoded(content, encoding):
    declaration = f'<?xml version="1.0" encoding="{encoding}"?>'
    xml = w.unzipped(content)[MAIN].decode()
    return with_main((declaration + xml).encode(encoding))


UNREADABLE = {
    "no bytes": (b"", "an empty file"),
    "cut short": (PLAIN[: len(PLAIN) // 2], "cut short"),
    "text": (b"Approve the plan.", "not a Word document"),
    "a picture": (w.png(RED), "not a Word document"),
    "a workbook": (drafts.workbook(RED), "not a Word document"),
    "another archive": (w.zipped({"a.txt": "Text"}), "not a Word document"),
    "another root": (with_main("<presentation/>"), "not a Word document"),
    "a PDF": (b"%PDF-1.7\n", "it is a PDF"),
    "RTF": (rb"{\rtf1 Text}", "RTF"),
    "a .doc": (compound("WordDocument"), "old Word format"),
    "an .odt": (
        w.zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": "<a/>"}),
        "OpenDocument",
    ),
    "an encrypted .docx": (compound("EncryptedPackage"), "password"),
    "an encrypted .doc": (compound("WordDocument", b"\xec\xa5" + bytes(9) + b"\1"), "password"),
    "an encrypted archive": (with_directory_entry(PLAIN, 8, "<H", 1), "password"),
    "a wrong checksum": (with_directory_entry(PLAIN, 16, "<I", 1), f"{MAIN} can't be unpacked"),
    "another packing": (with_directory_entry(PLAIN, 10, "<H", 12), "Word doesn't read"),
    "no main part": (w.edited(PLAIN, {'Target="word/': 'Target="lost/'}), "text is missing"),
    "broken XML": (w.edited(PLAIN, {"</w:body>": ""}), f"damaged ({MAIN}"),
    "an odd encoding": (recoded(PLAIN, "utf-7"), "encoding"),
    "only blanks": (w.word_file(w.p(), w.p(" "), w.table([w.p()])), "nothing in it"),
    "only deleted text": (w.word_file(w.p(w.deleted("Text"))), "nothing in it"),
    "nested tables": (nested_tables(5000), "nested too deeply"),
    "chained parts": (chained_parts(100), "nested too deeply"),
    "chained styles": (chained_styles(500), "nested too deeply"),
    "entities": (laughing("w:document", {"Text": "&e12;"}), "entities"),
    "entities in UTF-16": (
        recoded(laughing("w:document", {"Text": "&e12;"}), "utf-16"),
        "entities",
    ),
    "entities in styles": (laughing("w:styles", {'"Normal"': '"&e12;"'}), "entities"),
    "entities in links": (laughing("Relationships", {}), "entities"),
}


@pytest.mark.timeout(20)
@pytest.mark.parametrize("case", UNREADABLE)
def test_a_file_that_cannot_be_used_is_refused_with_its_cause(case):
    content, cause = UNREADABLE[case]
    refused = refusal(content)
    assert refused.code is ErrorCode.SOURCE_UNREADABLE
    assert cause in refused.message


def test_the_kind_is_told_from_the_content():
    cases = ("a .doc", "RTF", "an .odt", "a PDF")
    assert [sniff(UNREADABLE[case][0]) for case in cases] == ["doc", "rtf", "odt", "pdf"]


def test_tables_nested_deeper_than_anyone_nests_them_are_still_carried():
    assert carried(nested_tables(50)) == ["Deep"]


@pytest.mark.parametrize(
    "limit", [{"max_word_bytes": 500}, {"max_word_unpacked_bytes": 500}, {"max_word_parts": 3}]
)
def test_a_limit_is_refused_by_the_name_of_its_setting(limit):
    refused = refusal(PLAIN, Limits(**limit))
    assert refused.code is ErrorCode.LIMIT_EXCEEDED
    assert f"the setting is {next(iter(limit))}" in refused.message


@pytest.fixture(scope="module")
def bomb():
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in w.unzipped(PLAIN).items():
            with archive.open(name, "w") as entry:
                entry.writelines([b" " * MB] * 501 if name == MAIN else [data])
    return content.getvalue()


@pytest.mark.parametrize(
    ("declared", "cause"), [(501 * MB, "unpacks to more than 500 MB"), (1000, "can't be unpacked")]
)
def test_a_bomb_is_refused_unopened_whatever_size_it_declares(bomb, declared, cause):
    content = with_directory_entry(bomb, 24, "<I", declared)
    tracemalloc.start()
    try:
        assert cause in refusal(content).message
        assert tracemalloc.get_traced_memory()[1] < 5 * MB
    finally:
        tracemalloc.stop()


def test_more_tags_than_memory_allows_are_refused_unparsed():
    refused = refusal(with_main("<w:p/>" * 2_500_000))
    assert (refused.code, "too much content" in refused.message) == (ErrorCode.LIMIT_EXCEEDED, True)


def test_a_note_counts_against_the_limit_each_time_that_it_is_used():
    draft = w.word_file(w.p(*[w.note_mark(1)] * 300), footnotes=w.note(1, *["Text"] * 300))
    assert "too much content" in refusal(draft, Limits(max_word_unpacked_bytes=5 * MB)).message


def test_a_template_is_refused_as_a_template():
    with pytest.raises(Refusal, match="it is a PDF") as raised:
        Frame.open(b"%PDF-1.7\n")
    assert raised.value.code is ErrorCode.TEMPLATE_ERROR


def test_a_stored_block_that_is_damaged_or_of_another_version_is_refused():
    stored = Draft.open(PLAIN, LIMITS).fragment().to_bytes()
    with pytest.raises(Refusal, match="damaged"):
        Fragment.from_bytes(stored.replace(b"Text", b"Test"))
    with pytest.raises(Refusal, match="this version"):
        Fragment.from_bytes(stored.replace(b"fragment 2 ", b"fragment 3 "))


@seed(3)
@settings(max_examples=300, deadline=None, database=None)
@given(st.sampled_from([make(RED) for make in drafts.HARDEST]), st.data())
def test_a_file_with_damaged_bytes_is_carried_or_refused_and_never_crashes(content, data):
    changed = bytearray(content)
    for at in data.draw(st.lists(st.integers(0, len(content) - 1), min_size=1, max_size=4)):
        changed[at] ^= data.draw(st.integers(1, 255))
    try:
        outcome = sniff(written([Draft.open(bytes(changed), LIMITS).fragment()]))
    except Refusal as refused:
        outcome = refused.code
    assert outcome in ("docx", ErrorCode.SOURCE_UNREADABLE, ErrorCode.LIMIT_EXCEEDED)
