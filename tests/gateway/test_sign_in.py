import base64
import json
from datetime import timedelta
from uuid import uuid4

import jwt
import pytest
import typer
from pydantic import ValidationError
from typer.testing import CliRunner

from minutary_cli.commands.api_key import api_key
from minutary_gateway.access import AccessSettings, oidc
from tests.support.gateway import api_keys, meeting, problem, zipped
from tests.support.oidc import bearer, running_provider


def ask(gateway, token):
    return gateway.http.get("/api/v2/agendas", headers=bearer(token))


def name_of(gateway, headers):
    task_id = gateway.submit(uuid4(), headers)
    status = gateway.http.get(f"/api/v2/protocol/task/{task_id}/status", headers=headers)
    return status.json()["createdBy"]


def encoded(part: dict) -> str:
    return base64.urlsafe_b64encode(json.dumps(part).encode()).rstrip(b"=").decode()


def test_a_providers_token_names_the_caller_and_its_keys_are_fetched_once(start, provider):
    gateway = start(**provider.settings, oidc_refetch_seconds=0)
    assert [name_of(gateway, provider.headers(user)) for user in ("ada", "bo")] == ["ada", "bo"]
    assert provider.key_fetches == 1


def test_a_token_for_another_audience_is_refused(start, provider):
    refused = ask(start(**provider.settings), provider.token("ada", audience="payroll"))
    assert (
        "audience is ['payroll'], not 'minutary'"
        in problem(refused, 401, "UNAUTHENTICATED")["detail"]
    )


def test_an_expired_token_is_refused(start, provider):
    provider.rotate_key(token_life=timedelta(minutes=-5))
    refused = ask(start(**provider.settings), provider.token("ada"))
    assert "expired" in problem(refused, 401, "UNAUTHENTICATED")["detail"]


def test_another_providers_token_is_refused(start, provider):
    with running_provider() as other:
        problem(ask(start(**provider.settings), other.token("ada")), 401, "UNAUTHENTICATED")


def test_a_token_that_the_same_key_signed_for_another_issuer_is_refused(start, provider):
    """A provider with many tenants signs for all of them with one key."""
    settings, token = provider.settings, provider.token("ada", iss="https://tenant.example")
    assert jwt.decode(token, options={"verify_signature": False})["iss"] != provider.issuer
    assert "issuer" in problem(ask(start(**settings), token), 401, "UNAUTHENTICATED")["detail"]


def test_tokens_that_the_provider_did_not_sign_as_they_are_are_refused(start, provider):
    gateway, token = start(**provider.settings), provider.token("ada")
    header, body, signature = token.split(".")
    claims = jwt.decode(token, options={"verify_signature": False}) | {"roles": ["admin"]}
    assert ask(gateway, token).status_code == 200
    for altered in (
        f"{header}.{encoded(claims)}.{signature}",
        f"{header}.{body}.",
        jwt.encode(claims, None, "none"),
        jwt.encode(claims, "a shared secret of the usual length", "HS256"),
        f"{encoded({'alg': ['RS256']})}.{body}.{signature}",
        f"{encoded({'alg': 'RS256', 'kid': {}})}.{body}.{signature}",
        f"{encoded({'alg': 'ES256'})}.{body}.{signature}",
        f"{base64.urlsafe_b64encode(b'[' * 9000).decode()}.{body}.{signature}",
        "not a token",
        "..",
    ):
        problem(ask(gateway, altered), 401, "UNAUTHENTICATED")


def test_a_rotated_key_is_picked_up_and_the_old_one_dropped(start, provider):
    gateway, old = start(**provider.settings, oidc_refetch_seconds=0), provider.token("ada")
    assert ask(gateway, old).status_code == 200
    provider.rotate_key()
    assert ask(gateway, provider.token("ada")).status_code == 200
    problem(ask(gateway, old), 401, "UNAUTHENTICATED")


def test_a_withdrawn_key_stops_working_once_the_known_keys_are_stale(start, provider, monkeypatch):
    gateway, old = start(**provider.settings, oidc_refetch_seconds=0), provider.token("ada")
    assert ask(gateway, old).status_code == 200
    provider.rotate_key()
    monkeypatch.setattr(oidc, "KEYS_KEEP_SECONDS", 0)
    problem(ask(gateway, old), 401, "UNAUTHENTICATED")


def test_unknown_keys_do_not_make_the_gateway_flood_the_provider(start, provider):
    gateway = start(**provider.settings, oidc_refetch_seconds=600)
    _, body, signature = provider.token("ada").split(".")
    for attempt in range(10):
        unknown = f"{encoded({'alg': 'RS256', 'kid': str(attempt)})}.{body}.{signature}"
        problem(ask(gateway, unknown), 401, "UNAUTHENTICATED")
    assert provider.key_fetches == 1


