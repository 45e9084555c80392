"""By configuration alone: the manual's differently shaped service, client credentials, and S3."""

from uuid import uuid4

import pytest

from minutary.client import TaskFailed
from tests.agendas.sessions import MAPPING, Sessions
from tests.integration.company import EXAMPLES
from tests.support.docx_writing import word_file
from tests.support.meetings import text_in
from tests.support.stubs import Stub
from tests.support.systems import running_embedded

pytestmark = pytest.mark.programs

TOKEN = "issued-for-minutary"


@pytest.fixture(scope="module")
def service():
    with Stub() as running:
        yield running


@pytest.fixture
def sessions(service, seaweedfs):
    def answer(request):
        if request.url.path == "/token":
            return {"access_token": TOKEN, "expires_in": 3600}
        return sessions(request) if request.headers["Authorization"] == f"Bearer {TOKEN}" else 401

    sessions, service.reset().answer = Sessions(), answer
    extract = EXAMPLES / "credit-committee/extracts/restructuring.docx"
    seaweedfs.bucket().put("d-2", word_file("Установить лимит 100 млн рублей."))
    seaweedfs.bucket().put("d-3", extract.read_bytes())
    return sessions


@pytest.fixture(scope="module")
def system(service, seaweedfs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shapes")
    (folder / "mapping.yaml").write_text(MAPPING)
    with running_embedded(
        folder,
        MINUTARY_AGENDA_URL=service.url,
        MINUTARY_AGENDA_MAPPING=folder / "mapping.yaml",
        MINUTARY_AGENDA_TOKEN_URL=f"{service.url}/token",
        MINUTARY_AGENDA_CLIENT_ID="minutary",
        MINUTARY_AGENDA_CLIENT_SECRET="a-client-secret",
        MINUTARY_AGENDA_REQUESTER_HEADER="X-On-Behalf-Of",
        MINUTARY_FILES_PREFIX=uuid4().hex,
        **seaweedfs.variables,
    ) as running:
        yield running


def test_its_meeting_becomes_a_protocol_in_the_bucket(system, sessions, service, seaweedfs):
    sessions.ballots[1]["choice"] = 1
    record = system.client.generate(uuid4(), 60)
    assert [each.outcome for each in record.questions] == ["adopted", "external", "deferred"]
    protocol = text_in(bytes(seaweedfs.bucket().get(record.external_storage_key).bytes()))
    for expected in ("18 апреля 2026", "Орлова", "100 млн рублей", "Продлить срок возврата"):
        assert expected in protocol.replace("\N{NO-BREAK SPACE}", " ")
    asked = [request for request in service.requests if request.url.path != "/token"]
    assert {request.headers["X-On-Behalf-Of"] for request in asked} == {"local"}


def test_a_vote_of_someone_unknown_fails_the_task_and_names_the_field(system, sessions):
    sessions.ballots.append({"voter": 77, "choice": 1})
    with pytest.raises(TaskFailed, match=r"Question 1.*votes.*77") as failed:
        system.client.generate(uuid4(), 60)
    assert failed.value.code == "CONTRACT_MISMATCH"


def test_a_draft_that_the_bucket_lacks_is_named_with_its_question(system, sessions, seaweedfs):
    seaweedfs.bucket().delete("d-2")
    with pytest.raises(TaskFailed, match=r"Question 1.*d-2") as failed:
        system.client.generate(uuid4(), 60)
    assert failed.value.code == "SOURCE_NOT_FOUND"
