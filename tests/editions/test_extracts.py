"""Extracts on request: for several questions, and for an outsider."""

import shutil

import pytest

from minutary.documents.audience import Audience
from minutary.errors import Refusal
from tests.compatibility.record import RELEASES
from tests.editions.sample import put
from tests.support.docx_reading import Document
from tests.support.docx_writing import word_file
from tests.support.meetings import MeetingFolder, text_in
from tests.support.systems import minutary

OUTSIDER = Audience.OUTSIDER


def between(content, first, last):
    lines = Document(content).lines
    start = lines.index(first)
    return lines[start : next(at for at in range(start + 1, 999) if lines[at].startswith(last))]


def test_one_questions_whole_extract_is_the_stored_one(built_in):
    assert built_in.extract("2", "2") == built_in.read("extracts/2.docx")


def test_questions_read_as_in_their_own_extracts_and_in_the_agendas_order(built_in):
    own = [between(built_in.read(f"extracts/{n}.docx"), f"{n}. Xtitle{n}", "Chair") for n in "14"]
    joint = built_in.extract("4", "1")
    assert between(joint, "1. Xtitle1", "Chair") == own[0] + own[1]
    assert set(own[0] + own[1]) < set(Document(built_in.read("protocol.docx")).lines)
    assert joint == built_in.extract("1", "4")


def test_attendance_quorum_and_corrections_say_which_question_they_are_of(built_in):
    joint = built_in.extract("1", "4")
    assert "Mary Quill (for item 4)" in "".join(between(joint, "Present:", "Absent:"))
    assert between(joint, "Absent:", "In attendance:") == ["Absent:", "Tom Stroud"]
    text = text_in(joint)
    assert "Item 1. A quorum was present for this item: 5 of 7 members took part." in text
    assert "Item 4. A quorum was present for this item: 5 of 6 members took part (not" in text
    assert [line for line in text.splitlines() if line.startswith("Corrected")] == [
        "Corrected on 1 May 2026. Reason: Xreason1 (for item 1)."
    ]


def test_an_outsider_gets_the_counts_and_the_outcomes(built_in):
    text = text_in(built_in.extract("1", "2", "4", audience=OUTSIDER))
    for said in (
        "Present:\nItem 1: 5 (not named); Item 2: 6 (not named); Item 4: 6 (not named)",
        "For: 4\nAgainst: 1 (not named)\nAbstained: 0",
        "The proposal was vetoed.",
        "Recused and did not vote: 1 (not named).",
        "The votes were tied, and the chair gave a casting vote in favour.",
        "Reason: stated in the minutes (for item 1).",
    ):
        assert said in text


def test_a_template_that_counts_a_list_still_counts_rightly_for_an_outsider(prying):
    assert "4 for: 4 чел. (без указания имён)" in text_in(prying.extract("1", audience=OUTSIDER))


def test_a_template_for_one_question_names_them_all(prying):
    assert "1, 4: Xtitle1; Xtitle4" in Document(prying.extract("1", "4")).lines


@pytest.fixture(scope="module")
def awkward(generated, tmp_path_factory):
    """Its template prints a question's outcome. 1 names a member, 2 is an election, 3 is PRKK."""
    folder = MeetingFolder(tmp_path_factory.mktemp("awkward") / "meeting", questions=1)
    folder.data["members"] = [*folder.data["members"], {"name": "Белова Анна Петровна"}]
    folder.write_draft("1", "Поручить Беловой А.П. купить кран.")
    folder.questions[0]["votes"] = {"all": "against"}
    ballots = {"ames": ["Colin Bond"], "bond": ["Colin Bond"], "cole": ["Ned Oak"]}
    election = {"candidates": ["Colin Bond", "Ned Oak"], "ballots": ballots}
    folder.questions.append({"title": "Treasurer", "election": election})
    folder.add_prkk()
    folder.questions[2]["attachments"] = [
        {"fileId": put(folder.path, "a.docx", word_file("Terms"))}
    ]
    template = word_file("{{ question.quorum }}", "{{ question.kind }}", "{{p block }}")
    put(folder.path, "templates/finance/extract.docx", template)
    return generated(folder.save())


@pytest.mark.parametrize(("number", "name"), [("1", "Белова Анна Петровна"), ("2", "Colin Bond")])
def test_a_member_whom_the_decision_names_stays_and_is_warned_of(awkward, number, name):
    assert name[:5] in text_in(awkward.extract(number, audience=OUTSIDER))
    assert [(w.code, w.params["names"]) for w in awkward.warnings] == [("MEMBER_NAMED", [name])]


def test_a_prkk_question_with_attachments_gets_an_extract_that_has_them(awkward):
    assert "Terms" not in text_in(awkward.read("extracts/3.docx"))
    text = text_in(awkward.extract("3"))
    assert ("Extend the loan by a year." in text, text.endswith("Terms")) == (True, True)
    assert text.startswith("A quorum was present: 4 of 4")


@pytest.mark.parametrize(
    ("numbers", "audience", "code", "said"),
    [
        ("13", OUTSIDER, "CONFLICT", "Question 3 is a PRKK question"),
        ("13", Audience.MEMBER, "TEMPLATE_ERROR", "question.kind is not the same"),
        ("19", Audience.MEMBER, "NOT_FOUND", 'no question "9"'),
        ("", Audience.MEMBER, "INVALID_REQUEST", "at least one question"),
    ],
)
def test_what_cannot_be_made_truthfully_is_refused_by_name(awkward, numbers, audience, code, said):
    with pytest.raises(Refusal, match=said) as refusal:
        awkward.extract(*numbers, audience=audience)
    assert refusal.value.code == code


@pytest.mark.parametrize("audience", Audience)
def test_a_question_that_would_now_come_out_otherwise_is_refused(built_in, audience):
    edition = built_in.edition
    first = edition.questions[0].model_copy(update={"outcome": "rejected"})
    recounted = edition.model_copy(update={"questions": (first, *edition.questions[1:])})
    swapped = tuple(
        part.model_copy(update={"piece": other.piece})
        for part, other in zip(edition.parts, edition.parts[::-1], strict=True)
    )
    for changed in (recounted, edition.model_copy(update={"parts": swapped})):
        with pytest.raises(Refusal, match="Question 1 would not read as it does in this protocol"):
            built_in.extract("1", "2", audience=audience, edition=changed)


def test_the_command_makes_them_of_a_folder_that_release_1_0_0_finalized(tmp_path):
    shutil.unpack_archive(RELEASES / "1.0.0/embedded.zip", tmp_path)
    out, file = tmp_path / "credit-committee/out", tmp_path / "new/extract.docx"
    signed = set(Document((out / "protocol.docx").read_bytes()).lines)
    minutary("extract", out, "1", "2", "4", "5", "--out", file)
    lines = Document(file.read_bytes()).lines
    blocks = lines[next(at for at, line in enumerate(lines) if line.startswith("1. ")) : -5]
    assert len(blocks) > 30
    assert set(blocks) <= signed

    assert str(file) in minutary("extract", out, "1", "2", "--out", file, "--outsider").stdout
    assert "без указания имён" in text_in(file.read_bytes())
    refused = minutary("extract", out, "1", "--out", out / "Protocol.docx", status=1)
    assert "one of the version's own files" in refused.stderr
