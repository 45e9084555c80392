import json
import resource
import shutil
import subprocess

import pytest

from minutary.stored_file import digest_of_file
from minutary_cli.local.service import MINUTARY
from tests.support.meetings import MeetingFolder, text_in
from tests.support.systems import clean_environment, minutary, running_embedded
from tests.support.tricky_drafts import stand_in_office

DOCUMENTS = {"protocol.docx", "protocol.json", *(f"extracts/{n}.docx" for n in (1, 2, 3))}


def generate(folder, out, *options, **expected):
    return minutary("generate", folder.save(), "--out", out, *options, **expected)


def refusal(folder, out, *options, **details):
    return generate(folder, out, *options, status=1, **details).stderr.splitlines()[-1]


def record_in(out):
    return json.loads((out / "protocol.json").read_bytes())


def remade(out):
    return [each["number"] for each in record_in(out)["questions"] if not each["reused"]]


def files_in(out):
    names = (path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file())
    return {name for name in names if not name.startswith((".minutary/", "versions/"))}


def started(folder, out, environment):
    command = [*MINUTARY, "generate", folder.save(), "--out", out]
    return subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)


@pytest.fixture(scope="module")
def generated_once(tmp_path_factory):
    base = tmp_path_factory.mktemp("generated")
    return base / "out", generate(MeetingFolder(base / "meeting"), base / "out")


@pytest.fixture
def generated(generated_once, out):
    """A copy of a folder that `cranes` was generated into: it holds no path of its own."""
    return shutil.copytree(generated_once[0], out)


@pytest.fixture
def with_office(tmp_path):
    return clean_environment(MINUTARY_OFFICE_COMMAND=stand_in_office(tmp_path))


def test_it_shows_progress_and_says_where_the_documents_are(generated_once):
    out, run = generated_once
    assert files_in(out) == DOCUMENTS
    assert f"{out / 'protocol.docx'} (version 1)" in run.stdout
    assert "Reading the meeting" in run.stderr
    assert record_in(out)["questions"][0] == {
        "number": "1",
        "title": "Crane 1",
        "outcome": "adopted",
        "reused": False,
        "sha256": digest_of_file(out / "extracts/1.docx"),
        "votes": {"for": 3, "against": 0, "abstain": 0, "recused": 0, "absent": 0},
    }


def test_an_unchanged_run_returns_the_same_version_and_restores_what_was_deleted(cranes, generated):
    before = record_in(generated)["protocolId"]
    (generated / "extracts/2.docx").unlink()
    generate(cranes, generated)
    assert (record_in(generated)["protocolId"], remade(generated)) == (before, [])
    assert files_in(generated) == DOCUMENTS
    assert not (generated / "versions").exists()


def test_a_change_keeps_the_old_version_and_leaves_no_stale_file(cranes, generated):
    (generated / "extracts/notes.txt").write_text("mine")
    cranes.write_draft("1", "Rent it instead.")
    cranes.questions[2]["number"] = "3/a"
    generate(cranes, generated)
    assert (record_in(generated)["version"], remade(generated)) == (2, ["1", "3/a"])
    assert files_in(generated) ^ DOCUMENTS == {
        f"extracts/{n}" for n in ("3.docx", "3_a.docx", "notes.txt")
    }
    assert "Rent it" in text_in(generated / "protocol.docx")
    assert files_in(generated / "versions/1") == DOCUMENTS
    assert "of crane 1" in text_in(generated / "versions/1/extracts/1.docx")


def test_an_edited_document_is_neither_overwritten_nor_removed_without_force(cranes, generated):
    (generated / "extracts/3.docx").write_bytes(b"edited")
    del cranes.questions[2]
    assert "extracts/3.docx is not as Minutary wrote it" in refusal(cranes, generated)
    assert "was edited" in minutary("finalize", generated, status=1).stderr
    assert (generated / "extracts/3.docx").read_bytes() == b"edited"
    generate(cranes, generated, "--force")
    assert files_in(generated) == DOCUMENTS - {"extracts/3.docx"}


def test_someone_elses_file_of_the_same_name_is_not_overwritten(cranes, out):
    out.mkdir()
    (out / "protocol.docx").write_bytes(b"last year's")
    assert "--force" in refusal(cranes, out)
    assert (out / "protocol.docx").read_bytes() == b"last year's"


def test_not_even_force_overwrites_one_of_the_meetings_own_files(cranes):
    draft = (cranes.path / "drafts").rename(cranes.path / "extracts") / "1.docx"
    for question in cranes.questions:
        question["sourceFileId"] = "extracts/1.docx"
    before = draft.read_bytes()
    assert "the meeting's extracts/1.docx" in refusal(cranes, cranes.path, "--force")
    assert draft.read_bytes() == before


def test_a_half_written_folder_is_not_finalized_until_a_run_has_finished_it(cranes, generated):
    cranes.write_draft("2", "Rent it instead.")
    shutil.rmtree(generated / "extracts")
    (generated / "extracts").symlink_to("nowhere")
    assert "extracts" in refusal(cranes, generated)
    assert "half written" in minutary("finalize", generated, status=1).stderr
    (generated / "extracts").unlink()
    generate(cranes, generated)
    assert "Version 2 is finalized" in minutary("finalize", generated).stdout


def test_another_meeting_is_refused_and_a_corrected_date_has_a_way_in(cranes, generated):
    cranes.data["date"] = "2026-04-19"
    reason = refusal(cranes, generated, "--force")
    assert "holds another meeting" in reason
    cranes.data["id"] = reason.split("`id: ")[1].split("`")[0]
    generate(cranes, generated)
    assert record_in(generated)["version"] == 2


