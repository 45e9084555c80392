import json
from collections import defaultdict
from pathlib import Path
from uuid import uuid4

import jsonschema
import pytest

from minutary.events import (
    Envelope,
    ProtocolCompleted,
    ProtocolFailed,
    ProtocolFinalized,
    ProtocolRequested,
)
from minutary_gateway.contracts import DOCUMENTS, asyncapi, openapi, text_of
from tests.contracts.promises import promises, released
from tests.support.gateway import running_gateway

REFERENCE = Path(__file__).parents[2] / "docs" / "reference"
STATUS, SUBMIT = (
    "/api/v2/protocol/task/{taskId}/status",
    "/api/v2/protocol/merge/byAgenda/{agendaId}/task",
)


def schema(document, name):
    return document["components"]["schemas"][name]


@pytest.mark.parametrize("name", DOCUMENTS)
def test_the_committed_document_is_what_the_code_generates(name):
    same = (REFERENCE / name).read_text(encoding="utf-8") == text_of(name)
    assert same, "Run: python -m minutary_gateway.contracts docs/reference"


def test_the_gateway_serves_both(tmp_path):
    with running_gateway(tmp_path) as gateway:
        served = [gateway.http.get(f"/{name}").json() for name in DOCUMENTS]
    assert served == [openapi(), asyncapi()]


def test_no_promise_of_a_release_is_broken():
    assert len(released()) > 100
    assert sorted(released() - promises(openapi(), asyncapi())) == []


def test_no_answer_has_a_value_that_a_released_client_would_refuse():
    def values(lines):
        found = defaultdict(set)
        for line in lines:
            name, may_be, value = line.partition(" may be ")
            if may_be and name.startswith("REST"):
                found[name].add(value)
        return found

    known, now = values(released()), values(promises(openapi(), asyncapi()))
    assert "vetoed" in known["REST Outcome"]
    assert {name: now[name] for name in known} == known


def test_the_four_statuses_are_the_only_ones():
    assert schema(openapi(), "Status")["enum"] == ["PENDING", "IN_PROGRESS", "COMPLETED", "FAILED"]


BREAKING = {
    "route removed": lambda rest, _: rest["paths"].pop(STATUS),
    "field removed": lambda rest, _: schema(rest, "TaskStatus")["properties"].pop("protocolId"),
    "field made optional": lambda rest, _: schema(rest, "Accepted")["required"].remove("status"),
    "type changed": lambda rest, _: schema(rest, "Tally")["properties"]["for"].update(
        type="string"
    ),
    "value removed": lambda rest, _: schema(rest, "Outcome")["enum"].remove("vetoed"),
    "field's value removed": lambda rest, _: schema(rest, "Member")["properties"]["role"][
        "enum"
    ].remove("member"),
    "field's value added": lambda rest, _: schema(rest, "Member")["properties"]["role"][
        "enum"
    ].append("deputy_chair"),
    "field's values opened": lambda rest, _: schema(rest, "Meeting")["properties"]["language"].pop(
        "enum"
    ),
    "parameter required": lambda rest, _: rest["paths"][SUBMIT]["post"]["parameters"][1].update(
        required=True
    ),
    "parameter narrowed": lambda rest, _: rest["paths"][STATUS]["get"]["parameters"][1][
        "schema"
    ].update(maximum=9),
    "header dropped": lambda rest, _: rest["paths"][SUBMIT]["post"]["responses"]["202"].pop(
        "headers"
    ),
    "topic renamed": lambda _, events: events["channels"]["protocolEvents"].update(address="done"),
    "event field required": lambda _, events: schema(events, "ProtocolRequested")[
        "required"
    ].append("committees"),
}


@pytest.mark.parametrize("change", BREAKING)
def test_a_breaking_change_loses_a_promise(change):
    rest, events = json.loads(text_of("openapi.json")), json.loads(text_of("asyncapi.json"))
    before = promises(rest, events)
    BREAKING[change](rest, events)
    assert before - promises(rest, events)


def test_additions_and_new_wording_lose_none():
    rest, events = json.loads(text_of("openapi.json")), json.loads(text_of("asyncapi.json"))
    before, text = promises(rest, events), {"type": "string"}
    rest["paths"][STATUS]["get"]["parameters"].append({"name": "a", "in": "query", "schema": text})
    schema(rest, "TaskStatus")["properties"]["queue"] = text
    schema(rest, "TaskStatus")["properties"]["phase"]["description"] = "In other words."
    schema(events, "ProtocolRequested")["properties"]["priority"] = text
    assert before < promises(rest, events)


IDS = {"task_id": uuid4(), "agenda_id": uuid4()}


@pytest.mark.parametrize(
    "event",
    [
        ProtocolRequested(**IDS, requested_by="ada", committees=("credit",)),
        ProtocolCompleted(**IDS, protocol_id=uuid4(), version=1, external_storage_key="key"),
        ProtocolFailed(**IDS, error_code="CANCELLED", error_message="CANCELLED"),
        ProtocolFinalized(protocol_id=uuid4(), agenda_id=uuid4(), version=1),
    ],
    ids=lambda event: type(event).__name__,
)
def test_a_message_as_sent_fits_its_description(event):
    document, envelope = asyncapi(), Envelope.of(event, {})
    message = document["components"]["messages"][type(event).__name__]
    payload = message["payload"] | {"components": document["components"]}
    jsonschema.validate(json.loads(envelope.body), payload)
    jsonschema.validate(envelope.headers, message["headers"] | {"additionalProperties": False})
