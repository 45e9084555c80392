import io
import zipfile

import pytest

from tests.console.helpers import meeting_of, parsed, question, text
from tests.support.damage import cut_short
from tests.support.docx_writing import word_file
from tests.support.gateway import zipped


def replace(visitor, home, position, content, revision=1):
    address = f"{home}/questions/{position}"
    return visitor.submit(address, {"revision": revision}, [("draft", "new.docx", content)])


def grid_fields(page):
    [form] = page.find_class("votes")
    return dict(form.form_values())


def test_a_new_draft_mends_its_question_and_leaves_the_others_problems(visitor, latest):
    held = meeting_of(question("A", sourceFileId="a.docx"), question("B", sourceFileId="b.docx"))
    home = visitor.upload(zipped(held, {"b.docx": b"%PDF-1.7"}))
    assert not parsed(replace(visitor, home, 1, word_file("Mended."))).find_class("problem")
    assert [(found.question, found.code) for found in latest(home).problems] == [
        ("2", "SOURCE_UNREADABLE")
    ]


def test_a_file_that_cannot_be_used_does_not_replace_a_draft(visitor, latest):
    kept = latest(home := visitor.upload())
    assert "it is a PDF" in text(parsed(replace(visitor, home, 1, b"%PDF-1.4"), 422))
    assert latest(home) == kept


def test_a_pdf_is_refused_by_its_own_name_even_where_a_number_is_repeated(visitor, latest):
    twins = (question(name, number="1", sourceFileId=f"{name}.docx") for name in "ab")
    files = {f"{name}.docx": word_file(name) for name in "ab"}
    home = visitor.upload(zipped(meeting_of(*twins), files))
    for position in (1, 2):
        chosen = [("draft", "scan.pdf", b"%PDF-1.7")]
        answer = visitor.submit(f"{home}/questions/{position}", {"revision": 1}, chosen)
        [problem] = parsed(answer, 422).find_class("problem")
        assert "scan.pdf" in text(problem)
    assert latest(home).files.keys() == files.keys()


def test_an_edit_does_not_blame_a_draft_that_the_store_has_damaged(visitor, gateway):
    home = visitor.upload()
    for path in gateway.stored_files():
        if path.suffix == ".docx":
            cut_short(path)
    fields = grid_fields(visitor.page(f"{home}/votes")) | {"vote-1-2": "against"}
    page = text(parsed(visitor.submit(f"{home}/votes", fields), 502))
    assert "was cut short or altered after it was saved. Upload the meeting again." in page


def test_replacing_a_shared_draft_changes_one_question(visitor, latest):
    shared = {"sourceFileId": "drafts/2.docx"}
    held = meeting_of(question("A", **shared), question("B", **shared), question("Typed"))
    home = visitor.upload(zipped(held, {"drafts/2.docx": word_file("Both.")}))
    before = latest(home).files["drafts/2.docx"]
    replace(visitor, home, 2, word_file("B alone."))
    replace(visitor, home, 3, word_file("No longer typed."), 2)
    after = latest(home)
    assert [(each.source_file_id, each.decision) for each in after.meeting.questions] == [
        ("drafts/2.docx", None),
        ("drafts/new.docx", None),
        ("drafts/new-2.docx", None),
    ]
    assert (after.files["drafts/2.docx"], after.problems) == (before, ())


def test_a_prkk_question_gets_a_new_finished_extract(visitor, latest):
    home = visitor.upload(zipped(meeting_of({"title": "From elsewhere", "kind": "prkk"}), {}))
    replace(visitor, home, 1, word_file("Extract", "RESOLVED:", "Approve.", "Chair _____ A. Moss"))
    [mended] = latest(home).meeting.questions
    assert (mended.prkk_extract_file_id, mended.source_file_id) == ("drafts/new.docx", None)


@pytest.mark.parametrize(
    ("path", "fields", "status", "cause"),
    [
        ("votes", {"question": 1, "vote-1-1": "maybe"}, 400, "no such vote"),
        ("votes", {"question": 1, "outcome-1": "vetoed"}, 400, "no such vote or outcome"),
        ("votes", {"question": 9}, 404, "has 2 questions"),
        ("votes", {"question": "one"}, 400, "not a number"),
        ("questions", {}, 400, "Choose some drafts, or type a title"),
        ("questions/1/move", {"to": 3}, 404, "has 2 questions"),
        ("members/sheet", {}, 400, "No file was chosen"),
        ("correction", {"date": "soon", "reason": "A slip"}, 400, "needs its date"),
        ("correction", {"date": "2026-05-01", "reason": " \x01"}, 400, "needs its reason"),
    ],
)
def test_a_bad_form_is_refused_with_the_cause(visitor, path, fields, status, cause):
    answer = visitor.submit(f"{visitor.upload()}/{path}", {"revision": 1, **fields})
    assert cause in text(parsed(answer, status))


def test_the_downloaded_folder_holds_the_corrections_and_uploads_as_the_same(visitor, latest):
    files = {"a.docx": word_file("Old."), "templates/credit/settings.yaml": "rollCall: true"}
    home = visitor.upload(zipped(meeting_of(question("A", sourceFileId="a.docx")), files))
    replace(visitor, home, 1, draft := word_file("New."))
    visitor.submit(f"{home}/votes", {"revision": 2, "question": 1, "vote-1-3": "recused"})
    amended, folder = latest(home), visitor.get(f"{home}/folder").content
    assert zipfile.ZipFile(io.BytesIO(folder)).read("drafts/new.docx") == draft
    parsed(visitor.submit(f"{home}?revision=3", files=[("zip", "folder.zip", folder)]))
    assert latest(home).contents == amended.contents


def test_a_correction_dated_before_the_meeting_is_refused(visitor, latest):
    home = visitor.upload()
    fields = {"revision": 1, "date": "2001-01-01", "reason": "Slip"}
    assert "can't be dated" in text(parsed(visitor.submit(f"{home}/correction", fields), 400))
    assert latest(home).meeting.correction is None
