"""What attendance, weights, totals, motions and elections are refused for, and warned of."""

import pytest

from minutary.limits import Limits
from minutary.meeting import Meeting, arrivals, check_meeting, count_attendance, count_votes
from tests.meeting.samples import LIMITS, only_problem, with_question

AYES = {"ann": "for", "bob": "for", "cy": "for"}
TWO = {"ann": "for", "bob": "for"}
NAYS = dict.fromkeys(AYES, "against")
UNLISTED = {"members": [], "represented": 60, "committee": {"totalWeight": 100}}
DEFER = {"kind": "defer", "votes": AYES}
POINT = {"decision": "Lend.", "votes": AYES}
NO_VOTE = {"votes": {}, "decision": None}


def meeting(question=None, *, ann=None, bob=None, cy=None, committee=None, **keys):
    """Three members and three questions. `question` changes the second, which has the vote."""
    noted = {"title": "Report", "outcome": "noted"}
    return Meeting.model_validate(
        {
            "number": "1",
            "date": "2026-04-18",
            "organization": "Bank",
            "committee": {"name": "Board"} | (committee or {}),
            "members": [
                {"id": "ann", "name": "Ann Orr", "role": "chair"} | (ann or {}),
                {"id": "bob", "name": "Bob Lee"} | (bob or {}),
                {"id": "cy", "name": "Cy Kim"} | (cy or {}),
            ],
            "questions": [noted, {"title": "Loan"} | POINT | (question or {}), noted],
        }
        | keys
    )


def counts(**totals):
    return {"votes": {}, "counts": totals}


def election(ballots=None, *, totals=({}, {}), **keys):
    candidates = [{"name": name} | each for name, each in zip("XYZ", totals, strict=False)]
    return NO_VOTE | {"election": {"candidates": candidates, "ballots": ballots or {}} | keys}


def verdict(held):
    assert check_meeting(held, LIMITS)[0] == []
    return count_votes(held, held.questions[1])


def found(problems):
    return [(problem.id, problem.path.removeprefix("questions[1].")) for problem in problems]


