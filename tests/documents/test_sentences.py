"""Each printed sentence about a meeting and its votes follows from the input."""

import pytest

from tests.documents.builders import (
    generate,
    lines,
    meeting_of,
    parts,
    question,
    templates_of,
    word_file,
)
from tests.documents.test_blocks import block
from tests.documents.test_records import pairs

SEATS = {"atLeast": "3/4", "of": "seats"}
REQUIRED = "The resolution was adopted. Adoption required"
TIED = "The votes were tied, and the chair, Ann Orr, gave a casting vote in favour."


@pytest.mark.parametrize(
    ("asked", "rules", "said"),
    [
        (
            question("ffar", majority={"atLeast": "2/3", "of": "seats"}),
            {},
            f"{REQUIRED} at least 2/3 of the full membership, not counting the 1 recused.",
        ),
        (
            question("ffar", majority={"atLeast": "1/2", "of": "seats"}),
            {"recusal": "keeps_seats"},
            f"{REQUIRED} at least 1/2 of the full membership, counting the 1 recused.",
        ),
        (
            question("ffaa"),
            {"majority": {"atLeast": "1/2"}},
            f"{REQUIRED} at least 1/2 of the members taking part.",
        ),
        (
            question("ffaa", majority=SEATS, castingVote="for"),
            {},
            f"{REQUIRED} at least 3/4 of the full membership. {TIED}",
        ),
        (
            question("fa00", majority={"of": "present"}, castingVote="for"),
            {},
            f"The resolution was adopted. {TIED}",
        ),
        (question("frrr"), {}, "The resolution was adopted."),
        (question("fff"), {}, "The resolution was adopted."),
    ],
)
def test_an_outcome_claims_no_majority_or_unanimity_that_it_lacks(asked, rules, said):
    assert block(asked, "en", rules=rules)[-1] == said


def test_whoever_stood_in_chairs_every_extract_and_decides_its_tie():
    meeting = meeting_of(
        question("-fff", chair="b"),
        question("-fa-"),
        members={"a": {"attended": False}},
        rules={"castingVote": True},
        language="en",
    )
    extract = generate(meeting).extracts["2"]
    assert pairs(extract)["Chair:"] == "Ian Bell"
    assert f"The resolution was adopted. {TIED.replace('Ann Orr', 'Ian Bell')}" in lines(extract)


def test_a_deputy_who_takes_over_from_a_recused_chair_is_named():
    printed = block(question("rfff"), "en", members={"c": {"role": "deputy_chair"}})
    assert printed[0] == "In the chair for this item: Owen Kim."


@pytest.mark.parametrize(
    ("ways", "said"),
    [
        ([True, True, True, False], "in person"),
        ([True, True, True, "remote"], "in person and remotely (video link)"),
        (["remote", "remote", "remote", False], "remotely (video link)"),
        ([True, True, True, "ballot"], "in person and by absentee ballot"),
    ],
)
def test_the_form_agrees_with_how_members_took_part(ways, said):
    members = {key: {"attended": way} for key, way in zip("abcd", ways, strict=True)}
    meeting = meeting_of(question("fff"), members=members, language="en", remoteMethod="video link")
    assert pairs(generate(meeting).protocol)["Held:"] == said


def test_a_member_who_reports_or_owns_an_action_is_shortened_like_a_voter():
    action = {"text": "Подписать", "owner": "Ким Олег Юрьевич"}
    asked = question(speaker="Белов Игорь Павлович", actions=[action])
    printed = set(lines(generate(meeting_of(asked)).extracts["1"]))
    assert {"СЛУШАЛИ: докладчик — Белов И.П.", "Ответственный — Ким О.Ю."} <= printed


def test_an_extract_names_only_its_own_invitees():
    lane, ray = {"name": "Lane", "position": "auditor"}, {"name": "Tom Ray"}
    asked = question(invited=[lane]), question(invited=[lane, ray]), question()
    made = generate(meeting_of(*asked, invited=[{"name": "Guest"}], language="en"))

    everyone = ["Guest", "Lane — auditor (for items 1, 2)", "Tom Ray — for item 2"]
    assert pairs(made.protocol)["In attendance:"].splitlines() == everyone
    assert pairs(made.extracts["1"])["In attendance:"] == "Lane — auditor (for item 1)"
    for number, strangers in {"1": (b"Guest", b"Tom Ray"), "3": (b"Guest", b"auditor")}.items():
        package = b"".join(parts(made.extracts[number]).values())
        assert [name for name in strangers if name in package] == []


def test_no_template_can_reach_the_meetings_invitees_from_an_extract():
    templates = templates_of(extract=word_file("Invited: {{ meeting.invited }}.", "{{p block }}"))
    made = generate(meeting_of(invited=[{"name": "Guest"}]), templates=templates)
    assert lines(made.extracts["1"])[0] == "Invited: ."
