"""Attachments, the public edition and extracts on request, through the services."""

import zipfile

import pytest

from minutary.client import ApiError
from minutary_cli.sandbox import Sandbox
from tests.editions.sample import PDF, put
from tests.end_to_end.runs import PATIENCE, Agenda
from tests.support.docx_writing import word_file
from tests.support.meetings import text_in
from tests.support.systems import running_embedded

PLAN = "attachments/1/plan.pdf"


@pytest.fixture
def papers(cranes):
    files = {"plan.pdf": PDF + str(cranes.path).encode(), "terms.docx": word_file("The terms.")}
    cranes.questions[0]["attachments"] = [{"fileId": put(cranes.path, *e)} for e in files.items()]
    cranes.questions[1]["restricted"] = True
    return cranes


def archive(agenda, record):
    packed = agenda.client.download_archive(record.protocol_id, agenda.folder.path.parent / "a.zip")
    with zipfile.ZipFile(packed) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def test_every_edition_is_downloaded_and_a_changed_attachment_remakes_one(system, papers, tmp_path):
    papers.add_prkk()
    agenda, client, file = Agenda(system, papers), system.client, tmp_path / "download.docx"
    record, _ = agenda.generate()
    files, protocol_id = archive(agenda, record), record.protocol_id
    assert files[PLAN] == (papers.path / "plan.pdf").read_bytes()
    public = client.download_protocol(protocol_id, file, public=True).read_bytes()
    assert public == files["protocol-public.docx"]
    assert ("crane 1" in text_in(public), "crane 2" in text_in(public)) == (True, False)

    joint = text_in(client.download_extract_of(protocol_id, ["4", "1"], file))
    assert joint.index("crane 1") < joint.index("Extend the loan") < joint.index("The terms.")
    assert "Colin Bond" in joint
    outside = text_in(client.download_extract_of(protocol_id, ["1"], file, outsider=True))
    assert ("The terms." in outside, "Bond" in outside) == (True, False)
    for numbers, status in ((["4"], 409), (["9"], 404), ([], 400)):
        with pytest.raises(ApiError) as refusal:
            client.download_extract_of(protocol_id, numbers, file, outsider=True)
        assert refusal.value.status == status

    put(papers.path, "plan.pdf", b"redrawn")
    second, remade = agenda.upload().generate()
    assert (remade, archive(agenda, second)[PLAN]) == (["1"], b"redrawn")
    assert archive(agenda, record) == files


def test_a_lost_attachment_and_public_edition_come_back_as_they_were(embedded, papers):
    agenda = Agenda(embedded, papers)
    record = embedded.client.finalize(agenda.generate()[0].protocol_id)
    files = archive(agenda, record)
    for path in embedded.folder.glob("files/*/*/*"):
        if path.read_bytes() in (files[PLAN], files["protocol-public.docx"]):
            path.write_bytes(b"damaged")
    with pytest.raises(ApiError, match=r"protocol-public\.docx"):
        archive(agenda, record)
    assert agenda.upload().generate()[0].protocol_id == record.protocol_id
    assert archive(agenda, record) == files


def test_the_commands_work_through_a_server(embedded, papers, tmp_path):
    out, file = tmp_path / "out", tmp_path / "extract.docx"
    papers.write_draft("3", "Colin Bond is to buy it.")
    embedded.run("generate", papers.save(), "--out", out, "--server", embedded.url)
    assert (out / PLAN).read_bytes() == (papers.path / "plan.pdf").read_bytes()
    assert "closed session" in text_in(out / "protocol-public.docx")
    ended = embedded.run("extract", out, "1", "3", "--out", file, "--outsider")
    assert "warning MEMBER_NAMED" in ended.stderr
    assert ("The terms." in text_in(file), "Irene Cole" in text_in(file)) == (True, False)


def test_a_companys_attachment_is_copied_and_kept_from_the_janitor(papers, tmp_path):
    content, store = (papers.path / "plan.pdf").read_bytes(), tmp_path / "files"
    with (
        Sandbox(papers.save(), store) as sandbox,
        running_embedded(tmp_path, **sandbox.variables) as system,
    ):
        record = system.client.generate(sandbox.agenda_id, PATIENCE)
        (copy,) = (each for each in store.rglob("doc-*") if each.read_bytes() == content)
        (papers.path / "plan.pdf").write_bytes(b"The company has changed it since.")
        packed = system.client.download_archive(record.protocol_id, tmp_path / "all.zip")
        with zipfile.ZipFile(packed) as opened:
            assert opened.read(PLAN) == content
        kept = {key for (key,) in system.sql("SELECT key FROM kept_files")}
        assert copy.name in kept == {each.name for each in store.rglob("doc-*")}
