"""Corrections stay on the record, and no extract tells of another question's."""

import json

import pytest

from minutary.documents.template_set import load_template_set
from minutary.limits import Limits
from minutary.meeting import DirectoryFolder, read_meeting
from minutary.stored_file import StoredFile
from minutary_orchestrator.steps.fingerprints import Fingerprints
from tests.end_to_end.runs import Agenda
from tests.support.docx_writing import p, word_file
from tests.support.meetings import MeetingFolder

BOTH = "Corrected on 1 May 2026. Reason: Two votes."
WITHHELD = "Corrected on 1 May 2026. Reason: stated in the minutes."
TITLE = "Corrected on 2 May 2026. Reason: A title."


@pytest.fixture
def agenda(embedded, cranes):
    return Agenda(embedded, cranes)


def sign(agenda):
    record, _ = agenda.upload().generate()
    return agenda.client.finalize(record.protocol_id)


def correct(folder, day, reason):
    folder.data["correction"] = {"date": f"2026-05-0{day}", "reason": reason}


def notices(agenda, record, number=None):
    return [line for line in agenda.text(record, number).splitlines() if "Corrected" in line]


def listed(record):
    return [(each.reason, each.questions) for each in record.corrections]


def rewrite_editions(agenda, change):
    query = f"SELECT version, edition FROM protocols WHERE agenda_id = '{agenda.id.hex}'"
    for version, stored in agenda.system.sql(query):
        edition = json.dumps(change(json.loads(stored))).replace("'", "''")
        agenda.system.sql(
            f"UPDATE protocols SET edition = '{edition}' "
            f"WHERE agenda_id = '{agenda.id.hex}' AND version = {version}"
        )


def as_in_the_first_release(edition):
    edition["parts"] = [part | {"fingerprint": "old"} for part in edition["parts"]]
    return {key: edition[key] for key in edition.keys() - {"corrections", "extractContents"}}


def fingerprints_of(folder):
    meeting = read_meeting(DirectoryFolder(folder.save()), Limits()).meeting
    kit = load_template_set("default", "en", {}, None)
    files = {
        name: StoredFile.of(name, (folder.path / name).read_bytes()) for name in meeting.file_ids
    }
    return Fingerprints(meeting.with_default_rules(kit.settings.rules), files, kit, {})


def correct_two_votes(agenda):
    sign(agenda)
    for question in agenda.folder.questions[:2]:
        question["votes"]["cole"] = "against"
    correct(agenda.folder, 1, "Two votes")
    return sign(agenda)


def correct_a_title(agenda):
    agenda.folder.questions[1]["title"] = "A taller crane"
    correct(agenda.folder, 2, "A title")
    return agenda.upload().generate()


def test_the_protocol_prints_every_correction_and_an_extract_its_own(system, cranes):
    agenda = Agenda(system, cranes)
    correct_two_votes(agenda)
    record, remade = correct_a_title(agenda)

    assert (remade, record.warnings) == (["2"], ())
    assert listed(record) == [("Two votes", ("1", "2")), ("A title", ("2",))]
    printed = [notices(agenda, record, number) for number in (None, "1", "2", "3")]
    assert printed == [[BOTH, TITLE], [WITHHELD], [WITHHELD, TITLE], []]


def test_corrections_that_the_first_release_stored_are_carried_on(agenda):
    second = correct_two_votes(agenda)
    rewrite_editions(agenda, as_in_the_first_release)
    agenda.system.sql(f"UPDATE extracts SET fingerprint = id WHERE agenda_id = '{agenda.id.hex}'")
    assert listed(agenda.client.record(second.protocol_id)) == [("Two votes", ("1", "2"))]

    record, remade = correct_a_title(agenda)
    assert remade == ["1", "2"]
    assert listed(record) == [("Two votes", ("1", "2")), ("A title", ("2",))]
    assert notices(agenda, record) == [BOTH, TITLE]


