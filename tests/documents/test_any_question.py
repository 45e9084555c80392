"""Words questions whose keys are drawn at random, whether or not they make sense together."""

from random import Random

from minutary.documents.checking import check_folder
from minutary.documents.template_context import ContextBuilder
from minutary.meeting import DirectoryFolder, check_meeting, count_votes
from tests.documents.builders import LIMITS, meeting_of
from tests.support.meetings import MeetingFolder

SEEDS = range(600)
MARKS = ("absent", "recused", "not_voting")
OUTCOMES = ("adopted", "adopted", "rejected", "deferred", "withdrawn", "noted")


def some(draw, chances):
    return {key: value for key, (chance, value) in chances.items() if draw.random() < chance}


def some_vote(draw):
    named = {key: draw.choice(("for",) * 6 + ("against", "against", *MARKS)) for key in "abcd"}
    marks = {key: draw.choice(MARKS) for key in "abcd" if draw.random() < 0.25}
    counts = {"for": draw.randint(0, 3), "against": draw.randint(0, 2)}
    stated = {"outcome": draw.choice(OUTCOMES)}
    ways = [{"votes": named}] * 3 + [{"votes": marks} | way for way in ({}, stated, stated)]
    rest = {"decision": (0.85, "Do it."), "secret": (0.1, True), "castingVote": (0.1, "for")}
    return draw.choice([*ways, {"votes": marks, "counts": counts}]) | some(draw, rest)


def some_question(draw):
    kinds = ("resolution", "resolution", "amendment", "defer", "procedural")
    motions = [some_vote(draw) | {"kind": draw.choice(kinds)} for _ in range(draw.randint(0, 2))]
    ballots = {key: draw.sample("XY", draw.randint(0, 2)) for key in "abcd" if draw.random() < 0.6}
    election = {"candidates": [{"name": "X"}, {"name": "Y"}], "ballots": ballots}
    own = draw.choice([some_vote(draw), some_vote(draw), {}])
    return (
        {"title": "The plan", "motions": motions} | own | some(draw, {"election": (0.2, election)})
    )


def test_any_question_can_be_worded_and_one_that_is_accepted_agrees_with_itself():
    accepted = 0
    for seed in SEEDS:
        meeting = meeting_of(some_question(Random(seed)), language="en")
        (asked,), builder = meeting.questions, ContextBuilder(meeting, None, roll_call=True)
        texts = [motion.decision or "" for motion in asked.motions]
        verdict = count_votes(meeting, asked)
        printed = builder.question(asked, verdict, asked.decision or "", "", texts)
        if check_meeting(meeting, LIMITS)[0]:
            continue
        accepted += 1
        votes = [printed, *printed.motions]
        outcomes = {each.outcome for each in votes}
        assert "external" not in outcomes, seed
        if "no_quorum" in outcomes:
            assert "no quorum" in printed.quorum.text, seed
        if outcomes & {"adopted", "rejected"}:
            assert "A quorum was present" in printed.quorum.text, seed
        absent = {each.name for each in builder.particulars([asked], present_for=asked).absent}
        for each in votes:
            voters = (*each.votes.in_favour, *each.votes.against, *each.votes.abstained)
            assert absent.isdisjoint(voter.name for voter in voters), seed
            assert each.put_to_vote or "secret" not in each.explanation, seed
    assert accepted > len(SEEDS) / 5


def test_check_reports_an_election_and_a_motion_that_are_yet_to_be_voted_on(tmp_path):
    meeting = MeetingFolder(tmp_path, 1)
    meeting.questions.append({"title": "Board", "election": {"candidates": ["X", "Y"]}})
    meeting.questions.append(
        {"title": "Roof", "decision": "Mend.", "motions": [{"title": "Slate"}]}
    )
    found = check_folder(DirectoryFolder(meeting.save()), None, LIMITS)
    assert [problem.id for problem in found.problems] == [
        "election.not_held",
        "motion.no_votes_or_outcome",
        "question.no_votes_or_outcome",
    ]
