"""Regenerating, finalizing and correcting."""

import pytest

from minutary.documents.builtin import builtin_template
from tests.end_to_end.runs import Agenda
from tests.support.docx_writing import p, word_file

CORRECTION = {"date": "2026-05-02", "reason": "A vote was misread"}


@pytest.fixture
def agenda(system, cranes):
    cranes.add_prkk()
    agenda = Agenda(system, cranes)
    agenda.first, _ = agenda.generate()
    return agenda


def write_template(folder, name, content):
    (folder.path / "templates/finance").mkdir(parents=True, exist_ok=True)
    (folder.path / "templates/finance" / name).write_bytes(content)


def test_a_change_remakes_what_it_affects_and_no_more(agenda, cranes):
    everything = ["1", "2", "3", "4"]
    extract = word_file(p("Our own extract"), p("{{p block }}"))
    changes = [
        (lambda: cranes.questions[0]["votes"].update(cole="abstain"), ["1"]),
        (lambda: cranes.questions[1].update(title="A taller crane"), ["2"]),
        (lambda: cranes.write_draft("3", "Rent it instead."), ["3"]),
        (lambda: cranes.questions[3].update(title="The loan"), ["4"]),
        (lambda: cranes.data.update(opening="The chair opened the meeting."), []),
        (lambda: cranes.data.update(place="Hull"), everything),
        (lambda: write_template(cranes, "extract.docx", extract), everything),
        (lambda: write_template(cranes, "settings.yaml", b"rollCall: true"), everything),
        (lambda: write_template(cranes, "protocol.docx", builtin_template("protocol", "ru")), []),
    ]
    for version, (change, affected) in enumerate(changes, 2):
        change()
        record, remade = agenda.upload().generate()
        assert (record.version, remade) == (version, affected)
        assert [each.number for each in record.questions if not each.reused] == affected
    assert "Rent it instead." in agenda.text(record)
    assert "Our own extract" in agenda.text(record, "3")
    assert "crane 3" in agenda.text(agenda.first, "3")
    assert agenda.extracts() == ["1", "2", "3"]


def test_questions_can_be_removed_added_and_reordered(agenda, cranes):
    cranes.add_question()
    one, _, three, loan, five = cranes.questions
    cranes.questions[:] = five, three, one, loan
    record, remade = agenda.upload().generate()
    assert remade == ["5"]
    text = agenda.text(record)
    assert text.index("of crane 5") < text.index("of crane 3") < text.index("of crane 1")
    assert "rane 2" not in text
    assert agenda.extracts() == ["1", "3", "5"]


def test_renumbered_questions_never_get_one_anothers_extracts(agenda, cranes):
    del cranes.questions[0]
    for question in cranes.questions:
        del question["number"]
    record, remade = agenda.upload().generate()
    assert remade == ["1", "2", "3"]
    assert "of crane 2" in agenda.text(record, "1")
    assert agenda.extracts() == ["1", "2"]


def test_blocks_that_the_store_has_lost_are_made_anew_by_the_task_that_needs_them(system, cranes):
    cranes.add_prkk()
    agenda = Agenda(system, cranes)
    for entry in system.client.journal(agenda.run().task_id):
        if entry.action == "save" and entry.subject.endswith("block.bin"):
            (system.folder / "files" / entry.subject).unlink()
    cranes.questions[0]["title"] = "Another title"
    record, remade = agenda.upload().generate()
    assert remade == ["1", "2", "3", "4"]
    assert "Extend the loan by a year." in agenda.text(record)


def test_a_finalized_protocol_changes_only_by_a_correction(agenda, cranes):
    agenda.client.finalize(agenda.first.protocol_id)
    assert agenda.upload().generate()[0].protocol_id == agenda.first.protocol_id

    cranes.questions[1]["votes"]["cole"] = "against"
    assert agenda.upload().run().error_code == "PROTOCOL_FINALIZED"

    cranes.data["correction"] = CORRECTION
    corrected, remade = agenda.upload().generate()
    assert (corrected.version, corrected.finalized_at, remade) == (2, None, ["2"])
    printed = [CORRECTION["reason"] in agenda.text(corrected, n) for n in (None, "1", "2", "3")]
    assert printed == [True, False, True, False]

    agenda.client.finalize(corrected.protocol_id)
    cranes.write_draft("3", "Rent it instead.")
    assert "a new correction" in agenda.upload().run().error_message
    cranes.data["correction"] = {"date": "2026-06-01", "reason": "The wrong draft"}
    again, remade = agenda.upload().generate()
    assert remade == ["3"]
    assert CORRECTION["reason"] in agenda.text(again, "2")


def test_undoing_a_correction_returns_the_signed_version(agenda, cranes):
    agenda.client.finalize(agenda.first.protocol_id)
    cranes.data["correction"], cranes.questions[0]["title"] = CORRECTION, "Another title"
    assert agenda.upload().generate()[0].version == 2
    del cranes.data["correction"]
    cranes.questions[0]["title"] = "Crane 1"
    record, remade = agenda.upload().generate()
    assert (record.protocol_id, remade) == (agenda.first.protocol_id, [])


def test_finalizing_stops_a_change_that_is_under_way(agenda, cranes, gate):
    cranes.write_draft("2", gate.draft)
    task_id = agenda.upload().submit()
    gate.wait_for()
    agenda.client.finalize(agenda.first.protocol_id)
    gate.open()
    assert agenda.wait(task_id).error_code == "PROTOCOL_FINALIZED"
    assert len(agenda.client.versions(agenda.id)) == 1


def test_an_older_snapshot_never_replaces_a_newer_one(agenda, cranes, gate):
    cranes.write_draft("2", gate.draft)
    older = agenda.upload().submit()
    gate.wait_for()
    cranes.write_draft("2", "The newer text.")
    newer, _ = agenda.upload().generate()
    gate.open("The older text.")
    assert agenda.wait(older).protocol_id == newer.protocol_id
    assert agenda.generate() == (newer, [])
    assert "The newer text." in agenda.text(newer)
