"""The keys of weights, attendance, motions and elections, as people type them."""

import datetime as dt
import json
from decimal import Decimal

import pytest
import yaml

from minutary.meeting import write_meeting
from tests.meeting.samples import (
    GENERAL,
    GENERAL_FILES,
    HEAD,
    meeting_of,
    only_problem,
    read,
    with_question,
)


@pytest.fixture(scope="module")
def general():
    return meeting_of(GENERAL, GENERAL_FILES)


def weighing(weight):
    return with_question("outcome: noted").replace("role: chair", f"role: chair, weight: {weight}")


@pytest.mark.parametrize(
    ("typed", "weight"),
    [
        ("0.1", "0.1"),
        ("33.333", "33.333"),
        ("'54,3'", "54.3"),
        ("'0,125'", "0.125"),
        ("1 200", "1200"),
        ("'1\xa0200,50 м²'", "1200.5"),
        ("'1,200.5'", "1200.5"),
        ("'2,771,000,000'", "2771000000"),
        ("1.200.000", "1200000"),
        ("12345678901234567.123456789", "12345678901234567.123456789"),
        ("1e+6", "1000000"),
    ],
)
def test_a_weight_is_read_exactly(typed, weight):
    assert meeting_of(weighing(typed)).members[0].weight == Decimal(weight)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("'1,200'", "value.decimal_ambiguous"),
        ("1/3", "value.not_a_decimal"),
        ("5 тыс.", "value.not_a_decimal"),
        ("12 34", "value.not_a_decimal"),
        ("2.77E+09", "value.not_a_decimal"),
        ("-4", "value.not_a_decimal"),
        (".nan", "value.not_a_decimal"),
        ("0", "weight.zero"),
    ],
)
def test_a_weight_in_doubt_is_refused_at_its_line(typed, cause):
    problem = only_problem(weighing(typed))
    assert (problem.id, problem.path, problem.line) == (cause, "members[0].weight", 6)


def test_a_json_number_does_not_pass_through_a_float():
    text = json.dumps(yaml.safe_load(weighing(7)), default=str)
    exact = "9007199254740993.1"
    meeting = meeting_of(text.replace('"weight": 7', f'"weight": {exact}'), name="meeting.json")
    assert meeting.members[0].weight == Decimal(exact)


def test_names_stand_for_ids_and_ids_for_names(general):
    members = {member.id: member for member in general.members}
    assert (members["kim"].proxy, members["rybak"].proxy) == ("belov", "Лапин Пётр Олегович")
    assert (members["yolkin"].joined_at, members["belov"].left_after) == ("2", "3.10")
    first, second, *_ = general.questions
    assert (first.moved_by, first.seconded_by) == ("Белов Игорь Павлович", "Орлова Анна Сергеевна")
    assert first.actions[0].owners == ("Белов Игорь Павлович", "Управляющая компания")
    assert second.motions[0].moved_by == "Ёлкин Андрей Юрьевич"


def test_all_covers_those_in_the_room_who_have_a_vote(general):
    first, second, _, _, last = general.questions
    assert first.votes == {"orlova": "for", "belov": "for", "kim": "for", "rybak": "not_voting"}
    assert [motion.votes for motion in second.motions] == [
        {"orlova": "against", "belov": "against", "yolkin": "for", "kim": "against"},
        {"orlova": "for", "belov": "for", "yolkin": "for", "kim": "for"},
    ]
    assert list(last.votes) == ["orlova", "yolkin", "rybak"]


def test_ballots_take_short_names_and_all(general):
    plurality, cumulative = (question.election for question in general.questions[2:4])
    both = ("Носов Иван Ильич", "Зуева Мария Ильинична")
    assert plurality.ballots == dict.fromkeys(["orlova", "belov", "kim", "rybak"], both) | {
        "yolkin": ("Котова Анна Петровна",)
    }
    assert cumulative.ballots["orlova"] == {"Носов Иван Ильич": Decimal("108.6")}


def test_counts_take_russian_words_and_their_secret():
    counts = "counts: {за: 2, Против: 0, не голосовали: 1, secret: да}"
    (question,) = meeting_of(with_question("decision: Да.", counts)).questions
    assert (question.counts.for_, question.counts.not_voting, question.secret) == (2, 1, True)


def test_two_words_for_one_count_are_not_merged():
    problem = only_problem(with_question("decision: Да.", "counts: {for: 2, за: 1}"))
    assert problem.path == "questions[0].counts.за"


@pytest.mark.parametrize(
    ("typed", "due"),
    [
        ("1 мая 2026 г.", dt.date(2026, 5, 1)),
        ("до конца мая", "до конца мая"),
        ("within 10 days", "within 10 days"),
        ("May 2026", "May 2026"),
        ("31.02.2026", None),
        ("31 февраля 2026", None),
        ("04/05/2026", None),
    ],
)
def test_a_deadline_may_be_words_but_not_a_bad_date(typed, due):
    reading = read(with_question("outcome: noted", f"actions: [{{text: Сделать, due: {typed}}}]"))
    assert [problem.path for problem in reading.problems] == ["questions[0].actions[0].due"] * (
        not due
    )
    assert reading.legible.questions[0].actions[0].due == due


@pytest.mark.parametrize(
    ("right", "wrong", "path"),
    [
        ("proxy: Белов И.П.", "proxy: below", "members[3].proxy"),
        ("Ёлкин: за}", "Ёлкин: может быть}", "questions[1].motions[0].votes.Ёлкин"),
        ("drafts\\roof.docx", "drafts/no.docx", "questions[1].motions[1].sourceFileId"),
        ("plan.pdf", "../plan.pdf", "questions[0].attachments[1].fileId"),
        ("{Носов: '108,6'}", "{Носов: много}", "questions[3].election.ballots.Орлова.Носов"),
    ],
)
def test_a_mistake_is_reported_once_with_its_path_and_line(right, wrong, path):
    problem = only_problem(GENERAL.replace(right, wrong), GENERAL_FILES)
    assert (problem.path, problem.line) == (path, GENERAL[: GENERAL.index(right)].count("\n") + 1)


def test_members_may_be_left_out_only_where_the_weight_represented_is_given():
    bare = HEAD[: HEAD.index("members:")] + "questions: [{title: Отчёт, outcome: noted}]\n"
    assert "members" in [problem.path for problem in read(bare).problems]
    weighted = bare.replace("комитет}", "комитет, totalWeight: 2 000}") + "represented: 1 500\n"
    meeting = read(weighted).meeting
    assert (meeting.members, meeting.represented) == ((), 1500)
    assert read(write_meeting(meeting)).meeting == meeting


@pytest.mark.parametrize("large", [250_000, 0], ids=["small", "in shorthand"])
def test_it_is_written_back_as_the_same_meeting(general, large, monkeypatch):
    monkeypatch.setattr("minutary.meeting.packed_votes.LARGE", large)
    assert meeting_of(write_meeting(general), GENERAL_FILES) == general
