"""What stands around the votes in a sheet: it is skipped, doubted or refused, but never counted."""

import pytest

from tests.meeting.spreadsheets import WORKBOOKS, Table
from tests.meeting.test_sheet_layouts import (
    BELOV,
    FOR_ALL,
    HEADER,
    NAMES,
    ORLOVA,
    YOLKIN,
    reading_of,
    said,
    votes_of,
)

ROWS = [[1, "за", "за", "за"], [2, "за", "против", "воздержался"]]
VOTES = [FOR_ALL, {"orlova": "for", "belov": "against", "yolkin": "abstain"}]
EITHER_WAY = pytest.mark.parametrize("way", [lambda table: table, Table.transposed])


def assert_read_in_silence(table):
    reading = reading_of(table)
    assert (votes_of(reading), reading.warnings) == (VOTES, [])


def listing(header, flag):
    """A row for each vote, with `flag` in the column before the vote."""
    cast = ((row[0], *pair) for row in ROWS for pair in zip(NAMES.values(), row[1:], strict=True))
    return Table([header, *([number, name, flag, vote] for number, name, vote in cast)])


@pytest.mark.parametrize(
    ("other", "flag", "heading"),
    [
        ("Голосовал", "да", "Решение"),
        ("Независимый", "да", "Результат"),
        ("Право голоса", "да", "Мнение"),
        ("Voted?", "Yes", "Choice"),
        ("Interest declared", "No", "Result"),
        ("Голос председателя", "за", "Голос"),
    ],
)
def test_a_lists_other_column_of_yes_and_no_is_not_the_vote(other, flag, heading):
    assert_read_in_silence(listing(["№ вопроса", "ФИО", other, heading], flag))


def test_a_list_with_two_possible_columns_of_votes_is_refused():
    table = listing(["Вопрос", "ФИО", "Рекомендация", "Решение"], "за")
    assert "which column holds the members' votes (C, D)" in said(reading_of(table).problems)


def test_who_voted_is_not_taken_for_how_they_voted():
    rows = [[number, name, "да", "не согласен"] for number in (1, 2) for name in NAMES.values()]
    table = Table([["Вопрос", "ФИО", "Голосовал", "Мнение"], *rows])
    assert "which column holds" in said(reading_of(table).problems)


def test_a_speakers_column_is_known_under_a_title():
    rows = [[row[0], speaker, name, row[at]] for at, name in enumerate(NAMES.values(), 1)
            for row, speaker in zip(ROWS, (ORLOVA, BELOV), strict=True)]  # fmt: skip
    assert_read_in_silence(Table([["Лист"], ["Вопрос", "Докладчик", "ФИО", "Голос"], *rows]))


@EITHER_WAY
@pytest.mark.parametrize(
    "label", ["{}-й вопрос", "По вопросу № {}", "Вопрос повестки дня N {}", "Agenda item {}"]
)
def test_usual_words_may_stand_around_a_number(label, way):
    assert_read_in_silence(way(Table([HEADER, *([label.format(n), *row] for n, *row in ROWS)])))


@EITHER_WAY
@pytest.mark.parametrize(
    "form", ["{}, директор", "{} — директор", "{}\nдиректор", "1. {}", "Dr {}"]
)
def test_a_name_may_have_an_ordinal_a_title_or_a_position(form, way):
    assert_read_in_silence(way(Table([["Вопрос", *map(form.format, NAMES.values())], *ROWS])))


@pytest.mark.parametrize("cell", ["Белов, Семён", f"{BELOV}, {YOLKIN}"])
def test_a_second_name_is_not_a_position(cell):
    table = Table([["Вопрос", ORLOVA, cell, YOLKIN], *ROWS])
    assert "is not among the members" in said(reading_of(table).problems)


def test_a_name_may_be_split_into_columns():
    header = [["Фамилия", "Орлова", "Белов", "Ёлкин"], ["Имя", "Анна", "Игорь", "Андрей"]]
    assert_read_in_silence(Table([*header, *ROWS]).transposed())


@pytest.mark.parametrize(
    "row", [[1, 2, 3, 4], ["Право голоса", "да", "да", "да"], ["Решение по вопросу 1", "принято"]]
)
def test_a_line_that_is_no_vote_is_skipped(row):
    assert_read_in_silence(Table([HEADER, row, *ROWS]))


@EITHER_WAY
def test_an_unknown_question_is_named_as_the_cause(way):
    table = way(Table([HEADER, ["Первый", "за", "за", "за"], ["Второй", "за", "за", "за"]]))
    assert '"Первый" is not a question' in reading_of(table).problems[0].message


