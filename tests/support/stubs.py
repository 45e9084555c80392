"""A real HTTP server whose answers a test writes."""

import inspect

import pytest
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from minutary_cli.sandbox.server import ThreadedServer


class Stub(ThreadedServer):
    """`answer(request)` gives a response, a status, or JSON. `requests` are those it has had."""

    def __init__(self):
        super().__init__(self._serve, "stub")
        self.reset()

    def reset(self):
        self.requests, self.answer = [], lambda request: 404
        return self

    async def _serve(self, scope, receive, send):
        request = Request(scope, receive)
        request.content = await request.body()
        self.requests.append(request)
        answer = self.answer(request)
        answer = await answer if inspect.isawaitable(answer) else answer
        if isinstance(answer, int):
            answer = Response(status_code=answer)
        response = answer if isinstance(answer, Response) else JSONResponse(answer)
        await response(scope, receive, send)


@pytest.fixture(scope="session")
def stub_servers():
    with Stub() as first, Stub() as second:
        yield first, second


@pytest.fixture
def stub(stub_servers):
    return stub_servers[0].reset()


@pytest.fixture
def other_stub(stub_servers):
    return stub_servers[1].reset()
