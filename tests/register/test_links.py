"""A link's rights and its record of uses, on each database."""

from uuid import uuid4

import pytest

from minutary.store import links
from tests.support.gateway import problem
from tests.support.register import Decided, add_link
from tests.support.waiting import wait_until


@pytest.fixture
def link(register):
    """A link's id and secret, and the path of its version's links."""
    version, secret = register.add(Decided("Loan"), sign=True), uuid4().hex
    gateway = register.gateway
    link_id = gateway.run(add_link(gateway.backend.database, version.protocol_id, secret))
    return link_id, secret, f"/protocol/{version.protocol_id}/links"


def view(register, secret):
    return register.gateway.http.get(f"/shared/{secret}", headers={"Accept": "text/html"})


def test_the_latest_uses_are_listed_and_a_revocation_keeps_its_author(register, link, monkeypatch):
    link_id, secret, path = link
    monkeypatch.setattr(links, "USES_SHOWN", 2)
    assert [view(register, secret).status_code for _ in range(2)] == [200, 200]
    for caller in ("secretary", "deputy"):
        assert register.call("DELETE", f"/links/{link_id}", caller).status_code == 204
    assert view(register, secret).status_code == 410
    (listed,) = register.page(path)["items"]
    assert [use["result"] for use in listed["uses"]] == ["revoked", "viewed"]
    assert (listed["revokedBy"], listed["downloads"]) == ("api-key:secretary", 0)


def test_a_reader_or_another_committee_can_do_nothing_with_links(register, link):
    link_id, secret, path = link
    for caller in ("reader", "auditor"):
        problem(register.call("GET", path, caller), 403, "FORBIDDEN")
        problem(register.call("POST", path, caller, json={"questions": ["1"]}), 403, "FORBIDDEN")
        problem(register.call("DELETE", f"/links/{link_id}", caller), 403, "FORBIDDEN")
    assert view(register, secret).status_code == 200


def test_no_span_holds_a_links_secret(register, link, spans):
    _, secret, _ = link
    view(register, secret)
    wait_until(lambda: "GET /shared/{secret}" in [span.name for span in spans()])
    assert not [span for span in spans() if secret in span.to_json()]