ERRORS = {
    "member.out_of_room votes.cy": meeting(cy={"joinedAt": "3"}),
    "member.no_such_question members[2].leftAfter": meeting({"votes": TWO}, cy={"leftAfter": "9"}),
    "member.left_before_joining members[2].leftAfter": meeting(
        {"votes": TWO}, cy={"joinedAt": "3", "leftAfter": "1"}
    ),
    "member.stay_without_attending members[2].joinedAt": meeting(
        cy={"joinedAt": "2", "attended": "written_opinion"}
    ),
    "member.has_no_vote votes.cy": meeting(cy={"voting": False}),
    "chair.two_chairs chair": meeting(chair={"name": "Pat Doe"}),
    "chair.not_in_person chair": meeting({"chair": "cy"}, cy={"proxy": "bob"}),
    "proxy.own members[2].proxy": meeting(cy={"proxy": "cy"}),
    "proxy.chain members[2].proxy": meeting(cy={"proxy": "bob"}, bob={"proxy": "ann"}),
    "proxy.holder_absent members[2].proxy": meeting(
        {"votes": {"ann": "for"}}, cy={"proxy": "bob"}, bob={"attended": False}
    ),
    "proxy.beside_attended members[2].proxy": meeting(
        {"votes": TWO}, cy={"proxy": "bob", "attended": False}
    ),
    "proxy.never_in_room members[2].proxy": meeting(
        {"votes": TWO}, cy={"proxy": "bob", "leftAfter": "1"}, bob={"joinedAt": "2"}
    ),
    "proxy.holder_out_of_room votes.cy": meeting(
        {"votes": AYES | {"bob": "absent"}}, cy={"proxy": "bob"}
    ),
    "proxy.forbidden members[2].proxy": meeting(
        cy={"proxy": "bob"}, committee={"rules": {"maxProxies": 0}}
    ),
    "proxy.too_many members[2].proxy": meeting(
        bob={"proxy": "Pat Doe"},
        cy={"proxy": {"name": "PAT DOE"}},
        committee={"rules": {"maxProxies": 1}},
    ),
    "committee.total_weight_exceeded committee.totalWeight": meeting(
        cy={"weight": 99}, committee={"totalWeight": 100}
    ),
    "represented.beside_members represented": meeting(represented=7),
    "committee.total_weight_missing committee.totalWeight": meeting(
        counts(against=1), members=[], represented=60
    ),
    "represented.over_total represented": meeting(
        counts(against=1), **UNLISTED | {"represented": 101}
    ),
    "quorum.heads_unknown committee.rules.quorum": meeting(
        counts(against=1),
        **UNLISTED | {"committee": {"totalWeight": 100, "rules": {"quorum": {"count": 2}}}},
    ),
    "member.unknown votes.ann": meeting({"votes": {"ann": "for"}}, **UNLISTED),
    "counts.over_present counts": meeting(counts(against=3) | {"votes": {"cy": "recused"}}),
    "counts.over_present motions[0].counts": meeting(
        NO_VOTE | {"motions": [POINT | counts(against=61)]}, **UNLISTED
    ),
    "counts.beside_votes counts": meeting({"counts": {"for": 3}}),
    "counts.not_whole counts": meeting(counts(against="1.5")),
    "counts.empty counts": meeting(counts()),
    "question.outcome_contradicts_votes outcome": meeting(
        NO_VOTE | {"motions": [POINT], "outcome": "rejected"}
    ),
    "question.outcome_contradicts_votes motions[0].outcome": meeting(
        {"motions": [POINT | {"outcome": "withdrawn"}]}
    ),
    "secret.has_names votes": meeting({"secret": True}),
    "secret.has_names motions[0].votes": meeting(NO_VOTE | {"secret": True, "motions": [POINT]}),
    "secret.has_names election.ballots": meeting(election({"ann": ["X"]}) | {"secret": True}),
    "motion.vote_after_deferral votes": meeting({"motions": [DEFER]}),
    "motion.vote_after_deferral motions[1].votes": meeting(
        {"votes": {}, "motions": [DEFER, POINT]}
    ),
    "motion.defer_deferred motions[0].outcome": meeting(
        {"motions": [{"kind": "defer", "outcome": "deferred"}]}
    ),
    "question.no_votes_or_outcome questions[1]": meeting(
        {"votes": {}, "motions": [DEFER | {"votes": NAYS}]}
    ),
    "motion.no_votes_or_outcome motions[0]": meeting({"motions": [{"title": "Point 1"}]}),
    "motion.text_missing motions[0]": meeting({"motions": [{"votes": AYES}]}),
    "member.marked_but_voted motions[0].votes.cy": meeting(
        NO_VOTE | {"votes": {"cy": "recused"}, "motions": [POINT]}
    ),
    "casting_vote.weight_short_of_majority castingVote": meeting(
        {"votes": NAYS | {"cy": "for"}, "castingVote": "for", "majority": {"count": 4}},
        cy={"weight": 2},
    ),
    "election.not_held election": meeting(election() | {"outcome": "adopted"}),
    "election.beside_vote votes": meeting(election({"ann": ["X"]}) | {"votes": AYES}),
    "ballot.unknown_candidate election.ballots.ann": meeting(election({"ann": ["Q"]})),
    "ballot.name_repeated election.ballots.ann": meeting(election({"ann": ["X", "X"]}, seats=2)),
    "ballot.not_a_list election.ballots.ann": meeting(election({"ann": {"X": 1}})),
    "ballot.not_spread election.ballots.ann": meeting(
        election({"ann": ["X"]}, method="cumulative")
    ),
    "member.out_of_room election.ballots.cy": meeting(
        election({"cy": ["X"]}), cy={"leftAfter": "1"}
    ),
    "member.marked_but_voted election.ballots.cy": meeting(
        election({"cy": ["X"]}) | {"votes": {"cy": "recused"}}
    ),
    "candidate.totals_beside_ballots election.candidates[0]": meeting(
        election({"ann": ["X"]}, totals=[{"votes": 1}])
    ),
    "candidate.votes_missing election.candidates[1].votes": meeting(
        election(totals=[{"votes": 1}, {}])
    ),
    "candidate.repeated election.candidates[1]": meeting(
        election({"ann": ["X"]}, totals=[{}, {"name": "x"}])
    ),
    "election.over_present election.candidates": meeting(election(totals=[{"votes": 2}] * 2)),
    "election.over_present election.candidates[0]": meeting(
        election(totals=[{"votes": 2, "withheld": 2}], seats=2)
    ),
    "election.base_unknown majority": meeting(
        election(totals=[{"votes": 2}] * 2, seats=2) | {"majority": {"of": "cast"}}
    ),
    "motion.not_voting_misplaced votes": meeting(
        NO_VOTE | {"votes": {"cy": "not_voting"}, "motions": [POINT]}
    ),
    "election.over_present election.candidates[1]": meeting(
        election(totals=[{"votes": 0}, {"votes": 3}]) | {"votes": {"cy": "not_voting"}}
    ),
    "dissent.text_or_file dissents[0].text": meeting({"dissents": [{"member": "cy"}]}),
    "action.id_repeated actions[1].id": meeting({"actions": [{"id": "a", "text": "Pay"}] * 2}),
}


@pytest.mark.parametrize("expected", ERRORS)
def test_keys_that_contradict_each_other_get_one_error_that_names_the_field(expected):
    assert found(check_meeting(ERRORS[expected], LIMITS)[0]) == [tuple(expected.split())]


