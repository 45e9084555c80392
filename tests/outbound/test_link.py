import asyncio
import gzip
import logging
import ssl
from base64 import b64encode
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from types import SimpleNamespace

import pytest
from starlette.responses import RedirectResponse, Response, StreamingResponse

from minutary.agendas.settings import AgendaSettings
from minutary.errors import LinkDown
from minutary.outbound import credentials
from minutary.outbound.link import HttpCall, HttpLink
from minutary.outbound.replies import TooLarge
from minutary.runtime.request_context import acting_for
from tests.support.refusals import refused
from tests.support.servers import loopback_tls


@pytest.fixture
async def connect(stub, configure):
    """Gives a function that makes one call over a link with these settings."""
    links = []

    def connect(**settings):
        links.append(link := HttpLink("The peer", AgendaSettings(**{"url": stub.url} | settings)))
        return lambda path="/", limit=None: link.fetch(HttpCall("call", link.url(path)), limit)

    stub.answer = lambda _: {}
    yield connect
    for link in links:
        await link.aclose()


@pytest.fixture
def client(other_stub):
    """Settings for a token endpoint that numbers its tokens."""
    other_stub.answer = lambda _: {
        "access_token": f"t{len(other_stub.requests)}",
        "expires_in": 300,
    }
    return {"token_url": other_stub.url, "client_id": "minutary", "client_secret": "s3:cr+t"}


def sent(stub, header):
    return [request.headers.get(header) for request in stub.requests]


@pytest.mark.parametrize(
    ("settings", "header", "value"),
    [
        ({"token": "abc\n"}, "Authorization", "Bearer abc"),
        ({"token": "Basic YTpi"}, "Authorization", "Basic YTpi"),
        ({"token": "abc", "token_header": "X-Api-Key"}, "X-Api-Key", "abc"),
        ({}, "Authorization", None),
    ],
)
async def test_a_static_token_goes_where_the_settings_say(stub, connect, settings, header, value):
    await connect(**settings)()
    assert sent(stub, header) == [value]


async def test_calls_at_once_share_one_token(stub, other_stub, connect, client):
    get = connect(**client, scope="agendas files")
    await asyncio.gather(*(get() for _ in range(10)))
    assert sent(stub, "Authorization") == ["Bearer t1"] * 10
    (asked,) = other_stub.requests
    assert asked.content == b"grant_type=client_credentials&scope=agendas+files"
    assert asked.headers["Authorization"] == f"Basic {b64encode(b'minutary:s3%3Acr%2Bt').decode()}"


async def test_the_secret_can_go_in_the_form(other_stub, connect, client):
    await connect(**client, client_auth="post")()
    assert other_stub.requests[0].content.endswith(b"client_id=minutary&client_secret=s3%3Acr%2Bt")
    assert sent(other_stub, "Authorization") == [None]


async def test_a_token_is_renewed_shortly_before_it_expires(stub, connect, client, monkeypatch):
    get = connect(**client)
    for now in (1000, 1260, 1280):
        monkeypatch.setattr(credentials, "time", SimpleNamespace(monotonic=lambda now=now: now))
        await get()
    assert sent(stub, "Authorization") == ["Bearer t1", "Bearer t1", "Bearer t2"]


async def test_a_revoked_token_is_replaced_once_for_all_calls(stub, other_stub, connect, client):
    stub.answer = lambda request: 401 if request.headers["Authorization"] == "Bearer t1" else {}
    get = connect(**client)
    assert {reply.status for reply in await asyncio.gather(*(get() for _ in range(10)))} == {200}
    assert len(other_stub.requests) == 2


async def test_a_second_refusal_is_final(stub, connect, client):
    stub.answer = lambda _: 401
    assert (await connect(**client)()).status == 401
    assert len(stub.requests) == 2


@pytest.mark.parametrize("answer", [400, 401, {}, {"access_token": "a\r\nb"}, Response("<html>")])
async def test_a_token_endpoint_that_gives_no_token_is_named(other_stub, connect, client, answer):
    other_stub.answer = lambda _: answer
    with refused("DEPENDENCY_UNAVAILABLE", "The peer's token endpoint answered"):
        await connect(**client)()


async def test_a_token_endpoint_that_is_down_is_worth_another_try(other_stub, connect, client):
    other_stub.answer = lambda _: 503
    with pytest.raises(LinkDown, match="token endpoint"):
        await connect(**client)()


async def test_each_call_names_its_own_requester_and_carries_no_cookie(stub, connect):
    stub.answer = lambda _: Response(headers={"Set-Cookie": "session=anna"})
    get = connect(requester_header="X-User")
    for user in ("anna@bank.example", "Ян\r\nX-Admin: 1", None):
        with acting_for(user):
            await get()
    assert sent(stub, "X-User") == ["anna@bank.example", "%D0%AF%D0%BD%0D%0AX-Admin:%201", None]
    assert sent(stub, "Cookie") == [None] * 3


