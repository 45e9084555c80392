"""Holds counting to `plain_rules`, on meetings drawn at random from fixed seeds."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from random import Random

from minutary.documents.brief import brief_for
from minutary.meeting import Meeting, arrivals, check_meeting, count_votes, departures
from tests.meeting import plain_rules as plain
from tests.meeting.samples import LIMITS

SEEDS = range(400)
NUMBERS = (1, 2, 3)
WEIGHTS = ("0.1", "0.2", "0.3", "1", "2", "62.5")


def threshold(draw):
    return {draw.choice(["atLeast", "moreThan"]): draw.choice(["1/3", "1/2", "1/2", "2/3"])}


def some_member(draw, index, earlier, weighted):
    member = {"id": f"m{index}", "name": f"Member {index}", "veto": draw.random() < 0.1}
    member |= {"role": ("chair", "deputy_chair")[index]} if index < 2 else {}
    member |= {"weight": draw.choice(WEIGHTS)} if weighted else {}
    holders = [m["id"] for m in earlier if m.get("attended") is not False and "proxy" not in m]
    first, last = sorted(draw.choices(NUMBERS, k=2))
    oddities = [
        {"attended": False},
        {"joinedAt": str(first), "leftAfter": str(last)},
        {"voting": index == 0},
        {"proxy": draw.choice([*holders, "Pat Outsider"])},
    ]
    return member | (draw.choice(oddities) if draw.random() < 0.5 else {})


def some_votes(draw, data, number, choices=("for", "for", "against", "abstain", "not_voting")):
    marks = {
        member["id"]: draw.choice(["absent", "recused"])
        for member in plain.room(data, number, {})
        if draw.random() < 0.15
    }
    there = plain.room(data, number, marks)
    stepped_out = {voter: mark for voter, mark in marks.items() if mark == "absent"}
    votes = {member["id"]: marks.get(member["id"]) or draw.choice(choices) for member in there}
    return stepped_out | {voter: vote for voter, vote in votes.items() if vote}


def some_meeting(draw, weighted=None):
    weighted = draw.random() < 0.6 if weighted is None else weighted
    members = []
    for index in range(draw.randint(1, 8)):
        members.append(some_member(draw, index, members, weighted))
    share = threshold(draw) | {"of": draw.choice(["cast", "voted", "present", "seats"])}
    rules = {
        "quorum": draw.choice([threshold(draw), {"count": draw.randint(1, 4)}]),
        "majority": draw.choice([share, share, {"moreThan": "1/2", "of": "cast"}, {"count": 2}]),
        "castingVote": draw.random() < 0.5,
        "recusal": draw.choice(["reduces_seats", "keeps_seats"]),
    }
    committee = {"name": "Board", "rules": rules}
    if weighted and draw.random() < 0.3:
        committee["totalWeight"] = sum(Decimal(member["weight"]) for member in members) + 1
    data = {"number": "1", "date": "2026-04-18", "organization": "Bank"}
    data |= {"committee": committee, "members": members}
    questions = [
        {"title": "Loan", "decision": "Lend.", "votes": some_votes(draw, data, number)}
        for number in NUMBERS
    ]
    return data | {"questions": questions}


def verdicts(data):
    meeting = Meeting.model_validate(data)
    return [count_votes(meeting, question) for question in meeting.questions]


def with_questions(data, changes):
    pairs = zip(data["questions"], changes, strict=True)
    return data | {"questions": [question | change for question, change in pairs]}


def test_a_roll_call_comes_out_as_the_plain_rules_say():
    seen = Counter()
    for seed in SEEDS:
        data = some_meeting(Random(seed))
        for number, asked, found in zip(NUMBERS, data["questions"], verdicts(data), strict=True):
            outcome, sums = plain.vote(data, number, asked["votes"])
            figures = found.figures
            counted = [figures.for_, figures.against, figures.abstain, figures.not_voting]
            assert (found.outcome, counted) == (outcome, list(sums.values())), seed
            assert (found.chair and found.chair.id) == plain.chair(data, number, asked["votes"])
            seen.update([outcome, found.casting_vote])
    assert seen.keys() >= {"adopted", "rejected", "no_quorum", "vetoed", "for", "against"}


def test_a_meeting_that_keeps_the_rules_has_no_problem():
    for seed in SEEDS:
        problems, _ = check_meeting(Meeting.model_validate(some_meeting(Random(seed))), LIMITS)
        assert {problem.id for problem in problems} <= {"question.no_votes_or_outcome"}, seed


def test_weights_of_one_change_nothing():
    def told(verdict):
        chair = verdict.chair and verdict.chair.id
        return verdict.outcome, verdict.tally, verdict.figures, verdict.unanimous, chair

    for seed in SEEDS:
        data = some_meeting(Random(seed), weighted=False)
        data["committee"]["seats"] = len(data["members"]) + seed % 3
        weighed = data | {"members": [member | {"weight": 1} for member in data["members"]]}
        assert list(map(told, verdicts(weighed))) == list(map(told, verdicts(data))), seed
        for verdict in verdicts(weighed):
            assert verdict.weights.model_dump() == verdict.tally.model_dump()


def test_totals_decide_as_the_roll_call_that_they_sum_up():
    for seed in SEEDS:
        data = some_meeting(Random(seed))
        data["committee"]["rules"]["castingVote"] = False
        data["members"] = [member | {"veto": False} for member in data["members"]]
        by_name, changes = verdicts(data), []
        for asked, verdict in zip(data["questions"], by_name, strict=True):
            totals = (verdict.weights or verdict.tally).model_dump()
            aside = {k: v for k, v in asked["votes"].items() if v in ("recused", "absent")}
            counts = {choice: totals[choice] for choice in ("for", "against", "abstain")}
            changes.append({"votes": aside, "counts": counts})
        in_totals = verdicts(with_questions(data, changes))
        assert [(v.outcome, v.figures) for v in in_totals] == [
            (v.outcome, v.figures) for v in by_name
        ], seed


def test_an_extract_s_brief_is_counted_as_the_whole_meeting_is():
    def told(meeting, question):
        verdict = count_votes(meeting, question)
        people = [verdict.chair], arrivals(meeting, question), departures(meeting, question)
        names = [[person and person.name for person in each] for each in people]
        return verdict.outcome, verdict.figures, verdict.tally, names

    for seed in SEEDS:
        meeting = Meeting.model_validate(some_meeting(Random(seed)))
        for question in meeting.questions:
            brief = brief_for(meeting, question)
            assert told(brief.meeting, brief.question) == told(meeting, question), seed


def test_motions_come_out_as_the_plain_rules_say():
    seen = set()
    for seed in SEEDS:
        draw = Random(seed)
        data = some_meeting(draw)
        own = data["questions"][0]["votes"]
        if not {"for", "against", "abstain"} & set(own.values()):
            continue  # A draft that nobody voted on is an error.
        kinds = draw.choices(["resolution", "amendment", "defer", "procedural"], k=2)
        rolls = [
            {k: v if v in ("recused", "absent") else draw.choice(["for", "against"])
             for k, v in own.items()}
            for _ in kinds
        ]  # fmt: skip
        motions = [{"kind": kind, "votes": roll} for kind, roll in zip(kinds, rolls, strict=True)]
        found = verdicts(with_questions(data, [{"motions": motions}, {}, {}]))[0]
        taken = [(motion["kind"], plain.vote(data, 1, motion["votes"])[0]) for motion in motions]
        expected = plain.question(taken, plain.vote(data, 1, own)[0])
        assert (found.outcome, found.partly) == expected, seed
        seen.add(expected)
    assert seen >= {("deferred", False), ("adopted", True), ("adopted", False), ("rejected", False)}


def some_election(draw, data, number):
    names, seats = list("ABCD"), draw.randint(1, 3)
    method = draw.choice(["plurality", "cumulative"])
    marks = some_votes(draw, data, number, choices=[None])
    ballots = {}
    for member in plain.sitting(data, number, marks)[0]:
        chosen = draw.sample(names, draw.randint(0, seats + 1))
        own = Decimal(member.get("weight", 1))
        spread = {name: own * draw.choice([1, 1, 2]) for name in chosen}
        ballots[member["id"]] = chosen if method == "plurality" else spread
    candidates = [{"name": name} for name in names]
    election = {"seats": seats, "method": method, "candidates": candidates, "ballots": ballots}
    majority = threshold(draw) | {"of": draw.choice(["present", "seats"])}
    return {"votes": marks, "election": election, "majority": draw.choice([None, None, majority])}


def test_an_election_comes_out_as_the_plain_rules_say():
    seen = Counter()
    for seed in SEEDS:
        draw = Random(seed)
        data = some_meeting(draw)
        data = with_questions(data, [some_election(draw, data, number) for number in NUMBERS])
        for number, asked, verdict in zip(NUMBERS, data["questions"], verdicts(data), strict=True):
            if not asked["election"]["ballots"]:
                continue
            elected, tied, invalid = plain.election(data, number, asked)
            found = verdict.election
            assert (set(found.elected), set(found.tied)) == (elected, tied), seed
            assert {member.id for member in found.invalid} == invalid, seed
            assert found.vacant == asked["election"]["seats"] - len(elected)
            assert (verdict.outcome == "adopted") == bool(elected)
            seen.update(elected=len(elected), tied=len(tied), invalid=len(invalid))
    assert min(seen.values()) > 50


def test_weights_add_up_exactly():
    members = [{"name": name, "weight": w} for name, w in zip("ABC", WEIGHTS, strict=False)]
    votes = {"A": "for", "B": "for", "C": "against"}
    data = some_meeting(Random(0)) | {"committee": {"name": "Owners"}, "members": members}
    (verdict,) = verdicts(data | {"questions": [{"title": "Roof", "votes": votes}]})
    assert (verdict.tied, verdict.outcome, verdict.present) == (True, "rejected", Fraction(3, 5))
