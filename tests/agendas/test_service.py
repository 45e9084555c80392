import json

import pytest
from starlette.responses import Response

from minutary.errors import ErrorCode, Refusal
from tests.agendas.published import AGENDA, AGENDA_ID, QUESTIONS, VOTE, service
from tests.support.imports import loaded_by
from tests.support.refusals import refused


def test_with_no_url_there_is_no_service_and_no_http_client(configure):
    code = (
        "from minutary.agendas.factory import Limits, open_agenda_service;"
        "assert open_agenda_service(Limits()) is None"
    )
    assert not {"httpx", "jmespath"} & loaded_by(code)


async def test_three_replies_make_one_meeting(stub, read):
    question = {"title": "Loan", "sourceFileId": "../a\\b", "speaker": None, "later": 1}
    votes = [VOTE | {"questionId": 1}, {"questionId": "1", "memberId": "bo", "vote": "against"}]
    stub.answer = service(AGENDA | {"later": 1}, {"items": [question]}, {"items": votes})
    meeting = await read()
    assert meeting.agenda_id == AGENDA_ID
    assert meeting.questions[0].votes == {"ann": "for", "bo": "against"}
    assert meeting.file_ids == ("../a\\b",)


async def test_a_reply_in_another_charset_is_read(stub, read):
    text = json.dumps(AGENDA | {"place": "Москва"}, ensure_ascii=False).encode("cp1251")
    stub.answer = service(Response(text, media_type="application/json; charset=windows-1251"))
    assert (await read()).place == "Москва"


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (404, "AGENDA_NOT_FOUND"),
        (410, "AGENDA_NOT_FOUND"),
        (204, "AGENDA_NOT_FOUND"),
        (401, "FORBIDDEN"),
        (403, "FORBIDDEN"),
        (400, "CONTRACT_MISMATCH"),
        ([], "CONTRACT_MISMATCH"),
        (Response("<html>Sign in</html>"), "CONTRACT_MISMATCH"),
        (Response("[" * 100_000), "CONTRACT_MISMATCH"),
    ],
)
async def test_an_agenda_that_is_not_given_fails_with_the_reason(stub, read, answer, code):
    stub.answer = service(answer)
    with refused(code):
        await read()


async def test_an_outsider_is_refused_before_anything_else_is_read_or_reported(stub, read):
    def admit(committee_type):
        raise Refusal(ErrorCode.FORBIDDEN, f"No right to {committee_type}.")

    stub.answer = service(AGENDA | {"date": "never", "id": "another"})
    with refused("FORBIDDEN", "No right to credit"):
        await read(admit=admit)
    assert len(stub.requests) == 1


@pytest.mark.parametrize("given", [" credit\n", "", None, 7])
async def test_the_type_that_is_admitted_is_the_meeting_s(stub, read, given):
    stub.answer, admitted = service(AGENDA | {"committee": {"name": "C", "type": given}}), []
    meeting = await read(admit=admitted.append)
    assert admitted == [meeting.committee.type]


@pytest.mark.parametrize(
    ("spoilt", "named"),
    [
        ({"agenda": AGENDA | {"date": "never"}}, "date"),
        ({"agenda": AGENDA | {"id": "7"}}, "its id"),
        ({"agenda": AGENDA | {"committee": None}}, "committee.type"),
        ({"questions": {"items": [{"id": "q1"}]}}, "Question 1, title"),
        ({"questions": {"items": [None]}}, "Question 1: an object"),
        ({"questions": {"content": []}}, "questions: `items`"),
        ({"votes": 404}, "votes is not found"),
        ({"votes": {"items": [VOTE | {"questionId": "q9"}]}}, 'entry 1, questionId: .*"q9"'),
        ({"votes": {"items": [VOTE, VOTE | {"vote": "against"}]}}, "Question 1, votes.ann: .*two"),
        ({"votes": {"items": [VOTE | {"vote": "maybe"}]}}, "Question 1, votes.ann"),
        ({"votes": {"items": [VOTE | {"vote": None}]}}, "entry 1, vote: "),
        ({"votes": {"items": [VOTE | {"memberId": []}]}}, "entry 1, memberId"),
    ],
)
async def test_a_contradiction_names_its_field(stub, read, spoilt, named):
    stub.answer = service(**spoilt)
    with refused("CONTRACT_MISMATCH", named):
        await read()


async def test_the_limit_in_bytes_is_for_all_replies_together(stub, read):
    stub.answer = service()
    with refused("LIMIT_EXCEEDED", "MINUTARY_MAX_MEETING_BYTES"):
        await read(max_meeting_bytes=len(json.dumps(QUESTIONS)) + 20)
    assert len(stub.requests) == 2


async def test_reading_stops_at_the_limit_of_questions(stub, read):
    def endless(_):
        return {"items": [{"title": len(stub.requests)}], "nextCursor": len(stub.requests)}

    stub.answer = service(questions=endless)
    with refused("LIMIT_EXCEEDED", "MINUTARY_MAX_QUESTIONS"):
        await read(max_questions=3)
    assert len(stub.requests) == 5
