"""Release 1.0.0's client refuses values that its schema doesn't list, so no answer has one."""

import json
from uuid import UUID

import pytest

from minutary.client import Client
from minutary.meeting import rest_model
from minutary_gateway.access import LOCAL_CALLER
from tests.contracts.promises import released
from tests.meeting.samples import GENERAL, GENERAL_FILES, meeting_of
from tests.support.gateway import meeting, running_gateway, zipped

MEMBERS = [
    {"id": "ada", "name": "Ada Moss", "role": "chair"},
    {"id": "bo", "name": "Bo Lind", "role": "deputy_chair"},
    {"id": "cy", "name": "Cy Park"},
]
QUESTIONS = [{"title": "Work plan", "decision": "Approve the plan.", "votes": {"all": "for"}}]


def released_values(field):
    (line,) = (line for line in released() if line.startswith(f"REST {field}: "))
    return json.loads(line.partition("enum=")[2])


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    with running_gateway(tmp_path_factory.mktemp("gateway")) as running:
        yield running


@pytest.mark.parametrize(
    ("language", "answered"),
    [
        ("ru", {"language": "ru"}),
        ("en", {"language": "en"}),
        ("en-US", {"language": "en", "languageCode": "en-US"}),
        ("de", {"language": "en", "languageCode": "de"}),
    ],
)
def test_a_meeting_has_only_released_values_and_is_read_back_whole(gateway, language, answered):
    content = zipped(meeting(language=language, members=MEMBERS, questions=QUESTIONS))
    protocol_id = UUID(gateway.record_protocol(gateway.upload(content)))
    answer = gateway.http.get(f"/api/v2/protocol/{protocol_id}/meeting").json()
    assert answer["language"] in released_values("Meeting.language")
    assert {member["role"] for member in answer["members"]} == set(released_values("Member.role"))
    assert {key: answer[key] for key in answer if key.startswith("language")} == answered
    assert [member.get("deputyChair") for member in answer["members"]] == [None, True, None]

    stored = gateway.run(gateway.app.state.operations.protocols.meeting(LOCAL_CALLER, protocol_id))
    with Client(gateway.url) as client:
        read_back = client.meeting(protocol_id)
    assert read_back == stored
    assert (read_back.language, read_back.members[1].role) == (language, "deputy_chair")


def test_a_general_meeting_keeps_to_released_values_and_loses_nothing():
    text = GENERAL.replace("{count: 400}", "{of: voted}").replace(
        "weight: '54,3'", "weight: '54,3', attended: written_opinion"
    )
    held = meeting_of(text, GENERAL_FILES)
    answer = json.loads(rest_model.Meeting.from_model(held).model_dump_json())
    first, second, *_ = answer["questions"]

    assert answer["members"][0]["attended"] in ("remote", "ballot")
    assert first["majority"]["of"] in released_values("Majority.of")
    assert {f"REST Vote may be {vote}" for vote in first["votes"].values()} <= released()
    (action,) = first["actions"]
    assert (action["owner"], action["due"]) == ("Белов Игорь Павлович, Управляющая компания", None)
    assert second["dissents"][0]["text"] == ""
    assert rest_model.Meeting.model_validate(answer).to_model() == held
