import datetime as dt
import io

import openpyxl
import pytest

from minutary.limits import Limits
from tests.meeting.samples import HEAD, meeting_of, only_problem, read, zipped

MEETING = f"""{HEAD}\
votesFile: votes.dat
questions:
  - {{title: О лимите, decision: Да}}
  - {{title: О плане, decision: Да}}
  - {{title: О ставке, outcome: deferred}}
"""
HEADER = ["Вопрос", "Орлова А.С.", "Белов И.П.", "Ёлкин А.Ю."]
FIRST, SECOND = [1, "за", "Против", "воздержался"], [2, "самоотвод", "ЗА", "за"]
TABLE = [HEADER, FIRST, SECOND]
VOTES = [
    {"orlova": "for", "belov": "against", "yolkin": "abstain"},
    {"orlova": "recused", "belov": "for", "yolkin": "for"},
    {},
]


def csv(rows, delimiter=",", encoding="utf-8"):
    return "\r\n".join(delimiter.join(map(str, row)) for row in rows).encode(encoding)


def xlsx(*sheets, prepare=lambda book: None):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    prepare(book)
    book.save(stream)
    return stream.getvalue()


def turned(rows):
    width = max(map(len, rows))
    return [list(row) for row in zip(*(r + [""] * (width - len(r)) for r in rows), strict=True)]


def votes_in(sheet, meeting=MEETING):
    return [question.votes for question in meeting_of(meeting, {"votes.dat": sheet}).questions]


def labelled(first, second):
    return [HEADER, [first, *FIRST[1:]], [second, *SECOND[1:]]]


