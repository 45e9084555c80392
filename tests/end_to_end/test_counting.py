"""Weights, motions and elections reach the record, and a change remakes only what it affects."""

from tests.end_to_end.runs import Agenda
from tests.support.meetings import MEMBERS

AMES, BOND, COLE = MEMBERS


def with_weights(folder):
    folder.data["members"] = [
        AMES | {"weight": "620"},
        BOND | {"weight": "45.50", "proxy": "ames"},
        COLE | {"weight": "90"},
    ]


def recorded(record):
    keys = {"outcome", "votes", "weights", "partly", "motions", "election"}
    return [each.model_dump(mode="json", include=keys) for each in record.questions]


def test_the_record_has_weights_motions_and_elections(system, cranes):
    with_weights(cranes)
    first, second, third = cranes.questions
    first["votes"] = {"ames": "against", "bond": "for", "cole": "not_voting"}
    second["motions"] = [{"decision": "Paint it.", "secret": True, "counts": {"against": 710}}]
    ballots = {"ames": ["Oak"], "bond": ["Elm"], "cole": ["Elm", "Oak"]}
    third |= {"votes": {}, "election": {"candidates": ["Oak", "Elm"], "ballots": ballots}}
    agenda = Agenda(system, cranes)
    record, _ = agenda.generate()

    heads = dict.fromkeys(["for", "against", "abstain", "recused", "absent"], 0)
    weights = dict.fromkeys(heads, "0")
    motion = {"kind": "resolution", "outcome": "rejected", "votes": None}
    assert recorded(record) == [
        {
            "outcome": "rejected",
            "votes": heads | {"for": 1, "against": 1, "notVoting": 1},
            "weights": weights | {"for": "45.5", "against": "620", "notVoting": "90"},
        },
        {
            "outcome": "adopted",
            "votes": heads | {"for": 3},
            "weights": weights | {"for": "755.5"},
            "partly": True,
            "motions": [motion | {"weights": weights | {"against": "710", "notVoting": "45.5"}}],
        },
        {
            "outcome": "adopted",
            "votes": None,
            "election": {"elected": ["Oak"], "tied": [], "vacant": 0},
        },
    ]
    assert [warning.code for warning in record.warnings] == ["BALLOT_INVALID"]
    assert agenda.client.meeting(record.protocol_id).questions[0].votes == first["votes"]


def test_a_change_remakes_only_the_extracts_that_it_affects(embedded, cranes):
    with_weights(cranes)
    cranes.add_question()
    for question in cranes.questions:
        question["votes"] = "unanimous"
    cole = cranes.data["members"][2]
    cole["joinedAt"] = "2"
    agenda = Agenda(embedded, cranes)
    before, _ = agenda.generate()

    cole["joinedAt"] = "3"
    after, remade = agenda.upload().generate()
    assert [each.votes.for_ for each in before.questions] == [2, 3, 3, 3]
    assert ([each.votes.for_ for each in after.questions], remade) == ([2, 2, 3, 3], ["2", "3"])

    cole["weight"] = "90.00"
    cranes.questions[0]["attachments"] = ["drafts/4.docx"]
    assert agenda.upload().generate()[1] == ["1"]

    cole["weight"] = "91"
    assert agenda.upload().generate()[1] == ["1", "2", "3", "4"]


def test_an_action_keeps_its_id_when_its_question_moves(embedded, cranes):
    cranes.questions[0]["actions"] = [
        {"text": "Order it", "owner": ["bond", "Pat Doe"], "due": "before the frost"},
        {"id": "pay", "text": "Pay for it", "due": "2026-05-01"},
    ]
    agenda = Agenda(embedded, cranes)
    order, pay = agenda.generate()[0].questions[0].actions
    cranes.questions.append(cranes.questions.pop(0) | {"number": "4"})

    assert agenda.upload().generate()[0].questions[2].actions == (order, pay)
    assert (order.owners, order.due) == (("Colin Bond", "Pat Doe"), "before the frost")
    assert (pay.id, pay.owners, pay.due) == ("pay", (), "2026-05-01")
