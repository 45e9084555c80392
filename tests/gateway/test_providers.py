"""Tokens shaped as Keycloak, AD FS and Entra shape them."""

import pytest

from tests.support.gateway import meeting, problem, zipped
from tests.support.oidc import bearer

KEYCLOAK = {"typ": "Bearer", "azp": "minutary", "aud": "account"}
AD_FS = {"iss": "http://fs.bank.example/adfs/services/trust", "scp": "openid"}
CREDIT = {"committees": ["credit"]}


def upload(gateway, token):
    body = zipped(meeting("credit"))
    return gateway.http.post("/api/v2/agendas", content=body, headers=bearer(token))


def events(logs, event):
    return [entry for entry in logs if entry["event"] == event]


@pytest.mark.parametrize(
    ("claims", "status"),
    [
        (KEYCLOAK, 201),
        (KEYCLOAK | {"azp": "payroll"}, 401),
        (KEYCLOAK | {"typ": "Refresh"}, 401),
        ({"azp": "minutary", "aud": "payroll"}, 401),
    ],
)
def test_only_keycloaks_access_token_may_name_us_in_azp_alone(start, provider, claims, status):
    token = provider.token("ada", **CREDIT, **claims)
    assert upload(start(**provider.settings), token).status_code == status


@pytest.mark.parametrize(
    ("group", "prefix", "status"),
    [
        ("/credit", "", 201),
        ("/archive/credit", "", 403),
        ("/committees/credit", "/committees/", 201),
        ("minutary-credit", "minutary-", 201),
        ("credit", "minutary-", 403),
    ],
)
def test_a_group_is_a_committee_type_after_its_prefix(start, provider, group, prefix, status):
    gateway = start(**provider.settings, oidc_committees_prefix=prefix)
    assert upload(gateway, provider.token("ada", committees=[group])).status_code == status


def test_access_tokens_may_have_the_issuer_that_is_set_or_discovered(start, provider):
    token = provider.token("ada", **CREDIT, **AD_FS)
    refused = problem(upload(start(**provider.settings), token), 401, "UNAUTHENTICATED")
    assert AD_FS["iss"] in refused["detail"]
    configured = start(**provider.settings, oidc_access_token_issuer=AD_FS["iss"])
    assert upload(configured, token).status_code == 201
    provider.discovery = {"access_token_issuer": AD_FS["iss"]}
    assert upload(start(**provider.settings), token).status_code == 201


@pytest.mark.parametrize(
    ("claims", "reason"),
    [
        ({"_claim_names": {"groups": "src1"}}, "too many groups"),
        ({"hasgroups": True}, "too many groups"),
        ({}, "no `groups` claim"),
        ({"groups": []}, "`groups` claim is empty"),
        ({"groups": ["staff"]}, "begins with `c-`"),
        ({"realm_access": {"roles": ["admin"]}}, "role `admin` in `realm_access.roles`"),
    ],
)
def test_a_user_with_no_rights_and_the_log_are_told_why(start, provider, logs, claims, reason):
    settings = {"oidc_committees_claim": "groups", "oidc_committees_prefix": "c-"}
    gateway, token = start(**provider.settings, **settings), provider.token("ada", **claims)
    for _ in range(2):
        assert reason in problem(upload(gateway, token), 403, "FORBIDDEN")["detail"]
    (logged,) = events(logs, "a user has no rights")
    assert (logged["user"], reason in logged["reason"]) == ("ada", True)


def test_an_id_token_is_logged_or_refused(start, provider, logs):
    identity = provider.token("ada", **CREDIT, nonce="n")
    access = provider.token("bo", **CREDIT, scope="openid")
    lenient = start(**provider.settings)
    assert [upload(lenient, token).status_code for token in (identity, access)] == [201, 201]
    logged = events(logs, "an ID token was used as an access token")
    assert [entry["user"] for entry in logged] == ["ada"]
    strict = start(**provider.settings, oidc_id_tokens="refused")
    assert [upload(strict, token).status_code for token in (identity, access)] == [401, 201]