@EITHER_WAY
@pytest.mark.parametrize("row", [["Результат повтора", "нет", "за", "за"], ["Решение 7", "да"]])
def test_votes_in_a_line_headed_as_a_total_are_not_dropped_in_silence(row, way):
    assert "were not counted" in said(reading_of(way(Table([HEADER, *ROWS, row]))).warnings)


@pytest.mark.parametrize("cells", [["единогласно", "против", ""], ["против", "единогласно", ""]])
def test_unanimous_beside_a_vote_against_is_doubted(cells):
    reading = reading_of(Table([HEADER, ROWS[0], [2, *cells]]))
    assert "unanimous, yet a member voted against" in said(reading.warnings)


@pytest.mark.parametrize("saved", WORKBOOKS)
def test_a_vote_that_is_struck_out_is_doubted(saved):
    reading = reading_of(Table([HEADER, *ROWS], struck_out=((2, 2),)), saved)
    assert "cell C3: this vote is struck out" in said(reading.warnings)


def test_a_subheading_amid_a_questions_votes_is_doubted():
    rows = [["Вопрос 1"], [ORLOVA, "за"], [BELOV, "за"], ["Поправка"], [YOLKIN, "за"]]
    assert '"Поправка" names no question' in said(reading_of(Table(rows), questions=1).warnings)


def test_among_check_marks_a_cross_is_no_tick():
    rows = [["ФИО", "1 за", "1 против"], [ORLOVA, "✓", "✗"], [BELOV, "✓", ""], [YOLKIN, "✓", "✗"]]
    assert votes_of(reading_of(Table(rows), questions=1)) == [FOR_ALL]
    rows[2][1] = "✗"
    assert "may or may not be a tick" in said(reading_of(Table(rows), questions=1).problems)


def test_each_questions_heading_may_head_its_ticks():
    first = [["Вопрос 1", "За", "Против", "Воздерж-ся"], *([name, "+"] for name in NAMES.values())]
    second = [[ORLOVA, "+"], [BELOV, "", "+"], [YOLKIN, "", "", "+"]]
    assert_read_in_silence(Table([*first, ["Вопрос 2", *first[0][1:]], *second]))


def test_a_tick_may_be_saved_with_a_fraction():
    rows = [["ФИО", "1 за", "1 против"], *([name, "1.0", "0.0"] for name in NAMES.values())]
    assert votes_of(reading_of(Table(rows), questions=1)) == [FOR_ALL]


@EITHER_WAY
def test_remarks_that_name_members_or_questions_are_not_the_table(way):
    attended = ["Участники", *(f"{name}, директор" for name in (YOLKIN, ORLOVA, BELOV))]
    rows = [[*HEADER, f"{BELOV}, замечания"], ROWS[0], [*ROWS[1], "нет залога"]]
    assert_read_in_silence(way(Table([attended, *rows])))
    reading = reading_of(way(Table([*rows, ["По вопросу 2", "есть особое мнение"]])))
    assert votes_of(reading) == VOTES
    assert "taken for a remark" in said(reading.warnings)


ONES = [["ФИО", "1 за", "1 против"], [ORLOVA, 1, 0], [BELOV, 1, 0], [YOLKIN, 0, 0]]


def beside_ones(*column):
    return Table([[*row, cell] for row, cell in zip(ONES, column, strict=True)])


@EITHER_WAY
@pytest.mark.parametrize("heading", ["Первый: воздержался", "7 за", "Прочее"])
def test_ones_under_a_heading_that_names_no_question_are_not_dropped_in_silence(heading, way):
    reading = reading_of(way(beside_ones(heading, 0, "", 1)), questions=1)
    assert f'"{heading}" names no question' in reading.warnings[0].message


@EITHER_WAY
@pytest.mark.parametrize(
    ("column", "doubts"),
    [(("Итого", 1, 1, 0), []), (("Стаж", 1, 20, 1), ["sheet.numbers_not_read"])],
)
def test_totals_and_other_numbers_are_not_taken_for_ticks(column, doubts, way):
    *others, last = reading_of(way(beside_ones(*column)), questions=1).warnings
    assert ([each.id for each in others], last.code) == (doubts, "VOTE_MISSING")


def test_ones_above_a_lists_first_question_are_not_dropped_in_silence():
    ticks = [[name, 1] for name in NAMES.values()]
    table = Table([["Первый", "За", "Против"], *ticks, ["Вопрос 1"], *ticks, ["Вопрос 2"], *ticks])
    assert "cell B2: this 1 has no question" in reading_of(table).warnings[0].message
