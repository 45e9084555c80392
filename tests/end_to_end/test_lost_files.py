"""What a task does about files that the store has lost."""

import zipfile

import pytest

from minutary.client.errors import ApiError
from minutary.stored_file import digest
from minutary_cli.sandbox import Sandbox
from tests.end_to_end.runs import Agenda
from tests.support.damage import DAMAGES, alter, cut_short, remove
from tests.support.meetings import text_in
from tests.support.systems import running_embedded

CORRECTION = {"date": "2026-05-02", "reason": "A misprint"}


class Stored(Agenda):
    """An agenda with a first version, in a store that other agendas use too."""

    def __init__(self, system, folder):
        self._store = system.folder / "files"
        self._others = set(self._store.rglob("*"))
        super().__init__(system, folder)
        self.first, _ = self.generate()

    def files(self, kind=""):
        found = set(self._store.rglob(f"*{kind}")) - self._others
        return sorted(path for path in found if path.is_file())

    def holding(self, kind, text):
        (path,) = (path for path in self.files(kind) if text in text_in(path))
        return path

    def documents(self, record):
        packed = self.client.download_archive(record.protocol_id, self.folder.path.parent / "a.zip")
        with zipfile.ZipFile(packed) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def pretend_an_upgrade(self, path):
        """Lose the file, and record it as other bytes than this release would make."""
        sha256 = digest(path.read_bytes())
        for table, column in (("protocols", "edition"), ("extracts", "piece")):
            self.system.sql(
                f"UPDATE {table} SET {column} = replace({column}, '{sha256}', '{digest(b'old')}') "
                f"WHERE agenda_id = '{self.id.hex}'"
            )
        path.unlink()


@pytest.fixture
def agenda(embedded, cranes):
    cranes.add_prkk()
    return Stored(embedded, cranes)


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_signed_version_comes_back_byte_for_byte(agenda, damage):
    signed = agenda.client.finalize(agenda.first.protocol_id)
    before = agenda.documents(signed)
    for kind in ("extract.docx", "block.bin", "protocol.docx"):
        for path in agenda.files(kind):
            damage(path)
    assert agenda.generate() == (signed, ["1", "2", "3", "4"])
    assert agenda.documents(signed) == before
    assert agenda.generate() == (signed, [])


def test_with_every_file_lost_an_upload_and_a_task_bring_all_back(system, cranes):
    agenda = Stored(system, cranes)
    signed = agenda.client.finalize(agenda.first.protocol_id)
    before = agenda.documents(signed)
    for path in agenda.files():
        remove(path)
    assert agenda.run().error_message.endswith("revision.json. Upload the meeting again.")
    assert agenda.upload().generate()[0] == signed
    assert agenda.documents(signed) == before
    assert agenda.client.meeting(signed.protocol_id).number == "7"


def test_in_an_ecm_restored_files_get_new_keys_and_every_version_follows(cranes, tmp_path):
    with Sandbox(cranes.path, tmp_path / "files") as sandbox:
        ecm = {name: value for name, value in sandbox.variables.items() if "AGENDA" not in name}
        with running_embedded(tmp_path, **ecm) as system:
            agenda = Stored(system, cranes)
            before = agenda.text(agenda.first, "2")
            cranes.questions[0]["title"] = "Another title"
            signed = agenda.client.finalize(agenda.upload().generate()[0].protocol_id)
            documents = agenda.documents(signed)
            for path in agenda.files():
                cut_short(path)
            restored, _ = agenda.upload().generate()
            assert restored.protocol_id == signed.protocol_id
            assert restored.external_storage_key != signed.external_storage_key
            assert agenda.documents(signed) | {"protocol.json": b""} == documents | {
                "protocol.json": b""
            }
            assert agenda.text(agenda.first, "2") == before
            assert agenda.generate() == (restored, [])


def test_a_new_version_inherits_no_dead_extract(agenda, cranes):
    cut_short(agenda.holding("extract.docx", "of crane 2"))
    cranes.questions[0]["title"] = "Another title"
    second, remade = agenda.upload().generate()
    assert (second.version, remade) == (2, ["1", "2"])
    assert "of crane 2" in agenda.text(second, "2") == agenda.text(agenda.first, "2")


