import json

import httpx
import jsonschema
import pytest
import schemathesis

from minutary.agendas.contract import contract
from minutary_cli.sandbox import Sandbox
from tests.agendas.published import AGENDA, QUESTIONS, VOTE
from tests.support.manual import DOCS

PUBLISHED = json.loads((DOCS / "reference/agenda-service.openapi.json").read_text())


def validate(reply, name):
    jsonschema.validate(reply, PUBLISHED | {"$ref": f"#/components/schemas/{name}"})


def test_the_published_contract_is_current():
    advice = "python -m minutary.agendas.contract > docs/reference/agenda-service.openapi.json"
    assert contract() == PUBLISHED, f"Run: {advice}"


def test_it_is_valid_openapi():
    schemathesis.openapi.from_dict(PUBLISHED).validate()


def test_it_admits_the_least_that_minutary_reads_and_no_less():
    validate(AGENDA, "Agenda")
    validate({"items": QUESTIONS}, "QuestionPage")
    validate({"items": [VOTE]}, "VotePage")
    with pytest.raises(jsonschema.ValidationError):
        validate({"items": [VOTE | {"vote": "maybe"}]}, "VotePage")


@pytest.mark.parametrize("meeting", ["credit-committee", "board"])
def test_the_sandbox_keeps_it(meeting, tmp_path):
    with Sandbox(DOCS.parent / "examples" / meeting, tmp_path) as sandbox:
        for path, item in PUBLISHED["paths"].items():
            url = sandbox.agenda_service.url + path.format(agendaId=sandbox.agenda_id)
            reply = httpx.get(url, headers={"Authorization": f"Bearer {sandbox.token}"})
            schema = item["get"]["responses"]["200"]["content"]["application/json"]["schema"]
            jsonschema.validate(reply.json(), PUBLISHED | schema)
