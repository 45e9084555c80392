import json

import pytest

import minutary
from minutary.documents.checking import check_folder
from minutary.errors import Refusal
from minutary.meeting import DirectoryFolder
from minutary.stored_file import digest
from tests.documents.builders import LIMITS, generate, meeting_of, question, templates_of
from tests.editions.sample import PDF, put
from tests.support.docx_reading import Document, find
from tests.support.docx_writing import LANDSCAPE, PORTRAIT, p, style, word_file, zipped
from tests.support.meetings import MeetingFolder, text_in
from tests.support.validator import validation_errors


def attaching(files, **templates):
    attachments = [{"fileId": file_id} for file_id in files]
    meeting = meeting_of(question(attachments=attachments), language="en")
    return generate(meeting, files, templates_of("en", **templates))


def test_they_are_listed_under_their_question_and_other_files_go_beside(built_in):
    name, content = "attachments/2/Xfile2.pdf", PDF + b"2"
    listing = f"– Xfile2 (file {name}, SHA-256 {digest(content)}).\n– Xannextitle2 (annex 1)."
    for document in ("protocol.docx", "extracts/2.docx"):
        assert f"ATTACHMENTS:\n{listing}" in text_in(built_in.read(document))
    assert built_in.read(name) == built_in.read(f"versions/1/{name}") == content
    assert json.loads(built_in.read("protocol.json"))["files"][name] == digest(content)
    assert [each.name for each in (built_in.out / "attachments/2").iterdir()] == ["Xfile2.pdf"]


def test_annexes_follow_the_signatures_with_the_same_numbers_everywhere(built_in):
    def annex(n):
        source = f"of minutes No. 7 of 18 April 2026Xannextitle{n}"
        return [f"Annex 1 to item {n}", source, f"Xannex{n}"]

    protocol = Document(built_in.read("protocol.docx")).lines
    assert protocol[-12:] == [line for n in "1234" for line in annex(n)]
    assert protocol[-13].startswith("Secretary")
    assert Document(built_in.read("extracts/4.docx")).lines[-3:] == annex("4")
    assert Document(built_in.extract("2", "4")).lines[-6:] == annex("2") + annex("4")


def test_each_annex_starts_a_page_and_has_its_own_paper(built_in):
    protocol = Document(built_in.read("protocol.docx"))

    def page(text):
        section = protocol.section(text)
        return find(section, "string(w:type/@w:val)"), find(section, "string(w:pgSz/@w:w)")

    assert page("Xtitle1") == ("", "11906")
    for number, width in zip("1234", ("16838", "8391", "11906", "11906"), strict=True):
        assert page(f"Annex 1 to item {number}") == page(f"Xannex{number}") == ("nextPage", width)
    assert len(protocol.find(".//w:sectPr")) == 5


def test_an_annex_is_whole_with_its_sections_margins_and_headings():
    margins = '<w:pgMar w:top="500" w:right="501" w:bottom="502" w:left="503"/>'
    annex = word_file(
        "DRAFT",
        p("Terms", style="Heading1", props=f"<w:sectPr>{LANDSCAPE}</w:sectPr>"),
        "Prices",
        styles=style("Heading1", "heading 1", pPr='<w:outlineLvl w:val="0"/>'),
        section=PORTRAIT + margins,
    )
    made = attaching({"a.docx": annex}, settings="trim: auto")
    for document in map(Document, (made.protocol, made.extracts["1"])):
        assert (document.lines[-3:], document.faults) == (["DRAFT", "Terms", "Prices"], [])
        assert find(document.section("DRAFT"), "string(w:pgSz/@w:orient)") == "landscape"
        assert find(document.section("Prices"), "string(w:pgMar/@w:left)") == "503"
        assert document.paragraph_property("Terms", "outlineLvl") == "1"


@pytest.mark.programs
def test_a_protocol_with_annexes_is_valid(built_in):
    assert not validation_errors(built_in.out / "protocol-public.docx")


def test_a_name_says_what_a_file_is_and_else_its_content_does():
    files = {
        "a/Plan.pdf": PDF,
        "b/plan.PDF": PDF,
        "all.zip": zipped({"word/document.xml": "x"}),
        "7f3a": word_file("From the store"),
        "v1.2": PDF,
        "con:.txt": b"",
        "second.DOCX": word_file("Second"),
    }
    lines = Document(attaching(files).protocol).lines
    listed = lines[lines.index("ATTACHMENTS:") + 1 :][: len(files)]
    assert [line[2:].partition(", SHA-256")[0] for line in listed] == [
        "Plan (file attachments/1/Plan.pdf",
        "plan (file attachments/1/plan (2).PDF",
        "all (file attachments/1/all.zip",
        "7f3a (annex 1).",
        "v1.2 (file attachments/1/v1.2.pdf",
        "con: (file attachments/1/con_.txt",
        "second (annex 2).",
    ]


def test_annexes_need_nothing_of_a_template_but_a_block_must_list_them():
    files, extract = {"a.docx": word_file("Terms")}, word_file("{{p block }}")
    assert text_in(attaching(files, extract=extract).extracts["1"]).endswith("Terms")
    with pytest.raises(Refusal, match="it would leave out the attachments"):
        attaching(files, block=word_file("{{p question.decision }}"))


def test_check_names_each_attachment_that_is_missing_or_unreadable(tmp_path):
    folder = MeetingFolder(tmp_path, questions=1)
    files = {"good.xlsx": b"anything", "a.docx": b"%PDF-1.7", "b.docx": b"PK broken"}
    names = [*(put(tmp_path, *each) for each in files.items()), "lost.pdf"]
    folder.questions[0]["attachments"] = [{"fileId": name} for name in names]
    problems = check_folder(DirectoryFolder(folder.save()), None, LIMITS).problems
    assert sorted((each.path, each.code) for each in problems) == [
        ("questions[0].attachments[1].fileId", "SOURCE_UNREADABLE"),
        ("questions[0].attachments[2].fileId", "SOURCE_UNREADABLE"),
        ("questions[0].attachments[3].fileId", "SOURCE_NOT_FOUND"),
    ]


def test_the_folder_follows_the_meeting_and_never_takes_over_a_source(generated, tmp_path):
    folder = MeetingFolder(tmp_path / "meeting", questions=2)
    folder.questions[0]["attachments"] = [{"fileId": put(folder.path, "attachments/1/a.pdf", PDF)}]
    out = generated(folder.save()).out
    with pytest.raises(Refusal, match=r"would replace the meeting's attachments/1/a\.pdf"):
        minutary.generate(folder.path, folder.path)

    # The store's copy comes back from the folder, since the meeting no longer has the file.
    (stored,) = (each for each in out.glob(".minutary/files/*/*/*") if each.read_bytes() == PDF)
    stored.unlink()
    del folder.questions[0]["attachments"]
    version = generated(folder.save())
    assert [each.reused for each in version.record.questions] == [False, True]
    assert not (out / "attachments").exists()
    assert version.read("versions/1/attachments/1/a.pdf") == PDF
