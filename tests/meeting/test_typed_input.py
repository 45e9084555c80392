"""A meeting file as people really type it reads as the clean one does."""

import codecs
import datetime as dt
import json
import unicodedata
from fractions import Fraction

import pytest
import yaml

from minutary.meeting.readers import yaml_parser
from tests.meeting.samples import (
    CLEAN,
    EVERY_FILE,
    EVERY_KEY,
    VOTES,
    meeting_of,
    only_problem,
    read,
    with_question,
    with_votes,
)

AS_JSON = json.dumps(yaml.safe_load(CLEAN), default=str, ensure_ascii=False, indent=1)
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "windows-1251": lambda text: text.encode("cp1251"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "no-break indents": lambda text: text.replace("\n  ", "\n\xa0\xa0"),
    "markdown fence": lambda text: f"```text\n{text}\n```\n",
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(("name", "text"), [("meeting.yaml", CLEAN), ("meeting.json", AS_JSON)])
def test_the_way_a_file_was_saved_does_not_matter(name, text, saved):
    assert meeting_of(SAVED[saved](text), name=name) == meeting_of(CLEAN)


def test_western_accents_are_not_taken_for_cyrillic():
    text = "{number: 1, date: 2026-04-18, organization: Société Müller, committee: Board,"
    text += " members: [Céline Moreau], questions: [{title: Plan, outcome: noted}]}"
    meeting = meeting_of(text.encode("cp1252"))
    assert (meeting.organization, meeting.language) == ("Société Müller", "en")


def with_member(name):
    return (
        f"number: 1\ndate: 2026-04-18\norganization: Acme\ncommittee: Board\n"
        f"members: [{name}, John Smith]\nquestions: [{{title: Plan, outcome: noted}}]\n"
    )


def encoding_warnings(reading):
    return [each for each in reading.warnings if each.code == "ENCODING_UNCERTAIN"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Łukasz Wałęsa", "cp1250"),
        ("Jiří Dvořák", "cp1250"),
        ("José Muñoz", "cp1252"),
        ("Hélène", "cp1252"),
        ("Орлова", "cp1251"),
        ("Орлова", "cp866"),
        ("Орлова", "koi8-r"),
    ],
)
def test_one_name_in_a_code_page_is_read(name, encoding):
    assert meeting_of(with_member(name).encode(encoding)).members[0].name == name


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Ayşe Yılmaz", "cp1254"), ("Jānis Bērziņš", "cp1257"), ("Γιώργος Παπάς", "cp1253")],
)
def test_a_name_is_never_misread_in_silence(name, encoding):
    reading = read(with_member(name).encode(encoding))
    (warning,) = encoding_warnings(reading)
    assert warning.line == 5
    assert reading.meeting.members[0].name in warning.message


def test_a_vote_sheets_doubtful_encoding_is_named_beside_the_name_that_it_garbled():
    typed = (
        with_member("Ayşe Yılmaz").replace("outcome: noted", "decision: Go") + "votesFile: v.csv"
    )
    sheet = "Name;1\nAyşe Yılmaz;for\nJohn Smith;for".encode("cp1254")
    (warning,) = encoding_warnings(read(typed, {"v.csv": sheet}))
    assert (warning.file, warning.line) == ("v.csv", 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "cp1251"])
@pytest.mark.parametrize("padding", [b"", b"\0" * 400])
def test_a_russian_meeting_leaves_no_doubt_about_its_encoding(encoding, padding):
    reading = read(CLEAN.encode(encoding) + padding)
    assert reading.meeting == meeting_of(CLEAN)
    assert encoding_warnings(reading) == []


def test_a_stray_byte_is_refused_with_its_line_rather_than_garbling_the_rest():
    problem = only_problem(CLEAN.encode().replace(b"committee", b"\xffcommittee"))
    assert (problem.code, problem.line) == ("SOURCE_UNREADABLE", 4)


def test_json_may_have_comments_and_trailing_commas():
    text = AS_JSON.replace("{", "{ // note\n", 1).replace('"abstain"', '"abstain", /* x */')
    assert meeting_of(text, name="meeting.json") == meeting_of(CLEAN)


def test_without_libyaml_the_result_is_the_same(monkeypatch):
    fast = meeting_of(EVERY_KEY, EVERY_FILE)
    monkeypatch.setattr(yaml_parser, "_LOADER", yaml.BaseLoader)
    assert meeting_of(EVERY_KEY, EVERY_FILE) == fast


