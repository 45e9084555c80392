"""`clauseNumbers: question`: a draft's points go under their question's number."""

import pytest

from tests.documents.builders import generate, meeting_of, question, templates_of
from tests.support.docx_reading import Document
from tests.support.docx_writing import (
    bookmarked,
    field_of,
    in_list,
    item,
    list_definition,
    list_of,
    note,
    note_mark,
    p,
    style,
    table,
    word_file,
)

ONE_LIST = list_definition() + list_of()
LETTERED = ONE_LIST.replace(
    '"decimal"/><w:lvlText w:val="%1.%2."', '"lowerLetter"/><w:lvlText w:val="(%2)"'
)


def made_from(*blocks, numbering=ONE_LIST, number="3", setting="question", **parts):
    meeting = meeting_of(question(number=number, sourceFileId="d.docx"))
    files = {"d.docx": word_file(*blocks, numbering=numbering, **parts)}
    return generate(meeting, files, templates_of(settings=f"clauseNumbers: {setting}"))


def decision(made):
    """The decision's lines with their numbers, which are the same in both documents."""
    found = []
    for document in (made.protocol, *made.extracts.values()):
        lines = Document(document).lines
        found.append(
            lines[lines.index("РЕШИЛИ:") + 1 : lines.index("Решение принято единогласно.")]
        )
    assert found[0] == found[1]
    return found[0]


def codes(made):
    return [warning.code for warning in made.warnings]


@pytest.mark.parametrize(
    ("setting", "number", "labels"),
    [
        ("source", "3", ["1.", "1.1.", "2."]),
        ("question", "3", ["3.1.", "3.1.1.", "3.2."]),
        ("question", "12а", ["12а.1.", "12а.1.1.", "12а.2."]),
        ("question", "2.4", ["2.4.1.", "2.4.1.1.", "2.4.2."]),
    ],
)
def test_points_take_the_number_of_their_question(setting, number, labels):
    made = made_from(item("A"), item("B", level=1), item("C"), number=number, setting=setting)
    assert decision(made) == [f"{label} {text}" for label, text in zip(labels, "ABC", strict=True)]
    assert made.warnings == []


def test_equal_lists_of_two_questions_each_take_their_own_number():
    meeting = meeting_of(question(sourceFileId="d.docx"), question(sourceFileId="d.docx"))
    files = {"d.docx": word_file(item("A"), item("B"), numbering=ONE_LIST)}
    made = generate(meeting, files, templates_of(settings="clauseNumbers: question"))
    points = [line for line in Document(made.protocol).lines if line[-2:] in (" A", " B")]
    assert points == ["1.1. A", "1.2. B", "2.1. A", "2.2. B"]


def test_points_that_a_style_numbers_follow_too():
    made = made_from(
        p("A", style="Point"),
        p("B", style="Point"),
        numbering=list_definition(styles=["Point"]) + list_of(),
        styles=style("Point", pPr=in_list()),
    )
    assert decision(made) == ["3.1. A", "3.2. B"]


def test_lettered_sub_points_get_no_prefix():
    made = made_from(item("A"), item("B", level=1), item("C"), numbering=LETTERED)
    # The reader spells every level in figures.
    assert decision(made) == ["3.1. A", "(1) B", "3.2. C"]


def test_a_list_that_goes_on_is_renumbered_and_one_inside_a_point_is_not():
    inner = list_definition(1).replace('"%1."', '"%1)"')
    definitions = list_definition() + inner + list_definition(2, start=2)
    lists = list_of() + list_of(2, 1) + list_of(3, 2)
    blocks = item("A"), item("x", 2), item("y", 2), item("B", 3)
    made = made_from(*blocks, numbering=definitions + lists)
    assert decision(made) == ["3.1. A", "1) x", "2) y", "3.2. B"]
    assert made.warnings == []


def test_a_list_that_starts_again_keeps_its_numbers_with_a_warning():
    numbering = ONE_LIST + list_of(2, restart=1)
    made = made_from(item("A"), item("B"), item("x", 2), item("y", 2), numbering=numbering)
    assert decision(made) == ["3.1. A", "3.2. B", "1. x", "2. y"]
    assert codes(made) == ["CLAUSE_NUMBERS_KEPT"]
    assert "«1. x»" in made.warnings[0].message


@pytest.mark.parametrize(("list_id", "labels"), [(1, ["2.", "3."]), (2, ["1.", "2."])])
def test_an_annex_keeps_its_numbers(list_id, labels):
    annex = "Приложение № 1", item("x", list_id), item("y", list_id)
    made = made_from(item("A"), *annex, numbering=ONE_LIST + list_of(2, restart=1))
    assert decision(made) == ["3.1. A", annex[0], f"{labels[0]} x", f"{labels[1]} y"]
    assert made.warnings == []


def test_the_rows_of_a_table_are_not_points():
    numbering = list_definition() + list_definition(1) + list_of() + list_of(2, 1)
    made = made_from(table([item("row", 2)]), item("A"), numbering=numbering)
    assert decision(made) == ["1. row", "3.1. A"]
    assert made.warnings == []


def test_points_that_are_under_the_question_already_stay():
    made = made_from(item("A"), item("B"), numbering=ONE_LIST.replace('"%1', '"3.%1'))
    assert decision(made) == ["3.1. A", "3.2. B"]
    assert made.warnings == []


def test_cross_references_follow_in_the_text_and_in_notes():
    def to(name, switch, result):
        return field_of(f" REF {name} {switch} \\h ", result=result)

    made = made_from(
        p(bookmarked("_Ref1", "A"), note_mark(1), props=in_list()),
        p(bookmarked("_Ref2", "B", 1), props=in_list(level=1)),
        p("пункт ", to("_Ref1", "\\r", "1"), ", ", to("_Ref2", "\\w", "1(a)"), props=in_list()),
        p(to("_Ref2", "\\n", "(a)"), ", ", to("_Ref1", "", "A")),
        numbering=LETTERED,
        footnotes=note(1, p("См. п. ", to("_Ref1", "\\n", "1"))),
    )
    assert decision(made)[2:] == ["3.2. пункт 3.1, 3.1(a)", "(a), A"]
    assert Document(made.protocol).notes() == ["См. п. 3.1"]
    assert made.warnings == []


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("Срок по пункту 2 — месяц.", "пункту 2"),
        ("См. пп. 7 и 2.", "пп. 7 и 2"),
        ("As clause 1.1 says.", "clause 1.1"),
        ("По пункту 2 статьи 65 Закона.", None),
        ("По пункту 21 договора и пункту 2.5 устава.", None),
    ],
)
def test_a_typed_reference_to_a_renumbered_point_gets_a_warning(text, reference):
    made = made_from(item(text), item("B", level=1), item("C"))
    assert decision(made)[0] == f"3.1. {text}"
    assert codes(made) == (["CLAUSE_REFERENCE_TYPED"] if reference else [])
    assert all(f"«{reference}»" in warning.message for warning in made.warnings)


@pytest.mark.parametrize(
    ("first", "expected"), [("1. Выдать.", ["CLAUSE_NUMBERS_TYPED"]), ("3.1. Выдать.", [])]
)
def test_typed_numbers_are_never_rewritten(first, expected):
    from_file = made_from(first)
    meeting = meeting_of(question(number="3", decision=first))
    typed = generate(meeting, templates=templates_of(settings="clauseNumbers: question"))
    assert decision(from_file) == decision(typed) == [first]
    assert codes(from_file) == codes(typed) == expected