def test_a_failed_run_names_question_and_file_and_changes_nothing(cranes, generated):
    before = record_in(generated)
    cranes.write_draft("2", b"%PDF-1.7")
    assert "SOURCE_UNREADABLE: Question 2, file drafts/2.docx" in refusal(cranes, generated)
    assert (record_in(generated), files_in(generated)) == (before, DOCUMENTS)


def test_a_finalized_version_outlasts_new_templates_but_not_a_silent_change(
    cranes, generated, tmp_path
):
    assert "Version 1 is finalized" in minutary("finalize", generated).stdout
    assert record_in(generated)["finalizedAt"]
    (tmp_path / "templates/finance").mkdir(parents=True)
    (tmp_path / "templates/finance/settings.yaml").write_text(
        "{rollCall: true, rules: {quorum: {count: 9}}}"
    )
    upgraded = clean_environment(MINUTARY_TEMPLATES_DIR=tmp_path / "templates")
    assert "(version 1, finalized)" in generate(cranes, generated, environment=upgraded).stdout
    cranes.write_draft("2", "Rent it instead.")
    assert "correction" in refusal(cranes, generated)
    cranes.data["correction"] = {"date": "2026-05-02", "reason": "The wrong draft"}
    generate(cranes, generated, environment=upgraded)
    assert {each["outcome"] for each in record_in(generated)["questions"]} == {"adopted"}


def test_it_resumes_after_kill_9(cranes, out, gate, with_office):
    cranes.write_draft("2", gate.draft)
    with started(cranes, out, with_office) as killed:
        gate.wait_for()
        killed.kill()
    gate.open()
    generate(cranes, out, environment=with_office)
    assert (record_in(out)["version"], remade(out)) == (1, ["1", "2", "3"])
    assert "The gate is open." in text_in(out / "protocol.docx")


def test_a_killed_run_of_a_meeting_that_has_changed_is_not_resumed(cranes, out, gate, with_office):
    cranes.write_draft("2", gate.draft)
    with started(cranes, out, with_office) as killed:
        gate.wait_for()
        killed.kill()
    cranes.write_draft("2", "Rent it instead.")
    generate(cranes, out, environment=with_office, timeout=100)
    assert record_in(out)["version"] == 1
    assert "Rent it instead." in text_in(out / "protocol.docx")


def test_a_second_run_on_one_folder_waits_for_the_first(cranes, out, gate, with_office):
    cranes.write_draft("2", gate.draft)
    with started(cranes, out, with_office) as first:
        gate.wait_for()
        with started(cranes, out, with_office) as second:
            assert second.stderr.readline().startswith("Waiting for another run")
            gate.open()
            assert (first.wait(), second.wait()) == (0, 0)
    assert (record_in(out)["version"], remade(out), files_in(out)) == (1, [], DOCUMENTS)


@pytest.mark.parametrize("room", [100, 60_000, 400_000])
def test_a_full_disk_is_a_clear_error_and_the_next_run_succeeds(cranes, out, room):
    """A cap on each file's size runs out in the manifest, the schema, and the saga's own writes."""

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    no_bytecode = clean_environment(PYTHONDONTWRITEBYTECODE=1)
    reason = refusal(cranes, out, preexec_fn=fill, environment=no_bytecode)
    assert reason.startswith("STORAGE_FULL")
    generate(cranes, out)
    assert files_in(out) == DOCUMENTS


@pytest.mark.parametrize("name", ["minutary.db", "output.json"])
def test_damaged_records_are_named(cranes, generated, name):
    (generated / ".minutary" / name).write_bytes(b"damaged" * 1000)
    assert f"{name} is damaged" in refusal(cranes, generated)


def test_pdf_without_libreoffice_is_refused_before_any_work(cranes, out):
    absent = clean_environment(MINUTARY_OFFICE_COMMAND="no-such-program")
    assert "PDF needs LibreOffice" in refusal(cranes, out, "--pdf", environment=absent)
    assert not out.exists()


@pytest.mark.programs
def test_a_pdf_stays_as_long_as_its_document_does(cranes, generated):
    generate(cranes, generated, "--pdf")
    pdfs = files_in(generated) - DOCUMENTS
    assert pdfs == {name.replace(".docx", ".pdf") for name in DOCUMENTS - {"protocol.json"}}
    assert all((generated / name).read_bytes().startswith(b"%PDF") for name in pdfs)
    cranes.write_draft("2", "Rent it instead.")
    generate(cranes, generated)
    assert files_in(generated) - DOCUMENTS == {"extracts/1.pdf", "extracts/3.pdf"}


def test_through_a_gateway_it_gives_the_same_documents(cranes, generated_once, out, tmp_path):
    with running_embedded(tmp_path / "server") as system:
        generate(cranes, out, "--server", system.url)
        for name in DOCUMENTS - {"protocol.json"}:
            assert (out / name).read_bytes() == (generated_once[0] / name).read_bytes()
        cranes.write_draft("2", "Rent it instead.")
        generate(cranes, out, "--server", system.url)
        assert (remade(out), files_in(out / "versions/1")) == (["2"], DOCUMENTS)
        minutary("finalize", out)
        assert system.client.record(record_in(out)["protocolId"]).finalized_at
    assert f"with --server {system.url}" in refusal(cranes, out)
