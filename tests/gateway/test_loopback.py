import pytest

from minutary.errors import Refusal
from minutary_gateway.access import AccessSettings, require_safe_host
from tests.support.gateway import api_keys, problem, running_gateway, zipped


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    with running_gateway(tmp_path_factory.mktemp("loopback")) as running:
        yield running


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.7", "gateway.example"])
def test_only_with_sign_in_may_it_listen_beyond_loopback(host):
    with pytest.raises(Refusal, match="MINUTARY_OIDC_ISSUER"):
        require_safe_host(host, AccessSettings())
    require_safe_host(host, AccessSettings(api_keys=api_keys(ecm=["credit"])[0]))


@pytest.mark.parametrize(
    ("address", "host"),
    [("localhost", "LOCALHOST:8080"), ("127.0.0.1", "127.0.0.1"), ("::1", "[::1]:8080")],
)
def test_its_own_machine_and_its_own_pages_are_served(gateway, address, host):
    require_safe_host(address, AccessSettings())
    assert gateway.upload(headers={"Host": host})
    assert gateway.upload(headers={"Host": host, "Origin": f"http://{host.lower()}"})


@pytest.mark.parametrize("path", ["/api/v2/agendas", "/metrics", "/"])
@pytest.mark.parametrize(
    "host", ["site.example", "localhost.site.example", "127.0.0.1.site.example:80", "0.0.0.0", ""]
)
def test_a_foreign_host_is_refused(gateway, host, path):
    problem(gateway.http.get(path, headers={"Host": host}), 403, "FORBIDDEN")


@pytest.mark.parametrize("origin", ["https://site.example", "null", "http://127.0.0.1:1", ""])
def test_another_sites_page_is_refused(gateway, origin):
    before = gateway.stored_files()
    answer = gateway.http.post("/api/v2/agendas", content=zipped(), headers={"Origin": origin})
    problem(answer, 403, "FORBIDDEN")
    assert gateway.stored_files() == before


def test_with_sign_in_it_answers_under_any_name(start):
    entries, callers = api_keys(ecm=["credit"])
    assert start(api_keys=entries).upload(headers=callers["ecm"] | {"Host": "minutary.example"})
