"""`generate` and `finalize` when the output folder's own store has lost files."""

import os
import shutil
import struct

import pytest

from tests.compatibility.record import RELEASES
from tests.support.damage import alter, cut_short, remove
from tests.support.meetings import MeetingFolder, text_in
from tests.support.systems import minutary, running_embedded

CORRECTION = "\ncorrection: {date: 2027-01-15, reason: A misprint}\n"


def documents(folder):
    paths = (folder / "protocol.docx", *folder.glob("extracts/*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def stored(out, kind=""):
    return [path for path in (out / ".minutary/files").rglob(f"*{kind}") if path.is_file()]


def stored_copy(out, name):
    content = (out / name).read_bytes()
    (path,) = (path for path in stored(out) if path.read_bytes() == content)
    return path


@pytest.fixture(scope="module")
def generated_once(tmp_path_factory):
    base = tmp_path_factory.mktemp("generated")
    minutary("generate", MeetingFolder(base / "meeting"), "--out", base / "out")
    return base / "out"


@pytest.fixture
def generated(generated_once, out):
    return shutil.copytree(generated_once, out)


@pytest.fixture
def first_release(tmp_path):
    """A meeting, and the folder in which release 1.0.0 finalized it."""
    shutil.unpack_archive(RELEASES / "1.0.0/embedded.zip", tmp_path)
    return tmp_path / "board/meeting", tmp_path / "board/out"


def test_documents_lost_from_the_store_and_the_folder_are_made_again(cranes, generated):
    before = documents(generated)
    shutil.rmtree(generated / "extracts")
    for path, damage in zip(
        stored(generated, "extract.docx"), (remove, cut_short, alter), strict=True
    ):
        damage(path)
    printed = minutary("generate", cranes, "--out", generated).stdout
    assert ("(version 1)" in printed, "(3 made, 0 reused)" in printed) == (True, True)
    assert documents(generated) == before


def test_a_store_that_is_gone_costs_no_earlier_version(cranes, generated):
    before = documents(generated)
    shutil.rmtree(generated / ".minutary/files")
    cranes.write_draft("2", "Rent it instead.")
    minutary("generate", cranes.save(), "--out", generated)
    assert "Rent it instead." in text_in(generated / "protocol.docx")
    assert documents(generated / "versions/1") == before


def test_a_version_that_the_server_has_lost_is_kept_from_the_folder(cranes, out, tmp_path):
    with running_embedded(tmp_path / "server") as system:
        minutary("generate", cranes, "--out", out, "--server", system.url)
        before = documents(out)
        shutil.rmtree(system.folder / "files")
        cranes.write_draft("2", "Rent it instead.")
        ended = minutary("generate", cranes.save(), "--out", out, "--server", system.url)
    assert "These files of version 1 are missing or damaged" in ended.stderr
    assert "Rent it instead." in text_in(out / "extracts/2.docx")
    assert documents(out / "versions/1") == before


def test_a_version_with_a_lost_document_is_not_finalized(generated):
    remove(stored_copy(generated, "extracts/2.docx"))
    remove(generated / "extracts/2.docx")
    assert "are lost: extracts/2.docx (" in minutary("finalize", generated, status=1).stderr


def test_what_the_first_release_signed_is_put_back_from_the_folder(first_release):
    meeting, out = first_release
    signed = documents(out)
    for path in stored(out):
        cut_short(path)
    assert "(version 1, finalized)" in minutary("generate", meeting, "--out", out).stdout
    assert documents(out) == signed
    shutil.rmtree(out / "extracts")
    minutary("generate", meeting, "--out", out)
    assert documents(out) == signed


def test_what_the_first_release_signed_is_named_when_no_copy_is_left(first_release):
    meeting, out = first_release
    signed = documents(out)
    alter(stored_copy(out, "extracts/1.docx"))
    remove(out / "extracts/1.docx")
    del signed["extracts/1.docx"]
    refusal = minutary("generate", meeting, "--out", out, status=1).stderr
    assert "as they were signed: extracts/1.docx (" in refusal
    assert documents(out) == signed

    with (meeting / "meeting.yaml").open("a", encoding="utf-8") as file:
        file.write(CORRECTION)
    ended = minutary("generate", meeting, "--out", out)
    assert "version 1 lacks these files, which are lost: extracts/1.docx." in ended.stderr
    assert "(1 made" in ended.stdout
    assert text_in(out / "extracts/1.docx")
    assert documents(out / "versions/1") == signed


def test_documents_get_the_rights_that_their_folder_passes_on(cranes, generated):
    """A default ACL on Linux is inherited as an ACL on Windows is: when the file is created."""
    entries = ((0x01, 7, -1), (0x02, 5, 4321), (0x04, 5, -1), (0x10, 7, -1), (0x20, 0, -1))
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    os.setxattr(generated, "system.posix_acl_default", acl)
    cranes.write_draft("2", "Rent it instead.")
    minutary("generate", cranes.save(), "--out", generated)
    minutary("finalize", generated)
    for name in ("protocol.docx", "protocol.json", "extracts/2.docx", "versions/1/protocol.docx"):
        assert struct.pack("<HHi", *entries[1]) in os.getxattr(
            generated / name, "system.posix_acl_access"
        )
    assert not (generated / ".minutary-new").exists()