@pytest.mark.parametrize(
    "typed",
    [
        "18.04.2026",
        "18.4.26",
        "18.04.2026 г.",
        "18 апреля 2026 г.",
        "«18» Апреля 2026 года",
        "18 апр. 2026",
        "18/04/2026",
        "4/18/2026",
        "2026/04/18",
        "Saturday, April 18th, 2026",
        "18-Apr-2026",
        "2026-04-18T00:00:00Z",
    ],
)
def test_a_date_may_be_written_any_usual_way(typed):
    assert meeting_of(CLEAN.replace("2026-04-18", typed)).date == dt.date(2026, 4, 18)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("04/05/2026", "could be 2026-04-05 or 2026-05-04"),
        ("31.04.2026", "is not a date"),
        ("18 апреля", "is not a date"),
        ("46130", "is not a date"),
        ("2026-04-17T21:00:00Z", "has a time in it"),
    ],
)
def test_a_doubtful_date_is_refused(typed, said):
    problem = only_problem(CLEAN.replace("2026-04-18", typed))
    assert problem.line == 2
    assert f'date: "{typed}" {said}' in problem.message


@pytest.mark.parametrize("typed", ["14:30", "14.30", "14-30", "2:30 PM", "14 ч. 30 мин."])
def test_a_time_may_be_written_any_usual_way(typed):
    assert meeting_of(f"{CLEAN}time: {typed}").time == dt.time(14, 30)


@pytest.mark.parametrize(
    ("typed", "deadline"),
    [
        ("17.04.2026", "2026-04-17"),
        ("17 апреля 2026 г. до 18:00", "2026-04-17T18:00:00"),
        ("2026-04-17T18:00+03:00", "2026-04-17T18:00:00+03:00"),
    ],
)
def test_a_ballot_deadline_has_a_time_only_if_one_was_typed(typed, deadline):
    assert meeting_of(f"{CLEAN}ballotDeadline: {typed}").ballot_deadline.isoformat() == deadline


@pytest.mark.parametrize("typed", ["3.10", "007", "no", "10:00", "1e3", "0x1F", "2026-01-02"])
def test_yaml_does_not_turn_text_into_something_else(typed):
    text = with_question(f"number: {typed}", f"speaker: {typed}", "outcome: noted")
    meeting = meeting_of(f"{text}extra: {{code: {typed}}}")
    question = meeting.questions[0]
    assert (question.number, question.speaker, meeting.extra["code"]) == (typed, typed, typed)


def test_a_json_number_keeps_its_last_zero():
    text = AS_JSON.replace('"title"', '"number": 3.10, "title"')
    assert meeting_of(text, name="meeting.json").questions[0].number == "3.10"


@pytest.mark.parametrize("member_id", ["no", "007", "all", "for"])
def test_any_word_can_be_a_members_id(member_id):
    votes = meeting_of(CLEAN.replace("belov", member_id)).questions[0].votes
    assert votes == {"orlova": "for", member_id: "against", "yolkin": "abstain"}


@pytest.mark.parametrize(
    "votes",
    [
        "{orlova: За, belov: ПРОТИВ, yolkin: воздержалась}",
        "{orlova: yes, belov: no, yolkin: Abstained}",
        "{orlova: «за», belov: против., yolkin: возд.}",
        "{Орлова Анна Сергеевна: for, белов игорь павлович: against, Елкин: abstain}",
        "{А.С. Орлова: for, Белов И. П.: against, Андрей Ёлкин: abstain}",
        "{all: for, belov: against, yolkin: abstain}",
        "{Белов: против, Ёлкин: воздержался, остальные: за}",
        "{for: [orlova], against: belov, abstain: [Ёлкин А.Ю.], recused: []}",
    ],
)
def test_votes_may_be_typed_in_any_words_and_members_named(votes):
    assert meeting_of(with_votes(votes)).questions[0].votes == VOTES


@pytest.mark.parametrize(
    "votes", ["unanimous", "Единогласно", "{all: for}", "\n      за: Орлова, Белов; Ёлкин"]
)
def test_a_shorthand_gives_a_vote_to_everyone_who_attended(votes):
    assert meeting_of(with_votes(votes)).questions[0].votes == dict.fromkeys(VOTES, "for")


@pytest.mark.parametrize(
    ("votes", "said"),
    [
        ("{all: for, Юрьевич: against}", "fits several members"),
        ("{all: for, Белов А.А.: against}", '"Белов А.А." is not among the members'),
        ("{all: for, Белова: against}", '"Белова" is not among the members'),
        ("{all: for, belov: for, Белов: against}", "two votes"),
        ("{all: for, for: [belov], against: [belov]}", "two votes"),
        ("{all: for, belov: agianst}", 'Did you mean "against"?'),
        ("{all: for, belov: не за}", '"не за" is not one of'),
        ("{for: 3}", "not a count"),
    ],
)
def test_a_doubtful_vote_is_never_guessed(votes, said):
    problem = only_problem(with_votes(votes))
    assert said in problem.message
    assert (problem.question, problem.line) == ("1", 13)


