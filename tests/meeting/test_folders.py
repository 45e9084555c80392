"""A directory and a zip behave alike, and neither reaches outside the meeting."""

import os
import sys
import unicodedata
from contextlib import ExitStack

import pytest

from minutary.errors import Refusal
from minutary.meeting import DirectoryFolder, file_name, open_folder, read_meeting
from tests.meeting.samples import CLEAN, LIMITS, with_question, zipped
from tests.support.imports import loaded_by


@pytest.fixture(params=["directory", "zip"])
def folder_of(request, tmp_path):
    (tmp_path / "secret.docx").write_text("secret")
    path = tmp_path / "meeting"

    def build(files):
        if request.param == "zip":
            path.write_bytes(zipped(files).getvalue())
        else:
            for name, content in files.items():
                (path / name).parent.mkdir(parents=True, exist_ok=True)
                (path / name).write_text(content, "utf-8")
        return opened.enter_context(open_folder(path, LIMITS))

    with ExitStack() as opened:
        yield build


def test_a_file_is_found_whatever_its_case_and_composition(folder_of):
    folder = folder_of({unicodedata.normalize("NFD", "Проекты/Займ.DOCX"): "loan"})
    assert folder.read("проекты\\займ.docx", 10) == b"loan"
    assert folder.names() == ["Проекты/Займ.DOCX"]


@pytest.mark.skipif(sys.platform != "linux", reason="the file system ignores case")
def test_names_that_differ_only_in_case_are_never_confused(folder_of):
    folder = folder_of({"a.docx": "small", "A.docx": "capital"})
    assert (folder.read("a.docx", 10), folder.read("A.docx", 10)) == (b"small", b"capital")
    assert not folder.exists("A.DOCX")


def test_lock_files_and_system_litter_are_not_listed(folder_of):
    litter = ["t/~$protocol.docx", "t/.DS_Store", "t/Thumbs.db", "__MACOSX/t/._protocol.docx"]
    folder = folder_of(dict.fromkeys(["t/protocol.docx", "tt/other.docx", *litter], ""))
    assert folder.names("t") == ["t/protocol.docx"]
    assert folder.names() == ["t/protocol.docx", "tt/other.docx"]
    assert folder.names("absent") == []


def test_a_file_over_the_limit_is_refused(folder_of):
    folder = folder_of({"a.docx": "12345"})
    assert folder.read("a.docx", 5) == b"12345"
    with pytest.raises(Refusal, match=r'"a.docx" is larger than the limit of 4 bytes'):
        folder.read("a.docx", 4)


@pytest.mark.parametrize(
    "path",
    [
        "../secret.docx",
        "drafts/../../secret.docx",
        "..\\secret.docx",
        "{tmp}/secret.docx",
        "file://{tmp}/secret.docx",
        "https://files.invalid/secret.docx",
        "s3://bucket/secret.docx",
        "C:\\secret.docx",
        "\\\\server\\share\\secret.docx",
        "~/secret.docx",
    ],
)
def test_a_file_id_cannot_lead_outside(folder_of, tmp_path, path):
    path = path.format(tmp=tmp_path)
    text = with_question("outcome: adopted", f"sourceFileId: {path}")
    folder = folder_of({"meeting.yaml": text, "drafts/a.docx": ""})
    reading = read_meeting(folder, LIMITS)
    (problem,) = reading.problems
    assert (reading.meeting, problem.code, problem.line) == (None, "SOURCE_NOT_FOUND", 13)
    assert not folder.exists(path)
    with pytest.raises(Refusal, match="is not inside the meeting's folder"):
        folder.read(path, 100)


@pytest.mark.parametrize("path", ["link.docx", "LINK.docx", "up/secret.docx", "chain.docx"])
def test_a_link_is_followed_only_inside_the_folder(tmp_path, path):
    inside = tmp_path / "meeting"
    inside.mkdir()
    (tmp_path / "secret.docx").write_text("secret")
    (inside / "own.docx").write_text("own")
    links = {"link.docx": "../secret.docx", "up": "..", "chain.docx": "link.docx", "ok": "own.docx"}
    for name, target in links.items():
        (inside / name).symlink_to(target)
    folder = DirectoryFolder(inside)
    assert folder.read("ok", 10) == b"own"
    assert not folder.exists(path)
    assert "up/secret.docx" not in folder.names()
    with pytest.raises(Refusal, match="is a link"):
        folder.read(path, 10)


@pytest.mark.parametrize("path", ["pipe", "directory", "loop", "pipe/a", "x" * 5000])
def test_what_is_not_a_file_is_missing(tmp_path, path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "directory").mkdir()
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(Refusal, match="is not in the meeting's folder"):
        DirectoryFolder(tmp_path).read(path, 10)


def test_the_meeting_file_itself_may_be_named(tmp_path):
    (tmp_path / "april.yaml").write_text(CLEAN, "utf-8")
    reading = read_meeting(open_folder(tmp_path / "april.yaml", LIMITS), LIMITS)
    assert (reading.file, reading.meeting.number) == ("april.yaml", "14/2026")
    with pytest.raises(Refusal, match="There is no folder or file"):
        open_folder(tmp_path / "may.yaml", LIMITS)


@pytest.mark.parametrize(
    ("number", "stem"),
    [
        ("3.1а", "3.1а"),
        ("../1", "_._1"),
        ('1/2\\3:"4"\r\n', "1_2_3__4___"),
        ("con", "_con"),
        ("5.", "5_"),
        ("я" * 300, "я" * 100),
    ],
)
def test_a_questions_number_makes_a_safe_file_name(number, stem):
    assert file_name(number) == stem


def test_importing_the_model_loads_no_reader():
    loaded = loaded_by("import minutary.meeting")
    assert "minutary.meeting.voting" in loaded
    assert {
        "yaml",
        "openpyxl",
        "pydantic_settings",
        "minutary.meeting.readers.meeting_file",
    }.isdisjoint(loaded)
