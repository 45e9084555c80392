"""Ticks, lists, merged cells and hidden lines: votes are read as they were cast, or refused."""

import random

import pytest

from tests.meeting.samples import HEAD, read
from tests.meeting.spreadsheets import FORMATS, WORKBOOKS, Table, as_csv, as_ods, as_xlsx

TITLES = ["О кредите ООО «Север»", "О кредите ООО «Юг»", "Об отчёте за квартал"]
NAMES = {"orlova": "Орлова А.С.", "belov": "Белов И.П.", "yolkin": "Ёлкин А.Ю."}
ORLOVA, BELOV, YOLKIN = NAMES.values()
CHOICES = ["for", "against", "abstain"]
WORDS = [
    ["за", "против", "воздержался"],
    ["«ЗА»", "«ПРОТИВ»", "«ВОЗДЕРЖАЛСЯ»"],
    ["For", "Against", "Abstain"],
    ["Yes", "No", "Abstain"],
    ["Affirmative", "Negative", "Abstain"],
]
HEADER = ["Вопрос", *NAMES.values()]
FOR_ALL = dict.fromkeys(NAMES, "for")


def reading_of(table, saved=as_csv, questions=2):
    agenda = "".join(f"  - {{title: {title}, decision: Да}}\n" for title in TITLES[:questions])
    return read(f"{HEAD}votesFile: v.dat\nquestions:\n{agenda}", {"v.dat": saved(table)})


def votes_of(reading):
    assert reading.problems == []
    return [question.votes for question in reading.meeting.questions]


def said(problems):
    (problem,) = problems
    return problem.message


class Sheet:
    """Random votes, and the ways that secretaries write them down."""

    def __init__(self, seed):
        self.random = chance = random.Random(seed)
        self.votes = [{member: chance.choice(CHOICES) for member in NAMES} for _ in TITLES]
        self.words = dict(zip(CHOICES, chance.choice(WORDS), strict=True))
        self.choices = chance.sample(CHOICES, 3) if chance.random() < 0.3 else CHOICES
        self.members = chance.sample(list(NAMES), 3)
        self.tick = chance.choice(["+", "x", "Х", "✓", "V", 1, "да"])
        self.blank = chance.choice(["", "", "", "-", 0])
        self.label = chance.choice(
            ["{n}", "Вопрос {n}", "№ {n}", "{n}. {title}", "{title}", "Q{n}"]
        )
        self.repeats = chance.random() < 0.3

    def question(self, index):
        label = self.label.format(n=index + 1, title=TITLES[index])
        return int(label) if label.isdigit() else label

    def word(self, index, member):
        return self.words[self.votes[index][member]]

    def box(self, index, member, choice):
        return self.tick if self.votes[index][member] == choice else self.blank

    def boxes(self, index, member):
        return [self.box(index, member, choice) for choice in self.choices]

    def headings(self):
        return [self.words[choice] for choice in self.choices]

    def over_three(self, labels, row=0):
        """A header row in which each label stands over three columns, and its merged ranges."""
        cells = [c for label in labels for c in ([label] * 3 if self.repeats else [label, "", ""])]
        ranges = [(row, 1 + 3 * n, row, 3 + 3 * n) for n in range(3)]
        return cells, [] if self.repeats else ranges

    def words_in_cells(self):
        rows = [[self.question(q), *(self.word(q, m) for m in self.members)] for q in range(3)]
        return Table([["Вопрос", *map(NAMES.get, self.members)], *rows])

    def member_rows(self):
        return [[NAMES[m], *(b for q in range(3) for b in self.boxes(q, m))] for m in self.members]

    def one_header_row(self):
        form = self.random.choice(["{q} — {v}", "{q}: {v}", "{q} ({v})", "{q}\n{v}"])
        labels = [form.format(q=self.question(q), v=v) for q in range(3) for v in self.headings()]
        return Table([["ФИО", *labels], *self.member_rows()])

    def votes_under_questions(self):
        cells, merged = self.over_three(map(self.question, range(3)))
        rows = [["ФИО", *cells], ["", *self.headings() * 3], *self.member_rows()]
        return Table(rows, [*merged, (0, 0, 1, 0)])

    def questions_under_votes(self):
        cells, merged = self.over_three(self.headings())
        rows = [
            [NAMES[m], *(self.box(q, m, choice) for choice in self.choices for q in range(3))]
            for m in self.members
        ]
        return Table([["ФИО", *cells], ["", *map(self.question, [0, 1, 2] * 3)], *rows], merged)

    def votes_under_members(self):
        cells, merged = self.over_three(map(NAMES.get, self.members))
        rows = [
            [self.question(q), *(b for m in self.members for b in self.boxes(q, m))]
            for q in range(3)
        ]
        return Table([["Вопрос", *cells], ["", *self.headings() * 3], *rows], merged)

    def pairs(self):
        by_question = [(q, m) for q in range(3) for m in self.members]
        return self.random.choice([by_question, sorted(by_question, key=lambda pair: pair[1])])

    def row_for_each_vote(self):
        rows = [
            [n, NAMES[m], self.question(q), self.word(q, m)]
            for n, (q, m) in enumerate(self.pairs(), 1)
        ]
        order = self.random.sample(range(4), 4)
        return Table([[row[c] for c in order] for row in [["№", "ФИО", "Вопрос", "Голос"], *rows]])

    def row_for_each_tick(self):
        rows = [
            [self.question(q) if self.repeats or not n else "", NAMES[m], *self.boxes(q, m)]
            for q in range(3)
            for n, m in enumerate(self.members)
        ]
        merged = [] if self.repeats else [(1 + 3 * q, 0, 3 + 3 * q, 0) for q in range(3)]
        return Table([["Item", "Member", *self.headings()], *rows], merged)

    def block_for_each_question(self):
        rows = []
        for q in range(3):
            rows += [[f"Вопрос {q + 1}. {TITLES[q]}"], ["№", "ФИО", *self.headings()]]
            rows += [[n, NAMES[m], *self.boxes(q, m)] for n, m in enumerate(self.members, 1)]
            rows += [["", "Итого", 1, 1, 1], []]
        return Table(rows)

    def written(self, layout):
        table = layout(self)
        if layout in CROSS_TABLES and self.random.random() < 0.5:
            table = table.transposed()
        if self.random.random() < 0.5:
            table = table.below([["Лист голосования от 18.04.2026"], []])
            table.merged.append((0, 0, 0, 3))
            table.rows += [[], ["Секретарь", "Зуева М.И."]]
        return table


