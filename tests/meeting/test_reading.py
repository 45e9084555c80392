import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from minutary.errors import Problems
from minutary.limits import Limits
from minutary.meeting import Meeting, Rules, check_meeting, open_folder, read_meeting, read_yaml
from minutary.meeting.field_errors import MAX_FIELD_ERRORS
from tests.meeting.samples import (
    CLEAN,
    EVERY_FILE,
    EVERY_KEY,
    HEAD,
    LIMITS,
    ROOT,
    meeting_of,
    only_problem,
    read,
    with_question,
    with_votes,
)


def test_every_key_reaches_the_model():
    expected = yaml.safe_load(EVERY_KEY.replace("10:00", "'10:00:00'").replace("007", "'007'"))
    expected |= {"ballotDeadline": "2026-04-17T18:00:00", "counters": [{"name": "Зуева Мария"}]}
    expected["questions"][1]["number"], expected["questions"][2]["number"] = "2", "3"
    meeting = meeting_of(EVERY_KEY, EVERY_FILE)
    dumped = meeting.model_dump(mode="json", exclude_unset=True)
    for question in dumped["questions"]:
        for key in [key for key, value in question.items() if not value]:
            del question[key]
    assert dumped == json.loads(json.dumps(expected, default=str))
    assert Meeting.model_validate_json(meeting.model_dump_json()) == meeting
    assert set(meeting.file_ids) == set(EVERY_FILE)


@pytest.mark.parametrize("example", ["credit-committee", "board"])
def test_the_examples_have_nothing_wrong(example):
    reading = read_meeting(open_folder(ROOT / "examples" / example, LIMITS), LIMITS)
    assert (reading.problems, reading.warnings, reading.file) == ([], [], "meeting.yaml")


def test_a_meeting_is_identified_by_its_id_or_else_by_committee_number_and_date():
    agenda_id = meeting_of(CLEAN).agenda_id
    assert meeting_of(CLEAN.replace("лимите", "плане")).agenda_id == agenda_id
    for old, new in [("14/", "15/"), ("-18", "-19"), ("Кредитный", "Иной")]:
        assert meeting_of(CLEAN.replace(old, new)).agenda_id != agenda_id
    assert str(meeting_of(EVERY_KEY, EVERY_FILE).agenda_id).startswith("0b0e7c1e")


def test_every_problem_is_reported_in_one_pass_with_its_line():
    text = HEAD.replace("2026-04-18", "04/05/2026").replace("role:", "rol:") + (
        "questions:\n"
        "  - title: Первый\n"
        "    sourceFileId: drafts/sevr.docx\n"
        "    votes:\n"
        "      orlova: maybe\n"
        "      belof: for\n"
        "      kim: for\n"
        "  - number: 2a\n"
        "    title: Второй\n"
        "    kind: prkk\n"
        "  - outcome: noted\n"
    )
    reading = read(text, {"drafts/sever.docx": ""})
    expected = [
        (2, None, "could be"),
        (6, None, 'Did you mean "role"?'),
        (12, "1", 'Did you mean "drafts/sever.docx"?'),
        (14, "1", '"maybe" is not one of'),
        (15, "1", 'Did you mean "belov"?'),
        (16, "1", 'has "attended: false"'),
        (17, "2a", "needs prkkExtractFileId"),
        (20, "3", "title: this is required"),
    ]
    assert reading.meeting is None
    for problem, (line, question, said) in zip(reading.problems, expected, strict=True):
        assert (problem.file, problem.line, problem.question) == ("meeting.yaml", line, question)
        assert said in problem.message


