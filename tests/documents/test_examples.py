import pytest

from minutary.documents.builtin import starter_files
from minutary.documents.checking import check_folder
from minutary.meeting import DirectoryFolder
from tests.documents.builders import EXAMPLES, LIMITS, body, generate_folder, lines, parts, text_of
from tests.support.validator import validation_errors

NAMES = ["credit-committee", "board", "homeowners"]


@pytest.fixture(scope="module")
def examples():
    return {name: generate_folder(EXAMPLES / name) for name in NAMES}


@pytest.mark.parametrize("name", NAMES)
def test_an_example_has_no_problem_and_no_doubt(name):
    problems, warnings = check_folder(DirectoryFolder(EXAMPLES / name), None, LIMITS)
    reports = {
        "credit-committee": [("6", "PRKK_TRIMMED")],
    }
    assert (problems, [(each.question, each.code) for each in warnings]) == (
        [],
        reports.get(name, []),
    )


def test_the_credit_committee_shows_what_minutary_carries(examples):
    protocol = examples["credit-committee"].protocol
    assert {
        "ОСОБОЕ МНЕНИЕ (Ткаченко П.И.):",
        "Отвод (не голосовали): Ткаченко П.И.",
        "Решение не принято.",
        "Портальный кран",
        "Поправка отклонена.",
        "К рассмотрению вопроса 6 прибыли: Ершов Г.Н.",
        "Рассмотрение вопроса отложено.",
        "График снижения лимита задолженности",
        "СЛУШАЛИ: Ершова Г.Н. о финансовом положении заёмщика.",
    } <= set(lines(protocol))
    assert "Ставка изменяется".encode() in parts(protocol)["word/footnotes.xml"]
    assert any(part.startswith(b"\x89PNG") for part in parts(protocol).values())


def test_the_homeowners_decide_by_area_and_are_listed_in_the_annex(examples):
    made = examples["homeowners"]
    printed = [line.replace("\xa0", " ") for line in lines(made.protocol)]
    assert {
        "Кворум имеется: голоса участников составляют 1 340,5 из 1 464,1 м² (91,56 %).",
        "«за» — 952,9 м², или 65,08 %;",
        "1 199,5 (89,48 %)",
        "очно (по доверенности — Осипова Т.И.)",
    } <= set(printed)
    assert "Шилов" not in " ".join(printed[: printed.index("СПИСОК УЧАСТНИКОВ")])
    assert "Шилов" not in " ".join(lines(made.extracts["1"]))


def marked_blocks(content):
    """The lines inside each bookmark of the body."""
    blocks, inside = [], False
    for child in body(content):
        if child.tag.endswith(("bookmarkStart", "bookmarkEnd")):
            inside = child.tag.endswith("Start")
            blocks += [[]] * inside
        elif inside:
            blocks[-1].append(text_of(child))
    return blocks


@pytest.mark.parametrize("name", NAMES)
def test_each_question_reads_the_same_in_its_extract_and_in_the_protocol(name, examples):
    made = examples[name]
    labels = ("ОБСУЖДЕНИЕ:", "DISCUSSION:")
    after = ("Отвод", "Recused", "RESOLVED", "Информация принята", "The item was noted")
    for number, block in zip(made.extracts, marked_blocks(made.protocol), strict=True):
        if (name, number) == ("credit-committee", "6"):  # a PRKK question's extract is not ours
            continue
        if start := next((at for at, line in enumerate(block) if line in labels), None):
            del block[start : next(at for at, line in enumerate(block) if line.startswith(after))]
        assert len(block) > 1
        assert marked_blocks(made.extracts[number]) == [block]


@pytest.mark.programs
def test_microsofts_validator_finds_nothing(examples, tmp_path):
    files = {path: c for path, c in starter_files("ru").items() if path.endswith(".docx")}
    for name, made in examples.items():
        files[f"{name}.docx"] = made.protocol
        files |= {f"{name}-{number}.docx": extract for number, extract in made.extracts.items()}
    for name, content in files.items():
        (tmp_path / "file.docx").write_bytes(content)
        assert not validation_errors(tmp_path / "file.docx"), name
