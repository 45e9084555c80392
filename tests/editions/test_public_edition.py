import pytest

from minutary.meeting import Correction
from minutary.meeting.corrections import Heading, printed_in_public, with_correction
from minutary.meeting.warning_checks import meeting_warnings
from tests.documents.builders import meeting_of, question
from tests.editions.sample import found_in, save
from tests.support.docx_reading import Document
from tests.support.meetings import text_in


def test_a_restricted_question_is_its_number_its_public_title_and_one_line(built_in):
    lines = Document(built_in.read("protocol-public.docx")).lines
    at = lines.index("3. A staff matter")
    assert lines[at + 1 : at + 3] == ["This item was part of the closed session.", "4. Xtitle4"]
    assert {"3.A staff matter", "Public edition"} <= set(lines)
    assert [each.restricted for each in built_in.record.questions] == [False, False, True, False]


def test_all_else_reads_as_in_the_protocol(built_in):
    public, full = (
        Document(built_in.read(f"{name}.docx")).lines for name in ("protocol-public", "protocol")
    )
    assert [line for line in public if line not in full] == [
        "Public edition",
        "Corrected on 3 May 2026. Reason: stated in the full minutes.",
        "3.A staff matter",
        "3. A staff matter",
        "This item was part of the closed session.",
    ]
    assert "Corrected on 1 May 2026. Reason: Xreason1." in public


def test_a_users_template_is_told_no_outcome_and_no_section_of_it(prying):
    lines = [line.strip() for line in Document(prying.read("protocol-public.docx")).lines]
    assert {"Outcome of 3: //", "Закрытая часть заседания A staff matter"} <= set(lines)


def agenda(*titles):
    return [Heading(str(at), str(at), title) for at, title in enumerate(titles, 1)]


@pytest.mark.parametrize(
    ("after", "changed", "reason"),
    [
        (("Loan", "Lease", "Dismissal"), "12", "Why"),
        (("Loan", "Lease", "Dismissal"), "", "Why"),
        (("Loan", "Lease", "Dismissal"), "13", ""),
        (("Loan", "Lease"), "", ""),
        (("Loan", "Bonus", "Dismissal"), "2", ""),
    ],
    ids=["open ones", "no question", "a restricted one", "a removed one", "a replaced one"],
)
def test_a_reason_is_public_only_if_it_is_sure_to_be_of_open_questions(after, changed, reason):
    corrections = with_correction(
        (),
        Correction(date="2026-05-01", reason="Why"),
        agenda("Loan", "Lease", "Dismissal"),
        agenda(*after),
        lambda _, key: key not in changed,
    )
    assert [each.reason for each in printed_in_public(corrections, {"3"})] == [reason]


def test_an_executive_session_is_whole_in_the_record_and_absent_in_public(generated, tmp_path):
    (folder := tmp_path / "meeting").mkdir()
    closed = {
        "title": "Executive session: dismissal of the CFO",
        "decision": "Dismiss the CFO with $400,000 severance.",
        "votes": "unanimous",
        "restricted": True,
        "actions": [{"text": "Send the CFO his letter", "owner": "k", "due": "April 15, 2026"}],
    }
    meeting = {
        "number": "2026-04",
        "date": "April 9, 2026",
        "organization": "Acme Widgets, Inc.",
        "committee": {"name": "Board of Directors"},
        "members": [{"id": "k", "name": "Martin King, Jr.", "role": "chair"}, "Mary O'Neil"],
        "secretary": "Ruth Ainsley",
        "questions": [
            {"title": "Budget", "decision": "Approve the budget.", "votes": "unanimous"},
            closed,
            {"title": "Share plan", "outcome": "deferred"},
        ],
    }
    save(folder, meeting)
    version, secrets = generated(folder), ["CFO", "400,000", "Executive", "his letter"]
    for name in ("protocol.docx", "extracts/2.docx"):
        assert found_in(version.read(name), secrets) == secrets
    public = version.read("protocol-public.docx")
    assert found_in(public, [*secrets, "ACTION"]) == []
    assert "2. Closed item\nThis item was part of the closed session.\n3. Share" in text_in(public)

    closed["restricted"] = False
    save(folder, meeting)
    assert "protocol-public.docx" not in generated(folder).record.files
    assert not (version.out / "protocol-public.docx").exists()
    assert version.read("versions/1/protocol-public.docx") == public


def test_a_restricted_questions_file_that_an_open_one_has_too_is_warned_of():
    meeting = meeting_of(
        question(attachments=[{"fileId": "pay.docx"}]),
        question(sourceFileId="pay.docx", restricted=True),
        question(sourceFileId="bonus.docx", restricted=True),
    )
    found = [each for each in meeting_warnings(meeting) if each.code == "RESTRICTED_FILE_PUBLIC"]
    assert [each.place for each in found] == [("questions", 1, "restricted")]
