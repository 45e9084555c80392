"""Trimming a department's draft, and what the committee type's settings do to one."""

from io import BytesIO

import docx
import pytest
from docx.enum.section import WD_ORIENT
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

from minutary.documents.template_set import TypeSettings
from minutary.errors import Refusal
from tests.documents.builders import (
    generate,
    lines,
    meeting_of,
    parts,
    question,
    templates_of,
    word_file,
)

SHEET = ["ЛИСТ СОГЛАСОВАНИЯ", (["Юрист", "approver"],)]
APPROVERS = (["Юрист", "Левин М.Б.", "approver"],)
PATTERNS = "draftStart: 'решили:?'\ndraftEnd: Лист согласования"


def made_from(content, settings=""):
    meeting = meeting_of(question(sourceFileId="d.docx"))
    return generate(meeting, {"d.docx": content}, templates_of(settings=settings))


def kept(made):
    return made.block("РЕШИЛИ:", until="Решение принято")


def test_a_draft_goes_in_whole_by_default_and_what_should_not_be_there_is_named():
    made = made_from(word_file("ПРОЕКТ", "Выдать кредит.", SHEET[0]))
    assert kept(made) == ["ПРОЕКТ", "Выдать кредит.", SHEET[0]]
    stamp, sheet = made.warnings
    assert (stamp.code, sheet.code) == ("DRAFT_STAMP_KEPT", "APPROVAL_SHEET_KEPT")
    assert "«ПРОЕКТ»" in stamp.message
    assert "«ЛИСТ СОГЛАСОВАНИЯ»" in sheet.message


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
    warning, *more = made.warnings
    assert kept(made) == expected
    assert [each.code for each in more] == ["DRAFT_LABEL_KEPT"] * expected[0].startswith("Решили")
    assert (warning.code, warning.question) == ("DRAFT_TRIMMED", "1")
    assert warning.message.startswith("Question 1, file d.docx: ")
    assert not any(b"approver" in part for part in parts(made.extracts["1"]).values())


def test_a_table_fused_to_the_approval_table_is_printed_without_the_approvers():
    table = (*APPROVERS, ["Транш", "Сумма", "Срок"], ["Первый", "100", "май"])
    made = made_from(word_file("Выдать.", SHEET[0], table), "trim: auto")
    assert kept(made) == ["Выдать.", *table[1], *table[2]]
    assert [each.code for each in made.warnings] == ["DRAFT_TRIMMED", "DRAFT_TEXT_KEPT"]


@pytest.mark.parametrize(
    ("votes", "text", "warned"),
    [
        ("faaa", "РЕШИЛИ: выдать.", True),
        ("faaa", "Ввиду просьбы заёмщика\nРЕШИЛИ:\n1. Выдать.", True),
        ("faaa", "Решили выдать.", True),
        ("f---", "It was resolved that the loan be made.", True),
        ("faaa", "RESOLVED, that the loan be made.", False),
        ("faaa", "Выдать.", False),
        ("ffff", "Решили выдать.", False),
    ],
)
@pytest.mark.parametrize("source", ["decision", "sourceFileId"])
def test_a_failed_proposal_that_says_it_was_resolved_is_warned_of(source, votes, text, warned):
    item = question(votes, **{source: text if source == "decision" else "d.docx"})
    made = generate(meeting_of(item), {"d.docx": word_file(*text.splitlines())})
    assert [each.code for each in made.warnings] == ["DRAFT_LABEL_KEPT"] * warned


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


def test_auto_trimming_reports_each_part_with_its_first_words_and_size():
    annex = ["Приложение 1", (["Транш", "100"],)]
    content = word_file("ПРОЕКТ", ["РЕШИ", "ЛИ: выдать ", "кредит."], *SHEET[:1], APPROVERS, *annex)
    made = made_from(content, "trim: auto")
    [warning] = made.warnings
    assert kept(made) == ["выдать кредит.", "Приложение 1", "Транш", "100"]
    assert [(p.reason, p.first_words, p.lines, p.words) for p in warning.left_out] == [
        ("stamp", "ПРОЕКТ", 1, 1),
        ("label", "РЕШИЛИ:", 1, 1),
        ("approval_sheet", "ЛИСТ СОГЛАСОВАНИЯ", 2, 6),
    ]
    assert "approval sheet: «ЛИСТ СОГЛАСОВАНИЯ» (lines: 2, words: 6)." in warning.message
    assert not any(b"approver" in part for part in parts(made.extracts["1"]).values())


def test_an_annex_after_the_approval_sheet_keeps_its_landscape_page():
    def add_annex(document):
        section = document.add_section()
        section.orientation = WD_ORIENT.LANDSCAPE
        section.page_width, section.page_height = section.page_height, section.page_width
        document.add_paragraph("Приложение 1")

    content = word_file("Выдать.", SHEET[0], APPROVERS, edit=add_annex)
    extract = docx.Document(BytesIO(made_from(content, "trim: auto").extracts["1"]))
    wide = {
        block.text: section.page_width > section.page_height
        for section in extract.sections
        for block in section.iter_inner_content()
        if hasattr(block, "text")
    }
    assert (wide["Выдать."], wide["Приложение 1"]) == (False, True)


def test_a_stamp_in_a_text_box_is_seen():
    def stamp(document):
        box = (
            '<w:r {} xmlns:v="urn:schemas-microsoft-com:vml"><w:pict><v:shape><v:textbox>'
            "<w:txbxContent><w:p><w:r><w:t>ПРОЕКТ</w:t></w:r></w:p></w:txbxContent>"
            "</v:textbox></v:shape></w:pict></w:r>"
        )
        document.paragraphs[0]._p.append(parse_xml(box.format(nsdecls("w"))))

    content = word_file("", "Выдать.", edit=stamp)
    assert [warning.code for warning in made_from(content).warnings] == ["DRAFT_STAMP_KEPT"]
    assert kept(made_from(content, "trim: auto")) == ["Выдать."]


@pytest.mark.parametrize("settings", ["", "trim: auto"])
@pytest.mark.parametrize("typed", [True, False])
def test_resolved_is_printed_once_before_a_decision_that_begins_with_it(settings, typed):
    text = "RESOLVED, that the loan be made."
    asked = question(decision=text) if typed else question(sourceFileId="d.docx")
    files, templates = {"d.docx": word_file(text)}, templates_of("en", settings)
    made = generate(meeting_of(asked, language="en"), files, templates)
    for document in (made.protocol, made.extracts["1"]):
        assert [line for line in lines(document) if "RESOLVED" in line] == [text]
    assert made.warnings == []


def test_a_drafts_label_stays_where_the_template_has_none():
    templates = templates_of(settings="trim: auto", block=word_file("{{p question.decision }}"))
    files = {"d.docx": word_file("РЕШИЛИ:", "Выдать.")}
    made = generate(meeting_of(question(sourceFileId="d.docx")), files, templates)
    assert (lines(made.protocol).count("РЕШИЛИ:"), made.warnings) == (1, [])


def test_trimming_is_off_unless_asked_for_and_then_leaves_no_trace_in_the_digest():
    assert templates_of(settings="trim: off").extract_digest == templates_of().extract_digest
    assert templates_of(settings="trim: auto").extract_digest != templates_of().extract_digest
    assert "trim" not in TypeSettings().model_dump_json(exclude_defaults=True)
