"""A meeting that contradicts itself is accepted, with a warning."""

import pytest

from minutary.documents.checking import check_folder
from minutary.meeting import DirectoryFolder, check_meeting
from tests.documents.builders import LIMITS, meeting_of, question
from tests.support.meetings import MeetingFolder

AWAY, REMOTE = {"d": {"attended": False}}, {"d": {"attended": "remote"}}
NO_CHAIR = {"a": {"attended": False}}
DISSENT, ACTION = [{"member": "d", "text": "No."}], [{"text": "Sign"}]
CASTING = {"rules": {"castingVote": True}}
BALLOT, OF_SEATS = {"attended": "ballot"}, {"moreThan": "1/2", "of": "seats"}
PRKK = {"title": "Loan", "kind": "prkk", "prkkExtractFileId": "p.docx"}


def not_voting(members):
    return {"votes": dict.fromkeys(members, "not_voting")}


def due(day):
    return question(actions=[{"text": "Sign", "due": day}])


@pytest.mark.parametrize(
    ("asked", "keys", "code"),
    [
        (question(dissents=DISSENT), {}, "DISSENT_MISMATCH"),
        (question("fffr", dissents=DISSENT), {}, "DISSENT_MISMATCH"),
        (question("fff", dissents=DISSENT), {"members": AWAY}, "DISSENT_MISMATCH"),
        (question("fffa", dissents=DISSENT), {}, None),
        ({"title": "A", "motions": [question()], "dissents": DISSENT}, {}, "DISSENT_MISMATCH"),
        (question(motions=[question("fffa")], dissents=DISSENT), {}, None),
        (question("", outcome="adopted") | not_voting("cd"), {}, "OUTCOME_WITHOUT_MAJORITY"),
        (question("", outcome="adopted") | not_voting("d"), {}, None),
        (question("aaaf", dissents=DISSENT), {}, None),
        (question("fff", speaker="Пак И.О."), {"members": AWAY}, "SPEAKER_ABSENT"),
        (question("fff-", speaker="d"), {}, "SPEAKER_ABSENT"),
        (question("fffr", speaker="d"), {}, None),
        (question("fff", speaker="Пак С.С."), {"members": AWAY}, None),
        (question("fff"), {"members": AWAY, "secretary": {"name": "Пак И.О."}}, "ATTENDEE_ABSENT"),
        (due("2026-04-17"), {}, "DUE_BEFORE_MEETING"),
        (due("2026-04-18"), {}, None),
        (question("faaa", actions=ACTION), {}, "ACTIONS_WITHOUT_DECISION"),
        (question("f---", actions=ACTION), {}, "ACTIONS_WITHOUT_DECISION"),
        (question("", outcome="deferred", actions=ACTION), {}, None),
        (question("---", outcome="adopted"), {}, "OUTCOME_WITHOUT_QUORUM"),
        (question("--", outcome="adopted", majority=OF_SEATS), {}, "OUTCOME_WITHOUT_MAJORITY"),
        (question("-", outcome="adopted", majority=OF_SEATS), {}, None),
        (question(), {"members": {"a": BALLOT}, "form": "mixed"}, "CHAIR_ABSENT"),
        (question(chair="b"), {"members": {"b": BALLOT}, "form": "mixed"}, "CHAIR_ABSENT"),
        (question(speaker="b"), {"members": {"b": BALLOT}, "form": "mixed"}, "SPEAKER_ABSENT"),
        (question(speaker="a"), {"members": {"a": BALLOT}, "form": "absentee"}, None),
        (PRKK | {"votes": question()["votes"]}, {}, "NOT_PRINTED"),
        (PRKK | {"decision": "Lend."}, {}, "NOT_PRINTED"),
        (PRKK | {"votes": {"a": "recused"}}, {}, None),
        (question(), {"members": REMOTE}, "FORM_MISMATCH"),
        (question(), {"members": REMOTE, "remoteMethod": "video"}, None),
        (question(), {"remoteMethod": "video"}, "FORM_MISMATCH"),
        (question(), {"members": REMOTE, "form": "absentee"}, "FORM_MISMATCH"),
        (question(), {"members": {"d": {"attended": "ballot"}}}, "FORM_MISMATCH"),
        (question(), {"ballotDeadline": "2026-04-17"}, "FORM_MISMATCH"),
        (question(), {"ballotDeadline": "2026-04-18T18:00", "form": "absentee"}, None),
        (question(), {"ballotDeadline": "2026-04-19", "form": "mixed"}, "DEADLINE_AFTER_MEETING"),
        (question("rfa-"), CASTING, "TIE_UNDECIDED"),
        (question("ffaa"), CASTING, None),
        (question("ffaa"), {}, None),
        (question("rfff", castingVote="for"), {}, "CASTING_VOTE_UNUSED"),
        (
            question("ffaa", castingVote="against", majority={"atLeast": "1/2"}),
            {},
            "CASTING_VOTE_OVERRULES",
        ),
        (question("frff", chair="b"), {}, "CHAIR_ABSENT"),
        (question("-fff", chair="b"), {"members": NO_CHAIR}, "CHAIR_ABSENT"),
        (question("-fff"), {"members": NO_CHAIR | {"b": {"role": "deputy_chair"}}}, None),
    ],
)
def test_each_contradiction_gets_its_warning_and_nothing_else_does(asked, keys, code):
    problems, warnings = check_meeting(meeting_of(asked, **keys), LIMITS)
    assert (problems, [warning.code for warning in warnings]) == ([], [code] if code else [])


def test_check_judges_by_the_committee_types_rules_and_names_the_line(tmp_path):
    folder = MeetingFolder(tmp_path, 2, correction={"date": "2026-04-17", "reason": "Old"})
    folder.questions[0] |= {"votes": {"all": "for", "cole": "against"}, "actions": ACTION}
    votes = {"ames": "for", "bond": "against", "cole": "abstain"}
    folder.questions[1] |= {"votes": votes, "castingVote": "for"}
    (tmp_path / "templates/finance").mkdir(parents=True)
    (tmp_path / "templates/finance/settings.yaml").write_text("rules: {majority: {atLeast: 3/4}}")

    problems, warnings = check_folder(DirectoryFolder(folder.save()), None, LIMITS)

    assert [(each.message.split(":")[0], each.line) for each in problems + warnings] == [
        ("correction.date", 1),
        ("Question 2, castingVote", 1),
        ("Question 1, actions", 1),
    ]


@pytest.mark.parametrize(("votes", "codes"), [(3, ["WEIGHT_MISSING"]), (75, [])])
def test_a_candidates_votes_that_look_like_heads_are_doubted(votes, codes):
    asked = {"title": "Auditor", "election": {"candidates": [{"name": "X", "votes": votes}]}}
    meeting = meeting_of(asked, members={key: {"weight": 25} for key in "abcd"})
    assert [each.code for each in check_meeting(meeting, LIMITS)[1]] == codes


@pytest.mark.parametrize(
    ("other", "ids"), [("Лапина А.С.", ["proxy.too_many"]), ("Лапина И.С.", [])]
)
def test_a_holders_proxies_are_counted_together_however_the_name_is_written(other, ids):
    members = {"c": {"proxy": "Лапина Анна Сергеевна"}, "d": {"proxy": other}}
    meeting = meeting_of(members=members, rules={"maxProxies": 1})
    assert [each.id for each in check_meeting(meeting, LIMITS)[0]] == ids