def test_problems_in_json_have_lines_too():
    text = json.dumps(yaml.safe_load(CLEAN), default=str, indent=1).replace("abstain", "perhaps")
    line = next(n for n, typed in enumerate(text.splitlines(), 1) if "perhaps" in typed)
    assert only_problem(text, name="meeting.json").line == line


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (with_question("decision: Да"), "neither votes nor an outcome"),
        (with_question("votes: unanimous"), "has no draft"),
        (with_question("outcome: rejected"), "has no draft"),
        (with_question("kind: prkk"), "needs prkkExtractFileId"),
        (with_question("outcome: noted", "prkkExtractFileId: a.docx"), 'Add "kind: prkk"'),
        (with_votes("unanimous") + "    sourceFileId: a.docx", "Keep one of the two"),
        (with_votes("unanimous") + "    outcome: deferred", 'the votes give "adopted"'),
        (with_votes("{all: for, petrov: for}"), "not among the members"),
        (with_votes("{all: for, kim: for}"), "could not vote"),
        (with_question("outcome: noted", "chair: kim"), "could not preside"),
        (with_question("outcome: noted", "dissents: {member: x, text: y}"), "not among"),
        (CLEAN + "  - {number: 1, title: Снова, outcome: noted}", "has the same number"),
        (
            with_question("number: 1/a", "outcome: noted")
            + "  - {number: 1_A, title: Снова, outcome: noted}",
            "share its extract's file",
        ),
        (CLEAN + "  - {id: 1, title: Снова, outcome: noted}", "an id of its own"),
        (CLEAN.replace("{id: kim", "{id: belov").replace(", attended: false", ""), "their own"),
        (CLEAN.replace("{id: belov", "{role: chair, id: belov"), "is the chair already"),
        (CLEAN.replace("комитет}", "комитет, seats: 3}"), "only 3 seats"),
        (HEAD + "questions: []", "no questions"),
    ],
)
def test_a_contradiction_is_a_problem_but_the_meeting_is_still_given(text, said):
    reading = read(text, {"a.docx": ""})
    (problem,) = reading.problems
    assert problem.code == "CONTRACT_MISMATCH"
    assert said in problem.message
    assert problem.line
    assert [p.message for p in check_meeting(reading.meeting, LIMITS)[0]] == [problem.message]


def test_a_missing_draft_is_a_problem_but_the_meeting_is_still_given():
    reading = read(with_question("outcome: adopted", "sourceFileId: drafts/gone.docx"))
    (problem,) = reading.problems
    assert (problem.code, problem.question, problem.line) == ("SOURCE_NOT_FOUND", "1", 13)
    assert reading.meeting.file_ids == ("drafts/gone.docx",)


def test_an_outcome_beside_votes_is_judged_by_the_committee_types_rules():
    meeting = meeting_of(with_votes("{all: for, belov: against}") + "    outcome: rejected")
    strict = Rules.model_validate({"majority": {"atLeast": "3/4"}})
    assert check_meeting(meeting.with_default_rules(strict), LIMITS) == ([], [])
    (problem,), _ = check_meeting(meeting, LIMITS)
    assert 'it says "rejected", but the votes give "adopted"' in problem.message


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        (with_votes("{orlova: for, belov: for}"), "VOTE_MISSING", "Ёлкин Андрей Юрьевич"),
        (CLEAN.replace(", role: chair", ""), "NO_CHAIR", "role: chair"),
        (
            CLEAN.replace(", role: chair", "").replace("id: kim", "id: kim, role: chair"),
            "CHAIR_ABSENT",
            "Ким",
        ),
        (with_votes("unanimous") + "    castingVote: for", "CASTING_VOTE_UNUSED", "no tie"),
    ],
)
def test_what_is_only_doubtful_is_a_warning(text, code, said):
    reading = read(text)
    (warning,) = reading.warnings
    assert (reading.problems, warning.code) == ([], code)
    assert said in warning.message


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("organisation: X", 'Did you mean "organization"?'),
        ("ballot_deadline: 2026-04-17", 'Did you mean "ballotDeadline"?'),
        ("voteFile: votes.csv", 'Did you mean "votesFile"?'),
        ("Place: Москва", 'Did you mean "place"?'),
        ("zzz: 1", "The keys here are id, number, date"),
        ("secretary: {name: Зуева, Мария}", "cut off by a comma"),
        ("secretary: {name: Зуева, position:юрист}", "space after the colon"),
    ],
)
def test_an_unknown_key_suggests_the_nearest(line, said):
    assert said in only_problem(CLEAN + line).message


def test_the_line_of_a_question_and_of_its_keys_can_be_asked():
    reading = read(CLEAN + "  - number: 7b\n    title: План\n    outcome: noted\n")
    assert (reading.line_of("1"), reading.line_of("1", "votes")) == (11, 13)
    assert (reading.line_of("7b"), reading.line_of("7b", "decision")) == (14, 14)
    assert reading.line_of("2") is None


