import base64
import hashlib
import io
import json
import time
from unittest.mock import patch
from urllib.parse import parse_qsl

import httpx
import pytest
from pydantic import ValidationError
from werkzeug import Request, Response

from minutary_gateway.console import ConsoleSettings
from tests.console.helpers import Visitor, of_class, parsed, text, valid_zip
from tests.support.gateway import api_keys

SECRET = "s" * 32


class TokenEndpoint:
    """Watches the provider's token endpoint, which by itself ignores PKCE, and edits its answer."""

    def __init__(self, provider):
        self._app, provider._app = provider._app, self
        self.asked, self.authorization, self.replaced = {}, None, {}

    def __call__(self, environ, start_response):
        if environ["PATH_INFO"] != "/oauth2/token":
            return self._app(environ, start_response)
        body = Request(environ).get_data()
        self.asked = dict(parse_qsl(body.decode()))
        self.authorization = environ.get("HTTP_AUTHORIZATION")
        answer = Response.from_app(self._app, environ | {"wsgi.input": io.BytesIO(body)})
        answer.set_data(json.dumps(answer.json | self.replaced))
        return answer(environ, start_response)


def heading(answer, status):
    return text(parsed(answer, status).find(".//h1"))


def leave(visitor, **params):
    asked = visitor.get("/sign-in", params=params, follow_redirects=False)
    return httpx.URL(asked.headers["location"])


def test_a_person_signs_in_comes_back_to_their_page_and_signs_out(start, provider):
    _, visitor = start(**provider.settings)
    [link] = visitor.page("/tasks?show=failed", 401).xpath("//a[text()='Sign in']/@href")
    provider.add_user("u17", name="Дарья Мельникова", committees=["credit"])
    answer = visitor.post(visitor.get(link).url, data={"sub": "u17"})
    assert answer.url.raw_path == b"/tasks?show=failed"
    assert of_class(parsed(answer), "who") == ["Дарья Мельникова"]
    assert sorted(visitor.cookies) == ["minutary-session", "minutary-token"]
    assert heading(visitor.submit("/sign-out"), 401) == "Sign in to Minutary"


@pytest.mark.parametrize("secret", [None, "p@ss word"])
def test_the_code_is_redeemed_with_the_verifier_of_its_challenge(start, provider, secret):
    console = ConsoleSettings(oidc_client_id="console", oidc_client_secret=secret)
    (_, visitor), endpoint = start(console=console, **provider.settings), TokenEndpoint(provider)
    address = leave(visitor)
    parsed(visitor.post(address, data={"sub": "ada"}))
    digest = hashlib.sha256(endpoint.asked["code_verifier"].encode()).digest()
    assert address.params["code_challenge"] == base64.urlsafe_b64encode(digest).decode().rstrip("=")
    assert (address.params["code_challenge_method"], address.params["client_id"]) == (
        "S256",
        "console",
    )
    basic = "Basic " + base64.b64encode(b"console:p%40ss+word").decode()
    assert endpoint.authorization == (basic if secret else None)


def test_an_access_token_for_the_api_gives_the_rights(start, provider):
    gateway, visitor = start(**provider.settings)
    gateway.upload(valid_zip(), provider.headers("admin", roles=["admin"]))
    token = provider.token("ada", committees=["credit"])
    assert not parsed(visitor.sign_in(provider, "ada")).find_class("entry")
    TokenEndpoint(provider).replaced = {"access_token": token}
    assert parsed(visitor.sign_in(provider, "ada")).find_class("entry")


@pytest.mark.parametrize(
    ("audience", "cause"), [("minutary", "another sign-in"), ("other", "its audience is")]
)
def test_a_token_from_another_sign_in_is_refused(start, provider, audience, cause):
    _, visitor = start(**provider.settings)
    token = provider.token("admin", audience, roles=["admin"])
    TokenEndpoint(provider).replaced = {"id_token": token}
    assert cause in text(parsed(visitor.sign_in(provider, "ada"), 401))
    visitor.page("/", 401)


def test_a_code_works_once_and_only_in_the_browser_that_asked(start, provider):
    gateway, visitor = start(**provider.settings)
    granted = visitor.post(leave(visitor), data={"sub": "ada"}, follow_redirects=False)
    callback, cookies = granted.headers["location"], dict(visitor.cookies)
    with Visitor(gateway.url) as other:
        assert "began in another browser" in text(other.page(callback, 401))
    visitor.page(callback)
    with Visitor(gateway.url, cookies=cookies) as copy:
        assert "invalid_grant" in text(copy.page(callback, 401))


def test_two_tabs_sign_in_at_once(start, provider):
    _, visitor = start(**provider.settings)
    first, second = leave(visitor, back="/tasks"), leave(visitor, back="/")
    assert visitor.post(first, data={"sub": "ada"}).url.path == "/tasks"
    parsed(visitor.post(second, data={"sub": "ada"}))