@pytest.mark.parametrize("damage", [remove, alter])
def test_a_lost_draft_is_named_and_uploading_it_again_mends_it(agenda, cranes, damage):
    draft = agenda.holding("source.docx", "of crane 2")
    cranes.questions[1]["title"] = "Another title"
    agenda.upload()
    damage(draft)
    message = agenda.run().error_message
    assert message.startswith("Question 2, file drafts/2.docx: The file store")
    assert message.endswith("Upload the meeting again.")
    assert "of crane 2" in agenda.text(agenda.upload().generate()[0], "2")


def test_an_extract_lost_with_its_draft_waits_for_an_upload(agenda):
    for kind in ("source.docx", "extract.docx"):
        remove(agenda.holding(kind, "of crane 2"))
    task = agenda.run()
    assert (task.error_code, task.question) == ("SOURCE_NOT_FOUND", "2")
    assert "so is a draft that they are made from: extracts/2.docx (" in task.error_message
    assert agenda.upload().generate() == (agenda.first, ["2"])


def test_a_revision_whose_votes_were_altered_is_not_believed(agenda):
    (revision,) = agenda.files("revision.json")
    revision.write_text(revision.read_text().replace('"for"', '"against"'))
    assert agenda.run().error_code == "SOURCE_CHANGED"
    assert agenda.upload().generate() == (agenda.first, [])


def test_an_earlier_version_that_a_reader_missed_is_restored_by_the_next_task(agenda, cranes):
    signed = agenda.client.finalize(agenda.first.protocol_id)
    before = agenda.documents(signed)
    gone = [*agenda.files("protocol.docx"), agenda.holding("extract.docx", "of crane 2")]
    cranes.write_draft("2", "Rent it instead.")
    cranes.data["correction"] = CORRECTION
    corrected, _ = agenda.upload().generate()
    for path in gone:
        remove(path)
    with pytest.raises(ApiError, match=r"version 1 .* protocol\.docx .* extracts/2\.docx "):
        agenda.documents(signed)
    assert agenda.generate() == (corrected, [])
    assert agenda.documents(signed) == before


@pytest.mark.parametrize(
    ("kind", "name", "remade"),
    [("extract.docx", "extracts/2.docx", ["2"]), ("protocol.docx", "protocol.docx", [])],
)
def test_a_version_that_would_come_out_otherwise_gives_way_to_a_new_one(agenda, kind, name, remade):
    agenda.pretend_an_upgrade(agenda.holding(kind, "of crane 2"))
    second, made = agenda.generate()
    assert (second.version, made) == (2, remade)
    assert "of crane 2" in text_in(agenda.documents(second)[name])
    (warning,) = (each for each in second.warnings if each.code == "SOURCE_NOT_FOUND")
    assert "replaces version 1" in warning.message
    assert name in warning.message
    assert agenda.generate() == (second, [])


def test_a_signed_file_that_would_come_out_otherwise_is_reported_and_never_replaced(agenda, cranes):
    signed = agenda.client.finalize(agenda.first.protocol_id)
    agenda.pretend_an_upgrade(extract := agenda.holding("extract.docx", "of crane 2"))
    task = agenda.run()
    assert task.error_code == "SOURCE_NOT_FOUND"
    assert "as they were signed: extracts/2.docx (minutary/" in task.error_message
    assert f"{extract.name}). Put them back" in task.error_message

    cranes.data["correction"] = CORRECTION
    second, remade = agenda.upload().generate()
    assert (second.version, remade) == (2, ["2"])
    assert [each.question for each in second.warnings if each.code == "SOURCE_NOT_FOUND"] == ["2"]
    assert "of crane 2" in agenda.text(second, "2")
    with pytest.raises(ApiError, match=r"extracts/2\.docx"):
        agenda.text(signed, "2")


def test_a_lost_block_does_not_keep_a_signed_version_from_anyone(agenda):
    signed = agenda.client.finalize(agenda.first.protocol_id)
    agenda.pretend_an_upgrade(agenda.files("block.bin")[0])
    assert agenda.generate() == (signed, [])
