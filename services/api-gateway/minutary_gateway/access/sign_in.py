"""From a request's credentials to its caller."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from minutary_gateway.access import api_keys
from minutary_gateway.access.caller import LOCAL_CALLER, Caller
from minutary_gateway.access.settings import AccessSettings
from minutary_gateway.rejection import unauthenticated

if TYPE_CHECKING:
    from minutary_gateway.access.oidc import Provider

LONGEST_NAME = 512


class SignIn:
    def __init__(self, settings: AccessSettings) -> None:
        self.settings = settings
        self.provider = _provider(settings)
        entries = settings.api_keys.get_secret_value() if settings.api_keys else ""
        self._services = api_keys.callers_by_hash(entries)

    async def caller(self, authorization: str | None) -> Caller:
        """`authorization` is the header: `Bearer`, then a JWT or an API key."""
        if not self.settings.has_sign_in:
            return LOCAL_CALLER
        scheme, _, token = (authorization or "").partition(" ")
        if scheme.lower() != "bearer" or not (token := token.strip()):
            raise unauthenticated("Send a token or an API key as `Authorization: Bearer ...`.")
        if service := self.holder_of(api_keys.hash_of(token)):
            return service
        audience = self.settings.oidc_audience
        if token.startswith(api_keys.PREFIX) or not (self.provider and audience):
            raise unauthenticated("This is not one of the gateway's API keys.")
        return self.caller_of(await self.provider.claims(token, audience))

    def holder_of(self, key_hash: str) -> Caller | None:
        return self._services.get(key_hash)

    def caller_of(self, claims: Mapping[str, Any]) -> Caller:
        """`claims` must come from `Provider.claims`."""
        settings = self.settings
        name = _claim(claims, settings.oidc_user_claim)
        if not isinstance(name, str) or not 0 < len(name) <= LONGEST_NAME:
            raise unauthenticated(f"The token names no caller in `{settings.oidc_user_claim}`.")
        if name.startswith(api_keys.NAME_PREFIX):
            raise unauthenticated(f"Names that begin with {api_keys.NAME_PREFIX} are for API keys.")
        admin = settings.oidc_admin_role in _listed(claims, settings.oidc_roles_claim)
        if admin or settings.access == "authenticated":
            return Caller(name, None, admin)
        return Caller(name, _listed(claims, settings.oidc_committees_claim))


def _provider(settings: AccessSettings) -> "Provider | None":
    if not settings.oidc_issuer:
        return None
    from minutary_gateway.access.oidc import Provider

    return Provider(settings.oidc_issuer, settings.oidc_refetch_seconds)


def _claim(claims: Any, path: str) -> Any:
    """A name may have dots of its own: some providers name their claims with URLs."""
    if not isinstance(claims, Mapping):
        return None
    first, dot, rest = path.partition(".")
    return claims.get(path) if path in claims or not dot else _claim(claims.get(first), rest)


def _listed(claims: Mapping[str, Any], path: str) -> frozenset[str]:
    """Providers write a list of one as a bare string."""
    found = _claim(claims, path)
    values = found if isinstance(found, list) else [found]
    return frozenset(value for value in values if isinstance(value, str))