def test_templates_with_room_for_one_correction_print_them_all(embedded, cranes):
    notice = p("Corrected on {{ meeting.correction.date }}: {{ meeting.correction.reason }}")
    blocks = "{%p for question in questions %}", "{{p question.block }}", "{%p endfor %}"
    templates = cranes.path / "templates/finance"
    templates.mkdir(parents=True)
    (templates / "protocol.docx").write_bytes(word_file(notice, *map(p, blocks)))
    (templates / "extract.docx").write_bytes(word_file(p("{{p block }}")))
    agenda = Agenda(embedded, cranes)
    correct_two_votes(agenda)
    record, _ = correct_a_title(agenda)

    assert notices(agenda, record) == [
        "Corrected on 2 May 2026: A title. Corrected earlier on 1 May 2026. Reason: Two votes."
    ]
    warned = [(warning.code, warning.question) for warning in record.warnings]
    assert warned == [("NOT_PRINTED", "1"), ("NOT_PRINTED", "2")]


def test_a_correction_that_corrects_nothing_is_doubted(agenda, cranes):
    correct(cranes, 1, "Last week's")
    first = sign(agenda)
    assert ["never finalized" in warning.message for warning in first.warnings] == [True]
    assert (listed(first), notices(agenda, first, "1")) == ([("Last week's", ())], [])

    correct(cranes, 2, "Nothing")
    second, remade = agenda.upload().generate()
    assert ["changes nothing" in warning.message for warning in second.warnings] == [True]
    assert remade == []

    cranes.data["correction"]["date"] = "2026-04-17"
    assert "before the meeting" in agenda.upload().run().error_message


def test_correcting_the_meetings_invitees_changes_no_extract(agenda, cranes):
    assert "corrections" not in sign(agenda).model_dump()
    cranes.data["invited"] = ["Tom Ray"]
    correct(cranes, 1, "A guest")
    record, remade = agenda.upload().generate()
    assert (remade, listed(record), record.warnings) == ([], [("A guest", ())], ())


def test_a_new_stand_in_for_the_chair_decides_the_ties_of_other_questions(agenda, cranes):
    chair, *others = cranes.data["members"]
    cranes.data["members"] = [chair | {"attended": False}, *others]
    cranes.data["committee"]["rules"] = {"castingVote": True}
    for question in cranes.questions:
        question["votes"] = {"bond": "for", "cole": "against"}
    cranes.questions[0]["chair"] = "bond"
    assert {question.outcome for question in sign(agenda).questions} == {"adopted"}

    cranes.questions[0]["chair"] = "cole"
    correct(cranes, 1, "The chair")
    record, remade = agenda.upload().generate()
    assert remade == ["1", "2", "3"]
    assert "The proposal was rejected." in agenda.text(record, "2")
    assert [w.question for w in record.warnings if w.code == "OUTCOME_RECOUNTED"] == ["2", "3"]


def test_a_signed_meeting_is_returned_though_a_newer_check_would_refuse_it(agenda, cranes):
    signed = sign(agenda)
    votes = {"ames": "recused", "bond": "for", "cole": "against"}
    cranes.questions[0] |= {"votes": votes, "castingVote": "for"}
    assert "no chair" in agenda.upload().run().error_message

    signed_so = {"contentFingerprint": fingerprints_of(cranes).protocol_content}
    rewrite_editions(agenda, lambda edition: edition | signed_so)
    record, remade = agenda.upload().generate()
    assert (record.protocol_id, remade) == (signed.protocol_id, [])


def test_content_fingerprints_are_those_of_the_first_release(tmp_path):
    folder = MeetingFolder(tmp_path, 0, invited=["Tom Ray"], opening="Opened.")
    folder.data["members"] = [m | {"attended": m["id"] != "ames"} for m in folder.data["members"]]
    folder.questions.append(
        {"id": "x", "title": "Loan", "decision": "Lend.", "chair": "cole", "speaker": "bond"}
        | {"votes": {"cole": "for", "bond": "against"}, "castingVote": "for"}
    )
    correct(folder, 1, "A misprint")
    prints = fingerprints_of(folder)
    assert [prints.protocol_content, *prints.question_contents] == [
        "b4da055593cbed7671789843cfcd8dbabd67c2eb8ed19fc1b18a504a188de689",
        "af775ed5625fdaeb7bfa046b6b7c4e257b606725144f0e156f9b65447b9e53b3",
    ]