CROSS_TABLES = [
    Sheet.words_in_cells,
    Sheet.one_header_row,
    Sheet.votes_under_questions,
    Sheet.questions_under_votes,
    Sheet.votes_under_members,
]
LAYOUTS = [
    *CROSS_TABLES,
    Sheet.row_for_each_vote,
    Sheet.row_for_each_tick,
    Sheet.block_for_each_question,
]


@pytest.mark.parametrize("saved", FORMATS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_known_votes_in_a_usual_layout_are_read_back_the_same(layout, saved):
    for seed in range(40 if saved is as_csv else 10):
        sheet = Sheet(seed)
        table = sheet.written(layout)
        reading = reading_of(table, saved, 3)
        # Saved as CSV, a heading merged over the questions says nothing of where it ends.
        if layout is Sheet.questions_under_votes and saved is as_csv and not sheet.repeats:
            assert reading.problems, table
        else:
            assert (reading.problems, reading.warnings) == ([], []), table
            assert votes_of(reading) == sheet.votes, table


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_spoilt_cell_never_gives_other_votes_in_silence(layout):
    for seed in range(150):
        sheet = Sheet(seed)
        table = sheet.written(layout)
        for row, column, _ in sheet.random.sample(list(table.cells()), sheet.random.randint(1, 2)):
            table.rows[row][column] = sheet.random.choice(["", "", "см. ниже", "?", 7, "Палкин"])
        reading = reading_of(table, as_csv, 3)
        if not reading.problems:
            for found, cast in zip(votes_of(reading), sheet.votes, strict=True):
                assert found.items() <= cast.items(), table
                assert found == cast or reading.warnings, table


TICKS = ["ФИО", "1 за", "1 против", "2 за", "2 против"]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["+", "+", "+", ""], "more than one vote is ticked (for, against)"),
        (["+", "", "", "-"], 'cell E2: question 2: "-" may or may not be a tick'),
        (["+", "", "", "нет"], '"нет" may or may not be a tick'),
        (["+", "", "", "за"], '"за" under "against" is not a tick'),
        (["+", "", 120, ""], '"120" under "for" is not a tick'),
    ],
)
def test_a_doubtful_tick_is_refused(cells, message):
    others = [[name, "+", "", "+", ""] for name in (BELOV, YOLKIN)]
    assert message in said(reading_of(Table([TICKS, [ORLOVA, *cells], *others])).problems)


def test_ticks_under_a_heading_that_is_no_vote_are_refused():
    rows = [[name, "+", "", "", "+"] for name in NAMES.values()]
    table = Table([[*TICKS[:4], "2 не согласен"], *rows])
    assert any("not headed for, against" in each.message for each in reading_of(table).problems)


def test_totals_headed_for_and_against_are_not_ticks():
    rows = [HEADER, [1, "+", "+", "+"], [2, "+", "+", "+"], ["За", 2, 2, 1], ["Против", 0, 0, 1]]
    assert votes_of(reading_of(Table(rows))) == [FOR_ALL, FOR_ALL]


