"""The shared packages' real errors keep their ids on the way to a user, and read in Russian."""

import json
import os
import re
from contextlib import aclosing
from uuid import uuid4

import pytest
from starlette.responses import JSONResponse, Response

from minutary.agendas.service import HttpAgendaService
from minutary.agendas.settings import AgendaSettings
from minutary.client import ApiError, Client
from minutary.errors import MinutaryError, Problem, Refusal
from minutary.events import Envelope, ExtractFailed, Fault
from minutary.files import refusals, verified
from minutary.files.directory import DirectoryStore
from minutary.files.ecm import EcmStore
from minutary.files.ecm_settings import EcmSettings
from minutary.limits import Limits
from minutary.locales.translation import translate
from minutary.messaging.oversize import shorter_reply
from minutary.replies import ProblemDocument
from minutary.store.postgres_url import read_url
from minutary.store.uploads import advising_upload
from minutary.stored_file import StoredFile
from minutary.workers.pool import Pool, PoolSettings
from tests.agendas.published import AGENDA, AGENDA_ID, QUESTIONS, VOTE, service
from tests.messaging.test_oversize import question

NOT_PROSE = r"`[^`]*`|«[^»]*»|\([^)]*\)|\S*[/_.\d]\w\S*|Minutary|JSON|\bvotes\b|questionId"


def assert_reads_in_russian(error, message_id):
    problem = Problem.model_validate_json(error.problem.model_dump_json())
    russian = translate(problem.message, "ru")
    assert problem.id == message_id
    assert re.findall("[A-Za-z]+", re.sub(NOT_PROSE, "", russian)) == [], russian


async def failure_of(call):
    with pytest.raises(MinutaryError) as raised:
        await call
    return raised.value


async def agenda_failure(stub, **replies):
    stub.answer = service(**replies)
    settings, limits = AgendaSettings(url=stub.url), Limits(max_questions=5)
    async with aclosing(HttpAgendaService(settings, limits)) as agendas:
        return await failure_of(agendas.meeting(AGENDA_ID, lambda _: None))


@pytest.mark.parametrize(
    ("replies", "message_id"),
    [
        ({"agenda": 404}, "agenda_service.no_such_agenda"),
        ({"agenda": 401}, "agenda_service.token_refused"),
        ({"agenda": 400}, "agenda_service.unexpected_status"),
        ({"agenda": 503}, "link.unavailable"),
        ({"agenda": Response("<html>")}, "agenda_service.not_json"),
        ({"agenda": AGENDA | {"id": "another"}}, "agenda_service.other_id"),
        ({"questions": 403}, "agenda_service.forbidden"),
        ({"questions": 404}, "paging.list_not_found"),
        ({"questions": {"items": 7}}, "agenda_service.not_a_list"),
        ({"questions": {"items": [7]}}, "mapping.not_an_object"),
        ({"questions": {"items": QUESTIONS * 2}}, "agenda_service.too_many_questions"),
        ({"questions": {"items": QUESTIONS, "total": 9}}, "paging.wrong_total"),
        ({"votes": {"items": [VOTE], "nextCursor": "a"}}, "paging.repeated_page"),
        ({"votes": {"items": [VOTE | {"questionId": "q9"}]}}, "cast_vote.unknown_question"),
        ({"votes": {"items": [VOTE, VOTE]}}, "cast_vote.repeated"),
    ],
)
async def test_an_agenda_services_errors(stub, replies, message_id):
    assert_reads_in_russian(await agenda_failure(stub, **replies), message_id)


async def test_an_error_about_a_field_has_its_path(stub):
    error = await agenda_failure(stub, votes={"items": [VOTE, VOTE]})
    assert error.problem.path == "questions[0].votes.ann"


@pytest.mark.parametrize(
    ("answer", "message_id"),
    [
        (401, "ecm.token_refused"),
        (403, "file_store.forbidden"),
        (405, "ecm.unexpected_status"),
        (413, "ecm.file_too_large"),
        (502, "link.unavailable"),
        (507, "file_store.full"),
        ({}, "ecm.no_key"),
    ],
)
async def test_an_ecms_errors(stub, answer, message_id):
    stub.answer = lambda _: answer
    async with aclosing(EcmStore(EcmSettings(url=stub.url))) as store:
        assert_reads_in_russian(await failure_of(store.save(b"", "extract.docx")), message_id)


async def test_a_directorys_errors(tmp_path):
    (tmp_path / "a.docx").write_bytes(b"changed")
    store = DirectoryStore(tmp_path)

    async def load_upload():
        with advising_upload():
            await verified.load(store, StoredFile.of("a.docx", b"saved"))

    assert_reads_in_russian(await failure_of(store.load("b.docx")), "file_store.not_found")
    assert_reads_in_russian(await failure_of(store.load("a.docx", 2)), "file_store.too_large")
    assert_reads_in_russian(await failure_of(store.delete("a.docx")), "file_store.foreign_file")
    assert_reads_in_russian(await failure_of(load_upload()), "file_store.damaged")


@pytest.mark.parametrize(
    ("query", "message_id"),
    [
        ("hostaddr=127.0.0.1", "postgres.unsupported_parameter"),
        ("sslsni=0", "postgres.unsupported_value"),
        ("connect_timeout=soon", "postgres.not_a_number"),
    ],
)
def test_a_database_urls_errors(query, message_id):
    with pytest.raises(Refusal) as raised:
        read_url(f"postgresql://127.0.0.1/minutary?{query}")
    assert_reads_in_russian(raised.value, message_id)


async def test_a_workers_errors():
    with Pool(PoolSettings(), 1) as pool:
        assert_reads_in_russian(await failure_of(pool.run(int, "x")), "worker.crashed")
        assert_reads_in_russian(await failure_of(pool.run(os._exit, 3)), "worker.died")


def test_the_clients_error_has_the_gateways_data(stub):
    sent = refusals.not_found("a.docx").problem
    document = ProblemDocument(
        title="Not Found",
        status=404,
        detail=sent.message,
        code=sent.code,
        id=sent.id,
        params=sent.params,
        path="questions[0].source",
    )
    stub.answer = lambda _: JSONResponse(document.model_dump(mode="json"), 404)
    with Client(stub.url) as client, pytest.raises(ApiError) as raised:
        client.record(uuid4())
    assert raised.value.problem == sent.model_copy(update={"path": "questions[0].source"})
    assert_reads_in_russian(raised.value, "file_store.not_found")


@pytest.mark.parametrize(
    ("key", "params", "kept_id"),
    [
        ("a.docx", {}, "file_store.not_found"),
        ("a.docx", {"unprinted": "x" * 100_000}, None),
        ("x" * 100_000, {}, None),
    ],
    ids=["small", "large parameter", "large message"],
)
def test_a_shortened_reply_keeps_its_problems_data_only_if_it_is_small(key, params, kept_id):
    sent = json.loads(refusals.not_found(key).problem.model_dump_json())
    problem = Problem.model_validate(sent | {"params": sent["params"] | params})
    reply = ExtractFailed(task_id=uuid4(), turn=0, attempt=1, fault=Fault.REFUSED, problem=problem)
    envelope = Envelope.of(shorter_reply(question(), reply), {})
    short = envelope.decode().problem
    assert len(envelope.body) < 1000
    assert short.message.startswith("The file store has no file ")
    assert (short.id, short.params) == (kept_id, {"key": key} if kept_id else {})
