"""Vote sheets with weights, proxies, motions and elections, and those that list the members."""

from decimal import Decimal

import pytest

from minutary.meeting import Member
from minutary.meeting.readers.sheet_import import import_members, import_votes
from tests.meeting.samples import CLEAN, HEAD, LIMITS, meeting_of, read
from tests.meeting.spreadsheets import Table, as_csv, as_ods, as_xls, as_xlsx
from tests.meeting.test_sheets import xlsx

QUESTIONS = """\
votesFile: votes.dat
questions:
  - {title: О смете, decision: Да}
  - {title: Площадь парковки, decision: Да}
"""
LISTED = HEAD.replace("комитет}", "комитет, unit: м²}") + QUESTIONS
UNLISTED = LISTED[: LISTED.index("members:")] + QUESTIONS
NO_UNIT = UNLISTED.replace(", unit: м²", "")
ROWS = [
    ["№", "Собственник", "Кв.", "Площадь, м²", "Представитель", "Вопрос 1", "Площадь парковки"],
    [1, "Орлова Анна Сергеевна", 1, 54.3, "", "за", "против"],
    [2, "Белов Игорь Павлович", 2, "1 200", "Орлова А.С.", "против", "не голосовал"],
    [3, "Ёлкин Андрей Юрьевич", 3, "45,75", "—", "за", "за"],
    [4, "Ким Олег Юрьевич", 4, 80, "", "—", "—"],
    ["", "Итого", "", 1380.05, "", 2, 1],
    ["", "Секретарь ________"],
]
WEIGHTS = list(map(Decimal, ["54.3", "1200", "45.75", "80"]))


def reading_of(rows, meeting=UNLISTED, save=as_csv):
    return read(meeting, {"votes.dat": save(rows if isinstance(rows, Table) else Table(rows))})


def changed(row, column, cell, rows=ROWS):
    copy = [list(each) for each in rows]
    copy[row][column] = cell
    return copy


@pytest.mark.parametrize("save", [as_csv, as_xlsx, as_xls, as_ods])
@pytest.mark.parametrize("turn", [False, True], ids=["down", "across"])
@pytest.mark.parametrize("text", [LISTED, UNLISTED], ids=["listed", "unlisted"])
def test_a_sheet_gives_weights_proxies_and_if_need_be_the_members(save, turn, text):
    table = Table(ROWS).transposed() if turn else Table(ROWS)
    reading = reading_of(table.below([["Реестр собственников"], []]), text, save)
    assert reading.problems == []
    members, (first, second) = reading.meeting.members, reading.meeting.questions
    assert [member.weight for member in members] == WEIGHTS
    assert [member.proxy for member in members] == [None, members[0].id, None, None]
    assert [member.attended for member in members] == [True, True, True, False]
    assert list(first.votes.values()) == ["for", "against", "for"]
    assert list(second.votes.values()) == ["against", "not_voting", "for"]
    assert not [each for each in reading.warnings if each.file == "votes.dat"]


def test_a_weight_is_what_the_cell_holds_and_not_what_its_format_shows():
    def rounded(book):
        for row in book.active.iter_rows(min_col=2, max_col=2):
            row[0].number_format = "0"

    rows = [["Name", "Weight", 1, 2], ["Ames", 0.1 + 0.2, "за", "за"], ["Best", 33.333, "за", "за"]]
    members = meeting_of(UNLISTED, {"votes.dat": xlsx(rows, prepare=rounded)}).members
    assert [member.weight for member in members] == [Decimal("0.3"), Decimal("33.333")]


@pytest.mark.parametrize(
    ("other", "weight"), [("54,3", "1.2"), ("2,771,000", "1200"), ("800", None)]
)
def test_the_other_weights_show_what_a_comma_means(other, weight):
    rows = [["Name", "Shares", 1, 2], ["Ames", "1,200", "за", "за"], ["Best", other, "за", "за"]]
    reading = reading_of(rows)
    if weight:
        assert reading.meeting.members[0].weight == Decimal(weight)
    else:
        assert [problem.id for problem in reading.problems] == ["value.decimal_ambiguous"]