EVERY_BALLOT = dict.fromkeys(AYES, ("X",))
WARNINGS = {
    "ballot.invalid election.ballots.cy": meeting(election(EVERY_BALLOT | {"cy": ["X", "Y"]})),
    "ballot.missing election.ballots": meeting(election({"ann": ["X"]})),
    "election.elected_despite_against election": meeting(
        election(totals=[{"votes": 1, "against": 2}])
    ),
    "weight.missing members": meeting(ann={"weight": 50}, bob={"weight": 30}),
    "weight.vacant_seats committee.seats": meeting(ann={"weight": 2}, committee={"seats": 4}),
    "weight.unit_unused committee.unit": meeting(committee={"unit": "shares"}),
    "counts.look_like_heads counts": meeting(counts(against=3), ann={"weight": 50}),
    "counts.veto_unseen counts": meeting(counts(against=1, **{"for": 2}), cy={"veto": True}),
    "proxy.outsider members[2].proxy": meeting(cy={"proxy": "dee"}),
    "proxy.holder_recused votes.cy": meeting(
        {"votes": AYES | {"bob": "recused"}}, cy={"proxy": "bob"}
    ),
    "chair.out_of_room questions[2]": meeting(ann={"leftAfter": "2"}),
    "mover.out_of_question movedBy": meeting({"votes": TWO, "movedBy": "cy"}, cy={"joinedAt": "3"}),
    "speaker.absent speaker": meeting({"votes": TWO, "speaker": "cy"}, cy={"joinedAt": "3"}),
    "votes.missing motions[0].votes": meeting({"motions": [POINT | {"votes": TWO}]}),
    "outcome.too_few_votes outcome": meeting(
        {"votes": {}, "outcome": "adopted", "majority": {"count": 4}}
    ),
    "question.public_title_unused publicTitle": meeting({"publicTitle": "A loan"}),
    "meeting.ends_before_start endTime": meeting(time="10:00", endTime="09:00"),
}


@pytest.mark.parametrize("expected", WARNINGS)
def test_what_is_doubtful_is_counted_with_a_warning(expected):
    problems, warnings = check_meeting(WARNINGS[expected], LIMITS)
    assert (problems, found(warnings)) == ([], [tuple(expected.split())])


def test_a_carried_motion_to_defer_leaves_the_rest_unput():
    counted = verdict(meeting({"votes": {}, "motions": [DEFER, {"decision": "Lend."}]}))
    assert (counted.outcome, counted.own_outcome, counted.tally) == ("deferred", None, None)
    assert [motion.outcome for motion in counted.motions] == ["adopted", "deferred"]


def test_a_point_takes_the_question_s_majority_and_recusals_but_an_amendment_only_the_recusals():
    two_to_one = POINT | {"votes": TWO | {"cy": "against"}}
    motions = [two_to_one | {"kind": "amendment"}, two_to_one]
    counted = verdict(meeting(NO_VOTE | {"majority": {"atLeast": "3/4"}, "motions": motions}))
    assert [motion.outcome for motion in counted.motions] == ["adopted", "rejected"]
    aside = NO_VOTE | {"votes": {"cy": "recused"}, "motions": [POINT | {"votes": TWO}]}
    assert verdict(meeting(aside)).motions[0].tally.recused == 1


def test_a_chair_who_is_no_member_has_the_casting_vote():
    tie = {"votes": {"ann": "for", "bob": "against", "cy": "not_voting"}, "castingVote": "for"}
    counted = verdict(meeting(tie, ann={"role": "member"}, chair={"name": "Pat Doe"}))
    assert (counted.outcome, counted.chair.name) == ("adopted", "Pat Doe")


def test_with_no_members_listed_those_present_are_the_sum_of_the_counts():
    counted = verdict(meeting(counts(**{"for": 40}), **UNLISTED))
    assert (counted.outcome, counted.present, counted.tally) == ("no_quorum", 40, None)


def test_a_choice_given_in_totals_is_measured_against_all_the_votes_cast():
    options = election(totals=[{"votes": 25}, {"votes": 20}, {"votes": 10}])
    assert verdict(meeting(options, **UNLISTED)).election.elected == ("X",)
    counted = verdict(meeting(options | {"majority": {"of": "cast"}}, **UNLISTED))
    assert (counted.outcome, counted.election.short) == ("rejected", ("X",))


def test_those_whom_a_holder_represents_arrive_with_them():
    held = meeting(bob={"joinedAt": "2"}, cy={"proxy": "bob"})
    assert [member.id for member in arrivals(held, held.questions[1])] == ["bob", "cy"]


def test_members_who_were_never_in_the_room_together_make_no_quorum():
    rules = {"rules": {"quorum": {"count": 3}}}
    held = meeting(bob={"leftAfter": "1"}, cy={"joinedAt": "2"}, committee=rules)
    assert (count_attendance(held).quorum, count_attendance(held).present) == (False, 2)


def test_unlisted_holders_need_counts_whoever_else_is_marked():
    listed = UNLISTED | {"members": [{"id": "ann", "name": "Ann Orr", "voting": False}]}
    problems, _ = check_meeting(meeting({"votes": {"ann": "absent"}}, **listed), LIMITS)
    assert found(problems) == [("question.no_votes_or_outcome", "questions[1]")]


def test_motions_count_toward_the_limit_on_votes():
    text = with_question("motions: [{title: A, votes: unanimous}, {title: B, votes: unanimous}]")
    assert only_problem(text, limits=Limits(max_votes=11)).id == "meeting.too_many_votes"
