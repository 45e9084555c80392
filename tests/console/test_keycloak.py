"""The manual's recipe for Keycloak, against the real server."""

import httpx
import jwt
import pytest
from lxml import html

from tests.console.helpers import of_class, parsed, valid_zip
from tests.support.gateway import meeting, problem, zipped
from tests.support.keycloak import Keycloak
from tests.support.manual import example, exported
from tests.support.oidc import bearer

pytestmark = [pytest.mark.programs, pytest.mark.slow, pytest.mark.timeout(900)]

GROUP_MEMBERSHIP = {
    "name": "groups",
    "protocol": "openid-connect",
    "protocolMapper": "oidc-group-membership-mapper",
    "config": {"claim.name": "groups", "full.path": "true", "access.token.claim": "true"},
}


def client(name):
    return {
        "clientId": name,
        "publicClient": True,
        "directAccessGrantsEnabled": True,
        "redirectUris": ["*"],
        "protocolMappers": [GROUP_MEMBERSHIP],
    }


def user(name, roles=(), groups=()):
    return {
        "username": name,
        "firstName": name.title(),
        "lastName": "Example",
        "email": f"{name}@bank.example",
        "enabled": True,
        "credentials": [{"type": "password", "value": name}],
        "realmRoles": ["default-roles-bank", *roles],
        "groups": groups,
    }


REALM = {
    "realm": "bank",
    "enabled": True,
    "roles": {"realm": [{"name": "minutary-admin"}]},
    "groups": [{"name": "credit"}],
    "clients": [client("minutary"), client("payroll")],
    "users": [user("ada", ["minutary-admin"]), user("bo", groups=["/credit"]), user("cy")],
}


@pytest.fixture(scope="module")
def keycloak(tmp_path_factory):
    with Keycloak(tmp_path_factory.mktemp("keycloak"), REALM) as server:
        yield server


@pytest.fixture
def recipe(keycloak):
    variables = exported(example("sign-in.md", "Keycloak", "sh"))
    settings = {name.removeprefix("MINUTARY_").lower(): value for name, value in variables.items()}
    return settings | {"oidc_issuer": keycloak.issuer}


def tokens(keycloak, name, client_id="minutary"):
    grant = {"grant_type": "password", "client_id": client_id, "scope": "openid"}
    address = f"{keycloak.issuer}/protocol/openid-connect/token"
    answer = httpx.post(address, data=grant | {"username": name, "password": name}, timeout=60)
    return answer.raise_for_status().json()


def test_the_api_takes_access_tokens_with_their_groups_and_roles(start, keycloak, recipe):
    gateway, _ = start(**recipe)

    def upload(token, committee):
        body = zipped(meeting(committee))
        return gateway.http.post("/api/v2/agendas", content=body, headers=bearer(token))

    ada, bo, cy = (tokens(keycloak, name) for name in ("ada", "bo", "cy"))
    assert jwt.decode(bo["access_token"], options={"verify_signature": False})["aud"] == "account"
    assert upload(ada["access_token"], "audit").status_code == 201
    assert upload(bo["access_token"], "credit").status_code == 201
    problem(upload(bo["access_token"], "audit"), 403, "FORBIDDEN")
    refused = problem(upload(cy["access_token"], "credit"), 403, "FORBIDDEN")
    assert "no `groups` claim" in refused["detail"]
    problem(upload(ada["id_token"], "audit"), 401, "UNAUTHENTICATED")
    other_clients = tokens(keycloak, "ada", "payroll")["access_token"]
    problem(upload(other_clients, "audit"), 401, "UNAUTHENTICATED")


@pytest.mark.parametrize(("name", "meetings"), [("ada", 1), ("bo", 1), ("cy", 0)])
def test_the_console_gives_the_same_rights(start, keycloak, recipe, name, meetings):
    gateway, visitor = start(**recipe)
    gateway.upload(valid_zip(), bearer(tokens(keycloak, "ada")["access_token"]))
    form = html.fromstring(visitor.get("/sign-in", timeout=60).text).find(".//form")
    for cookie in visitor.cookies.jar:  # A browser counts loopback as secure.
        cookie.secure = False
    page = parsed(visitor.post(form.action, data={"username": name, "password": name}, timeout=60))
    assert of_class(page, "who") == [f"{name.title()} Example"]
    assert len(page.find_class("entry")) == meetings
    assert bool(page.find_class("notice")) == (not meetings)