def test_a_provider_that_refuses_or_is_down_is_explained(start, provider):
    _, visitor = start(**provider.settings)
    address = leave(visitor)
    denied = visitor.get(
        "/sign-in/callback", params={"state": address.params["state"], "error": "access_denied"}
    )
    assert "access_denied" in text(parsed(denied, 401))
    granted = visitor.post(address, data={"sub": "ada"}, follow_redirects=False)
    provider.down = True
    assert "unavailable" in heading(visitor.get(granted.headers["location"]), 503)


@pytest.mark.parametrize(
    "back", ["//site.example", "/\\site.example", "https://site.example", "/\t/site.example", ""]
)
def test_the_way_back_never_leaves_the_console(visitor, back):
    answer = visitor.get("/language/en", params={"back": back}, follow_redirects=False)
    assert answer.headers["location"] == "/"


def test_a_session_expires_and_cannot_be_edited(start, provider):
    _, visitor = start(console=ConsoleSettings(session_seconds=600), **provider.settings)
    visitor.sign_in(provider, "ada")
    for later, status in ((500, 200), (700, 401)):
        with patch("itsdangerous.timed.time") as clock:
            clock.time.return_value = time.time() + later
            answer = visitor.get("/")
        assert answer.status_code == status
    assert heading(answer, 401) == "Your session has expired"
    _, stamp, signature = visitor.cookies["minutary-session"].rsplit(".", 2)
    admin = {"name": "ada", "committees": None, "admin": True, "shownAs": "ada"}
    content = base64.urlsafe_b64encode(json.dumps(admin).encode()).decode().rstrip("=")
    edited = {"Cookie": f"minutary-session={content}.{stamp}.{signature}"}
    assert visitor.get("/", headers=edited).status_code == 401


@pytest.mark.parametrize(("secret", "status"), [(SECRET, 200), (None, 401)])
def test_gateways_share_sessions_only_through_a_secret(start, provider, secret, status):
    settings = {"console": ConsoleSettings(session_secret=secret), **provider.settings}
    (_, visitor), (second, _) = start(**settings), start(**settings)
    visitor.sign_in(provider, "ada")
    assert visitor.get(second.url).status_code == status


def test_behind_tls_cookies_are_secure_and_the_provider_gets_the_public_address(start, provider):
    console = ConsoleSettings(public_url="https://minutary.example/")
    _, visitor = start(console=console, **provider.settings)
    assert leave(visitor).params["redirect_uri"] == "https://minutary.example/sign-in/callback"
    name, *attributes = visitor.get("/").headers["set-cookie"].split("; ")
    assert name.startswith("__Host-minutary-token=")
    assert sorted(attributes) == ["HttpOnly", "Path=/", "SameSite=lax", "Secure"]


def test_with_keys_alone_a_key_signs_in_until_it_is_dropped(start):
    entries, callers = api_keys(office=["credit"])
    console, key = ConsoleSettings(session_secret=SECRET), callers["office"]["Authorization"][7:]
    _, visitor = start(console=console, api_keys=entries)
    assert heading(visitor.submit("/sign-in", {"key": key[:-1]}), 401) == "You were not signed in"
    answer = visitor.submit("/sign-in", {"key": f" {key}\n", "back": "/tasks"})
    assert (answer.url.path, of_class(parsed(answer), "who")) == ("/tasks", ["api-key:office"])
    restarted, _ = start(console=console, api_keys=api_keys(office=["credit"])[0])
    assert visitor.get(restarted.url).status_code == 401


def test_where_there_is_a_provider_a_key_does_not_sign_in(start, provider):
    entries, callers = api_keys(office=["credit"])
    _, visitor = start(api_keys=entries, **provider.settings)
    answer = visitor.submit("/sign-in", {"key": callers["office"]["Authorization"][7:]})
    assert "Keys are for services" in text(parsed(answer, 401))


@pytest.mark.parametrize(
    "setting",
    [
        {"session_secret": "short"},
        {"public_url": "https://example.com/minutary?x"},
        {"trace_url": "https://traces.example/trace/"},
        {"trace_url": "javascript:{traceId}"},
    ],
)
def test_a_setting_that_cannot_work_is_refused_by_name(setting):
    with pytest.raises(ValidationError, match=next(iter(setting))):
        ConsoleSettings(**setting)


def test_roles_that_only_keycloaks_access_token_has_are_read(start, provider):
    gateway, visitor = start(**provider.settings, oidc_roles_claim="realm_access.roles")
    shape = {"typ": "Bearer", "azp": "minutary", "aud": "account"}
    token = provider.token("ada", realm_access={"roles": ["admin"]}, **shape)
    gateway.upload(valid_zip(), {"Authorization": f"Bearer {token}"})
    TokenEndpoint(provider).replaced = {"access_token": token}
    assert parsed(visitor.sign_in(provider, "ada")).find_class("entry")


def test_a_person_with_no_rights_is_told_why(start, provider):
    _, visitor = start(**provider.settings, oidc_committees_claim="groups")
    page = parsed(visitor.sign_in(provider, "ada", _claim_names={"groups": "src1"}))
    assert "too many groups" in text(page.find_class("notice")[0])
