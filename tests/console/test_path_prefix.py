import pytest

from minutary_gateway.console import ConsoleSettings
from tests.console.helpers import meeting_of, parsed, question
from tests.support.gateway import zipped

PREFIX = "/office/minutary"


@pytest.fixture
def visitor(start):
    _, visitor = start(console=ConsoleSettings(public_url=f"http://intranet.example{PREFIX}/"))
    return visitor


def test_every_link_form_and_redirect_keeps_to_the_prefix(visitor):
    visitor.get(PREFIX)
    title = 'On href="/tasks"'
    content = zipped(meeting_of(question(title)), {})
    answer = visitor.submit(f"{PREFIX}/meetings", files=[("zip", "meeting.zip", content)])
    assert answer.url.path.startswith(f"{PREFIX}/meetings/")
    assert title in parsed(answer).text_content()
    waiting, seen = [answer.url.path], set()
    while waiting:
        if (address := waiting.pop()) in seen or "/language/" in address:
            continue
        seen.add(address)
        answer = visitor.get(address)
        assert answer.status_code == 200, address
        if answer.headers["content-type"].startswith("text/html"):
            page = parsed(answer, answer.status_code)
            own = [each for each in page.xpath("//@*[name() != 'value']") if each[:1] == "/"]
            assert not [each for each in own if not each.startswith(PREFIX)]
            waiting += [each.partition("#")[0] for each in own if each.attrname in ("href", "src")]
    assert len(seen) > 10
    assert {cookie.path for cookie in visitor.cookies.jar} == {PREFIX}


def test_a_proxy_may_take_the_prefix_off(visitor):
    answer = visitor.get("/language/ru", params={"back": "/tasks"}, follow_redirects=False)
    assert answer.headers["location"] == f"{PREFIX}/tasks"
    created = visitor.post("/api/v2/agendas", content=zipped())
    assert created.headers["location"] == f"{PREFIX}/api/v2/agendas/{created.json()['agendaId']}"
    assert visitor.get(created.headers["location"]).status_code == 200
