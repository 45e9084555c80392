import json
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minutary.meeting import (
    Meeting,
    Outcome,
    Rules,
    Vote,
    check_meeting,
    count_attendance,
    count_votes,
    open_folder,
    read_meeting,
)
from tests.meeting.samples import LIMITS
from tests.support.outside_data import SHARED, needs_shared

LETTERS = {"F": "for", "A": "against", "0": "abstain", "R": "recused", "-": "absent"}
TWO_THIRDS_CAST = {"majority": {"atLeast": "2/3", "of": "cast"}}
CASTING = {"castingVote": True}
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def meeting(roll, rules=None, *, chair=0, veto=None, seats=None, **question):
    """`roll` has a letter for each member's vote, or a dot for one who attended and gave none."""
    members = [
        {"id": str(i), "name": f"Member {i}", "veto": i == veto, "attended": letter != "-"}
        | ({"role": "chair"} if i == chair else {})
        for i, letter in enumerate(roll)
    ]
    votes = {str(i): LETTERS[letter] for i, letter in enumerate(roll) if letter not in ".-"}
    return Meeting.model_validate(
        {
            "number": "1",
            "date": "2026-04-18",
            "organization": "Bank",
            "committee": {"name": "Board", "rules": rules or {}, "seats": seats},
            "members": members,
            "questions": [{"title": "Loan", "votes": votes, **question}],
        }
    )


def verdict(*arguments, **options):
    held = meeting(*arguments, **options)
    return count_votes(held, held.questions[0])


@pytest.mark.parametrize(
    ("roll", "rules", "outcome"),
    [
        ("FFA", {}, "adopted"),
        ("FFA0", {}, "rejected"),
        ("FFA0", {"majority": {"of": "cast"}}, "adopted"),
        ("FFA0", {"majority": {"atLeast": "1/2"}}, "adopted"),
        ("FFA--", {"majority": {"of": "seats"}}, "rejected"),
        ("FFA-R", {"majority": {"atLeast": "1/2", "of": "seats"}}, "adopted"),
        ("FFFFAA", TWO_THIRDS_CAST, "adopted"),
        ("FFFAA", TWO_THIRDS_CAST, "rejected"),
        ("000", TWO_THIRDS_CAST, "rejected"),
        ("F" * 55 + "A" * 45, {"majority": {"atLeast": "55/100"}}, "adopted"),
        ("F-", {}, "adopted"),
        ("F-", {"quorum": {"moreThan": "1/2"}}, "no_quorum"),
        ("F..", {}, "no_quorum"),
        ("FFF-------", {"quorum": {"count": 3}}, "adopted"),
        ("FFR", {"quorum": {"count": 3}}, "no_quorum"),
        ("FR-", {}, "adopted"),
        ("FR-", {"recusal": "keeps_seats"}, "no_quorum"),
        ("RRR", {}, "no_quorum"),
        ("FA", {}, "rejected"),
        ("FA", CASTING, "adopted"),
        ("AF", CASTING, "rejected"),
        ("RFA", CASTING, "rejected"),
        ("FA0", CASTING, "rejected"),
        ("FA0", CASTING | {"majority": {"of": "cast"}}, "adopted"),
        ("FA", CASTING | TWO_THIRDS_CAST, "rejected"),
    ],
)
def test_votes_give_the_outcome_that_the_rules_say(roll, rules, outcome):
    assert verdict(roll, rules).outcome == outcome


def test_vacant_seats_count_towards_the_quorum():
    assert verdict("FF", seats=4).outcome == "adopted"
    assert verdict("FF", seats=5).outcome == "no_quorum"


def test_a_veto_blocks_only_what_would_be_adopted():
    vetoed = verdict("FFA", veto=2)
    assert (vetoed.outcome, [member.id for member in vetoed.vetoed_by]) == ("vetoed", ["2"])
    assert verdict("FF0", veto=2).outcome == "adopted"
    assert verdict("FAA", veto=2).outcome == "rejected"
    assert verdict("FA", CASTING, veto=1).outcome == "vetoed"


def test_a_second_vote_decides_a_tie_and_nothing_else():
    decided = verdict("AF0", castingVote="for")
    assert (decided.outcome, decided.casting_vote) == ("adopted", "for")
    assert verdict("FA", CASTING, castingVote="against").outcome == "rejected"
    assert verdict("FAA", castingVote="for").casting_vote is None
    assert verdict("00", castingVote="for").outcome == "rejected"


def test_a_question_may_have_its_own_majority_and_chair():
    assert verdict("FFA", majority={"atLeast": "3/4"}).outcome == "rejected"
    held = meeting("AF", CASTING)
    question = held.questions[0].model_copy(update={"chair": "1"})
    assert count_votes(held, question).outcome == "adopted"


@pytest.mark.parametrize(
    ("roll", "unanimous"),
    [("FFF", True), ("FFR-", True), ("FF0", False), ("FFA", False), ("FF.", False), ("FR", False)],
)
def test_unanimous_means_that_several_were_present_and_all_voted_for(roll, unanimous):
    assert verdict(roll).unanimous is unanimous


def test_without_a_count_the_quorum_comes_from_attendance():
    agreed = verdict("..R-", outcome="adopted")
    assert (agreed.outcome, agreed.tally, agreed.present, agreed.seats) == ("adopted", None, 2, 3)
    assert not agreed.unanimous
    assert verdict(".--", outcome="adopted").outcome == "no_quorum"
    assert verdict(".--", outcome="deferred").outcome == "deferred"


