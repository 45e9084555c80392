"""Motions, elections, sections, dissents and actions as they are printed."""

from io import BytesIO

import docx
import pytest
from docx.oxml.ns import qn

from tests.documents.builders import generate, lines, meeting_of, question, votes, word_file
from tests.documents.test_blocks import block

CANDIDATES = [{"name": name} for name in ("Lane", "Ray", "Nash")]


def motion(letters, **keys):
    return {"votes": votes(letters)} | keys


def without_tallies(printed):
    return [line for line in printed if not line.startswith(("VOTES:", "For:", "Ag", "Abst"))]


def test_motions_are_printed_in_order_and_only_a_resolution_is_resolved():
    motions = [
        motion("ffff", kind="amendment", title="The rate", sourceFileId="a", movedBy="b"),
        motion("", kind="amendment", decision="Add a year.", outcome="withdrawn"),
        motion("faaa", kind="procedural", decision="Close the debate."),
    ]
    asked = question("fffa", motions=motions, movedBy="a", secondedBy="Tom Ray")
    assert without_tallies(block(asked, "en", files={"a": word_file("Make it 5%.")})) == [
        "Amendment 1. The rate",
        "Moved by: Ian Bell.",
        "Make it 5%.",
        "The amendment was adopted unanimously.",
        "Amendment 2",
        "Add a year.",
        "The motion was withdrawn.",
        "Procedural motion",
        "Close the debate.",
        "The motion was lost.",
        "Main proposal",
        "Moved by: Ann Orr. Seconded by: Tom Ray.",
        "RESOLVED:",
        "Approve the plan.",
        "The resolution was adopted.",
    ]


def test_a_rejected_point_of_a_partly_adopted_question_is_not_printed_as_resolved():
    asked = question("aaaf", motions=[motion("fffa", decision="Buy it.")])
    assert without_tallies(block(asked, "en")) == [
        "Proposal",
        "RESOLVED:",
        "Buy it.",
        "The resolution was adopted.",
        "Main proposal",
        "PROPOSAL PUT TO THE VOTE:",
        "Approve the plan.",
        "The proposal was rejected.",
        "The proposals under this item were adopted in part.",
    ]


def election(**keys):
    return {"title": "The plan", "election": {"seats": 2, "candidates": CANDIDATES} | keys}


def test_an_election_states_its_tie_its_vacant_seat_and_its_invalid_ballot():
    ballots = {"a": ["Lane", "Ray"], "b": ["Lane", "Nash"], "c": ["Lane", "Ray", "Nash"]}
    assert block(election(ballots=ballots), "en") == [
        "ELECTION: 2 seats, by plurality.",
        *("Candidate", "Votes for", "Elected"),
        *("Lane", "2", "yes"),
        *("Ray", "1", "tie"),
        *("Nash", "1", "tie"),
        "Present, not voting: 1 (Iris Park).",
        "Invalid ballots: 1 (Owen Kim).",
        "Elected: Lane. Tied for the last seat, and so not elected: Ray, Nash. 1 seat remains "
        "vacant. A ballot that gives more votes than the voter has is invalid.",
    ]


def test_a_candidates_share_is_of_the_base_that_decided():
    candidates = [
        {"name": "Lane", "votes": 30, "against": 10},
        {"name": "Ray", "votes": 40, "against": 40},
    ]
    asked = election(candidates=candidates) | {"majority": {"of": "cast"}}
    assert block(asked, "en", members={key: {"weight": 25} for key in "abcd"})[5:] == [
        *("Ray", "40 (50%)", "40", "no"),
        *("Lane", "30 (75%)", "10", "yes"),
        "Elected: Lane. Election required more than 1/2 of the votes cast. Short of that majority: "
        "Ray. 1 seat remains vacant. Percentages are, for each candidate, of the votes cast.",
    ]


@pytest.mark.parametrize(
    ("asked", "settings", "line"),
    [
        (election() | {"outcome": "deferred"}, "", "CANDIDATES: Lane, Ray, Nash."),
        (
            election(ballots={"a": ["Ray"], "c": ["Ray"]}),
            "rollCall: true",
            "Ray: 2 (Ann Orr, Owen Kim).",
        ),
        (election(ballots={"a": []}), "", "Nobody was elected."),
    ],
)
def test_other_ends_of_an_election(asked, settings, line):
    assert line in block(asked, "en", settings)


def test_an_election_that_failed_is_not_resolved_with_the_point_before_it():
    asked = election(ballots={"a": []}) | {"decision": "Elect two.", "movedBy": "b"}
    printed = block(asked | {"motions": [motion("ffff", decision="Have two seats.")]}, "en")
    assert printed[0] == "Moved by: Ian Bell."
    assert printed[-3:] == [
        "PROPOSAL PUT TO THE VOTE:",
        "Elect two.",
        "Nobody was elected. The proposals under this item were adopted in part.",
    ]


