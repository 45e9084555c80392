"""Who chairs a question, and what a casting vote can decide."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minutary.meeting import Vote, check_meeting, count_votes
from tests.documents.builders import LIMITS, meeting_of, question
from tests.meeting.test_voting import all_rules, meeting, rolls, seeded

AWAY, DEPUTY = {"attended": False}, {"role": "deputy_chair"}


@pytest.mark.parametrize(
    ("members", "asked", "chair"),
    [
        ({}, question("ffff"), "a"),
        ({}, question("ffff", chair="c"), "c"),
        ({}, question("ffrf", chair="c"), "a"),
        ({}, question("rfff"), None),
        ({}, question("-fff"), None),
        ({"d": DEPUTY}, question("rfff"), "d"),
        ({"c": DEPUTY, "d": DEPUTY}, question("-frf"), "d"),
        ({"a": DEPUTY, "d": {"role": "chair"}}, question("ffff"), "d"),
        ({"a": AWAY, "d": DEPUTY}, question("-fff"), "d"),
        ({"a": AWAY, "d": DEPUTY | AWAY}, question("-ff-"), "b"),
        ({"a": AWAY}, question("-rff"), None),
    ],
)
def test_the_chair_is_the_first_candidate_in_the_room_and_not_recused(members, asked, chair):
    held = meeting_of(question("-ff-", chair="b"), asked, members=members)
    alone = held.with_only(held.questions[1:])
    found = [count_votes(each, held.questions[1]).chair for each in (held, alone)]
    assert [member and member.id for member in found] == [chair, chair]


@pytest.mark.parametrize(
    ("roll", "majority", "outcome", "error"),
    [
        ("FFFAAA-", {"atLeast": "2/3", "of": "seats"}, "rejected", "makes 4 votes for"),
        ("FFFAAA", {"atLeast": "2/3", "of": "seats"}, "adopted", None),
        ("FFFAAA", {"atLeast": "2/3", "of": "cast"}, "rejected", "makes 4 votes for"),
        ("FFAA---", {"of": "seats"}, "rejected", "makes 3 votes for"),
        ("FFAA-", {"of": "seats"}, "adopted", None),
        ("FA000", {"of": "present"}, "adopted", None),
        (".FFAA", {}, "adopted", None),
        ("RFFAA", {}, "rejected", "no chair"),
        ("-FFAA", {}, "rejected", "no chair"),
        ("RFFFA", {}, "adopted", None),
    ],
)
def test_a_casting_vote_needs_a_chair_and_must_reach_the_majority(roll, majority, outcome, error):
    held = meeting(roll, {"majority": majority}, castingVote="for", decision="Lend.")
    problems, _ = check_meeting(held, LIMITS)
    assert count_votes(held, held.questions[0]).outcome == outcome
    assert [error in problem.message for problem in problems] == ([True] if error else [])


@seeded
@given(rolls, all_rules, st.sampled_from([None, "for", "against"]))
def test_a_casting_vote_is_only_ever_that_of_a_chair_who_took_part(roll, rules, second):
    tie = roll + "F" * roll.count("A") + "A" * roll.count("F")
    held = meeting(tie, rules, castingVote=second)
    verdict = count_votes(held, held.questions[0])
    if verdict.casting_vote:
        assert tie[0] not in "R-"
        assert len(verdict.members[Vote.FOR]) == len(verdict.members[Vote.AGAINST])
