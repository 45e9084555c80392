import json

import pytest

from minutary.limits import Limits
from tests.console.helpers import EXAMPLES, meeting_of, of_class, parsed, question, text, valid_zip
from tests.support.docx_writing import word_file
from tests.support.gateway import zipped


def remarks_by_title(page):
    rows = page.find_class("question")
    return {of_class(row, "title")[0]: list(map(text, row.findall(".//strong"))) for row in rows}


def test_a_folder_is_taken_with_its_subfolders_and_templates(visitor):
    files = [
        ("file", f"Совет 26 марта/{path.relative_to(EXAMPLES / 'board')}", path.read_bytes())
        for path in (EXAMPLES / "board").rglob("*.*")
    ]
    page = parsed(visitor.submit("/meetings", files=files))
    assert text(page.find(".//h1")) == "Board of Directors, No. 2026/03"
    assert text(page.find(".//h2")) == "Ready to generate"
    assert len(page.find_class("question")) == 5


def test_a_folder_may_have_more_files_than_starlette_would_take(visitor):
    typed = json.dumps(meeting_of(question("Заём", sourceFileId="проекты/заём; 1.docx")))
    files = [("file", f"m/scans/{n}.txt", b"" if n % 2 else b"x") for n in range(1100)]
    files += [
        ("file", "m/meeting.json", typed),
        ("file", "m/проекты/заём; 1.docx", word_file("Да.")),
    ]
    assert (
        text(parsed(visitor.submit("/meetings", files=files)).find(".//h2")) == "Ready to generate"
    )


def test_every_problem_stands_beside_its_question_and_stays_there(visitor):
    held = meeting_of(
        question("Lost", sourceFileId="lost.docx"),
        question("Sound"),
        question("Damaged", sourceFileId="damaged.docx"),
        question("Unvoted", votes={}),
        question("Half voted", votes={"ada": "for", "ben": "for"}),
        opening={"fileId": "opening.docx"},
    )
    page = visitor.page(visitor.upload(zipped(held, {"damaged.docx": b"%PDF-1.7"})))
    assert remarks_by_title(page) == {
        "Lost": ["A file is missing"],
        "Sound": [],
        "Damaged": ["A file can't be read"],
        "Unvoted": [],
        "Half voted": ["A member who attended has no vote"],
    }
    assert of_class(page.find_class("question")[3], "badge") == ["No votes yet"]
    [banner] = of_class(page, "banner")
    assert banner.startswith("4 problems stop the protocol")
    assert "opening.docx" in banner


def test_a_misspelt_vote_stands_beside_its_question(visitor):
    held = meeting_of(question("Sound"), question("Loan", votes={"all": "for", "ben": "agianst"}))
    sound, loan = visitor.page(visitor.upload(zipped(held, {}))).find_class("question")
    [problem] = of_class(loan, "problem")
    assert "Votes › Ben Ito" in problem
    assert 'Did you mean "against"?' in problem
    assert not sound.find_class("problem")


def test_a_meeting_that_cannot_be_stored_still_shows_its_drafts_problems(gateway, visitor):
    held = meeting_of(
        question("Secret", secret=True),
        question("Sound"),
        question("Damaged", sourceFileId="damaged.docx"),
    )
    before, content = gateway.stored_files(), zipped(held, {"damaged.docx": b"%PDF-1.7"})
    page = parsed(visitor.submit("/meetings", files=[("zip", "m.zip", content)]), 422)
    assert remarks_by_title(page) == {
        "Secret": ["A mistake in the meeting's data"],
        "Damaged": ["A file can't be read"],
    }
    assert "a secret ballot keeps no voter's choice" in text(page).lower()
    assert gateway.stored_files() == before


@pytest.mark.parametrize(
    ("files", "status", "cause"),
    [
        ([], 400, "No file was chosen"),
        ([("file", "meeting.yaml", b"")] * 2, 400, "chosen twice"),
        ([("zip", "m.zip", b"Rar!")], 415, "This is not a zip"),
        ([("zip", "m.zip", valid_zip()[:200])], 422, "damaged"),
        ([("file", "loan.docx", word_file("Lend."))], 422, '"meeting.yaml" is not in'),
        ([("file", "../meeting.yaml", b"number: 1")], 422, "leads outside"),
        ([("file", "m/meeting.yaml", b"number: [")], 422, "meeting.yaml, line 1"),
    ],
)
def test_what_is_no_meeting_is_refused_with_the_cause(visitor, files, status, cause):
    assert cause in text(parsed(visitor.submit("/meetings", files=files), status))


def test_a_control_with_no_file_is_passed_over_and_a_cut_form_is_refused(visitor):
    def part(disposition, content):
        return b"--b\r\nContent-Disposition: form-data; %s\r\n\r\n%s\r\n" % (disposition, content)

    body = part(b'name="token"', visitor.token.encode()) + part(b'name="file"; filename=""', b"")
    body += part(b'name="zip"; filename="m.zip"', valid_zip())
    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    parsed(visitor.post("/meetings?confirmed", content=body + b"--b--\r\n", headers=headers))
    assert "cut short" in text(
        parsed(visitor.post("/meetings", content=body, headers=headers), 400)
    )
    assert "damaged" in text(
        parsed(visitor.post("/meetings", content=b"--b\r\n(\r\n", headers=headers), 400)
    )


def test_limits_are_refused_by_name(start):
    _, visitor = start(limits=Limits(max_upload_bytes=50_000, max_word_bytes=45_000))
    files = [("file", f"m/{n}.docx", bytes(20_000)) for n in range(3)]
    assert "MINUTARY_MAX_UPLOAD_BYTES" in text(
        parsed(visitor.submit("/meetings", files=files), 413)
    )
    draft = [("draft", "big.docx", bytes(45_001))]
    answer = visitor.submit(f"{visitor.upload()}/questions/1", {"revision": 1}, draft)
    assert "larger than the limit" in text(parsed(answer, 413))
    assert "too large" in text(parsed(visitor.submit("/tasks", {"agenda": "x" * 5_000_000}), 400))
