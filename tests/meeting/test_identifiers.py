import json

import pytest

from minutary.meeting.field_errors import MAX_IDENTIFIER
from tests.meeting.samples import meeting_of, only_problem
from tests.support.meetings import MEMBERS


def meeting_with(**changes):
    question = {"title": "Cranes", "outcome": "noted"} | changes
    about = {"number": "7", "date": "2026-04-18", "organization": "Harbour Works Ltd"}
    committee = {"committee": {"name": "Finance Committee"}, "members": MEMBERS}
    return json.dumps(about | committee | {"questions": [question]})


@pytest.mark.parametrize("key", ["number", "id"])
def test_an_identifier_is_refused_only_past_the_limit_and_is_not_quoted(key):
    longest = "7" * MAX_IDENTIFIER
    (question,) = meeting_of(meeting_with(**{key: longest}), name="meeting.json").questions
    assert getattr(question, key) == longest

    problem = only_problem(meeting_with(**{key: f"{longest}7"}), name="meeting.json")
    assert problem.code == "LIMIT_EXCEEDED"
    assert f"{key}: it has 524,289 characters, and the limit is 524,288." in problem.message
    assert len(problem.model_dump_json()) < 1000