def test_a_member_may_be_named_wherever_one_is_meant():
    lines = ["outcome: noted", "chair: Белов", "speaker: belov"]
    text = with_question(*lines, "dissents: {member: Ёлкин А.Ю., text: Возражаю}")
    meeting = meeting_of(f"{text}counters: [orlova, Зуева М.И.]\nsecretary: belov")
    question = meeting.questions[0]
    assert (question.chair, question.dissents[0].member) == ("belov", "yolkin")
    assert question.speaker == meeting.secretary.name == "Белов Игорь Павлович"
    assert [(person.name, person.position) for person in meeting.counters] == [
        ("Орлова Анна Сергеевна", "Зампред правления"),
        ("Зуева М.И.", None),
    ]


@pytest.mark.parametrize("typed", ["3/4", "75%", "75 %", "0.75", "'0,75'", "¾"])
def test_a_share_is_exact_however_it_is_typed(typed):
    text = with_question("outcome: noted", f"majority: {{atLeast: {typed}}}")
    assert meeting_of(text).questions[0].majority.at_least == Fraction(3, 4)


@pytest.mark.parametrize(("typed", "said"), [("0.67", "not exactly 2/3"), ("75", "no vote can")])
def test_a_share_that_cannot_be_meant_is_refused(typed, said):
    text = with_question("outcome: noted", f"majority: {{atLeast: {typed}}}")
    assert said in only_problem(text).message


@pytest.mark.parametrize(
    "typed",
    [
        r"drafts\annex.docx",
        r".\drafts\annex.docx",
        r'"drafts\\annex.docx"',
        r'"drafts\annex.docx"',
        r"""'"drafts\annex.docx"'""",
    ],
)
def test_a_path_may_have_backslashes(typed):
    text = with_question("outcome: adopted", f"sourceFileId: {typed}")
    assert meeting_of(text, {"drafts/annex.docx": ""}).file_ids == ("drafts/annex.docx",)


def test_references_and_merges_share_votes_between_questions():
    text = with_votes("&usual {all: for, belov: against}")
    text += "  - {title: О плане, decision: Да, votes: {<<: *usual, yolkin: abstain}}"
    assert meeting_of(text).questions[1].votes == VOTES


@pytest.mark.parametrize("title", ["Приказ #5", "Приказ # 5"])
def test_text_that_a_number_sign_cuts_short_gets_a_warning(title):
    (warning,) = read(CLEAN.replace("О кредитном лимите", title)).warnings
    assert (warning.code, warning.line) == ("TEXT_CUT_BY_COMMENT", 11)
    assert read(CLEAN.replace("лимите", "лимите # a real comment")).warnings == []


def test_characters_that_word_cannot_hold_are_left_out():
    text = CLEAN.replace("О кредитном лимите", r'"\e[32mО\x01 <лимите>\e[0m\v{{ x }}"')
    assert meeting_of(text).questions[0].title == "О <лимите>\n{{ x }}"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("speaker: Доклад: Лапин", "has a colon in it"),
        ('speaker: "Север" и Юг', "starts with a quotation mark"),
        ('speaker: "Лапин', "not closed"),
        ("\tspeaker: Лапин", "not tabs"),
        (r'sourceFileId: "drafts\sever.docx"', "backslash"),
        ("votes: {orlova: for", "Close each bracket"),
        ("speaker: !!python/object/apply:os.getcwd []", 'bare "!"'),
        ("speaker: *Лапин", "quotes"),
        ("title: Снова", 'the key "title" was already given on line 11'),
    ],
)
def test_broken_yaml_is_explained_at_its_line(line, said):
    problem = only_problem(with_question(line, "outcome: noted"))
    assert said in problem.message
    assert (problem.file, problem.line) == ("meeting.yaml", 12)


@pytest.mark.parametrize(
    ("typed", "said"),
    [('"date": 1, "date"', "already given"), ('"a\\s": 1, "date"', "with /"), ("date", "quotes")],
)
def test_broken_json_is_explained_at_its_line(typed, said):
    problem = only_problem(AS_JSON.replace('"date"', typed), name="meeting.json")
    assert said in problem.message
    assert (problem.file, problem.line) == ("meeting.json", 3)
