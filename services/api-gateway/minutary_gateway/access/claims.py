"""Reads a verified token's claims: who the caller is, their rights, and the kind of token."""

from collections.abc import Iterator, Mapping
from typing import Any

from minutary.locales.messages import followed_by, message
from minutary_gateway.access import api_keys
from minutary_gateway.access.caller import Caller
from minutary_gateway.access.settings import AccessSettings
from minutary_gateway.rejection import unauthenticated

Claims = Mapping[str, Any]

LONGEST_NAME = 512
_ONLY_IN_ID_TOKENS = {"at_hash", "c_hash", "nonce"}
# RFC 9068's, then those of Entra, AD FS and Okta.
_ONLY_IN_ACCESS_TOKENS = {"scope", "client_id", "scp", "azpacr", "appid", "cid"}


def caller_of(claims: Claims, settings: AccessSettings) -> Caller:
    name = _claim(claims, settings.oidc_user_claim)
    if not isinstance(name, str) or not 0 < len(name) <= LONGEST_NAME:
        raise unauthenticated(
            message(
                "token.no_caller",
                "The token names no caller in `{claim}`.",
                claim=settings.oidc_user_claim,
            )
        )
    if name.startswith(api_keys.NAME_PREFIX):
        raise unauthenticated(
            message(
                "token.reserved_name",
                "Names that begin with {prefix} are for API keys.",
                prefix=api_keys.NAME_PREFIX,
            )
        )
    roles = _names(claims, settings.oidc_roles_claim)
    admin = settings.oidc_admin_role.removeprefix("/") in roles
    if admin or settings.access == "authenticated":
        return Caller(name, None, admin)
    prefix = settings.oidc_committees_prefix.removeprefix("/")
    committees = frozenset(
        entry.removeprefix(prefix)
        for entry in _names(claims, settings.oidc_committees_claim)
        if entry.startswith(prefix)
    )
    reason = None if committees else followed_by(*_reasons_for_no_rights(claims, settings))
    return Caller.with_entries(name, committees, reason)


def is_access_token(claims: Claims) -> bool:
    """Whether the claims mark an access token: Keycloak in `typ`, Cognito in `token_use`."""
    declared = claims.get("token_use") or claims.get("typ")
    if declared in ("ID", "id"):
        return False
    return declared in ("Bearer", "access") or not _ONLY_IN_ACCESS_TOKENS.isdisjoint(claims)


def is_id_token(claims: Claims) -> bool:
    """Whether the claims mark an ID token. Some tokens are marked as neither kind."""
    declared = claims.get("token_use") or claims.get("typ")
    marked = declared in ("ID", "id") or not _ONLY_IN_ID_TOKENS.isdisjoint(claims)
    return marked and not is_access_token(claims)


def _reasons_for_no_rights(claims: Claims, settings: AccessSettings) -> Iterator[str]:
    claim, role = settings.oidc_committees_claim, settings.oidc_admin_role
    if _was_left_out(claims, claim) or _was_left_out(claims, settings.oidc_roles_claim):
        yield message(
            "token.too_many_groups",
            "You are in too many groups, so the provider left them all out of your token. "
            "It must send only the groups assigned to this application, or send roles.",
        )
    elif _claim(claims, claim) is None:
        yield message(
            "token.no_committees_claim",
            "Your token has no `{claim}` claim, where committee types are looked for.",
            claim=claim,
        )
    elif _names(claims, claim):
        prefix = settings.oidc_committees_prefix
        yield message(
            "token.no_prefixed_entry",
            "Nothing in your token's `{claim}` claim begins with `{prefix}`.",
            claim=claim,
            prefix=prefix,
        )
    else:
        yield message(
            "token.empty_committees_claim", "Your token's `{claim}` claim is empty.", claim=claim
        )
    usual = ("roles", "groups", "realm_access.roles")
    for path in (*usual, f"resource_access.{settings.oidc_audience}.roles"):
        if role in _names(claims, path):
            yield message(
                "token.role_elsewhere",
                "It has the role `{role}` in `{found}`, "
                "but MINUTARY_OIDC_ROLES_CLAIM is `{claim}`.",
                role=role,
                found=path,
                claim=settings.oidc_roles_claim,
            )


def _was_left_out(claims: Claims, path: str) -> bool:
    """Entra replaces a long list of groups with a pointer to it, or with a flag."""
    elsewhere = _claim(claims.get("_claim_names"), path)
    return bool(elsewhere or (path == "groups" and claims.get("hasgroups")))


def _claim(claims: Any, path: str) -> Any:
    """The claim at a dotted path. A name may itself have dots: some providers use URLs."""
    if not isinstance(claims, Mapping):
        return None
    first, dot, rest = path.partition(".")
    return claims.get(path) if path in claims or not dot else _claim(claims.get(first), rest)


def _names(claims: Claims, path: str) -> frozenset[str]:
    """A claim's values. A list of one may be a bare string, and a Keycloak group `/credit`."""
    found = _claim(claims, path)
    values = found if isinstance(found, list) else [found]
    return frozenset(value.removeprefix("/") for value in values if isinstance(value, str))
