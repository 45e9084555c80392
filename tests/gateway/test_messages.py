"""The gateway's errors carry an id and parameters, so that a client can translate them."""

import re
from uuid import uuid4

import pytest

from minutary.limits import MB, Limits
from minutary.locales.translation import translate
from minutary.replies import ProblemDocument
from tests.support.gateway import api_keys, meeting, running_gateway, zipped

ENTRIES, AS = api_keys(ada=["credit"], eve=["audit"])
SUBMIT = "POST /protocol/merge/byAgenda/{unknown}/task"
# Names that stay as they are: in backticks, in capitals, a path, an id.
NOT_ENGLISH = r"`[^`]*`|\b[A-Z_]+\b|\S*/\S+|[0-9a-f-]{36}|zip-"


@pytest.fixture(scope="module")
def send(tmp_path_factory):
    limits = Limits(max_unfinished_tasks=1, max_upload_bytes=MB)
    folder = tmp_path_factory.mktemp("gateway")
    with running_gateway(folder, limits=limits, api_keys=ENTRIES) as gateway:
        agenda = gateway.upload(headers=AS["ada"])
        ids = {"agenda": agenda, "protocol": gateway.record_protocol(agenda), "unknown": uuid4()}
        gateway.submit(agenda, AS["ada"] | {"Idempotency-Key": "used"})

        def request(line, headers=None, content=None):
            method, path = line.format(**ids).split()
            headers = AS["ada"] | (headers or {})
            answer = gateway.http.request(
                method, f"/api/v2{path}", headers=headers, content=content
            )
            return ProblemDocument.model_validate_json(answer.content)

        yield request


REFUSED = {
    "access.no_credentials": ("GET /agendas", {"Authorization": "Basic x"}),
    "access.unknown_api_key": ("GET /agendas", {"Authorization": "Bearer x"}),
    "access.no_right": ("GET /agendas/{agenda}", AS["eve"]),
    "agenda.not_found": ("GET /agendas/{unknown}",),
    "api.no_route": ("GET /nowhere",),
    "api.wrong_method": ("DELETE /agendas",),
    "api.task_not_found": ("GET /protocol/task/{unknown}/status",),
    "api.protocol_not_found": ("GET /protocol/{unknown}",),
    "api.question_not_found": ("GET /protocol/{protocol}/extracts/9/file",),
    "api.too_many_tasks": (SUBMIT,),
    "api.idempotency_key_reused": (SUBMIT, {"Idempotency-Key": "used"}),
    "api.body_not_zip": ("POST /agendas", None, b"text"),
    "api.upload_too_large": ("POST /agendas", None, b"PK" * MB),
}


@pytest.mark.parametrize("message_id", REFUSED)
def test_an_error_has_its_id_and_reads_in_russian(send, message_id):
    document = send(*REFUSED[message_id])
    russian = translate(document.detail, "ru")
    assert document.id == message_id
    assert re.findall("[A-Za-z]+", re.sub(NOT_ENGLISH, "", russian)) == [], russian


def test_a_refused_upload_names_the_field_at_fault(send):
    document = send("POST /agendas", content=zipped(meeting(date="soon")))
    first = document.problems[0]
    assert (document.path, document.id) == ("date", first.id)