@pytest.mark.parametrize(
    ("rows", "text", "cause", "line"),
    [
        (changed(1, 3, "много"), UNLISTED, "value.not_a_decimal", 2),
        (changed(1, 3, 0), UNLISTED, "weight.zero", 2),
        (changed(1, 3, ""), UNLISTED, "sheet.weight_missing", 2),
        (ROWS[:4], LISTED, "sheet.weight_missing", 1),
        (changed(4, 1, "Носов Иван"), LISTED, "member.unknown", 5),
        (changed(2, 4, "да"), UNLISTED, "sheet.proxy_unnamed", 3),
        (changed(0, 2, "Доля"), UNLISTED, "sheet.weight_column_unclear", 1),
        (changed(0, 3, "Размер"), UNLISTED, "sheet.no_weights", None),
        (changed(0, 1, "Кто"), UNLISTED, "sheet.no_members", None),
        ([*ROWS[:4], ROWS[3]], UNLISTED, "sheet.holder_repeated", 5),
        (changed(3, 5, "—"), UNLISTED, "value.not_a_choice", 4),
        (
            ROWS,
            LISTED.replace("role: chair", "role: chair, weight: 54"),
            "sheet.contradicts_member",
            2,
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_what_would_falsify_the_weights_is_refused(rows, text, cause, line):
    assert [(each.id, each.line) for each in reading_of(rows, text).problems] == [(cause, line)]


@pytest.mark.parametrize(("heading", "weighted"), [("Акций", False), ("Голосов", True)])
def test_without_a_unit_only_weights_or_votes_count_and_a_measure_is_warned_of(heading, weighted):
    reading = reading_of(changed(0, 3, heading), HEAD + QUESTIONS)
    warned = "sheet.not_taken_for_weights" in [warning.id for warning in reading.warnings]
    assert (reading.meeting.weighted, warned) == (weighted, not weighted)


def with_column(heading, cells, place=1):
    rows = [["ФИО", 1, 2], *([name, "за", "против"] for name in ("Орлова", "Белов", "Ёлкин"))]
    column = [heading, *cells]
    return [[*row[:place], cell, *row[place:]] for row, cell in zip(rows, column, strict=True)]


def sheet_warnings(reading):
    assert reading.problems == []
    return [each for each in reading.warnings if each.file == "votes.dat"]


@pytest.mark.parametrize("place", [0, 1, 3])
@pytest.mark.parametrize("cells", [[54.3, "1 200", 45], [2, 1, 2], ["54,3 м²", "", "20%"]])
@pytest.mark.parametrize("turn", [False, True], ids=["down", "across"])
@pytest.mark.parametrize("text", [HEAD + QUESTIONS, NO_UNIT], ids=["listed", "unlisted"])
def test_numbers_under_an_unknown_heading_are_not_dropped_in_silence(text, turn, cells, place):
    table = Table(with_column("Размер", cells, place))
    reading = reading_of(table.transposed() if turn else table, text)
    (warning,) = sheet_warnings(reading)
    cell = f"A{place + 1}" if turn else f"{'ABCD'[place]}1"
    assert f"cell {cell}: these numbers were not taken for weights" in warning.message
    assert not reading.meeting.weighted


def test_a_list_of_votes_and_an_import_of_members_warn_of_such_numbers_too():
    holders = [("Орлова", 5), ("Белов", 7), ("Ёлкин", 9)]
    rows = [["ФИО", "Размер", "Вопрос", "Голос"]]
    rows += [[name, size, number, "за"] for number in (1, 2) for name, size in holders]
    imported = import_members(as_csv(Table([["ФИО", "Размер"], *holders])), "m.csv", LIMITS)
    for warnings in sheet_warnings(reading_of(rows, HEAD + QUESTIONS)), imported.warnings:
        assert [each.id for each in warnings] == ["sheet.numbers_not_read"]


@pytest.mark.parametrize(
    ("heading", "cells", "place"),
    [
        ("", [1, 2, 3], 0),
        ("№ п/п", [4, 5, 7], 0),
        ("Кв.", [12, 40, 7], 1),
        ("Итого за", [1, 2, 0], 3),
        ("Получен", ["17.04.2026", "18.04.2026", "10:30"], 3),
        ("Размер", [10, 10, 10], 1),
    ],
)
def test_numbers_that_are_no_weights_or_change_nothing_get_no_warning(heading, cells, place):
    assert sheet_warnings(reading_of(with_column(heading, cells, place), HEAD + QUESTIONS)) == []


def test_names_after_a_column_of_ordinals_are_the_members():
    rows = [["№", "ФИО", "Телефон"], [1, "Орлова Анна", "12-34"], [2, "Белов Игорь", "56-78"]]
    imported = import_members(as_csv(Table(rows)), "m.csv", LIMITS)
    assert [member.name for member in imported.value] == ["Орлова Анна", "Белов Игорь"]
    members = reading_of(with_column("№", [1, 2, 3], 0), NO_UNIT).meeting.members
    assert [member.name for member in members] == ["Орлова", "Белов", "Ёлкин"]


def test_other_numbers_beside_the_weights_get_no_warning():
    assert sheet_warnings(reading_of(changed(0, 2, "Подъезд"))) == []


@pytest.mark.parametrize(
    ("heading", "ids"), [("ID", ["7", "8"]), ("Кв.", ["Ким Олег (Кв. 7)", "Ким Олег (Кв. 8)"])]
)
def test_namesakes_are_told_apart(heading, ids):
    rows = [
        [heading, "ФИО", "Вес", 1, 2],
        [7, "Ким Олег", 5, "за", "за"],
        [8, "Ким Олег", 6, "нет", "за"],
    ]
    votes = reading_of(rows).meeting.questions[0].votes
    assert votes == dict(zip(ids, ["for", "against"], strict=True))


def test_a_workbooks_text_with_a_point_among_commas_is_refused():
    rows = [["Name", "Weight", 1, 2], ["Ames", "2.080", "за", "за"], ["Best", "54,3", "за", "за"]]
    problems = reading_of(rows, save=as_xlsx).problems
    assert [(each.id, each.line) for each in problems] == [("value.decimal_ambiguous", 2)]


@pytest.mark.parametrize("name", ["Собственник {}", "Акционерное общество «Клён-{}»", "Total {}"])
def test_holders_named_like_headings_and_a_row_of_units_are_read(name):
    holders = [[name.format(n), "5.43E+01", "за", "за"] for n in range(3)]
    meeting = reading_of([["Акционер", "Акций", 1, 2], ["", "шт."], *holders]).meeting
    assert [(m.name, str(m.weight)) for m in meeting.members] == [(h[0], "54.3") for h in holders]


def test_a_contradiction_among_a_sheets_members_points_at_its_row():
    (problem,) = reading_of(changed(3, 4, "Белов И.П.")).problems
    assert (problem.id, problem.file, problem.line) == ("proxy.chain", "votes.dat", 4)


def test_a_list_of_votes_may_repeat_each_weight():
    rows = [["Holder", "Shares", "Question", "Vote"]] + [
        [name, shares, number, "for"]
        for number in (1, 2)
        for name, shares in (("Ames", 5), ("Best", 7))
    ]
    meeting = reading_of(rows).meeting
    assert [(each.name, each.weight) for each in meeting.members] == [("Ames", 5), ("Best", 7)]
    assert [len(question.votes) for question in meeting.questions] == [2, 2]


def test_the_register_and_the_votes_may_be_on_two_sheets():
    register = [["ФИО", "Вес", "Роль"], ["Орлова Анна", 5, "председатель"], ["Белов Игорь", 7]]
    votes = [["", 1, 2], ["Орлова", "за", "за"]]
    meeting = meeting_of(UNLISTED, {"votes.dat": xlsx(register, votes)})
    assert [(m.role, m.attended) for m in meeting.members] == [("chair", True), ("member", False)]


AGENDA = f"""{HEAD}\
votesFile: votes.dat
questions:
  - title: О крыше
    motions: [{{kind: amendment, decision: Железом}}, {{title: Ремонт, decision: Чинить}}]
  - title: Выборы правления
    election: {{seats: 2, candidates: [Белов Игорь Павлович, Носов Иван, Зуева Мария]}}
  - title: Выборы ревизоров
    election: {{seats: 2, method: cumulative, candidates: [Носов Иван, Котова Анна]}}
"""
LAYOUTS = {
    "a column for each candidate": [
        ["", "1.1", "1.2", "2. Белов", "2. Носов", "2. Зуева", "3. Носов Иван", "3: Котова"],
        ["Орлова", "за", "против", "+", "x", "", "1,5", "0,5"],
        ["Белов", "против", "за", "самоотвод", "", "", "", 2],
        ["Ёлкин", "за", "за", "против", "против", "против", "не голосовал", ""],
    ],
    "a header of two rows": [
        ["ФИО", "Вопрос 1. Поправка", "Ремонт", "Вопрос 2", "", "", "Вопрос 3", ""],
        ["", "", "", "Белов И.П.", "Носов", "Зуева", "Носов", "Котова"],
        ["Орлова", "за", "против", "за", "за", "—", 1.5, 0.5],
        ["Белов", "против", "за", "самоотвод", "", "", 0, 2],
        ["Ёлкин", "за", "за", "воздержался", "", "", "не голосовал", ""],
    ],
    "names in one column": [
        ["", "1/1", "1/2", "2", "3. Выборы ревизоров"],
        ["Орлова", "за", "против", "Белов, Носов", "Носов: 1,5; Котова — 0,5"],
        ["Белов", "против", "за", "самоотвод", "Котова 2"],
        ["Ёлкин", "за", "за", "против всех", "не голосовал"],
    ],
}


@pytest.mark.parametrize("turn", [False, True], ids=["down", "across"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_motions_and_elections_are_read(layout, turn):
    table = Table(LAYOUTS[layout])
    reading = reading_of(table.transposed() if turn else table, AGENDA, as_xlsx)
    assert reading.problems == []
    roof, board, audit = reading.meeting.questions
    assert [list(motion.votes.values()) for motion in roof.motions] == [
        ["for", "against", "for"],
        ["against", "for", "for"],
    ]
    assert board.election.ballots == {
        "orlova": ("Белов Игорь Павлович", "Носов Иван"),
        "yolkin": (),
    }
    assert audit.election.ballots == {
        "orlova": {"Носов Иван": 1.5, "Котова Анна": 0.5},
        "belov": {"Котова Анна": 2},
    }
    assert (board.votes, audit.votes) == ({"belov": "recused"}, {"yolkin": "not_voting"})


@pytest.mark.parametrize(
    ("layout", "at", "cell", "cause"),
    [
        ("a column for each candidate", (0, 4), "2. Петров", "sheet.candidate_unclear"),
        ("a column for each candidate", (1, 3), 5, "sheet.not_a_candidate_tick"),
        ("a column for each candidate", (1, 6), "+", "value.not_a_decimal"),
        ("a column for each candidate", (1, 0), "Носова", "sheet.ballot_without_member"),
        ("names in one column", (1, 3), "Петров", "sheet.not_a_candidate"),
    ],
)
def test_a_ballot_that_cannot_be_read_is_refused(layout, at, cell, cause):
    problems = reading_of(changed(*at, cell, LAYOUTS[layout]), AGENDA).problems
    assert [(problem.id, problem.line) for problem in problems] == [(cause, at[0] + 1)]


def test_members_are_imported_beside_those_listed():
    listed = [Member(id="orlova", name="Орлова Анна Сергеевна", role="chair", weight=1)]
    members, problems, _ = import_members(as_xlsx(Table(ROWS)), "a.xlsx", LIMITS, listed)
    assert problems == []
    assert [member.weight for member in members] == WEIGHTS
    assert (members[0].role, members[1].proxy, members[1].position) == ("chair", "orlova", "Кв. 2")


def test_imported_votes_replace_only_those_that_the_sheet_has():
    sheet = as_csv(Table([["", 1], ["Белов", "за"]]))
    imported = import_votes(sheet, "a.csv", meeting_of(CLEAN), LIMITS).value
    assert imported.questions[0].votes == {"orlova": "for", "belov": "for", "yolkin": "abstain"}


def test_a_failed_import_changes_nothing():
    meeting, sheet = meeting_of(CLEAN), as_csv(Table([["", 1], ["Белов", "за"], ["Носов", "за"]]))
    votes, members = import_votes(sheet, "a", meeting, LIMITS), import_members(b"?", "a", LIMITS)
    assert (votes.value, [problem.id for problem in votes.problems]) == (
        meeting,
        ["member.unknown"],
    )
    assert (members.value, [problem.id for problem in members.problems]) == (
        (),
        ["sheet.no_members"],
    )


def test_counts_are_not_blamed_for_a_sheet_whose_members_could_not_be_read():
    text = UNLISTED + "  - {title: О взносах, decision: Да, counts: {for: 54.3}}\n"
    assert [each.id for each in reading_of([["?"]], text).problems] == ["sheet.no_members"]


@pytest.mark.parametrize("heading", ["Метраж", "Square feet", "Unit entitlement", "Holding"])
def test_other_usual_headings_of_the_weights(heading):
    members = reading_of(changed(0, 3, heading)).meeting.members
    assert [member.weight for member in members] == WEIGHTS
