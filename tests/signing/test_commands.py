"""`minutary sign` and `minutary verify`, on PDFs from LibreOffice."""

import json
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from hashlib import sha256

import pytest

from minutary.errors import Refusal
from minutary.proof.verifying import verify
from minutary.signing.settings import SignatureSettings
from minutary_cli.generating.output import written_in
from minutary_cli.generating.signing import attach_to_output
from tests.support import signing
from tests.support.meetings import MeetingFolder
from tests.support.programs import program
from tests.support.systems import clean_environment, minutary, running_embedded

pytestmark = pytest.mark.programs

SIGNED = "signatures/protocol.signed-1.pdf"
DETACHED = "signatures/extracts/2.docx.signed-1.sig"


def sign(out, holder, **expected):
    environment = clean_environment(MINUTARY_CERTIFICATE_PASSWORD=signing.PASSWORD)
    return minutary("sign", out, "--certificate", holder.p12, environment=environment, **expected)


def attach(out, holder):
    beside = out / "extracts/2.docx.sig"
    beside.write_bytes(holder.sign_detached((out / "extracts/2.docx").read_bytes()))
    return minutary("sign", out, "--attach", beside)


def faults(path, **settings):
    report = verify(path, SignatureSettings(**settings), written_in(path))
    return [(each.file, each.id) for each in report.problems]


def contents(folder, pattern):
    return {path.relative_to(folder): path.read_bytes() for path in folder.glob(pattern)}


@pytest.fixture(scope="module")
def signed_once(tmp_path_factory, ada, boris):
    base = tmp_path_factory.mktemp("signed")
    out = base / "out"
    minutary("generate", MeetingFolder(base / "meeting", questions=2).save(), "--out", out)
    minutary("finalize", out)
    sign(out, ada)
    attach(out, boris)
    return out


@pytest.fixture
def out(signed_once, tmp_path):
    return shutil.copytree(signed_once, tmp_path / "out")


@pytest.fixture
def archive(out):
    """The same files, without the folder's own notes of them."""
    shutil.rmtree(out / ".minutary")
    return out


def test_the_record_has_the_checksum_of_every_file(out):
    record = json.loads((out / "protocol.json").read_bytes())
    found = {name: sha256((out / name).read_bytes()).hexdigest() for name in record["files"]}
    assert record["files"] == found
    assert {"protocol.pdf", "extracts/1.pdf", SIGNED, DETACHED} < found.keys()
    assert record["sha256"] == found["protocol.docx"]
    assert record["questions"][1]["sha256"] == found["extracts/2.docx"]


def test_poppler_and_openssl_confirm_our_signature(out, authority, tmp_path):
    told = subprocess.check_output([program("pdfsig"), "-nocert", out / SIGNED], text=True)
    for words in ("Ada Moss", "ETSI.CAdES.detached", "Total document signed", "Signature is Valid"):
        assert words in told
    pdf = (out / SIGNED).read_bytes()
    gap, rest = map(int, re.search(rb"/ByteRange \[0 (\d+) (\d+)", pdf).groups())
    (tmp_path / "covered").write_bytes(covered := pdf[:gap] + pdf[rest:])
    options = (
        "-binary",
        "-inform",
        "DER",
        "-content",
        tmp_path / "covered",
        "-CAfile",
        authority.pem,
    )
    signature = bytes.fromhex(pdf[gap + 1 : rest - 1].decode())
    assert signing.openssl("cms", "-verify", "-cades", *options, input=signature) == covered
    assert covered.startswith((out / "protocol.pdf").read_bytes())


def test_verify_says_who_signed_and_fails_on_another_authority(out, authority, tmp_path):
    passed = minutary("verify", out, "--trust", authority.pem)
    assert "nobody has signed (2 in all): extracts/1.docx, protocol.docx." in passed.stderr
    told = passed.stdout
    assert f"extracts/2.docx: Борис Белов, valid (revocation not looked up), {DETACHED}" in told
    assert told.endswith("10 files are as recorded.\n")
    failed = minutary("verify", out, "--trust", signing.authority(tmp_path).pem, status=1)
    assert (failed.stdout.count("untrusted"), "valid (" in failed.stdout) == (4, False)
    assert {each.status for each in verify(out, SignatureSettings(), {}).signatures} == {
        "unchecked"
    }