def test_while_the_provider_is_down_only_known_keys_work(start, provider, monkeypatch):
    monkeypatch.setattr(oidc, "KEYS_KEEP_SECONDS", 0)
    gateway, token = start(**provider.settings, oidc_refetch_seconds=0), provider.token("ada")
    provider.down = True
    problem(ask(gateway, token), 503, "DEPENDENCY_UNAVAILABLE")
    provider.down = False
    assert ask(gateway, token).status_code == 200
    provider.down = True
    assert ask(gateway, token).status_code == 200


def test_an_issuer_spelled_otherwise_than_the_provider_does_is_explained(start, provider, logs):
    gateway = start(**provider.settings | {"oidc_issuer": f"{provider.issuer}/"})
    problem(ask(gateway, provider.token("ada")), 503, "DEPENDENCY_UNAVAILABLE")
    assert f"it calls itself '{provider.issuer}'" in logs[0]["reason"]


def test_claims_are_read_from_where_the_settings_say(start, provider):
    gateway = start(
        **provider.settings,
        oidc_user_claim="email",
        oidc_committees_claim="https://bank.example/committees",
        oidc_roles_claim="realm_access.roles",
        oidc_admin_role="chief",
    )
    one = {"https://bank.example/committees": "credit", "roles": ["admin", "chief"]}
    member = provider.headers("1", email="ada@bank.example", **one)
    chief = provider.headers("2", email="bo@bank.example", realm_access={"roles": ["chief"]})
    audit = zipped(meeting("audit"))
    assert name_of(gateway, member) == "ada@bank.example"
    assert gateway.upload(headers=member)
    assert gateway.upload(audit, chief)
    problem(gateway.http.post("/api/v2/agendas", content=audit, headers=member), 403, "FORBIDDEN")
    assert "`email`" in problem(ask(gateway, provider.token("3")), 401, "UNAUTHENTICATED")["detail"]


def test_keys_and_tokens_work_side_by_side_and_never_share_a_name(start, provider):
    entries, callers = api_keys(ecm=["credit"])
    gateway = start(**provider.settings, api_keys=entries)
    assert name_of(gateway, callers["ecm"]) == "api-key:ecm"
    assert name_of(gateway, provider.headers("ecm")) == "ecm"
    problem(ask(gateway, provider.token("api-key:ecm")), 401, "UNAUTHENTICATED")


def run_api_key(*arguments):
    command = typer.Typer()
    command.command()(api_key)
    return CliRunner().invoke(command, arguments)


def test_the_command_makes_a_key_whose_entry_admits_it_and_is_no_key_itself(start, logs):
    printed = run_api_key("billing", "--committee", "credit", "--committee", "кредитный").stdout
    key, entry = (line.split()[1] for line in printed.splitlines())
    gateway = start(api_keys=f"# Billing; since April\n{entry}\n")
    assert key not in entry
    assert gateway.upload(zipped(meeting("кредитный")), bearer(key))
    for wrong in (entry.split(":")[1], key[:-1], key + "x"):
        problem(ask(gateway, wrong), 401, "UNAUTHENTICATED")
    assert key not in repr(logs)


@pytest.mark.parametrize(
    "arguments",
    [
        ["billing"],
        ["billing", "--admin", "--committee", "credit"],
        ["a:b", "--admin"],
        ["billing", "--committee", "a;b"],
        ["billing", "--committee", "*"],
    ],
)
def test_the_command_refuses_what_would_make_a_wrong_entry(arguments):
    assert run_api_key(*arguments).exit_code == 2


def test_keys_can_come_from_a_file(tmp_path, monkeypatch):
    (tmp_path / "keys").write_text(api_keys(ecm=["credit"])[0] + "\n")
    monkeypatch.setenv("MINUTARY_API_KEYS_FILE", str(tmp_path / "keys"))
    assert AccessSettings().has_sign_in


def test_a_key_given_in_place_of_its_entry_is_refused_without_being_quoted():
    with pytest.raises(ValidationError, match="entry 1 is not name:sha256") as refused:
        AccessSettings(api_keys="minutary_the-key-itself")
    assert "the-key-itself" not in str(refused.value)


def test_an_issuer_needs_an_audience():
    with pytest.raises(ValidationError, match="MINUTARY_OIDC_AUDIENCE"):
        AccessSettings(oidc_issuer="https://id.example")
