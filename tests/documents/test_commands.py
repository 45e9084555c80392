"""`minutary init` and `minutary check`."""

import json
import shutil

import pytest
import typer
from typer.testing import CliRunner

from minutary.documents.checking import check_folder
from minutary.errors import Refusal
from minutary.meeting import DirectoryFolder
from minutary_cli.commands.check import check
from minutary_cli.commands.init import init
from tests.documents.builders import EXAMPLES, LIMITS, generate_folder, lines, word_file

app = typer.Typer()
app.command()(init)
app.command()(check)


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.mark.parametrize(
    ("language", "title"), [("ru", "ПРОТОКОЛ № 1/2026"), ("en", "MINUTES No. 2026/01")]
)
def test_init_gives_a_meeting_that_checks_and_generates(language, title, tmp_path):
    assert run("init", tmp_path / "new", "--language", language).exit_code == 0
    assert run("check", tmp_path / "new").stdout == "No problems found.\n"
    assert title in lines(generate_folder(tmp_path / "new").protocol)
    assert (
        "questions" in json.loads((tmp_path / "new/meeting.schema.json").read_bytes())["properties"]
    )


def test_a_template_from_init_is_the_one_that_is_used(tmp_path):
    run("init", tmp_path)
    edited = word_file("Our own", "{{p block }}")
    (tmp_path / "templates/default/ru/extract.docx").write_bytes(edited)
    assert lines(generate_folder(tmp_path).extracts["1"])[0] == "Our own"


def test_init_overwrites_nothing(tmp_path):
    (tmp_path / "meeting.json").write_text("{}")
    result = run("init", tmp_path)
    assert "already has meeting.json" in str(result.exception)
    assert [path.name for path in tmp_path.iterdir()] == ["meeting.json"]


def test_check_lists_every_problem_in_one_pass_and_writes_nothing(tmp_path):
    folder = shutil.copytree(EXAMPLES / "credit-committee", tmp_path / "meeting")
    typed = (folder / "meeting.yaml").read_text(encoding="utf-8")
    typed = typed.replace("pak: abstain", "pakk: abstain")
    typed = typed.replace("speaker: Ткаченко П.И.", "discussion: {fileId: said.docx}")
    (folder / "meeting.yaml").write_text(typed, encoding="utf-8")
    (folder / "drafts/credit-line.docx").unlink()
    for name, content in {
        "said.docx": b"",
        "drafts/overdraft.docx": b"%PDF-1.4",
        "drafts/concentration.docx": word_file("ПРОЕКТ", "[[", "Установить.", "]]"),
        "extracts/restructuring.docx": word_file("Кредит продлён."),
        "templates/credit/settings.yaml": b"\nformating: source",
        "templates/credit/block.docx": word_file(
            "{{ question.titel }}", "{{p question.decision }}"
        ),
        "templates/credit/protocol.docx": word_file("{%p for q in questions %}"),
    }.items():
        (folder / name).write_bytes(content)
    before = sorted(tmp_path.rglob("*"))

    result = run("check", folder)

    def line_of(text):
        return f"meeting.yaml:{typed[: typed.index(text)].count(chr(10)) + 1}: "

    reported = result.stderr.splitlines()
    for start, words in [
        (line_of("drafts/concentration"), "warning DRAFT_TRIMMED"),
        (line_of("pakk"), "pakk"),
        (line_of("drafts/credit-line"), "SOURCE_NOT_FOUND"),
        (line_of("drafts/overdraft"), "PDF"),
        (line_of("said.docx"), "said.docx"),
        (line_of("extracts/restructuring"), "can't be cut out"),
        ("templates/credit/settings.yaml:2: ", "formatting"),
        ("error TEMPLATE_ERROR", "question.titel"),
        ("error TEMPLATE_ERROR", "for has no endfor"),
    ]:
        assert sum(line.startswith(start) and words in line for line in reported) == 1, words
    assert isinstance(result.exception, Refusal)
    assert result.exception.message.startswith("8 problems found")
    assert sorted(tmp_path.rglob("*")) == before


TYPED = """\
number: 1
date: the other day
organization: Example Ltd
committee: {name: Board}
members: [Ann Orr, Ian Bell, Owen Kim]
opening: {fileId: opening.docx}
questions:
  - title: The plan
    sourceFileId: lost.docx
    votes: {Ann Orr: for, Ian Bell: for, Owen Kim: against}
    outcome: adopted
  - title: The budget
    decision: Approve it.
    votes: {Ann Orr: for, Ian Bell: fro, Owen Kim: for}
    outcome: adopted
"""


def problems_in(folder, files):
    (folder / "templates/default").mkdir(parents=True)
    for name, content in ({"meeting.yaml": TYPED.encode(), "opening.docx": b""} | files).items():
        (folder / name).write_bytes(content)
    return check_folder(DirectoryFolder(folder), None, LIMITS).problems


def test_the_types_rules_are_checked_beside_other_problems_each_at_its_line(tmp_path):
    unanimity = b"rules: {majority: {atLeast: 1, of: seats}}"
    problems = problems_in(tmp_path, {"templates/default/settings.yaml": unanimity})
    by_line = {problem.line: problem.message for problem in problems}
    assert {problem.file for problem in problems} == {"meeting.yaml"}
    assert sorted(problem.line for problem in problems) == [2, 6, 9, 11, 14]
    assert 'it says "adopted", but the votes give "rejected"' in by_line[11]
    assert "opening.docx" in by_line[6]


def test_a_missing_draft_hides_no_mistake_in_the_protocols_template(tmp_path):
    blocks = ["{%p for q in questions %}", "{{p q.block }}", "{%p endfor %}"]
    template = word_file("{{ meeting.extra.room }}", *blocks)
    problems = problems_in(tmp_path, {"templates/default/protocol.docx": template})
    assert "no value was given for 'room'" in problems[-1].message