def test_a_committee_type_cannot_be_a_path():
    problem = only_problem(CLEAN.replace("комитет}", "комитет, type: ../other}"))
    assert problem.message.startswith("committee.type: it names a folder")


def test_a_folder_needs_exactly_one_meeting_file():
    assert 'Did you mean "meeting.txt"?' in only_problem(CLEAN, name="meeting.txt").message
    assert "both meeting.yaml and meeting.json" in only_problem(CLEAN, {"meeting.json": ""}).message
    assert "The meeting is empty" in only_problem("# to do\n").message


@pytest.mark.parametrize("limit", ["max_questions", "max_members", "max_meeting_bytes"])
def test_a_limit_is_exact_and_refused_by_name(limit):
    text = CLEAN + "  - {title: План, outcome: noted}"
    used = {"max_questions": 2, "max_members": 4, "max_meeting_bytes": len(text.encode())}[limit]
    assert read(text, limits=Limits(**{limit: used})).problems == []
    problem = only_problem(text, limits=Limits(**{limit: used - 1}))
    assert problem.code == "LIMIT_EXCEEDED"
    assert f"MINUTARY_{limit.upper()}" in problem.message


def test_nothing_past_the_limit_on_questions_is_parsed():
    text = CLEAN + "  - title: a\n  - title: b\n  - title: [never closed"
    assert only_problem(text, limits=Limits(max_questions=1)).code == "LIMIT_EXCEEDED"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("meeting.yaml", "extra: " + "[" * 5000),
        ("meeting.json", '{"extra": ' + "[" * 20_000),
        ("meeting.yaml", "extra: [" + "1," * 20_000 + "]"),
        (
            "meeting.yaml",
            "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)),
        ),
    ],
    ids=["deep yaml", "deep json", "many values", "doubling references"],
)
def test_a_small_file_cannot_grow_without_bound(name, text):
    limits = Limits(max_meeting_bytes=50_000)
    assert only_problem(text, name=name, limits=limits).code == "LIMIT_EXCEEDED"


def test_a_file_of_nothing_but_mistakes_is_not_read_to_its_end():
    text = CLEAN + "invited: [" + "'', " * (2 * MAX_FIELD_ERRORS) + "]"
    assert len(read(text).problems) <= MAX_FIELD_ERRORS + 1


def test_a_settings_file_is_read_as_tolerantly():
    assert read_yaml("castingVote: да".encode("cp1251"), "settings.yaml", Rules).casting_vote
    with pytest.raises(Problems, match=r'settings.yaml, line 2: .*Did you mean "quorum"') as raised:
        read_yaml(b"castingVote: no\nquorom: {count: 2}", "settings.yaml", Rules)
    assert raised.value.code == "TEMPLATE_ERROR"


def _places(value, place=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value)
    for key, item in inner:
        yield (*place, key)
        if isinstance(item, dict | list):
            yield from _places(item, (*place, key))


@pytest.mark.parametrize("wrong", [None, "", "?", "\ud800", -1, True, [], [[]], {}, {"a": None}])
def test_a_wrong_value_anywhere_gives_a_meeting_or_a_problem(wrong):
    whole = json.dumps(yaml.load(EVERY_KEY, yaml.BaseLoader) | {"votesFile": None})
    for *outer, key in _places(json.loads(whole)):
        data = holder = json.loads(whole)
        for step in outer:
            holder = holder[step]
        holder[key] = wrong
        reading = read(json.dumps(data), EVERY_FILE, "meeting.json")
        assert reading.problems or reading.meeting.model_dump_json()
        assert all(problem.model_dump_json() for problem in reading.problems)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(
    st.integers(0, len(EVERY_KEY)),
    st.integers(0, 12),
    st.text("\n\t :-,[]{}\"'#&*!|>%@?\\\x00\x85\xa0я0.😀", max_size=4),
)
def test_a_slip_of_the_hand_anywhere_gives_a_meeting_or_a_problem(at, deleted, inserted):
    reading = read(EVERY_KEY[:at] + inserted + EVERY_KEY[at + deleted :], EVERY_FILE)
    assert reading.problems or reading.meeting.model_dump_json()