LAYOUTS = {
    "plain": TABLE,
    "title and blank rows": [["Голосование 18.04.2026"], [], HEADER, [], FIRST, [], SECOND, []],
    "away from the corner": [[], *(["", "", *row] for row in TABLE)],
    "no corner": [["", *HEADER[1:]], FIRST, SECOND],
    "ids": [["", "orlova", "belov", "yolkin"], SECOND, FIRST],
    "worded numbers": labelled("Вопрос № 1", "2. О плане"),
    "spreadsheet numbers": labelled("1.00", "２"),
    "titles": labelled("О лимите", "о плане"),
    "number and title": [
        ["№", *HEADER],
        [1, "О лимите", *FIRST[1:]],
        [2, "О плане", *SECOND[1:]],
    ],
    "positions, totals and a signature": [
        [*HEADER, "Итого за", "Решение"],
        ["Должность", "зампред", "юрист", "аналитик"],
        [*FIRST, 1, "нет"],
        [*SECOND, 2, "да"],
        ["Секретарь", "Зуева М.И."],
    ],
    "dashes where nobody voted": [
        [*HEADER, "Ким О.Ю."],
        [*FIRST, "—"],
        [*SECOND, "-"],
        [3, "—", "—", "—", "—"],
    ],
    "everyone else": [
        [*HEADER, "Остальные"],
        [1, "", "против", "возд.", "за"],
        [2, "отвод", "", "", "за"],
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("way", [list, turned])
@pytest.mark.parametrize("saved", [csv, xlsx])
def test_a_table_is_found_either_way_round_whatever_surrounds_it(saved, way, layout):
    assert votes_in(saved(way(LAYOUTS[layout]))) == VOTES


@pytest.mark.parametrize("delimiter", [";", ", ", "\t"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251", "cp866"])
def test_csv_may_have_any_delimiter_and_encoding(delimiter, encoding):
    assert votes_in(csv([["Москва, зал 2, этаж 3; утро"], *TABLE], delimiter, encoding)) == VOTES


def test_unanimous_in_one_cell_stands_for_the_whole_row():
    votes = votes_in(csv([HEADER, FIRST, [2, "единогласно"]]))
    assert votes[1] == {"orlova": "for", "belov": "for", "yolkin": "for"}


def test_an_empty_cell_is_a_warning_that_names_the_member():
    reading = read(MEETING, {"votes.dat": csv([HEADER, FIRST, [2, "за", "", "за"]])})
    (warning,) = reading.warnings
    assert (warning.code, warning.question) == ("VOTE_MISSING", "2")
    assert "Белов" in warning.message
    assert reading.votes_file == "votes.dat"


def test_the_sheet_and_the_meeting_file_add_up_but_may_not_disagree():
    meeting = MEETING.replace("О плане,", "О плане, votes: {all: for, orlova: recused},")
    assert votes_in(csv([HEADER, FIRST]), meeting) == VOTES
    problem = only_problem(meeting, {"votes.dat": csv([HEADER, FIRST, [2, "за"]])})
    assert '"recused" here and "for" in the vote sheet' in problem.message


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ([HEADER, FIRST, [2, "за", "зa?", "за"]], 'cell C3: question 2: "зa?" is not one of'),
        ([HEADER, FIRST, [2, "за", "-", "за"]], 'cell C3: question 2: "-" is not one of'),
        (turned([HEADER, FIRST, [2, "за", "за", "?"]]), "cell C4: question 2"),
        ([[*HEADER[:3], "Палкин А.Ю."], FIRST, SECOND], 'D1: "Палкин А.Ю." is not among'),
        ([[*HEADER[:3], "Белов"], FIRST, SECOND], 'D1: "Белов" is in the table twice'),
        ([HEADER[:3], FIRST, SECOND], "D1: there are votes but no name"),
        (labelled(1, 9), 'A3: "9" is not a question'),
        (labelled(1, 1), "question 1 is in the table twice"),
        (labelled(1, "2. О лимите"), "fits questions 1, 2"),
        (labelled(1, ""), "these votes have no question"),
        ([HEADER], "no votes were found"),
    ],
)
def test_a_doubtful_cell_is_named(rows, said):
    problem = only_problem(MEETING, {"votes.dat": csv(rows)})
    assert (problem.code, problem.file) == ("CONTRACT_MISMATCH", "votes.dat")
    assert said in problem.message


@pytest.mark.parametrize("mangled", [3.1, dt.date(2026, 10, 3)])
def test_a_number_that_excel_mangled_is_not_taken_for_another_question(mangled):
    meeting = MEETING.replace("{title: О лимите", "{number: 3.1, title: О лимите")
    meeting = meeting.replace("{title: О плане", "{number: 3.10, title: О плане")
    problem = only_problem(meeting, {"votes.dat": xlsx(labelled(3.1, mangled))})
    assert "a spreadsheet turns 3.10 into 3.1" in problem.message

    def show_two_places(book):
        book.active["A3"].number_format = "0.00"

    assert votes_in(xlsx(labelled(3.1, 3.1), prepare=show_two_places), meeting) == VOTES


def test_of_several_sheets_exactly_one_visible_must_hold_votes():
    def hide_first(book):
        book.worksheets[0].sheet_state, book.active = "hidden", 1

    old = labelled(2, 1)
    assert votes_in(xlsx([["Памятка"]], TABLE)) == VOTES
    assert votes_in(xlsx(old, TABLE, prepare=hide_first)) == VOTES
    assert "more than one table" in only_problem(MEETING, {"votes.dat": xlsx(old, TABLE)}).message


@pytest.mark.parametrize(
    ("content", "code", "said"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "SOURCE_UNREADABLE", "damaged, or has a password"),
        (xlsx(TABLE)[:-200], "SOURCE_UNREADABLE", "can't be read as a workbook"),
        (zipped({"a": "0" * 10**6}).getvalue(), "LIMIT_EXCEEDED", "MINUTARY_MAX_MEETING_BYTES"),
        (b"0" * 20_000, "LIMIT_EXCEEDED", "MINUTARY_MAX_MEETING_BYTES"),
    ],
    ids=["encrypted", "cut short", "large unpacked", "large"],
)
def test_an_unreadable_sheet_is_the_only_problem(content, code, said):
    problem = only_problem(MEETING, {"votes.dat": content}, limits=Limits(max_meeting_bytes=10_000))
    assert problem.code == code
    assert said in problem.message


def test_a_few_far_cells_cannot_stand_for_millions():
    def widen(book):
        for row in range(1, 100):
            book.active.cell(row, 16_384, "x")

    files, limits = {"votes.dat": xlsx(TABLE, prepare=widen)}, Limits(max_questions=10)
    assert (
        "too many for MINUTARY_MAX_QUESTIONS" in only_problem(MEETING, files, limits=limits).message
    )


@pytest.mark.parametrize(
    ("path", "said"), [("gone.csv", "is not in the"), ("../votes.csv", "is not inside the")]
)
def test_the_sheet_must_be_in_the_folder(path, said):
    problem = only_problem(MEETING.replace("votes.dat", path))
    assert (problem.code, problem.line) == ("SOURCE_NOT_FOUND", 10)
    assert said in problem.message
