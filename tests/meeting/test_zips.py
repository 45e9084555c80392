import io
import stat
import struct
import tracemalloc
import unicodedata
import zipfile
import zlib

import pytest

from minutary.errors import Refusal
from minutary.limits import MB, Limits
from minutary.meeting import ZipFolder, read_meeting
from tests.meeting.samples import LIMITS, with_question, zipped

DRAFT = "Проекты/Займ.docx"
MEETING = with_question("outcome: adopted", f"sourceFileId: {DRAFT}")
FLAGS, UNPACKED_SIZE = 8, 24


def with_raw_names(files, extra=b""):
    """A zip whose names are the given bytes, with no flag that says what encoding they are in."""
    stand_ins = {chr(ord("A") + i) * len(name): name for i, name in enumerate(files)}
    entries = {zipfile.ZipInfo(stand_in): files[name] for stand_in, name in stand_ins.items()}
    list(entries)[-1].extra = extra
    content = zipped(entries).getvalue()
    for stand_in, name in stand_ins.items():
        content = content.replace(stand_in.encode(), name)
    return io.BytesIO(content)


def patched(stream, offset, form, value):
    """Overwrites a field of the last entry in the zip's list of files."""
    content = bytearray(stream.getvalue())
    struct.pack_into(form, content, content.rindex(b"PK\x01\x02") + offset, value)
    return io.BytesIO(content)


def assert_holds_the_meeting(stream):
    folder = ZipFolder(stream, LIMITS)
    assert read_meeting(folder, LIMITS).problems == []
    assert folder.names() == ["meeting.yaml", DRAFT]
    assert folder.read(DRAFT, 10) == b"draft"


@pytest.mark.parametrize("encoding", ["cp866", "cp1251", "utf-8"])
@pytest.mark.parametrize("slash", ["/", "\\"])
def test_a_zip_from_windows_is_read(encoding, slash):
    files = {"meeting.yaml": MEETING, "Проекты/~$Займ.docx": "", DRAFT: "draft"}
    named = {f"Заседание/{n}".replace("/", slash).encode(encoding): c for n, c in files.items()}
    assert_holds_the_meeting(with_raw_names(named))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("ГПБ", "cp866"), ("ПРОЕКТ", "cp1251"), ("Алжир", "koi8-r"), ("África", "cp850")],
)
def test_a_name_too_short_to_tell_its_code_page_is_found(name, encoding):
    files = {b"meeting.yaml": MEETING, f"{name}.docx".encode(encoding): "draft"}
    folder = ZipFolder(with_raw_names(files), LIMITS)
    assert folder.read(f"{name}.docx", 10) == b"draft"
    assert not folder.exists(f"{name}а.docx")


def test_a_zip_from_macos_is_read():
    files = {
        "Май/Проекты/": "",
        "Май/.DS_Store": "",
        "Май/Icon\r": "",
        "__MACOSX/Май/._meeting.yaml": "",
        "Май/meeting.yaml": MEETING,
        f"Май/{DRAFT}": "draft",
    }
    named = {unicodedata.normalize("NFD", name).encode(): c for name, c in files.items()}
    assert_holds_the_meeting(with_raw_names(named))


def test_a_name_in_the_unicode_path_field_wins():
    legacy, name = b"???????/????.docx", DRAFT.encode()
    extra = struct.pack("<HHBI", 0x7075, 5 + len(name), 1, zlib.crc32(legacy)) + name
    assert_holds_the_meeting(with_raw_names({b"meeting.yaml": MEETING, legacy: "draft"}, extra))


def test_what_lies_beside_the_wrapping_folder_is_out_of_reach():
    folder = ZipFolder(zipped({"a/b/meeting.yaml": "", "a/other.docx": "", "top.docx": ""}), LIMITS)
    assert folder.names() == ["meeting.yaml"]
    assert not any(map(folder.exists, ["../other.docx", "a/other.docx", "top.docx"]))


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (["../a.docx"], "leads outside"),
        (["drafts\\..\\..\\a.docx"], "leads outside"),
        (["/tmp/a.docx"], "leads outside"),
        (["C:\\a.docx"], "leads outside"),
        (["d/a.docx", "d\\a.docx"], "twice"),
        (["a/meeting.yaml", "b/meeting.json"], "more than one meeting"),
    ],
)
def test_a_zip_with_doubtful_entries_is_refused_whole(names, said):
    with pytest.raises(Refusal, match=said):
        ZipFolder(zipped(dict.fromkeys(names, "")), LIMITS)


def test_a_link_in_a_zip_is_not_followed():
    link = zipfile.ZipInfo(DRAFT)
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    folder = ZipFolder(zipped({"meeting.yaml": MEETING, link: "../../secret.docx"}), LIMITS)
    (problem,) = read_meeting(folder, LIMITS).problems
    assert "is a link" in problem.message


@pytest.mark.parametrize(
    ("files", "limits", "said"),
    [
        ({"a": "x"}, {"max_upload_bytes": 50}, "The zip is .*MINUTARY_MAX_UPLOAD_BYTES"),
        ({"a": "0" * 9999}, {"max_upload_bytes": 999}, "Unpacked.*MINUTARY_MAX_UPLOAD_BYTES"),
        (dict.fromkeys("abcdef", ""), {"max_meeting_bytes": 99}, "list of files"),
    ],
)
def test_a_zip_over_a_limit_is_refused_before_anything_is_unpacked(files, limits, said):
    with pytest.raises(Refusal, match=said) as raised:
        ZipFolder(zipped(files), Limits(**limits))
    assert raised.value.code == "LIMIT_EXCEEDED"


def test_an_entry_that_understates_its_size_is_not_unpacked_past_it():
    folder = ZipFolder(patched(zipped({"a": bytes(30 * MB)}), UNPACKED_SIZE, "<I", 100), LIMITS)
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="damaged"):
            folder.read("a", 50 * MB)
        assert tracemalloc.get_traced_memory()[1] < MB
    finally:
        tracemalloc.stop()


def test_an_entry_that_cannot_be_unpacked_says_why():
    with pytest.raises(Refusal, match="password"):
        ZipFolder(patched(zipped({"a": "x"}), FLAGS, "<H", 1), LIMITS).read("a", 10)
    with pytest.raises(Refusal, match="unusual method"):
        ZipFolder(zipped({"a": "x"}, zipfile.ZIP_BZIP2), LIMITS).read("a", 10)


def test_damage_to_any_byte_is_refused_or_harmless():
    content = zipped({"meeting.yaml": MEETING, DRAFT: "draft"}).getvalue()
    cut = [content[:length] for length in range(0, len(content), 20)]
    flipped = [content[:i] + bytes([b ^ 0xFF]) + content[i + 1 :] for i, b in enumerate(content)]
    results = set()
    for damaged in cut + flipped:
        try:
            folder = ZipFolder(io.BytesIO(damaged), LIMITS)
            results.add((folder.read("meeting.yaml", MB), folder.read(DRAFT, MB)))
        except Refusal:
            results.add(None)
    assert results == {None, (MEETING.encode(), b"draft")}