def test_verify_finds_what_differs_is_missing_or_was_added(archive, tmp_path):
    (archive / "notes.txt").write_text("No document.")
    assert faults(archive) == []
    shutil.copy(archive / "extracts/1.docx", archive / "extracts/9.docx")
    (archive / "extracts/1.docx").unlink()
    with (archive / "protocol.docx").open("ab") as file:
        file.write(b" ")
    zipped = tmp_path / shutil.make_archive(tmp_path / "packed", "zip", tmp_path, archive.name)
    assert faults(archive) == faults(zipped)
    assert faults(archive) == [
        ("extracts/1.docx", "verify.missing"),
        ("protocol.docx", "verify.differs"),
        ("extracts/9.docx", "verify.added"),
    ]
    zipped.write_bytes(zipped.read_bytes()[:-50])
    with pytest.raises(Refusal, match="not a zip"):
        faults(zipped)
    with pytest.raises(Refusal, match="Give the folder"):
        faults(archive / "protocol.docx")
    (archive / "versions").mkdir()
    shutil.copy(archive / "protocol.docx", archive / "versions")
    unlisted = verify(archive, SignatureSettings(), {}).unlisted
    assert unlisted == ["extracts/2.docx.sig", "notes.txt", "versions/protocol.docx"]


def test_a_signature_shows_a_change_that_the_checksums_were_made_to_fit(archive):
    record, extract = archive / "protocol.json", archive / "extracts/2.docx"
    old, new = (sha256(each).hexdigest().encode() for each in (extract.read_bytes(), b"forged"))
    extract.write_bytes(b"forged")
    record.write_bytes(record.read_bytes().replace(old, new))
    assert faults(archive) == [(DETACHED, "signature.other_bytes")]


def test_an_output_folder_knows_its_own_record(out):
    record = out / "protocol.json"
    record.write_bytes(record.read_bytes().replace(b"adopted", b"rejected"))
    assert faults(out) == [("protocol.json", "verify.differs")]


def test_a_pdf_signed_in_place_is_taken_and_the_stored_one_comes_back(out, boris):
    pdf = out / "protocol.pdf"
    stored = pdf.read_bytes()
    pdf.write_bytes(signed := boris.sign_pdf(stored))
    (added,) = attach_to_output(out, [pdf], token=None)
    assert ((out / added.file).read_bytes(), pdf.read_bytes()) == (signed, stored)
    assert faults(out) == []


def test_a_signature_that_the_store_has_forgotten_is_set_aside(out, boris):
    forgotten = (out / DETACHED).read_bytes()
    with closing(sqlite3.connect(out / ".minutary/minutary.db")) as database, database:
        database.execute("DELETE FROM signature_files WHERE name = ?", [DETACHED])
    attach_to_output(out, [out / SIGNED], token=None)
    assert list(contents(out, f"versions/set-aside-*/{DETACHED}").values()) == [forgotten]


def test_a_wrong_password_at_the_prompt_signs_nothing(out, boris):
    before = contents(out, "signatures/**/*.*")
    options = {"input": "wrong\n", "start_new_session": True, "status": 1}
    told = minutary("sign", out, "--certificate", boris.p12, **options).stderr
    assert "the password is wrong" in told
    assert contents(out, "signatures/**/*.*") == before


def test_later_runs_convert_nothing_twice_and_keep_the_signatures(out, authority, tmp_path):
    meeting = MeetingFolder(tmp_path / "meeting", questions=2)
    signatures, pdfs = contents(out, "signatures/**/*.*"), contents(out, "extracts/*.pdf")
    (out / "extracts/1.pdf").unlink()
    next(out.glob(".minutary/files/**/*-signature")).unlink()
    minutary("generate", meeting.save(), "--out", out, "--force")
    assert contents(out, "signatures/**/*.*") == signatures
    meeting.write_draft("2", "Rent it instead.")
    meeting.data["correction"] = {"date": "2026-12-01", "reason": "A slip."}
    minutary("generate", meeting.save(), "--out", out, "--pdf")
    assert [name.name for name, pdf in pdfs.items() if (out / name).read_bytes() == pdf] == [
        "1.pdf"
    ]
    assert contents(out / "versions/1", "signatures/**/*.*") == signatures
    assert not (out / "signatures").exists()
    (out / "extracts/2.docx.sig").unlink()
    report = verify(out, SignatureSettings(signature_authorities=authority.pem), written_in(out))
    assert (report.problems, len(report.signatures)) == ([], 4)


def test_a_folder_from_a_server_is_signed_there(ada, authority, tmp_path):
    meeting, out = MeetingFolder(tmp_path / "meeting", questions=1), tmp_path / "out"
    with running_embedded(tmp_path / "server") as server:
        minutary("generate", meeting.save(), "--out", out, "--server", server.url)
        minutary("finalize", out)
        sign(out, ada)
        protocol_id = json.loads((out / "protocol.json").read_bytes())["protocolId"]
        stored = server.client.signatures(protocol_id)
    assert [(each.document, each.status) for each in stored] == [
        ("protocol.pdf", "unchecked"),
        ("extracts/1.pdf", "unchecked"),
    ]
    assert all((out / each.file).is_file() for each in stored)
    assert faults(out, signature_authorities=authority.pem) == []