def test_a_list_need_not_name_the_only_question():
    rows = [["No", "Name", "Yes", "No"], [1, ORLOVA, "x"], [2, BELOV, "", "x"], [3, YOLKIN, "x"]]
    assert votes_of(reading_of(Table(rows), questions=1)) == [FOR_ALL | {"belov": "against"}]
    assert reading_of(Table(rows), questions=3).problems


@pytest.mark.parametrize("saved", WORKBOOKS)
def test_a_merged_cell_holds_for_all_that_it_covers(saved):
    rows = [HEADER, ["Кредиты"], [1, "за", "", "отсутствовал"], [2, "против", "за", ""]]
    table = Table(rows, [(1, 0, 1, 3), (2, 1, 2, 2), (2, 3, 3, 3)])
    assert votes_of(reading_of(table, saved)) == [
        {"orlova": "for", "belov": "for", "yolkin": "absent"},
        {"orlova": "against", "belov": "for", "yolkin": "absent"},
    ]


@pytest.mark.parametrize("saved", [as_xlsx, as_ods])
@pytest.mark.parametrize(("row", "column", "cell"), [(2, 2, "C3"), (0, 2, "C1"), (2, 0, "A3")])
def test_a_formula_with_no_saved_value_is_named(saved, row, column, cell):
    rows = [[*HEADER, "Итого"], [1, "за", "за", "за", "=1+2"], [2, "за", "за", "за", "=1+2"]]
    assert votes_of(reading_of(Table(rows), saved)) == [FOR_ALL, FOR_ALL]
    rows[row][column] = "=Z1"
    problems = reading_of(Table(rows), saved).problems
    assert f"cell {cell}: this formula has no saved value" in said(problems)


@pytest.mark.parametrize("saved", WORKBOOKS)
@pytest.mark.parametrize("way", [lambda table: table, Table.transposed], ids=["row", "column"])
def test_a_hidden_line_is_reported_as_hidden(saved, way):
    rows = [HEADER, [1, "за", "за", "за"], [2, "за", "за", "за"]]
    reading = reading_of(way(Table(rows, hidden_rows=(2,))), saved)
    assert votes_of(reading) == [FOR_ALL, FOR_ALL]
    assert "was counted. This cell is in a hidden row or column" in said(reading.warnings)
    replaced = way(Table([*rows, [2, "за", "нет", "нет"]], hidden_rows=(2,)))
    assert "twice. This cell is in a hidden row" in said(reading_of(replaced, saved).problems)


def with_second(*labels):
    rows = [["№", "Вопрос", *HEADER[1:]], [1, "", "за", "за", "за"], [*labels, "за", "за", "за"]]
    return Table(rows)


@pytest.mark.parametrize("labels", [("2. Кредит Югу", ""), (2, "ООО Юг"), ("Вопрос № 2", "")])
def test_words_from_the_title_may_stand_beside_the_number(labels):
    reading = reading_of(with_second(*labels))
    assert (reading.problems, reading.warnings) == ([], [])


@pytest.mark.parametrize("labels", [("2 О переносе", ""), (2, "О кредите ООО «Запад»")])
def test_other_words_beside_the_number_are_doubted(labels):
    table = with_second(*labels)
    assert "doesn't fit the title of question 2" in said(reading_of(table).warnings)
    table.rows.insert(2, [2])
    assert "doesn't fit the title of question 2" in said(reading_of(table).problems)


def test_words_of_another_question_beside_the_number_are_refused():
    assert "doesn't fit" in said(reading_of(with_second("2. Кредит Северу", "")).problems)


def test_votes_under_a_second_row_of_names_are_not_given_to_the_first():
    second = ["Вопрос", YOLKIN, BELOV, ORLOVA]
    table = Table([HEADER, [1, "за", "за", "за"], second, [2, "против", "за", "за"]])
    assert "cell B3: a second table of votes" in said(reading_of(table).problems)


def test_a_smaller_table_above_is_a_second_table_too():
    table = Table([["Вопрос", YOLKIN, BELOV], [1, "за", "за"], HEADER, [2, "против", "за", "за"]])
    assert "cell B2: a second table of votes" in said(reading_of(table).problems)


@pytest.mark.parametrize(("turn", "cell"), [(False, "B1"), (True, "A2")], ids=["below", "right"])
def test_names_after_the_votes_are_refused_for_that(turn, cell):
    table = Table([[2, "против", "за", "за"], [1, "за", "за", "за"], HEADER])
    problems = reading_of(table.transposed() if turn else table).problems
    assert f"cell {cell}: these votes come before the members' names" in said(problems)
