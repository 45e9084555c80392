"""Trimming a department's draft, and what the committee type's settings do to one."""

import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

from minutary.errors import Refusal
from tests.documents.making import generate, kit_of, meeting_of, parts, question, word_file

SHEET = ["ЛИСТ СОГЛАСОВАНИЯ", (["Юрист", "approver"],)]
PATTERNS = "draftStart: 'решили:?'\ndraftEnd: Лист согласования"


def made_from(content, settings=""):
    meeting = meeting_of(question(sourceFileId="d.docx"))
    return generate(meeting, {"d.docx": content}, kit_of(settings=settings))


def kept(made):
    return made.block("РЕШИЛИ:", until="Решение принято")


def test_a_draft_goes_in_whole_by_default():
    made = made_from(word_file("ПРОЕКТ", "Выдать кредит.", SHEET[0]))
    assert (kept(made), made.warnings) == (["ПРОЕКТ", "Выдать кредит.", SHEET[0]], [])


@pytest.mark.parametrize(
    ("blocks", "settings", "expected"),
    [
        (["ПРОЕКТ", "[[", "Выдать.", "]]", *SHEET], "", ["Выдать."]),
        (["РЕШИЛИ:", "Прочее.", "[[", "Выдать.", "]]", *SHEET], PATTERNS, ["Выдать."]),
        (["ПРОЕКТ", "РЕШИЛИ:", "Выдать.", "", *SHEET], PATTERNS, ["Выдать."]),
        (["ПРОЕКТ", "Решили: выдать.", *SHEET], PATTERNS, ["Решили: выдать."]),
        (["Выдать.", *SHEET], PATTERNS, ["Выдать."]),
    ],
)
def test_a_bookmark_or_the_patterns_trim_it_with_a_warning(blocks, settings, expected):
    made = made_from(word_file(*blocks), settings)
    [warning] = made.warnings
    assert kept(made) == expected
    assert (warning.code, warning.question) == ("DRAFT_TRIMMED", "1")
    assert warning.message.startswith("Question 1, file d.docx: ")
    assert not any(b"approver" in part for part in parts(made.extracts["1"]).values())


def test_patterns_that_match_nothing_trim_nothing():
    made = made_from(word_file("Выдать."), PATTERNS)
    assert (kept(made), made.warnings) == (["Выдать."], [])


def test_a_draft_that_trimming_would_empty_is_refused():
    with pytest.raises(Refusal, match=r"Question 1, file d\.docx: .* is empty"):
        made_from(word_file("ПРОЕКТ", "РЕШИЛИ:", *SHEET), PATTERNS)


def test_tracked_changes_are_accepted_with_a_warning_or_refused():
    def track(document):
        inserted = '<w:ins w:id="1" w:author="A" {}><w:r><w:t>кредит.</w:t></w:r></w:ins>'
        document.paragraphs[0]._p.append(parse_xml(inserted.format(nsdecls("w"))))

    content = word_file("Выдать ", edit=track)
    made = made_from(content)
    assert kept(made) == ["Выдать кредит."]
    assert [w.message[:25] for w in made.warnings] == ["Question 1, file d.docx: "]
    with pytest.raises(Refusal, match=r"Question 1, file d\.docx: .*tracked"):
        made_from(content, "revisions: refuse")


def test_the_type_chooses_whose_font_a_draft_has():
    def restyle(document):
        font = document.paragraphs[0].runs[0].font
        font.name, font.size = "Garamond", Pt(9)

    content = word_file("Выдать.", edit=restyle)
    for settings, keeps_its_font in (("", True), ("formatting: template", False)):
        document = parts(made_from(content, settings).protocol)["word/document.xml"]
        assert (b"Garamond" in document) == keeps_its_font
