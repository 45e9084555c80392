"""Problems with templates and drafts have ids, point at the meeting's field, and have Russian."""

import re

import pytest

from minutary.documents.checking import check_folder
from minutary.documents.template_set import TemplateSet, load_template_set
from minutary.errors import Problem, Problems
from minutary.locales.translation import translate
from minutary.meeting import DirectoryFolder
from tests.documents.builders import LIMITS, generate, meeting_of, question, templates_of, word_file

ENGLISH = re.compile(r"(?i)\b(?:the|an?|is|was|it|its|has|of|question(?!\.)|template|file|left)\b")


def assert_translated(problem):
    stored = Problem.model_validate_json(problem.model_dump_json())
    russian = translate(stored.message, "ru")
    assert not ENGLISH.search(re.sub("«.*?»", "", russian)), russian


def problems_of(meeting, files=None, templates=None):
    try:
        return generate(meeting, files, templates).warnings
    except Problems as refusal:
        return refusal.problems


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{{ meeting.numbr }}", "tag.unknown_variable"),
        ("{{ 1|uper }}", "tag.unknown_filter"),
        ("{{ meeting.number", "tag.not_closed"),
        ("{{ }}", "tag.empty"),
        ("{% if 1 %}", "tag.no_end"),
        ("{% endif %}", "tag.no_opener"),
        ("{% if 1 %}{% endfor %}", "tag.wrong_end"),
        ("{%p if 1 %}\n{% endif %}", "tag.pair_at_other_depth"),
        ("{{p meeting.number }}{{ 1 }}", "tag.shares_paragraph"),
        ("{%tr if 1 %}\n{%tr endif %}", "tag.outside_table"),
        ("{% raw %}", "tag.raw"),
        ("x {{ block }}", "tag.variable_needs_paragraph"),
        ("{{ meeting.extra.ref }}", "tag.no_value"),
        ("{{ meeting }}", "tag.several_values"),
        ("{{ 2 ** 99 }}", "tag.number_too_large"),
        ("{{ 'x' * 10 ** 9 }}", "tag.too_much_text"),
        ("{{ 1|plural('x') }}", "tag.plural_forms"),
        ("{{ meeting.date.strftime('%Q') }}", "tag.bad_date_code"),
        ("{{ 1 if meeting.quorum }}", "condition.quorum_always_true"),
        ("{{ meeting.form == 'z' }}", "condition.impossible_value"),
    ],
)
def test_a_mistake_in_a_template(text, cause):
    templates = templates_of(extract=word_file(*text.splitlines(), "{{p block }}"))
    (problem,) = problems_of(meeting_of(), templates=templates)
    assert (problem.id, problem.params["reason"]["id"]) == ("template.mistake_near", cause)
    assert_translated(problem)


def test_a_servers_template_is_named_in_russian_after_being_stored(tmp_path):
    (tmp_path / "default").mkdir()
    (tmp_path / "default/extract.docx").write_bytes(word_file("Пусто"))
    stored = load_template_set("default", "ru", {}, tmp_path).to_bytes()
    (problem,) = problems_of(meeting_of(), templates=TemplateSet.from_bytes(stored))
    assert problem.id == "template.content_left_out"
    assert problem.message.startswith("Template the server's templates/default/extract.docx: it")
    assert_translated(problem)


@pytest.mark.parametrize(
    ("key", "text", "ids"),
    [
        ("sourceFileId", "ПРОЕКТ\nВыдать.", ["draft.stamp_kept"]),
        ("sourceFileId", "РЕШИЛИ:\nВыдать.", ["draft.label_kept"]),
        ("sourceFileId", "Выдать.\nЛИСТ СОГЛАСОВАНИЯ", ["draft.approval_sheet_kept"]),
        ("sourceFileId", "[[\nДа.\n]]\nПриложение 1", ["left_out.part", "draft.annex_left_out"]),
        ("prkkExtractFileId", "Текст", ["prkk.no_beginning"]),
        ("prkkExtractFileId", "РЕШИЛИ: выдать.", ["prkk.no_signature"]),
        ("prkkExtractFileId", "ВЫПИСКА\nРЕШИЛИ: выдать.\nВыписка верна", ["left_out.lines"]),
    ],
)
def test_a_problem_with_a_word_file(key, text, ids):
    named = {key: "d.docx"}
    item = question(**named) if key == "sourceFileId" else {"title": "Заём", "kind": "prkk"} | named
    problems = problems_of(meeting_of(item), {"d.docx": word_file(*text.splitlines())})
    assert [problem.id for problem in problems] == ids
    for problem in problems:
        assert_translated(problem)


def test_checking_points_at_the_field_that_is_at_fault(tmp_path):
    typed = question("faaa", decision="РЕШИЛИ: выдать.")
    # One file's name is a part of the other's.
    filed = question(sourceFileId="d.docx", discussion={"fileId": "bad.docx"})
    meeting = meeting_of(typed, filed).model_dump_json(exclude_defaults=True)
    (tmp_path / "meeting.json").write_text(meeting, encoding="utf-8")
    (tmp_path / "d.docx").write_bytes(word_file("Выдать."))
    (tmp_path / "bad.docx").write_bytes(b"%PDF-1.7")
    problems, warnings = check_folder(DirectoryFolder(tmp_path), None, LIMITS)
    assert [problem.path for problem in problems] == ["questions[1].discussion"]
    assert [(each.id, each.path) for each in warnings] == [
        ("draft.resolved_but_not_adopted", "questions[0].decision")
    ]
    assert_translated(warnings[0])