def test_a_prkk_question_is_external_unless_it_has_votes():
    assert verdict("...", kind="prkk").outcome == "external"
    assert verdict("FAA", kind="prkk").outcome == "rejected"


def test_the_meetings_quorum_counts_those_who_attended():
    attendance = count_attendance(meeting("R.---"))
    assert (attendance.present, attendance.seats, attendance.quorum) == (2, 5, False)


def test_the_meetings_own_rules_outrank_the_committee_types_even_once_stored():
    defaults = Rules.model_validate(CASTING | TWO_THIRDS_CAST)
    stored = meeting("F", {"castingVote": False}).model_dump_json()
    rules = Meeting.model_validate_json(stored).with_default_rules(defaults).committee.rules
    assert (rules.casting_vote, rules.majority.at_least) == (False, Fraction(2, 3))


rolls = st.text("FFAA0R-.", min_size=1, max_size=12)
shares = st.sampled_from(["1/3", "1/2", "1/2", "2/3", "3/4"])
thresholds = st.builds(lambda k, v: {k: v}, st.sampled_from(["atLeast", "moreThan"]), shares)
all_rules = st.fixed_dictionaries(
    {
        "quorum": thresholds | st.fixed_dictionaries({"count": st.integers(1, 6)}),
        "majority": st.builds(
            lambda share, of: share | {"of": of},
            thresholds,
            st.sampled_from(["cast", "present", "seats"]),
        ),
        "castingVote": st.booleans(),
        "recusal": st.sampled_from(["reduces_seats", "keeps_seats"]),
    }
)


@seeded
@given(rolls, all_rules)
def test_every_member_is_counted_once(roll, rules):
    counted = verdict(roll, rules)
    expected = {vote: roll.replace(".", "-").count(letter) for letter, vote in LETTERS.items()}
    assert counted.tally.model_dump() == expected
    assert counted.present == expected["for"] + expected["against"] + expected["abstain"]
    assert (counted.outcome is Outcome.NO_QUORUM) == (not counted.quorum)
    assert counted.outcome is not Outcome.ADOPTED or counted.members[Vote.FOR]


@seeded
@given(rolls, all_rules)
def test_one_more_vote_for_never_sinks_a_decision(roll, rules):
    if verdict(roll, rules).outcome is Outcome.ADOPTED:
        for letter in "A0-.":
            assert verdict(roll.replace(letter, "F", 1), rules).outcome is Outcome.ADOPTED


@seeded
@given(rolls, all_rules)
def test_the_order_of_members_does_not_matter(roll, rules):
    last = len(roll) - 1
    forwards = verdict(roll, rules, veto=last)
    assert verdict(roll[::-1], rules, chair=last, veto=0).outcome == forwards.outcome


@seeded
@given(rolls, all_rules)
def test_a_recused_member_who_gives_up_the_seat_changes_nothing(roll, rules):
    rules |= {"recusal": "reduces_seats"}
    assert verdict(f"{roll}R", rules).outcome == verdict(roll, rules).outcome


@seeded
@given(rolls, all_rules)
def test_a_committee_three_times_the_size_decides_alike(roll, rules):
    rules |= {"quorum": {"atLeast": "2/3"}}
    assert verdict(roll * 3, rules).outcome == verdict(roll, rules).outcome


@needs_shared
def test_the_reference_cases_give_their_outcomes():
    cases = json.loads((SHARED / "voting-cases.json").read_bytes())
    letter_of = {vote: letter for letter, vote in LETTERS.items()}
    outcomes = {}
    for case in cases:
        assert set(case) <= {"case", "rules", "votes", "outcome", "chairVoted", "vetoHolderVoted"}
        roll = "".join(letter_of[vote] * count for vote, count in case["votes"].items())
        chair, veto = (
            roll.index(letter_of[case[key]]) if key in case else None
            for key in ("chairVoted", "vetoHolderVoted")
        )
        outcomes[case["case"]] = verdict(roll, case["rules"], chair=chair, veto=veto).outcome
    assert outcomes
    assert outcomes == {case["case"]: case["outcome"] for case in cases}


@needs_shared
@pytest.mark.parametrize("name", ["nyc-council", "nyc-finance", "nyc-parks"])
def test_real_meetings_give_their_recorded_counts_and_outcomes(name):
    folder = SHARED / "meetings" / name
    reading = read_meeting(open_folder(folder, LIMITS), LIMITS)
    verdicts = [count_votes(reading.meeting, question) for question in reading.meeting.questions]
    assert reading.problems == []
    assert [{"outcome": v.outcome, "votes": v.tally.model_dump()} for v in verdicts] == json.loads(
        (folder / "expected.json").read_bytes()
    )


@needs_shared
def test_a_stockholders_meeting_gives_its_recorded_results():
    folder = SHARED / "meetings" / "oracle-2024"
    held = read_meeting(open_folder(folder, LIMITS), LIMITS).meeting
    results = [
        {"outcome": v.outcome} | ({"elected": list(v.election.elected)} if v.election else {})
        for v in (count_votes(held, question) for question in held.questions)
    ]
    assert check_meeting(held, LIMITS) == ([], [])
    assert results == json.loads((folder / "expected.json").read_bytes())