def outline(content):
    for paragraph in docx.Document(BytesIO(content)).paragraphs:
        style = paragraph.style
        while style is not None and style.element.find(f".//{qn('w:outlineLvl')}") is None:
            style = style.base_style
        if style is not None:
            level = style.element.find(f".//{qn('w:outlineLvl')}").get(qn("w:val"))
            yield int(level) + 1, paragraph.text


def test_questions_and_their_drafts_headings_go_under_their_section():
    asked = question(), question(section="Loans"), question(sourceFileId="d")
    made = generate(meeting_of(*asked, language="en"), {"d": word_file("# Terms", "Five years.")})
    printed = lines(made.protocol)
    assert printed[printed.index("AGENDA") + 1 :][:3] == ["1.\tThe plan", "Loans", "2.\tThe plan"]
    assert list(outline(made.protocol))[1:] == [
        (1, "1. The plan"),
        (1, "Loans"),
        (2, "2. The plan"),
        (2, "3. The plan"),
        (4, "Terms"),
    ]
    styles = {p.text: p.style.name for p in docx.Document(BytesIO(made.protocol)).paragraphs}
    assert styles["2. The plan"] == "Heading 2"
    assert list(outline(made.extracts["3"])) == [(1, "3. The plan"), (3, "Terms")]


def test_a_dissent_may_be_a_word_file_and_an_action_have_owners_and_a_deadline_in_words():
    asked = question(
        "ffaf",
        dissents=[{"member": "c", "fileId": "d"}],
        actions=[{"text": "Sign it", "owner": ["b", "Tom Ray"], "due": "within a month"}],
    )
    assert block(asked, "en", files={"d": word_file("Too dear.")})[-5:] == [
        "DISSENT (Owen Kim):",
        "Too dear.",
        "ACTIONS:",
        "Sign it.",
        "Owners: Ian Bell, Tom Ray. Due: within a month.",
    ]


def extract_of(asked):
    return lines(generate(meeting_of(asked, language="en")).extracts["1"])


def test_a_question_has_no_quorum_if_its_only_point_had_none():
    printed = extract_of({"title": "The plan", "motions": [motion("f---", decision="Buy it.")]})
    assert "There was no quorum for this item: 1 of 4 members took part." in printed
    assert printed[printed.index("Absent:") + 1] == "Ian Bell, Owen Kim, Iris Park"


def test_those_who_left_between_two_votes_were_present_and_each_quorum_is_stated():
    printed = extract_of(question("f---", motions=[motion("fffa", decision="Buy it.")]))
    assert "Absent:" not in printed
    assert (
        "Proposal. A quorum was present for this item: 4 of 4 members took part.\n"
        "Main proposal. There was no quorum for this item: 1 of 4 members took part."
    ) in printed


def test_a_question_that_is_only_its_points_is_secret_in_each():
    asked = question("", decision=None, secret=True, motions=[{"title": "A", "counts": {"for": 3}}])
    assert block(asked, "en")[-1] == "The resolution was adopted. The ballot was secret."


def test_a_secret_ballot_that_was_not_held_is_not_said_to_have_been():
    assert (
        block(question("", secret=True, outcome="deferred"), "en")[-1] == "The item was deferred."
    )


def test_who_missed_one_vote_of_several_is_named_though_it_has_no_tallies():
    point = {
        "decision": "Buy it.",
        "outcome": "adopted",
        "votes": {"c": "not_voting", "d": "absent"},
    }
    asked = election(ballots={"a": ["Ray"], "c": ["Ray"], "d": []}) | {"votes": {"b": "absent"}}
    printed = block(
        asked | {"motions": [point | {"votes": point["votes"] | {"b": "recused"}}]}, "en"
    )
    assert "Did not vote: 1 (Ian Bell)." in printed
    assert (
        "The resolution was adopted. Present, not voting: 1 (Owen Kim). "
        "Did not vote: 1 (Iris Park)."
    ) in printed


def test_every_candidate_who_missed_the_majority_is_named():
    asked = election(seats=1, ballots={"a": ["Ray"], "b": ["Ray"], "c": ["Lane"], "d": []})
    printed = block(asked | {"majority": {"of": "present"}}, "en")
    assert printed[-1].endswith("Short of that majority: Ray, Lane, Nash.")


def test_a_member_whose_proxy_took_part_remotely_was_not_in_the_room():
    members = {"c": {"attended": "remote"}, "d": {"proxy": "c"}}
    printed = lines(generate(meeting_of(question(), language="en", members=members)).protocol)
    remote = printed[printed.index("Attending remotely:") + 1 :]
    assert remote[:2] == ["Owen Kim", "Iris Park (by proxy: Owen Kim)"]
