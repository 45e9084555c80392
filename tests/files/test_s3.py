import asyncio
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from starlette.responses import Response

from minutary.errors import LinkDown, MinutaryError, Refusal
from minutary.files.s3_settings import S3Settings
from minutary.runtime.concurrency import concurrently
from tests.support.refusals import refused


@pytest.fixture
def stubbed(stub):
    return {
        "MINUTARY_FILE_STORE": "s3",
        "MINUTARY_S3_ENDPOINT": stub.url,
        "MINUTARY_S3_BUCKET": "minutes",
        "MINUTARY_S3_ACCESS_KEY_ID": "key-id",
        "MINUTARY_S3_SECRET_ACCESS_KEY": "secret",
    }


@pytest.mark.parametrize(
    ("status", "answer", "code", "passes"),
    [
        (404, "NoSuchKey", "SOURCE_NOT_FOUND", False),
        (404, "NoSuchBucket", "DEPENDENCY_UNAVAILABLE", False),
        (301, "PermanentRedirect", "DEPENDENCY_UNAVAILABLE", False),
        (400, "AuthorizationHeaderMalformed", "DEPENDENCY_UNAVAILABLE", False),
        (403, "AccessDenied", "FORBIDDEN", False),
        (403, "InvalidObjectState", "SOURCE_UNREADABLE", False),
        (507, "XMinioStorageFull", "STORAGE_FULL", False),
        (403, "RequestTimeTooSkewed", "DEPENDENCY_UNAVAILABLE", True),
        (400, "RequestTimeout", "DEPENDENCY_UNAVAILABLE", True),
        (429, "TooManyRequests", "DEPENDENCY_UNAVAILABLE", True),
        (500, "InternalError", "DEPENDENCY_UNAVAILABLE", True),
        (503, "SlowDown", "DEPENDENCY_UNAVAILABLE", True),
    ],
)
async def test_an_error_is_told_by_its_code_and_never_retried(
    stub, stubbed, open_store, status, answer, code, passes
):
    stub.answer = lambda _: Response(f"<Error><Code>{answer}</Code></Error>", status)
    with pytest.raises(MinutaryError) as caught:
        await open_store(stubbed).load("draft.docx")
    assert (caught.value.code, isinstance(caught.value, LinkDown)) == (code, passes)
    assert len(stub.requests) == 1


async def test_a_silent_server_is_given_up(stub, stubbed, open_store):
    stub.answer = lambda request: request.receive()  # It returns when the client has left.
    with pytest.raises(LinkDown):
        await asyncio.wait_for(
            open_store(stubbed | {"MINUTARY_S3_SILENCE_SECONDS": 0.1}).load("a"), 20
        )


async def test_keys_are_not_mixed_with_the_platform_s(stub, stubbed, open_store):
    theirs = {"AWS_ACCESS_KEY_ID": "x", "AWS_SECRET_ACCESS_KEY": "y", "AWS_SESSION_TOKEN": "z"}
    with refused("SOURCE_NOT_FOUND"):
        await open_store(stubbed | theirs).load("a")
    (request,) = stub.requests
    assert "Credential=key-id/" in request.headers["Authorization"]
    assert "X-Amz-Security-Token" not in request.headers


def test_missing_keys_are_an_error_and_not_a_search_for_others(configure):
    configure({"MINUTARY_S3_BUCKET": "minutes"})
    with pytest.raises(ValueError, match="ACCESS_KEY_ID and MINUTARY_S3_SECRET_ACCESS_KEY"):
        S3Settings()


@pytest.mark.programs
async def test_the_list_goes_past_a_page_of_a_thousand(seaweedfs, open_store):
    store = open_store(seaweedfs.variables | {"MINUTARY_FILES_PREFIX": uuid4().hex})
    keys = await concurrently(lambda _: store.save(b"", "extract.docx"), range(1010))
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    assert sorted([key async for key in store.own_files(tomorrow)]) == sorted(keys)


@pytest.mark.programs
async def test_a_missing_bucket_is_not_taken_for_a_missing_file(seaweedfs, open_store):
    store = open_store(seaweedfs.variables | {"MINUTARY_S3_BUCKET": "misspelt"})
    for call in (store.load("draft.docx"), store.save(b"a", "extract.docx")):
        with pytest.raises(Refusal, match=r"(?i)bucket"):
            await call