async def test_a_call_continues_the_trace_and_tells_it_no_secret(
    stub, connect, client, spans, caplog
):
    caplog.set_level(logging.INFO)
    with acting_for("anna"):
        await connect(**client)("/borrower.docx")
    token, call = spans()
    assert token.parent.span_id == call.context.span_id
    assert sent(stub, "traceparent")[0].startswith(
        f"00-{call.context.trace_id:032x}-{call.context.span_id:016x}"
    )
    # Uvicorn is the stub's side of the call.
    logged = [record.getMessage() for record in caplog.records if "uvicorn" not in record.name]
    told = "".join([token.to_json(), call.to_json(), *logged])
    assert not [word for word in ("anna", "borrower", "s3:cr", "Bearer") if word in told]


async def test_a_redirect_to_another_host_gets_neither_token_nor_name(stub, other_stub, connect):
    stub.answer = lambda r: RedirectResponse("/moved" if r.url.path == "/" else other_stub.url)
    other_stub.answer = lambda _: Response("the file")
    with acting_for("anna"):
        assert (await connect(token="abc", token_header="X-Key")()).body == b"the file"
    assert sent(stub, "X-Key") == ["abc", "abc"]
    assert sent(other_stub, "X-Key") + sent(other_stub, "X-Requested-By") == [None, None]


async def test_redirects_in_a_circle_end(stub, connect):
    stub.answer = lambda _: RedirectResponse("/")
    assert (await connect()()).status == 307


@pytest.mark.parametrize(
    ("status", "header", "wait"),
    [
        (429, "7", 7),
        (503, "Wed, 21 Oct 2015 07:28:00 GMT", 0),
        (500, "soon", None),
        (408, "", None),
    ],
)
async def test_not_now_says_how_long_to_wait(stub, connect, status, header, wait):
    stub.answer = lambda _: Response(status_code=status, headers={"Retry-After": header})
    with pytest.raises(LinkDown, match=str(status)) as caught:
        await connect()()
    assert (caught.value.retry_after, len(stub.requests)) == (wait, 1)


async def test_a_date_to_come_back_becomes_seconds(stub, connect):
    later = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    stub.answer = lambda _: Response(status_code=503, headers={"Retry-After": later})
    with pytest.raises(LinkDown) as caught:
        await connect()()
    assert caught.value.retry_after == pytest.approx(3600, abs=60)


def endless(piece):
    async def pieces():
        while True:
            yield piece
            await asyncio.sleep(0.001)

    return lambda _: StreamingResponse(pieces())


async def test_silence_is_given_up(stub, connect):
    stub.answer = lambda request: request.receive()  # It returns when the client has left.
    with pytest.raises(LinkDown, match="in time"):
        await asyncio.wait_for(connect(silence_seconds=0.1)(), 20)


async def test_a_reply_that_drips_for_ever_is_given_up(stub, connect):
    stub.answer = endless(b" ")
    with pytest.raises(LinkDown, match="in time"):
        await asyncio.wait_for(connect(call_seconds=0.2)(), 20)


PACKED = Response(gzip.compress(b" " * 1_000_000), headers={"Content-Encoding": "gzip"})


@pytest.mark.parametrize("answer", [endless(b" " * 9999), lambda _: PACKED])
async def test_a_reply_is_cut_off_at_its_limit(stub, connect, answer):
    stub.answer = answer
    with pytest.raises(TooLarge):
        await connect()(limit=50_000)


async def test_connections_are_kept_under_load(stub, connect):
    get = connect()
    for _ in range(3):
        await asyncio.gather(*(get() for _ in range(40)))
    assert len({request.client.port for request in stub.requests}) < 80


async def test_a_private_authority_is_trusted_only_when_named(connect, tmp_path):
    (tmp_path / "server.pem").write_bytes(loopback_tls(tmp_path / "ca.pem").bundle())
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "server.pem")

    async def answer(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0, ssl=context) as server:
        url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        bundle = f"# Удостоверяющий центр\n{(tmp_path / 'ca.pem').read_text()}"
        assert (await connect(url=url, ca=bundle)()).status == 204
        with pytest.raises(LinkDown, match="certificate"):
            await connect(url=url)()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"url": "http://anna:s3cret@127.0.0.1"}, "must not hold"),
        ({"url": "http://127.0.0.1?key=s3cret"}, "ends with its path"),
        ({"client_secret": "s3cret"}, "need all of MINUTARY_AGENDA_TOKEN_URL"),
        ({"token": "s3cret\nmore"}, "one line"),
        ({"url": None, "token": "s3cret"}, "needs MINUTARY_AGENDA_URL"),
    ],
)
def test_a_wrong_setting_is_explained_and_not_quoted(connect, settings, message):
    with pytest.raises(ValueError, match=message) as caught:
        connect(**settings)
    assert "s3cret" not in str(caught.value)
