"""Weights, proxies, motions and elections from an agenda service."""

import json
from contextlib import aclosing
from decimal import Decimal

import httpx
import pytest
from starlette.responses import Response

from minutary.agendas.factory import open_agenda_service
from minutary.errors import Problems
from minutary_cli.sandbox import Sandbox
from tests.agendas.published import AGENDA, VOTE, service
from tests.agendas.test_contract import validate
from tests.meeting.samples import GENERAL, GENERAL_FILES, LIMITS, meeting_of

MAPPING = """
questions:
  url: /agendas/{agendaId}/questions
  items: items
  fields:
    title: subject
    motions:
      path: proposals
      fields:
        decision: text
        votes: {path: cast, key: voter, value: {path: choice, values: {1: for, -1: against}}}
    election:
      path: poll
      fields:
        method: {default: cumulative}
        candidates: options
        ballots: {path: papers, key: voter, value: {path: lines, key: option, value: amount}}
votes: null
"""
CAST = [{"voter": "ann", "choice": 1}, {"voter": "bo", "choice": -1}]


async def test_the_sandbox_serves_every_key_by_the_contract(tmp_path, configure):
    for name, content in (GENERAL_FILES | {"meeting.yaml": GENERAL}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content, "utf-8")
    with Sandbox(tmp_path, tmp_path / "data") as sandbox:
        configure(sandbox.variables)
        async with aclosing(open_agenda_service(LIMITS)) as agendas:
            served = await agendas.meeting(sandbox.agenda_id, lambda _: None)
        url = f"{sandbox.agenda_service.url}/agendas/{sandbox.agenda_id}"
        async with httpx.AsyncClient(
            headers={"Authorization": f"Bearer {sandbox.token}"}
        ) as client:
            for path, name in {
                "": "Agenda",
                "/questions": "QuestionPage",
                "/votes": "VotePage",
            }.items():
                validate((await client.get(url + path)).json(), name)
    assert served.model_copy(update={"id": None}) == meeting_of(GENERAL, GENERAL_FILES)


async def test_a_weight_sent_as_a_number_keeps_every_digit(stub, read):
    agenda = AGENDA | {
        "members": [{"id": "ann", "name": "Ann", "weight": 7.5}],
        "extra": {"a": 7.5},
    }
    validate(agenda, "Agenda")
    stub.answer = service(Response(json.dumps(agenda).replace("7.5", "9007199254740993.1")))
    meeting = await read()
    assert meeting.members[0].weight == Decimal("9007199254740993.1")
    assert json.loads(meeting.model_dump_json())["extra"] == {"a": 9007199254740994.0}


async def test_a_vote_on_a_motion_that_is_not_there_is_refused(stub, read):
    stub.answer = service(votes={"items": [VOTE | {"motion": 1}]})
    with pytest.raises(Problems) as refusal:
        await read()
    assert [problem.path for problem in refusal.value.problems] == ["questions[0].motions"]


async def test_a_mapping_turns_lists_into_votes_and_ballots(stub, read):
    papers = [{"voter": "bo", "lines": [{"option": "Cy", "amount": 0.5}]}]
    questions = [
        {"subject": "Roof", "proposals": [{"text": "Mend it.", "cast": CAST}]},
        {"subject": "Board", "poll": {"options": ["Cy", "Di"], "papers": papers}},
    ]
    stub.answer = service(questions={"items": questions})
    roof, board = (await read(MAPPING)).questions
    assert roof.motions[0].votes == {"ann": "for", "bo": "against"}
    assert board.election.ballots == {"bo": {"Cy": Decimal("0.5")}}


async def test_a_mapping_drops_no_second_vote_in_silence(stub, read):
    question = {"subject": "Roof", "proposals": [{"text": "Mend it.", "cast": CAST * 2}]}
    stub.answer = service(questions={"items": [question]})
    with pytest.raises(Problems) as refusal:
        await read(MAPPING)
    assert [problem.path for problem in refusal.value.problems] == ["questions[0].motions[0].votes"]
