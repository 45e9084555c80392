import json

import pytest

from minutary.limits import Limits
from minutary.meeting import check_meeting, meeting_from_reply
from tests.meeting.samples import only_problem, read

SMALL = Limits(max_meeting_values=500, max_meeting_bytes=100_000)


def meeting(question=None, questions=1, **keys):
    return {
        "number": "7",
        "date": "2026-04-18",
        "organization": "Harbour Works",
        "committee": {"name": "Board"},
        "members": [{"id": "ames", "name": "Ruth Ames"}],
        "questions": [{"title": "Crane", "outcome": "noted", **(question or {})}] * questions,
        **keys,
    }


def refusal(data):
    problem = only_problem(json.dumps(data), name="meeting.json", limits=SMALL)
    assert problem.code == "LIMIT_EXCEEDED"
    return problem.message


@pytest.mark.parametrize(
    ("data", "place"),
    [
        (meeting(extra={"rows": [[]] * 500}), "extra"),
        (meeting({"extra": {"rows": [0] * 100}}, 5), "extra"),
        (meeting(invited=["Colin Bond"] * 500), "invited"),
        (meeting({"actions": [{"text": "Call"}] * 100}, 3), "actions"),
        (meeting({"votes": {f"x{n}": "absent" for n in range(300)}}, 2), "questions"),
    ],
)
def test_too_many_values_are_refused_by_place_and_setting(data, place):
    message = refusal(data)
    assert place in message.partition(":")[0]
    assert "more than 500 values" in message
    assert "MINUTARY_MAX_MEETING_VALUES" in message


def test_references_count_each_time_that_they_are_used():
    rows = f"{{a: &a [{'0,' * 30}], b: [{'*a,' * 30}]}}"
    text = "".join(f"{key}: {json.dumps(value)}\n" for key, value in meeting().items())
    problem = only_problem(f"{text}extra: {rows}", limits=SMALL)
    assert "MINUTARY_MAX_MEETING_VALUES" in problem.message


def test_members_votes_and_commas_in_text_are_not_values():
    members = [f"Ruth {seat}" for seat in range(40)]
    question = {"outcome": None, "decision": "," * 1000, "votes": dict.fromkeys(members, "yes")}
    data = meeting(question, 40, members=members)
    assert read(json.dumps(data), name="meeting.json", limits=SMALL).problems == []


def test_json_of_nothing_but_values_is_refused_before_it_is_parsed():
    problem = only_problem("[" + "0," * 30_000, name="meeting.json", limits=SMALL)
    assert problem.message == "meeting.json: the file has too many values."


def test_a_long_name_counts_wherever_its_id_stands():
    data = meeting({"speaker": "ames"}, 20, members=[{"id": "ames", "name": "A" * 10_000}])
    assert "more than 150,000 characters" in refusal(data)
    (problem,), _ = check_meeting(meeting_from_reply(data, SMALL), SMALL)
    assert "MINUTARY_MAX_MEETING_BYTES" in problem.message


def test_a_warning_does_not_list_a_whole_large_committee():
    members = [f"Ruth {seat}" for seat in range(100)]
    question = {"outcome": None, "decision": "Buy.", "votes": {"Ruth 0": "for"}}
    reading = read(json.dumps(meeting(question, members=members)), name="meeting.json")
    (warning,) = (each for each in reading.warnings if each.code == "VOTE_MISSING")
    assert warning.message.endswith("Ruth 30; … (+69).")
