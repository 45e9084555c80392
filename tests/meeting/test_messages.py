"""A problem with a meeting has an id and a path, and can be shown wholly in Russian."""

import re

import pytest

from minutary.errors import ErrorCode, Problem, Refusal, WorkerExhausted
from minutary.limits import Limits
from minutary.locales.messages import message
from minutary.locales.translation import translate
from minutary.meeting import source_files
from tests.meeting.samples import CLEAN, HEAD, only_problem, read, with_question, with_votes

ENGLISH = re.compile(
    r"\b(the|is|are|a|an|it|this|not|or|and|of|to|has|Question|entry|line|cell|file|Did|bytes)\b"
)
WITH_SHEET = with_question("decision: Установить.") + "votesFile: v.csv"


def in_russian(problem):
    """Translates it as a client does, after its way through JSON."""
    return translate(Problem.model_validate_json(problem.model_dump_json()).message, "ru")


def with_committee(keys):
    return CLEAN.replace("{name: Кредитный комитет}", f"{{name: Комитет, {keys}}}")


@pytest.mark.parametrize(
    ("typed", "message_id", "path"),
    [
        ("", "meeting.empty", None),
        (HEAD, "key.required", "questions"),
        (f"{CLEAN}plase: Москва", "key.unknown", "plase"),
        (f"{CLEAN}щщщ: Москва", "key.unknown", "щщщ"),
        (f"{CLEAN}number: 15", "key.repeated", None),
        (f"{CLEAN}place: [Москва]", "value.single_expected", "place"),
        (f"{CLEAN}place: 'Москва", "yaml.unreadable", None),
        (f"{CLEAN}place: *м", "yaml.unreadable", None),
        ('{"number": 1 2}', "json.unreadable", None),
        (f"{CLEAN}time: 25:00", "date.not_a_time", "time"),
        (f"{CLEAN}language: 12", "language.code_invalid", "language"),
        (f"{CLEAN}language: qq", "language.unknown", None),
        (CLEAN.replace("2026-04-18", "03/04/2026"), "date.ambiguous", "date"),
        (with_committee("type: ../x"), "committee.type_invalid", "committee.type"),
        (with_committee("seats: 0"), "value.too_small", "committee.seats"),
        (with_committee("seats: 2"), "committee.too_few_seats", "committee.seats"),
        (with_committee("rules: {quorum: {}}"), "rules.quorum_measure", "committee.rules.quorum"),
        (CLEAN.replace("attended: false", "role: chair"), "member.second_chair", "members[3].role"),
        (with_question(), "question.no_votes_or_outcome", "questions[0]"),
        (with_votes("{belov: протв}"), "value.not_a_choice", "questions[0].votes.belov"),
        (with_votes("{bellov: за}"), "member.unknown", "questions[0].votes.bellov"),
        (with_votes("{kim: за}"), "member.absent_but_voted", "questions[0].votes.kim"),
        (with_votes("{Юрьевич: за}"), "member.ambiguous", "questions[0].votes.Юрьевич"),
        (with_votes("{belov: за}"), "votes.missing", "questions[0].votes"),
        (f"{CLEAN}opening: {{fileId: x.docx}}", "folder.file_missing", "opening.fileId"),
        (f"{CLEAN}opening: {{fileId: ../x.docx}}", "path.outside_folder", "opening.fileId"),
        (f"{CLEAN}place: Зал #2", "yaml.cut_by_comment", None),
    ],
)
def test_a_meeting_files_problem_names_its_cause_and_field(typed, message_id, path):
    reading = read(typed)
    problem = (reading.problems + reading.warnings)[0]
    assert (problem.id, problem.path) == (message_id, path)
    assert not ENGLISH.search(in_russian(problem))


@pytest.mark.parametrize(
    ("sheet", "message_id"),
    [
        ("пусто", "sheet.no_votes"),
        ("Вопрос;Белов;Ёлкин\n1;за;протв", "value.not_a_choice"),
        ("Вопрос;Белов;Ёлкен\n1;за;за", "member.unknown"),
        ("Вопрос;Белов;Ёлкин\n1;за;за\n7;за;за", "sheet.question_unknown"),
        ("Вопрос;Белов;Ёлкин\n1;за;за\n1;за;за", "sheet.question_repeated"),
        ("ФИО;1 за;1 против\nБелов;+;+\nЁлкин;+;", "sheet.several_ticks"),
        ("PK\3\4", "sheet.unreadable"),
    ],
)
def test_a_vote_sheets_problem_names_its_cause(sheet, message_id):
    problem = only_problem(WITH_SHEET, {"v.csv": sheet})
    assert problem.id == message_id
    assert not ENGLISH.search(in_russian(problem))


def test_the_place_and_the_advice_are_translated_with_the_problem():
    typed = with_question("outcome: noted", "dissents: [{member: bellov, text: Нет}]")
    assert in_russian(only_problem(typed)) == (
        "Вопрос 1, dissents, запись 1: «bellov» нет среди членов комитета. "
        "Возможно, имелось в виду «belov»?"
    )


def test_a_size_is_translated_with_its_limit():
    problem = only_problem(CLEAN, limits=Limits(max_meeting_bytes=102))
    assert "больше допустимого размера: 102 байта (MINUTARY_" in in_russian(problem)


def test_an_error_about_a_word_file_keeps_its_id_after_the_question_and_file():
    empty = message("value.empty", "it is empty. Fill it in or remove it.")
    with pytest.raises(Refusal) as refused, source_files.reading("x.docx", "2"):
        raise Refusal(ErrorCode.SOURCE_UNREADABLE, empty)
    with pytest.raises(Refusal) as lost, source_files.working_on(None, ["x.docx", "y.docx"]):
        raise WorkerExhausted(ErrorCode.LIMIT_EXCEEDED, empty)
    assert in_russian(refused.value.problem).startswith("Вопрос 2, файл x.docx: здесь пусто.")
    assert in_russian(lost.value.problem).startswith("Протокол, файл x.docx или y.docx: здесь")
